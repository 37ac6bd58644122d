"""A hint's figures: the chance of a hit in every cell, if every legal fleet is equally likely."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from math import inf
from random import Random

from seabattle.ai.berths import Shares, by_cell, decks_of
from seabattle.ai.estimates import sample_and_worth
from seabattle.ai.exact import odds_within
from seabattle.ai.puzzle import could_hit, puzzle_of, require_afloat, witness
from seabattle.errors import ImpossibleChartError, require
from seabattle.rules.cells import Cell, beside, cells_in
from seabattle.rules.chart import Chart, Result

_BEST = 5
HINT_WORK = 300_000_000
"""The most work for a hint's count. It takes about a second, and suffices for the named rules."""
_FLEETS = 40_000
_LEAST_WORTH = 0.1
"""A sample is poor if its weighted draws are worth less than this share of as many even ones."""
_MORE_DRAWS = 3
"""If a sample is poor and the chart cannot be counted, so many times more fleets are drawn."""
_DIGITS = 5
_NEARLY_SURE = 1 - 10**-_DIGITS
_NOISE = 0.01
"""Chances that differ by less than this are alike, even if they were counted exactly."""


@dataclass(frozen=True, slots=True)
class Hint:
    """The chance of a hit in each cell of a chart, and the likeliest cells."""

    chart: Chart
    chances: tuple[float, ...]
    """For each cell in reading order, the chance that it holds a deck: 1 if it has been hit."""
    best: tuple[Cell, ...]
    """The few likeliest cells not yet shot, best first."""
    layouts: int | None
    """How many fleets fit the chart; None if they were not counted exactly."""
    berths: int
    """The set of the berths in which a ship afloat can lie. An estimate takes all the free ones."""
    doubt: float = 0.0
    """How far a chance may be out: for a sample, two standard errors."""

    def at(self, cell: Cell) -> float:
        """Return the chance that the cell holds a deck, which is 1 if it has been hit."""
        return self.chances[self.chart.rules.index(cell)]

    def of_hit(self, cell: Cell) -> float:
        """Return the chance that a shot at the cell hits, which is 0 if it has been shot at."""
        return 0.0 if cell.mask & self.chart.shot else self.at(cell)

    def is_best(self, cell: Cell) -> bool:
        """Return whether no cell is likelier to hit than this one, within the estimate's error.

        The error is allowed for because the highest of many estimates is usually too high.
        """
        shortfall = self.at(self.best[0]) - self.of_hit(cell)
        return self.of_hit(cell) > 0 and shortfall <= self.doubt

    @property
    def noise(self) -> float:
        """The largest difference between two chances that means nothing."""
        return _NOISE + self.doubt

    @property
    def possible(self) -> list[Cell]:
        """The cells at which a shot could hit."""
        return [cell for cell in self.chart.rules.cells if self.of_hit(cell)]

    @property
    def toss_up(self) -> list[Cell]:
        """The cells among which no skill can choose, or none if the position calls for skill.

        Those are the cells beside a wounded ship, or else all the possible cells, if their chances
        are alike. The search for the last one-cell ships is a toss-up too.
        """
        cells = self.possible
        if self.at(self.best[0]) < 1:  # A sure hit is alike only to other sure hits.
            cells = [cell for cell in cells if cell.mask & beside(self.chart.hits)] or cells
        chances = list(map(self.at, cells))
        alike = max(chances) - min(chances) <= self.noise
        return cells if alike or max(self.chart.afloat) == 1 else []

    @property
    def exact(self) -> bool:
        return self.layouts is not None


def hint_for(
    chart: Chart, *, work: float = HINT_WORK, exact_work: float = inf, fleets: int = _FLEETS
) -> Hint:
    """Return the chart's hint. The same call always gives the same hint.

    The chances are counted if that takes at most this much `work`, and otherwise estimated from a
    sample of so many `fleets`. A count of more than `exact_work` keeps only six digits.
    """
    require(chart, Chart)
    return _worked_out(chart, work, exact_work, fleets)


@lru_cache(maxsize=256)  # The empty chart is the slowest, and every game has it.
def _worked_out(chart: Chart, work: float, exact_work: float, fleets: int) -> Hint:
    found = odds_within(chart, work, exact_work)
    if not found:
        draw = partial(sample_and_worth, puzzle_of(chart), Random(str(chart)))
        shares, worth = draw(fleets)
        if worth < _LEAST_WORTH * fleets:
            # On a crowded chart a few heavy draws outweigh the rest, but there is less to count.
            found = odds_within(chart, HINT_WORK, exact_work) if work < HINT_WORK else None
            if not found:
                shares, worth = draw(fleets := _MORE_DRAWS * fleets)
        if not found:
            chances = _estimated(chart, shares, fleets)
            return _hint(chart, chances, None, puzzle_of(chart).free, worth**-0.5)
    if found.exact:
        return _hint(chart, found.chances, found.layouts, found.berths, 0.0)
    return _hint(chart, _rounded(found.chances), None, found.berths, 2 / 10**_DIGITS)


def _rounded(chances: tuple[float, ...]) -> tuple[float, ...]:
    """Round off the doubtful digits, but keep a possible hit above 0."""
    return tuple(min(round(chance, _DIGITS) or chance, 1.0) for chance in chances)


def _estimated(chart: Chart, shares: Shares, fleets: int) -> tuple[float, ...]:
    chances = by_cell(shares)
    for cell in chart.rules.cells:
        if cell.mask & (chart.hits | chart.sunk):
            chances[cell.index] = 1.0
        elif not chances[cell.index] and cell.mask & chart.unknown and could_hit(chart, cell):
            chances[cell.index] = 1 / fleets  # No draw reached it, but 0 would mean impossible.
    return tuple(min(chances[cell.index], 1.0) for cell in chart.rules.cells)


def sure_hits(chart: Chart) -> tuple[Cell, ...]:
    """Return the cells not yet shot on which every fleet that fits the chart has a deck."""
    sure = decks_of(witness(puzzle_of(chart))) & ~chart.shot
    for cell in cells_in(sure):
        if cell.mask & sure:
            with suppress(ImpossibleChartError):
                sure &= decks_of(witness(puzzle_of(chart.after(cell, Result.MISS))))
    return tuple(cells_in(sure))


def _hint(
    chart: Chart, chances: tuple[float, ...], layouts: int | None, berths: int, doubt: float
) -> Hint:
    require_afloat(chart)
    at = dict(zip(chart.rules.cells, chances, strict=True))
    cells = [cell for cell, chance in at.items() if chance and not cell.mask & chart.shot]
    if doubt and any(at[cell] > _NEARLY_SURE for cell in cells):  # Only a sure hit may be 1.
        at |= {cell: min(at[cell], _NEARLY_SURE) for cell in cells}
        at |= dict.fromkeys(sure_hits(chart), 1.0)
    cells.sort(key=lambda cell: -at[cell])
    return Hint(chart, tuple(at.values()), tuple(cells[:_BEST]), layouts, berths, doubt)
