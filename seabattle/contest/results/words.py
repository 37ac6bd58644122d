"""The report of a match or a tournament in words: its games, amendments and caveats."""

from collections.abc import Iterator, Sequence
from uuid import UUID

from seabattle.contest.referee.rulings import cause_key, cause_text, forfeit_text, output_tail
from seabattle.contest.results.outcomes import Outcome
from seabattle.contest.results.standings import TournamentResults
from seabattle.contest.results.standings_table import cross_table_lines, section, standings_lines
from seabattle.contest.tournaments.plans import Amendment, Entrant
from seabattle.contest.tournaments.schedule import AnnulledGame
from seabattle.contest.tournaments.sprt import EDGE, SequentialTest
from seabattle.contest.tournaments.tournament import OpenTournament
from seabattle.rules.events import Forfeited, GameStarted, Mode, Player, Reason, Seat
from seabattle.text.escaping import inert
from seabattle.text.language import _, ngettext
from seabattle.text.move_log import ending_text
from seabattle.text.naming import local_time, player_name

_OUTPUT_LINES = 8


def outcome_lines(outcome: Outcome, entrants: Sequence[Entrant]) -> list[str]:
    """Tell the result of a game, with all that is known about its forfeits."""
    setup, result = _setup_of(outcome, entrants), result_text(outcome, entrants)
    told = (forfeit_lines(each, player_name(setup, each.player)) for each in outcome.forfeits)
    heading = _("Game {game}: {result}").format(game=outcome.id, result=result)
    return [heading, *(f"  {line}" for lines in told for line in lines)]


def result_text(outcome: Outcome, entrants: Sequence[Entrant]) -> str:
    """Say who won a game, and how."""
    ending, setup = outcome.ending, _setup_of(outcome, entrants)
    if not ending.winner or ending.reason is not Reason.FLEET_SUNK:
        return ending_text(ending, setup)
    shots = outcome.sides[ending.winner].shots
    won = ngettext("{who} wins in {count} shot", "{who} wins in {count} shots", shots)
    return won.format(who=player_name(setup, ending.winner), count=shots)


def _setup_of(outcome: Outcome, entrants: Sequence[Entrant]) -> GameStarted:
    one, two = (Seat(entrants[outcome.sides[player].entrant].label) for player in Player)
    return GameStarted(UUID(int=0), Mode.CONTEST, (one, two))


def _first_forfeits_lines(outcomes: Sequence[Outcome], entrants: Sequence[Entrant]) -> list[str]:
    """Tell each bot's first forfeit of each cause. A broken bot forfeits every game alike."""
    lines: list[str] = []
    shown: set[tuple[int, object]] = set()
    for outcome in outcomes:
        kinds = {(outcome.sides[e.player].entrant, cause_key(e)) for e in outcome.forfeits}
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
    """Quote a bot's last lines behind a bar, so that they cannot pass for the referee's."""
    return [f"  | {line}" for line in output_tail(output, count)]


def opening_text(opened: OpenTournament, *, asked_to_amend: bool) -> str | None:
    """Say what the command has found or changed. A new tournament needs no words."""
    done, left = len(opened.schedule.counting), opened.schedule.games_left
    if left:
        if opened.is_amended:
            sentence = _("The tournament is amended. Games that stand: {done}. To play: {left}.")
            return sentence.format(done=done, left=left)
        sentence = _("Resuming. Games played: {done} of {total}.")
        return sentence.format(done=done, total=done + left) if done else None
    if opened.is_amended:
        return _("The tournament is amended, and that needs no new games.")
    if asked_to_amend:
        return _("There is nothing to amend, so no games are played.")
    return _("This tournament has been played. --fresh plays it anew.")


def tournament_lines(results: TournamentResults) -> list[str]:
    """Give the whole report. The standings go near the end, where they stay on the screen."""
    again = _("This is tournament {number}: “sb standings {number}” shows it again.")
    amendments = [amendment_text(each, results) for each in results.plan.amendments]
    causes = [inert(f"{e.label}: {e.message}") for e in results.plan.latest.skipped if e.message]
    return [
        *_first_forfeits_lines(results.outcomes, results.entrants),
        *cross_table_lines(results.rows),
        "",
        *standings_lines(results.rows),
        *section(_("Could not play:"), causes),
        *section(_("Amendments:"), amendments),
        "",
        *caveat_lines(results),
        again.format(number=results.plan.id),
        *([replay_advice(results.outcomes)] if results.outcomes else []),
    ]


