"""The games of a match or a tournament in words."""

from collections.abc import Sequence
from dataclasses import replace

from seabattle.contest.referee.rulings import cause_text, forfeit_text, output_tail
from seabattle.contest.results.outcomes import Outcome
from seabattle.contest.tournaments.editions import Entrant
from seabattle.contest.tournaments.sprt import EDGE, SequentialTest
from seabattle.rules.events import Forfeited, Player, Reason, Seat
from seabattle.text.language import _, ngettext
from seabattle.text.move_log import ending_text
from seabattle.text.names import player_name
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
