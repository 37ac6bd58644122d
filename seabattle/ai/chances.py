"""What is possible on a chart, answered exactly by searching for one fleet that fits it.

The search places the wounded ships and then the rest, longest first. It stays quick on a tight or
impossible chart in three ways: it remembers its dead ends; it gives up as soon as the water is too
small, or the hits too many, for the ships left; and where there is little water to spare, it fills
the cells in reading order, so that water wasted shows at once.
"""

from seabattle.ai.berths import (
    DECKS,
    LENGTH,
    LONG,
    block,
    covered_by,
    covering,
    members,
    of_lengths,
    without,
)
from seabattle.ai.puzzle import Puzzle, no_room, puzzle_of
from seabattle.rules.cells import SIZE, Cell
from seabattle.rules.chart import Chart

_TIGHT = 12
"""With fewer corner points to spare, the search packs the ships in reading order."""
_ROWS = [block(range(SIZE), range(y, y + 1)) for y in range(SIZE)]


def could_hit(chart: Chart, cell: Cell) -> bool:
    """Whether a shot at the cell is a hit in at least one fleet that fits the chart."""
    return not cell.mask & chart.shot and can_hold(puzzle_of(chart), cell)


def can_hold(puzzle: Puzzle, cell: Cell) -> bool:
    return _fit(puzzle, cell.mask) is not None


def witness(puzzle: Puzzle) -> tuple[int, ...]:
    """Berths for the ships afloat, as a proof that the chart is possible."""
    if (berths := _fit(puzzle, 0)) is None:
        raise no_room()
    return berths


def _fit(puzzle: Puzzle, also: int) -> tuple[int, ...] | None:
    """Berths for the ships afloat that cover every hit, and the cells of `also`."""
    leaves, touching = puzzle.tables.leaves, puzzle.tables.rules.touching
    dead_ends: set[tuple[int, tuple[int, ...], int]] = set()

    def search(free: int, lengths: tuple[int, ...], uncovered: int) -> tuple[int, ...] | None:
        if not lengths:
            return None if uncovered else ()
        free &= of_lengths(lengths)
        state = (free, lengths, uncovered)
        if state in dead_ends or (spare := _spare(free, lengths, touching)) < 0:
            return None
        if _ships_to_cover(uncovered, free) > len(lengths) - lengths.count(1) + bool(also):
            return None
        packing = not uncovered and spare < _TIGHT
        due = covered_by(free) if packing else uncovered
        options = covering(due & -due) if due else of_lengths(lengths[:1])
        for berth in members(free & options):
            left = without(lengths, LENGTH[berth])
            rest = search(free & leaves[berth], left, uncovered & ~DECKS[berth])
            if rest is not None:
                return (berth, *rest)
            free ^= 1 << berth  # No fleet uses it, so an equal ship need not try it again.
        if packing and (rest := search(free, lengths, 0)):  # That cell stays empty.
            return rest
        dead_ends.add(state)
        return None

    return search(puzzle.free, puzzle.afloat, puzzle.hits | also)


def _spare(free: int, lengths: tuple[int, ...], touching: bool) -> int:
    """How many corner points of the grid the ships can leave unused; if negative, they cannot fit.

    Ships that do not touch share no such point, and a ship of n cells has 2n + 2 of them.
    """
    if not all(free & of_lengths((length,)) for length in lengths):
        return -1
    if touching:
        return covered_by(free).bit_count() - sum(lengths)
    needed = sum(2 * length + 2 for length in lengths)
    if _corners(covered_by(free & LONG)) < needed - 4 * lengths.count(1):
        return -1
    return _corners(covered_by(free)) - needed


def _ships_to_cover(cells: int, free: int) -> int:
    """At least how many ships these cells need: it counts cells of which no two share a berth."""
    ships = 0
    while cells:
        first = cells & -cells
        cells &= ~(first | covered_by(free & covering(first)))
        ships += 1
    return ships


def _corners(cells: int) -> int:
    """How many points of the grid are corners of these cells."""
    points = 0
    for y, row in enumerate(_ROWS):
        points |= (cells & row) << y  # A row of points is one longer than a row of cells.
    points |= points << 1
    return (points | points << SIZE + 1).bit_count()
