"""Exact odds: every fleet that fits a chart, counted once.

`sweep` plans a walk over the cells, and `counting` counts the ways through it. Two shortcuts come
first. `turning` turns the board so that its fullest rows are as short as can be. And where ships
may touch, the singles need no walk, because they take any of the cells left over.

A count is given up as soon as its growth shows that it will pass its limit, and a hint then
estimates the chances. It takes about seven long ships that may touch, on a chart with few shots, to
pass the largest limit. Hints, reviews and the yardstick in `greedy` count. The levels only
estimate, because counting costs far more and gains only a few tenths of a shot.

Importing this package is cheap. numpy is loaded when the first chart is counted.
"""

from dataclasses import dataclass, field
from math import comb, inf

from seabattle.ai.berths import AREA, SINGLES, cells_of, members
from seabattle.ai.puzzle import puzzle_of, witness
from seabattle.errors import TooManyFleetsError
from seabattle.rules.cells import Cell
from seabattle.rules.chart import Chart
from seabattle.rules.ruleset import RUSSIAN, Rules


@dataclass(frozen=True, slots=True)
class Odds:
    """What a chart says about the fleet, if every legal fleet is equally likely."""

    layouts: int
    """How many fleets fit the chart. Ships of one length are not told apart."""
    counts: tuple[int, ...] = field(repr=False)
    """For each cell in reading order, how many of those fleets have a deck there."""
    rules: Rules = field(default=RUSSIAN, repr=False)
    exact: bool = field(default=True, repr=False)
    """Always, from `odds`. Otherwise the numbers are right to six digits."""
    shot: int = field(default=0, repr=False, compare=False)
    """The mask of the cells that have been fired at."""
    berths: int = field(default=0, repr=False, compare=False)
    """The set of the berths in which at least one of those fleets has a ship afloat."""

    def at(self, cell: Cell) -> float:
        """The chance that the cell holds a deck: 1 for a cell already hit."""
        return self.counts[self.rules.index(cell)] / self.layouts

    @property
    def chances(self) -> tuple[float, ...]:
        """The chances of all the cells, in reading order."""
        return tuple(count / self.layouts for count in self.counts)

    @property
    def best(self) -> tuple[Cell, ...]:
        """The likeliest cells not yet shot, in reading order. None once the fleet is sunk."""
        counts = zip(self.rules.cells, self.counts, strict=True)
        open_cells = {cell: count for cell, count in counts if count and not cell.mask & self.shot}
        most = max(open_cells.values(), default=0)
        return tuple(cell for cell, count in open_cells.items() if count == most)


def odds(chart: Chart) -> Odds:
    """The exact odds.

    Raises `ImpossibleChartError` if no fleet fits the chart, and `TooManyFleetsError` if counting
    them would take more than a gigabyte, which never happens under the named rules.
    """
    if found := odds_within(chart, inf):
        return found
    raise TooManyFleetsError(
        "The fleets that fit this chart are too varied to count in a gigabyte of memory. "
        "A chart with more shots on it takes less."
    )


def odds_within(chart: Chart, work: float, exact_work: float = inf) -> Odds | None:
    """The odds, unless they take more than this work; and exact, unless more than `exact_work`.

    The empty chart takes 50 million under the Russian rules, and 260 million under the western.
    """
    puzzle = puzzle_of(chart)
    witness(puzzle)

    from seabattle.ai.exact.counting import count_fleets
    from seabattle.ai.exact.sweep import plan_sweep
    from seabattle.ai.exact.turning import easiest_turn

    # Where ships may touch, the singles take any of the cells left over, and need no sweep.
    singles = puzzle.afloat.count(1) if chart.rules.touching else 0
    if singles:
        puzzle = puzzle._replace(afloat=puzzle.afloat[:-singles], free=puzzle.free & ~SINGLES)
    turned, image = easiest_turn(puzzle)
    if not (sweep := plan_sweep(turned, work)):
        return None
    layouts, by_berth = count_fleets(sweep, exact=(exact := sweep.work <= exact_work))
    counts = [layouts * (chart.sunk >> cell & 1) for cell in range(AREA)]
    for berth in members(puzzle.free):
        for cell in cells_of(berth):
            counts[cell] += by_berth[image[berth]]
    berths = sum(1 << berth for berth in members(puzzle.free) if by_berth[image[berth]])
    if singles:
        left = (chart.unknown | chart.hits).bit_count() - sum(puzzle.afloat)
        ways, on_one_cell = comb(left, singles), comb(left - 1, singles - 1)
        swept, layouts, counts = counts, layouts * ways, [count * ways for count in counts]
        for cell in members(chart.unknown):
            counts[cell] += (layouts // ways - swept[cell]) * on_one_cell
            berths |= (counts[cell] > swept[cell] * ways) << cell  # A single's berth is its cell.
    on_board = tuple(counts[cell.index] for cell in chart.rules.cells)
    return Odds(layouts, on_board, chart.rules, exact, chart.shot, berths)
