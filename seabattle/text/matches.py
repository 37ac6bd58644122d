"""The games of a match or a tournament in words."""

from collections.abc import Sequence

from seabattle.contest.standings import Outcome
from seabattle.rules.events import Forfeited, Reason
from seabattle.text.language import _, ngettext
from seabattle.text.names import player_name
from seabattle.text.protocol import ending_text
from seabattle.text.rulings import cause_text, forfeit_text, output_tail

_OUTPUT_LINES = 8


def outcome_lines(outcome: Outcome) -> list[str]:
    """The result of a game, and all that is known about a forfeit."""
    ending, setup = outcome.ending, outcome.setup
    result = ending_text(ending, setup)
    if ending.winner and ending.reason is Reason.FLEET_SUNK:
        shots = outcome.sides[ending.winner].shots
        result = ngettext(
            "{who} wins in {count} shot", "{who} wins in {count} shots", shots
        ).format(who=player_name(setup, ending.winner), count=shots)
    lines = [_("Game {game}: {result}").format(game=outcome.id, result=result)]
    for forfeit in outcome.forfeits:
        lines += [
            f"  {line}" for line in forfeit_lines(forfeit, player_name(setup, forfeit.player))
        ]
    return lines


def first_forfeits_lines(outcomes: Sequence[Outcome]) -> list[str]:
    """A broken bot forfeits every game alike, so each bot's each reason is shown once."""
    lines: list[str] = []
    shown: set[tuple[int, Reason]] = set()
    for outcome in outcomes:
        kinds = {(outcome.sides[each.player].entrant, each.reason) for each in outcome.forfeits}
        if kinds - shown:
            shown |= kinds
            lines += outcome_lines(outcome)
    return [_("Each bot's first forfeit of each kind:"), *lines, ""] if lines else []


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
