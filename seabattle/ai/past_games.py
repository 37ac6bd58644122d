"""The earlier games from which the computer learns, as it saw them."""

from collections.abc import Iterable
from dataclasses import dataclass

from seabattle.ai.berths import BERTH_OVER, tables_for
from seabattle.ai.puzzle import Puzzle, puzzle_of
from seabattle.errors import BadArgumentError, require
from seabattle.rules.cells import Cell
from seabattle.rules.chart import Chart
from seabattle.rules.fleet import Fleet
from seabattle.rules.ruleset import Rules

REMEMBERED = 16
"""How many of the latest games the computer learns from."""


@dataclass(frozen=True, init=False)
class PastGame:
    """What a person in the computer's seat would know of a game once it was over."""

    chart: Chart
    """What the computer had found out about the opponent's board by the end."""
    fleet: Fleet | None
    """The opponent's whole fleet, if the end revealed it."""
    own: Fleet | None
    """The computer's own fleet."""
    shots: tuple[Cell, ...]
    """The opponent's shots, in order."""

    def __init__(
        self,
        chart: Chart,
        fleet: Fleet | None = None,
        own: Fleet | None = None,
        shots: Iterable[Cell] = (),
    ) -> None:
        puzzle_of(chart)
        require(shots, Iterable)
        vars(self).update(chart=chart, fleet=fleet, own=own, shots=tuple(shots))
        for cell in self.shots:
            chart.rules.require_on_board(cell)
        for each in (fleet, own):
            if each is not None:
                require(each, Fleet)
                if each.rules != chart.rules:
                    raise BadArgumentError(
                        "A past game's chart and fleets must have the same rules."
                    )

    def sighting(self) -> Puzzle:
        """Return the opponent's known ships, as `sunk`, and where the others may have been."""
        if self.fleet is None:
            return puzzle_of(self.chart)
        berths = tuple(BERTH_OVER[ship.mask] for ship in self.fleet.ships)
        return Puzzle(tables_for(self.chart.rules), berths, (), 0, 0, ())


def latest(past: Iterable[PastGame], rules: Rules) -> tuple[PastGame, ...]:
    """Return the last `REMEMBERED` of the games under these rules, oldest first."""
    require(past, Iterable)
    games = list(past)
    for game in games:
        require(game, PastGame)
    return tuple(game for game in games if game.chart.rules == rules)[-REMEMBERED:]
