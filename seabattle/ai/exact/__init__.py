"""Exact odds: every fleet that fits a chart, counted once.

Importing this package is cheap. numpy is loaded when the first chart is counted.
"""

from dataclasses import dataclass, field
from math import inf

from seabattle.ai.berths import AREA, cells_of
from seabattle.ai.chances import witness
from seabattle.ai.puzzle import puzzle_of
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

    def at(self, cell: Cell) -> float:
        """The chance that the cell holds a deck: 1 for a cell already hit."""
        return self.counts[self.rules.index(cell)] / self.layouts

    @property
    def chances(self) -> tuple[float, ...]:
        """The chances of all the cells, in reading order."""
        return tuple(count / self.layouts for count in self.counts)


def odds(chart: Chart) -> Odds:
    """The exact odds. Raises `ImpossibleChartError` if no fleet fits the chart."""
    found = odds_within(chart, inf)
    assert found
    return found


def odds_within(chart: Chart, work: float) -> Odds | None:
    """The exact odds, unless they take more than this many table entries to count.

    The empty chart, which is the dearest, takes 86 million. Finding out costs little.
    """
    puzzle = puzzle_of(chart)
    witness(puzzle)

    from seabattle.ai.exact.counting import count_fleets, tally_count
    from seabattle.ai.exact.sweep import plan_sweep

    steps, width = [], tally_count(puzzle.afloat)
    for step in plan_sweep(puzzle):
        steps.append(step)
        if (work := work - step.states * width) < 0:
            return None
    layouts, by_berth = count_fleets(steps, puzzle.afloat)
    counts = [layouts * (chart.sunk >> cell & 1) for cell in range(AREA)]
    for berth, count in by_berth.items():
        for cell in cells_of(berth):
            counts[cell] += count
    return Odds(layouts, tuple(counts[cell.index] for cell in chart.rules.cells), chart.rules)
