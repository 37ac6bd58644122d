"""What is possible on a chart, answered exactly by searching for one fleet that fits it.

The search covers the hits, the one with the fewest berths first, and leaves the other ships to
`rules.packing`. Once it has met a dead end it grows careful, and at each step first asks two easier
questions: whether the ships fit if the hits are ignored, and whether the hits can be covered if the
ships left over are ignored. So it does not try every way to do the one when the other is hopeless.
"""

from seabattle.ai.berths import (
    BERTH_OVER,
    DECKS,
    LENGTH,
    covered_by,
    covering,
    members,
    of_lengths,
    without,
)
from seabattle.ai.puzzle import Puzzle, no_room, puzzle_of
from seabattle.errors import require
from seabattle.rules.cells import Cell
from seabattle.rules.chart import Chart
from seabattle.rules.packing import Packer

_Berths = tuple[int, ...]


def could_hit(chart: Chart, cell: Cell) -> bool:
    """Whether a shot at the cell is a hit in at least one fleet that fits the chart."""
    require(cell, Cell)
    return can_hold(puzzle_of(chart), cell) and not cell.mask & chart.shot


def can_hold(puzzle: Puzzle, cell: Cell) -> bool:
    return _Search(puzzle, puzzle.hits | cell.mask).run() is not None


def witness(puzzle: Puzzle) -> _Berths:
    """Berths for the ships afloat, as a proof that the chart is possible."""
    if (berths := _Search(puzzle, puzzle.hits).run()) is None:
        raise no_room()
    return berths


class _Search:
    """For berths that hold all the ships afloat, and cover the `due` cells."""

    def __init__(self, puzzle: Puzzle, due: int) -> None:
        self._puzzle, self._due = puzzle, due
        self._over = {cell: covering(1 << cell) for cell in members(due)}
        self._packer = Packer(touching=puzzle.tables.rules.touching)
        self._known: dict[tuple[int, tuple[int, ...], int, bool], _Berths | None] = {}
        self._careful = False

    def run(self) -> _Berths | None:
        return self._search(self._puzzle.free, self._puzzle.afloat, self._due, whole=True)

    def _search(self, free: int, ships: tuple[int, ...], due: int, whole: bool) -> _Berths | None:
        """Unless `whole`, it is enough to cover the cells, and ships may be left over."""
        free &= of_lengths(ships) if whole else of_lengths(ships) & covering(due)
        question = (free, ships, due, whole)
        if question not in self._known:
            found = self._cover(*question) if due else self._pack(free, ships * whole)
            self._known[question] = found
            self._careful |= found is None
        return self._known[question]

    def _pack(self, free: int, ships: tuple[int, ...]) -> _Berths | None:
        packed = self._packer.pack(ships, covered_by(free)) if ships else []
        return None if packed is None else tuple(BERTH_OVER[decks] for decks in packed)

    def _cover(self, free: int, ships: tuple[int, ...], due: int, whole: bool) -> _Berths | None:
        choices = sorted((free & self._over[cell] for cell in members(due)), key=int.bit_count)
        if self._too_few(ships, choices, due):
            return None
        careful = self._careful and whole
        if careful and self._search(free, ships, due, whole=False) is None:
            return None
        if careful and self._search(free, ships, 0, whole=True) is None:
            return None
        options = sorted(members(choices[0]), key=lambda berth: -(DECKS[berth] & due).bit_count())
        for berth in options:
            left = free & self._puzzle.tables.leaves[berth]
            rest = self._search(left, without(ships, LENGTH[berth]), due & ~DECKS[berth], whole)
            if rest is not None:
                return (berth, *rest)
        return None

    def _too_few(self, ships: tuple[int, ...], choices: list[int], due: int) -> bool:
        """Cells of which no two share a berth each need a ship, and no single covers a hit."""
        apart = taken = 0
        for berths in choices:
            if not berths & taken:
                apart, taken = apart + 1, taken | berths
        useful = len(ships) - ships.count(1) + bool(due & ~self._puzzle.hits and 1 in ships)
        return apart > useful
