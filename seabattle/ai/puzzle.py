"""A chart restated as a puzzle, and the search that says exactly what is possible on it.

The puzzle says which ships are left, and which berths are open to them. Something is possible if
the search finds one fleet that fits the chart and has it. An estimate can give a chance to a cell
where no whole fleet fits, so the players ask this search before every shot.

The search covers the hits, the one with the fewest berths first, and leaves the other ships to
`rules.packing`. Once it has met a dead end, it first asks two easier questions at each step:
whether the ships fit if the hits are ignored, and whether the hits can be covered if the ships left
over are ignored. So it does not try every way to do the one when the other is hopeless.
"""

from typing import NamedTuple

from seabattle.ai.berths import (
    BERTH_OVER,
    DECKS,
    LENGTH,
    BerthTables,
    covered_by,
    covering,
    members,
    of_lengths,
    tables_for,
    within,
    without,
)
from seabattle.errors import IllegalMoveError, ImpossibleChartError, Phrase, require
from seabattle.rules.cells import Cell, cells_in, groups
from seabattle.rules.chart import Chart
from seabattle.rules.packing import Packer


class Puzzle(NamedTuple):
    """What a chart leaves open.

    A fleet fits the chart if its `afloat` ships take `free` berths and cover every hit.
    """

    tables: BerthTables
    sunk: tuple[int, ...]
    """The berths of the sunk ships."""
    afloat: tuple[int, ...]
    """The lengths of the ships that are not sunk, longest first."""
    free: int
    hits: int
    wounds: tuple[int, ...]
    """For each wound, the free berths that cover it.

    A wound is the hits that must belong to one ship: a line of them, or where ships may touch, one.
    A ship can run through several wounds.
    """


def puzzle_of(chart: Chart) -> Puzzle:
    """Restate a chart as a puzzle.

    This refuses a chart whose fault lies in particular cells. A chart that merely has too little
    room is refused by `witness`.
    """
    require(chart, Chart)
    rules, tables = chart.rules, tables_for(chart.rules)
    marks = (chart.misses, chart.hits, chart.sunk)
    if chart.shot & ~rules.board or sum(marks) != chart.shot:
        raise _impossible(Phrase("its marks overlap or lie off the board"))
    if sum(chart.sunk_ships) != chart.sunk:
        raise _impossible(Phrase("its sunk ships are not its sunk cells"))
    sunk = _sunk_berths(chart, tables)
    afloat = rules.lengths_left(LENGTH[berth] for berth in sunk)
    # A ship that lay wholly on hits would have been sunk.
    free = within(rules.board & ~chart.misses & ~rules.zone(chart.sunk)) & ~within(chart.hits)
    free &= of_lengths(afloat)
    hits = [cell.mask for cell in cells_in(chart.hits)]
    for hit in hits:
        free &= covering(hit) | ~covering(rules.zone(hit))  # Cover a hit, or keep clear.
    lines = hits if rules.touching else groups(chart.hits)
    wounds = {line: free & covering(line) for line in lines}
    for line, berths in wounds.items():
        if not berths:
            raise _impossible(Phrase("no ship afloat can lie at {cells}", cells=cells_in(line)))
    return Puzzle(tables, sunk, afloat, free, chart.hits, tuple(wounds.values()))


def require_afloat(chart: Chart) -> None:
    """Refuse a chart on which the whole fleet is sunk."""
    if not chart.afloat:
        raise IllegalMoveError(
            "The whole fleet is sunk: there is nothing left to fire at.", code="game_over"
        )


def _sunk_berths(chart: Chart, tables: BerthTables) -> tuple[int, ...]:
    berths: list[int] = []
    for ship in chart.sunk_ships:
        if (berth := BERTH_OVER.get(ship)) is None or not tables.every >> berth & 1:
            raise _impossible(Phrase("the sunk cells {cells} make no ship", cells=cells_in(ship)))
        if any(not tables.leaves[other] >> berth & 1 for other in berths):
            raise _impossible(
                Phrase("the sunk ship at {cells} touches another", cells=cells_in(ship))
            )
        berths.append(berth)
        length = LENGTH[berth]
        if sum(LENGTH[each] == length for each in berths) > chart.rules.ships.count(length):
            raise _impossible(Phrase("too many {length}-deck ships are sunk", length=length))
    return tuple(berths)


def _impossible(cause: Phrase) -> ImpossibleChartError:
    return ImpossibleChartError(
        "No fleet fits this chart: {cause}. Check the marks: a sunk ship is marked #, "
        "and x is a hit on a ship still afloat.",
        cause=cause,
    )


def _no_room() -> ImpossibleChartError:
    return _impossible(Phrase("there is no room for all the ships afloat"))


_Berths = tuple[int, ...]


def could_hit(chart: Chart, cell: Cell) -> bool:
    """Say whether a shot at the cell is a hit in at least one fleet that fits the chart."""
    require(cell, Cell)
    return can_hold(puzzle_of(chart), cell) and not cell.mask & chart.shot


def can_hold(puzzle: Puzzle, cell: Cell) -> bool:
    """Say whether at least one fleet that fits the puzzle has a deck on this cell."""
    return _FleetSearch(puzzle, puzzle.hits | cell.mask).run() is not None


def witness(puzzle: Puzzle) -> _Berths:
    """Return one way to place the ships afloat, or refuse the chart if there is none."""
    if (berths := _FleetSearch(puzzle, puzzle.hits).run()) is None:
        raise _no_room()
    return berths


class _FleetSearch:
    """A search for berths that hold all the ships afloat and cover the `due` cells."""

    def __init__(self, puzzle: Puzzle, due: int) -> None:
        self._puzzle, self._due = puzzle, due
        self._over = {cell: covering(1 << cell) for cell in members(due)}
        self._packer = Packer(touching=puzzle.tables.rules.touching)
        self._known: dict[tuple[int, tuple[int, ...], int, bool], _Berths | None] = {}
        self._careful = False

    def run(self) -> _Berths | None:
        return self._search(self._puzzle.free, self._puzzle.afloat, self._due, whole=True)

    def _search(self, free: int, ships: tuple[int, ...], due: int, whole: bool) -> _Berths | None:
        """Return such berths, or None. Unless `whole` is true, some ships may stay unplaced."""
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
        """Say whether the due cells need more ships than are left.

        Cells that share no berth need a ship each, and a single cannot cover a hit, or it would
        have been sunk.
        """
        apart = taken = 0
        for berths in choices:
            if not berths & taken:
                apart, taken = apart + 1, taken | berths
        useful = len(ships) - ships.count(1) + bool(due & ~self._puzzle.hits and 1 in ships)
        return apart > useful