def amendment_text(change: Amendment, results: TournamentResults) -> str:
    when = f"{local_time(change.at, seconds=False)}: " if change.at else ""
    return when + "; ".join(_changes(change, results.annulled_by(change)))


def _changes(change: Amendment, annulled: Sequence[AnnulledGame]) -> Iterator[str]:
    for template, entrants in (
        (_("entered late: {names}"), change.entered),
        (_("resubmitted: {names}"), change.resubmitted),
        (_("withdrawn: {names}"), change.withdrawn),
    ):
        if entrants:
            yield template.format(names=", ".join(inert(each.label) for each in entrants))
    if change.games:
        yield _("games for each pair: now {count}").format(count=change.games)
    yield from map(_annulment_text, annulled)
    if len(annulled) < len(change.annulled):
        yield _("a game that is no longer in the save file was annulled")
    if change.moved:
        yield _("the class's folder was moved or renamed")


def _annulment_text(game: AnnulledGame) -> str:
    name = str(game.id)
    if game.players:
        one, two = (inert(each.label) for each in game.players)
        name += " (" + _("{one} vs {two}").format(one=one, two=two) + ")"
    if game.replaced_by:
        sentence = _("game {game} was annulled, and game {other} replaced it")
    elif game.players:
        sentence = _("game {game} was annulled, and no game has replaced it")
    else:
        sentence = _("game {game} was annulled")
    return sentence.format(game=name, other=game.replaced_by)


def caveat_lines(results: TournamentResults) -> list[str]:
    """Say what a reader must know before trusting the standings."""
    edition, lines = results.plan.latest, []
    if len(results.outcomes) < edition.size:
        unfinished = _("The tournament is not complete. Games counted: {done} of {total}.")
        lines.append(unfinished.format(done=len(results.outcomes), total=edition.size))
    if results.damaged:
        damaged = _("Damaged games are not counted, and --annul plays them again: {ids}.")
        lines.append(damaged.format(ids=", ".join(str(game.id) for game in results.damaged)))
    if not results.plan.is_whole:
        lines.append(_("The plan is partly lost to damage, so an amendment may be missing."))
    if strays := results.schedule.strays:
        unplaced = _("These games have no place in the plan, and are not counted: {ids}.")
        lines.append(unplaced.format(ids=_ranges(strays)))
    if any(each.similar_to is None for each in edition.entrants):
        lines.append(
            _("The sources were not compared. The same “sb tournament” command will compare them.")
        )
    for template, names in (
        (_("Left out, since they cannot run: {names}."), [each.label for each in edition.skipped]),
        (_("Not taken as entries: {names}."), edition.passed_over),
    ):
        if names:
            lines.append(template.format(names=", ".join(map(inert, names))))
    return [*lines, sandbox_line(results.outcomes)] if results.outcomes else lines


def sandbox_line(outcomes: Sequence[Outcome]) -> str:
    """Say which of these games were played in the sandbox."""
    unconfined = [outcome.id for outcome in outcomes if not outcome.sandboxed]
    if not unconfined:
        return _("The bots ran in a sandbox.")
    if len(unconfined) == len(outcomes):
        return _("The bots ran with no sandbox, so one could have read another's fleet.")
    return _(
        "Games played in a sandbox: {count} of {total}. These had no sandbox, so one bot could "
        "have read another's fleet: {ids}."
    ).format(count=len(outcomes) - len(unconfined), total=len(outcomes), ids=_ranges(unconfined))


def _ranges(ids: Sequence[int]) -> str:
    """Write ids in short, as in `1–4, 7`."""
    known = set(ids)
    firsts, lasts = (sorted(each for each in known if each + step not in known) for step in (-1, 1))
    return ", ".join(f"{a}–{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))
