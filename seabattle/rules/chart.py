"""The chart: all that a shooter knows about the enemy's board."""

from dataclasses import dataclass
from enum import StrEnum

from seabattle.errors import AlreadyShotError, BadFileError
from seabattle.rules.cells import BOARD, CELLS, Cell, around, group_at, groups, in_rows
from seabattle.rules.grids import Marks, read_grids
from seabattle.rules.ships import lengths_left


class Result(StrEnum):
    MISS = "miss"
    HIT = "hit"
    SUNK = "sunk"


class Mark(StrEnum):
    """What a cell of a board shows."""

    UNKNOWN = "."
    MISS = "o"
    HIT = "x"
    DECK = "S"
    SUNK = "#"
    CLEARED = "-"


_CHART_MARKS = Marks({".": ".·_~", "o": "oOоО*", "x": "xXхХ×", "#": "#", "-": "-–—", "S": "Ss"})


@dataclass(frozen=True, slots=True)
class Chart:
    """Three masks with no cell in common: misses, hits on ships afloat, and sunk ships."""

    misses: int = 0
    hits: int = 0
    sunk: int = 0

    @classmethod
    def parse(cls, text: str) -> "Chart":
        """Read ten rows of `.`, `o`, `x`, `#` and `-`. Of two boards, the one that shows no `S`."""
        grids = [grid for grid in read_grids(text, _CHART_MARKS) if Mark.DECK not in grid]
        if not grids:
            raise BadFileError(
                "This is no chart: it needs ten rows of ten marks "
                "(. unknown, o miss, x hit, # sunk) and no S."
            )
        if len(set(grids)) > 1:
            raise BadFileError("Either of the two boards could be the chart. Keep only one.")
        masks = {
            mark: sum(cell.mask for cell in CELLS if grids[0][cell.index] == mark) for mark in Mark
        }
        water = masks[Mark.MISS] | masks[Mark.CLEARED] & ~around(masks[Mark.SUNK])
        return cls(water, masks[Mark.HIT], masks[Mark.SUNK])

    def after(self, cell: Cell, result: Result) -> "Chart":
        """The chart with one more shot on it."""
        self.require_unshot(cell)
        match Result(result):
            case Result.MISS:
                return Chart(self.misses | cell.mask, self.hits, self.sunk)
            case Result.HIT:
                return Chart(self.misses, self.hits | cell.mask, self.sunk)
            case Result.SUNK:
                ship = group_at(cell.mask, self.hits | cell.mask)
                return Chart(self.misses, self.hits & ~ship, self.sunk | ship)

    def require_unshot(self, cell: Cell) -> None:
        if cell.mask & self.shot:
            raise AlreadyShotError("{cell} has been shot already. Choose another cell.", cell=cell)

    @property
    def shot(self) -> int:
        """Every cell fired at."""
        return self.misses | self.hits | self.sunk

    @property
    def unknown(self) -> int:
        """The cells neither fired at nor beside a sunk ship."""
        return BOARD & ~self.shot & ~around(self.sunk)

    @property
    def afloat(self) -> tuple[int, ...]:
        """The lengths of the ships not yet sunk, longest first."""
        return lengths_left(ship.bit_count() for ship in groups(self.sunk))

    def rows(self, decks: int = 0) -> tuple[str, ...]:
        """Ten rows of ten marks. The unhit cells of the mask `decks` are shown as ships."""
        layers = (
            (self.sunk, Mark.SUNK),
            (self.hits, Mark.HIT),
            (self.misses, Mark.MISS),
            (decks, Mark.DECK),
            (around(self.sunk), Mark.CLEARED),
            (BOARD, Mark.UNKNOWN),
        )
        marks = "".join(next(mark for mask, mark in layers if mask & cell.mask) for cell in CELLS)
        return tuple(in_rows(marks))

    def __str__(self) -> str:
        return "\n".join(self.rows())
