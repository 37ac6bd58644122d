"""The games of a match or a tournament in words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from seabattle.contest.referee.rulings import cause_text, forfeit_text, output_tail
from seabattle.contest.results.outcomes import Outcome
from seabattle.contest.results.standings import ContestTally, Results
from seabattle.contest.tournaments.amendments import Amendment
from seabattle.contest.tournaments.editions import Entrant
from seabattle.contest.tournaments.planning import Request
from seabattle.contest.tournaments.sprt import EDGE, SequentialTest
from seabattle.rules.events import Forfeited, Player, Reason, Seat
from seabattle.text.language import _, ngettext
from seabattle.text.move_log import ending_text
from seabattle.text.names import local_time, player_name
from seabattle.text.safe import inert

_OUTPUT_LINES = 8


def outcome_lines(outcome: Outcome, entrants: Sequence[Entrant]) -> list[str]:
    """The result of a game, and all that is known about a forfeit."""
    one, two = (Seat(entrants[outcome.sides[player].entrant].label) for player in Player)
    ending, setup = outcome.ending, replace(outcome.setup, seats=(one, two))
    result = ending_text(ending, setup)
    if ending.winner and ending.reason is Reason.FLEET_SUNK:
        shots = outcome.sides[ending.winner].shots
        won = ngettext("{who} wins in {count} shot", "{who} wins in {count} shots", shots)
        result = won.format(who=player_name(setup, ending.winner), count=shots)
    told = (forfeit_lines(each, player_name(setup, each.player)) for each in outcome.forfeits)
    heading = _("Game {game}: {result}").format(game=outcome.id, result=result)
    return [heading, *(f"  {line}" for lines in told for line in lines)]


def first_forfeits_lines(outcomes: Sequence[Outcome], entrants: Sequence[Entrant]) -> list[str]:
    """A broken bot forfeits every game alike, so each bot's each reason is shown once."""
    lines: list[str] = []
    shown: set[tuple[int, Reason]] = set()
    for outcome in outcomes:
        kinds = {(outcome.sides[each.player].entrant, each.reason) for each in outcome.forfeits}
        if kinds - shown:
            shown |= kinds
            lines += outcome_lines(outcome, entrants)
    return [_("Each bot's first forfeit of each kind:"), *lines, ""] if lines else []


def verdict_text(test: SequentialTest, entrants: Sequence[Entrant]) -> str:
    if test.verdict:
        return _("{who} is the stronger.").format(who=inert(entrants[test.verdict - 1].label))
    if test.is_over:
        close = _("The test cannot tell which is stronger: neither wins {share}% of the games.")
        return close.format(share=round(100 * EDGE))
    return _("The test cannot tell which is stronger from so few games. Allow more with --games.")


def replay_advice(outcomes: Sequence[Outcome]) -> str:
    return _("“sb replay {game}” shows a game, and “sb list --all” lists them.").format(
        game=outcomes[-1].id
    )


def forfeit_lines(forfeit: Forfeited, who: str) -> list[str]:
    lines = [forfeit_text(forfeit, who)]
    if cause := cause_text(forfeit):
        lines.append(_("Cause: {cause}.").format(cause=cause))
    if output := quoted_output(forfeit.output, _OUTPUT_LINES):
        return [*lines, _("The end of its output:"), *output]
    return [*lines, _("It printed nothing.")]


def quoted_output(output: str, count: int) -> list[str]:
    """Behind a bar, so that a bot cannot pass its own lines off as the referee's."""
    return [f"  | {line}" for line in output_tail(output, count)]


def opening_text(so_far: ContestTally, request: Request, *, is_amended: bool) -> str | None:
    """What the command has found or changed, before it plays. A new tournament needs no words."""
    done, total = len(so_far.counting), so_far.plan.latest.size
    if done < total:
        if is_amended:
            sentence = _("The tournament is amended. Games that stand: {done}. To play: {left}.")
            return sentence.format(done=done, left=total - done)
        sentence = _("Resuming. Games played: {done} of {total}.")
        return sentence.format(done=done, total=total) if done else None
    if is_amended:
        return _("The tournament is amended, and that needs no new games.")
    if request.amends:
        return _("There is nothing to amend, so no games are played.")
    return _("This tournament has been played. --fresh plays it anew.")


def amendment_lines(results: Results) -> list[str]:
    lines = []
    for change in results.amendments:
        when = f"{local_time(change.at, seconds=False)}: " if change.at else ""
        lines.append(when + "; ".join(_changes(change, results.annulled_ids(change))))
    return lines


def _changes(change: Amendment, annulled: Sequence[int]) -> Iterator[str]:
    for template, entrants in (
        (_("entered late: {names}"), change.entered),
        (_("resubmitted: {names}"), change.resubmitted),
        (_("withdrawn: {names}"), change.withdrawn),
    ):
        if entrants:
            yield template.format(names=", ".join(inert(each.label) for each in entrants))
    if change.games:
        yield _("games for each pair: now {count}").format(count=change.games)
    if change.annulled:
        ids = ", ".join(map(str, annulled)) or "?"
        yield _("games annulled, to be played again: {ids}").format(ids=ids)
    if change.moved:
        yield _("the class's folder was moved or renamed")


def caveat_lines(results: Results) -> list[str]:
    """What a reader must know before trusting the standings."""
    edition, lines = results.plan.latest, []
    if len(results.outcomes) < edition.size:
        unfinished = _("The tournament is not complete. Games counted: {done} of {total}.")
        lines.append(unfinished.format(done=len(results.outcomes), total=edition.size))
    if results.damaged:
        damaged = _("Damaged games are not counted, and --annul plays them again: {ids}.")
        lines.append(damaged.format(ids=", ".join(str(game.id) for game in results.damaged)))
    for template, names in (
        (_("Left out, since they cannot run: {names}."), edition.skipped),
        (_("Not taken as entries: {names}."), edition.passed_over),
    ):
        if names:
            lines.append(template.format(names=", ".join(map(inert, names))))
    return [*lines, sandbox_line(sandboxed=results.sandboxed)]


def sandbox_line(*, sandboxed: bool) -> str:
    if sandboxed:
        return _("The bots ran in a sandbox.")
    return _("The bots ran with no sandbox, so one could have read another's fleet.")
