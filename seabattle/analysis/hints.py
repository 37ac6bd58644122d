"""A hint: the chance of a hit in every cell, if every legal fleet is equally likely."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random

from seabattle.ai.berths import by_cell
from seabattle.ai.chances import could_hit
from seabattle.ai.exact import odds_within
from seabattle.ai.puzzle import puzzle_of, require_afloat
from seabattle.ai.sampling import sample
from seabattle.errors import require
from seabattle.rules.cells import Cell
from seabattle.rules.chart import Chart

_BEST = 5
_WORK = 300_000_000
"""About a second, and enough to count any chart under the named rules."""
_FLEETS = 40_000
_DOUBT = 0.03
"""About two standard errors of an estimated chance."""


@dataclass(frozen=True, slots=True)
class Hint:
    chart: Chart
    chances: tuple[float, ...]
    """For each cell in reading order, the chance that it holds a deck: 1 if it has been hit."""
    best: tuple[Cell, ...]
    """The few likeliest cells not yet shot, best first."""
    layouts: int | None
    """How many fleets fit the chart; None if they were sampled rather than counted."""

    def at(self, cell: Cell) -> float:
        return self.chances[self.chart.rules.index(cell)]

    def of_hit(self, cell: Cell) -> float:
        """The chance that a shot there hits: 0 for a cell already shot."""
        return 0.0 if cell.mask & self.chart.shot else self.at(cell)

    def is_best(self, cell: Cell) -> bool:
        """The highest of many estimates is too high, so a shot within its error is as good."""
        shortfall = self.at(self.best[0]) - self.of_hit(cell)
        return self.of_hit(cell) > 0 and shortfall <= (0 if self.exact else _DOUBT)

    @property
    def exact(self) -> bool:
        return self.layouts is not None


def advise(chart: Chart, *, work: float = _WORK, fleets: int = _FLEETS) -> Hint:
    """Exact chances if they take at most this much work, else an estimate from so many fleets.

    The same chart always gets the same hint.
    """
    require(chart, Chart)
    return _advice(chart, work, fleets)


@lru_cache(maxsize=256)  # The empty chart is the slowest, and every game has it.
def _advice(chart: Chart, work: float, fleets: int) -> Hint:
    if not (found := odds_within(chart, work)):
        return _hint(chart, _estimate(chart, fleets), None)
    return _hint(chart, found.chances, found.layouts)


def _estimate(chart: Chart, fleets: int) -> tuple[float, ...]:
    chances = by_cell(sample(puzzle_of(chart), Random(str(chart)), fleets))
    for cell in chart.rules.cells:
        if cell.mask & (chart.hits | chart.sunk):
            chances[cell.index] = 1.0
        elif not chances[cell.index] and cell.mask & chart.unknown and could_hit(chart, cell):
            chances[cell.index] = 1 / fleets  # No draw reached it, but 0 would mean impossible.
    return tuple(min(chances[cell.index], 1.0) for cell in chart.rules.cells)


def _hint(chart: Chart, chances: tuple[float, ...], layouts: int | None) -> Hint:
    require_afloat(chart)
    at = dict(zip(chart.rules.cells, chances, strict=True))
    cells = [cell for cell, chance in at.items() if chance and not cell.mask & chart.shot]
    cells.sort(key=lambda cell: -at[cell])
    return Hint(chart, chances, tuple(cells[:_BEST]), layouts)
