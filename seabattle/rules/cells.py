"""Cells, their names, and sets of cells.

A set of cells is a *mask*: an integer whose bit `10 * y + x` is set for each cell in it. So `a & b`
is the cells in both, `a | b` the cells in either, and `mask.bit_count()` how many there are.
A smaller board is the top left corner of the 10×10 one, so a cell has one bit under all rules.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from math import isqrt
from typing import TypeVar

from seabattle.errors import (
    BadCellError,
    SeaBattleError,
    integer,
    member,
    require,
)

SIZE = 10
BOARD = (1 << SIZE * SIZE) - 1
_LEFT_EDGE = sum(1 << SIZE * y for y in range(SIZE))
_RIGHT_EDGE = _LEFT_EDGE << SIZE - 1


class Letters(StrEnum):
    """The alphabet that names the columns."""

    EN = "en"
    RU = "ru"

    @property
    def columns(self) -> str:
        return "ABCDEFGHIJ" if self is Letters.EN else "АБВГДЕЖЗИК"

    def column(self, letter: str) -> int | None:
        """Give the number of the column that a letter names in this alphabet, or None if unsure."""
        from seabattle.notation.cell_names import column

        return column(letter, self.columns)


@dataclass(frozen=True, order=True, slots=True)
class Cell:
    """Column `x` and row `y`, both counted from 0 at the top left."""

    x: int
    y: int

    def __post_init__(self) -> None:
        if not type(self.x) is type(self.y) is int:
            object.__setattr__(self, "x", integer(self.x, BadCellError))
            object.__setattr__(self, "y", integer(self.y, BadCellError))
        if not (0 <= self.x < SIZE and 0 <= self.y < SIZE):
            raise BadCellError(
                "{x},{y} is off the board: columns and rows count from 0 to 9.", x=self.x, y=self.y
            )

    @classmethod
    def parse(cls, text: str, letters: Letters | str = Letters.EN, *, size: int = SIZE) -> "Cell":
        """Read `B1`, `b 1`, `b-1` or `1b`, on a board of this size."""
        from seabattle.notation.cell_names import read_cell

        require(text, str)
        return cls(*read_cell(text, member(Letters, letters).columns[:size]))

    def name(self, letters: Letters | str = Letters.EN) -> str:
        return f"{member(Letters, letters).columns[self.x]}{self.y + 1}"

    def __str__(self) -> str:
        return self.name()

    @property
    def index(self) -> int:
        """The cell's place in reading order, from 0 to 99."""
        return SIZE * self.y + self.x

    @property
    def mask(self) -> int:
        return 1 << SIZE * self.y + self.x


CELLS = tuple(Cell(x, y) for y in range(SIZE) for x in range(SIZE))

_Flat = TypeVar("_Flat", str, list[float], tuple[Cell, ...])


def in_rows(flat: _Flat) -> list[_Flat]:
    """Cut a sequence with one item for each cell of a board into the rows of that board."""
    size = isqrt(len(flat))
    return [flat[start : start + size] for start in range(0, len(flat), size)]


@contextmanager
def naming_cells_in(letters: Letters) -> Iterator[None]:
    """Make the refusals raised inside name their cells in this alphabet."""
    try:
        yield
    except SeaBattleError as error:
        error.letters = error.letters or letters
        raise


def mask_of(cells: Iterable[Cell]) -> int:
    return sum({cell.mask for cell in cells})


def cells_in(mask: int) -> list[Cell]:
    """List the cells of a mask in reading order."""
    cells = []
    while mask:
        lowest = mask & -mask
        cells.append(CELLS[lowest.bit_length() - 1])
        mask ^= lowest
    return cells


def square(size: int) -> int:
    """Give the mask of a whole board of this size."""
    return sum((1 << size) - 1 << SIZE * y for y in range(size))


def _widened(mask: int) -> int:
    return mask | (mask & ~_RIGHT_EDGE) << 1 | (mask & ~_LEFT_EDGE) >> 1


def beside(mask: int) -> int:
    """Add to a mask every cell that shares a side with it."""
    return (_widened(mask) | mask << SIZE | mask >> SIZE) & BOARD


def around(mask: int) -> int:
    """Add to a mask every cell that touches it, even at a corner."""
    wide = _widened(mask)
    return (wide | wide << SIZE | wide >> SIZE) & BOARD


def group_at(start: int, mask: int) -> int:
    """Give the cells of `mask` that are joined side to side with those of `start`."""
    while (grown := beside(start) & mask) != start:
        start = grown
    return start


def groups(mask: int) -> Iterator[int]:
    """Split a mask into its groups of cells that are joined side to side."""
    while mask:
        group = group_at(mask & -mask, mask)
        yield group
        mask ^= group
