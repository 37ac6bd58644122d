"""What is possible on a chart, answered exactly by searching for one fleet that fits it.

The search places the wounded ships and then the rest, longest first. It stays quick on a tight or
impossible chart because it remembers its dead ends, and gives up as soon as the free water is too
small for the ships left.
"""

from seabattle.ai.berths import (
    DECKS,
    LEAVES,
    LENGTH,
    LONG,
    block,
    covered_by,
    members,
    of_lengths,
    touching,
    without,
)
from seabattle.ai.survey import Survey, no_room, survey
from seabattle.rules.cells import SIZE, Cell
from seabattle.rules.chart import Chart

_ROWS = [block(range(SIZE), range(y, y + 1)) for y in range(SIZE)]


def could_hit(chart: Chart, cell: Cell) -> bool:
    """Whether a shot at the cell is a hit in at least one fleet that fits the chart."""
    return not cell.mask & chart.shot and can_hold(survey(chart), cell)


def can_hold(puzzle: Survey, cell: Cell) -> bool:
    return _fit(puzzle, cell.mask) is not None


def witness(puzzle: Survey) -> tuple[int, ...]:
    """Berths for the ships afloat, as a proof that the chart is possible."""
    if (berths := _fit(puzzle, 0)) is None:
        raise no_room()
    return berths


def _fit(puzzle: Survey, also: int) -> tuple[int, ...] | None:
    """Berths for the ships afloat that cover every hit, and the cells of `also`."""
    dead_ends: set[tuple[int, tuple[int, ...], int]] = set()

    def search(free: int, lengths: tuple[int, ...], uncovered: int) -> tuple[int, ...] | None:
        if not lengths:
            return None if uncovered else ()
        free &= of_lengths(lengths)
        if (state := (free, lengths, uncovered)) in dead_ends or _cramped(free, lengths):
            return None
        options = touching(uncovered & -uncovered) if uncovered else of_lengths(lengths[:1])
        for berth in members(free & options):
            left = without(lengths, LENGTH[berth])
            rest = search(free & LEAVES[berth], left, uncovered & ~DECKS[berth])
            if rest is not None:
                return (berth, *rest)
            free ^= 1 << berth  # No fleet uses it, so an equal ship need not try it again.
        dead_ends.add(state)
        return None

    return search(puzzle.free, puzzle.afloat, puzzle.hits | also)


def _cramped(free: int, lengths: tuple[int, ...]) -> bool:
    """Whether the ships certainly cannot fit.

    Ships that do not touch share no corner point of the grid, and a ship of n cells has 2n + 2.
    """
    if not all(free & of_lengths((length,)) for length in lengths):
        return True
    needed = sum(2 * length + 2 for length in lengths)
    needed_by_long = needed - 4 * lengths.count(1)
    return _corners(covered_by(free)) < needed or _corners(covered_by(free & LONG)) < needed_by_long


def _corners(cells: int) -> int:
    """How many points of the grid are corners of these cells."""
    points = 0
    for y, row in enumerate(_ROWS):
        points |= (cells & row) << y  # A row of points is one longer than a row of cells.
    points |= points << 1
    return (points | points << SIZE + 1).bit_count()
