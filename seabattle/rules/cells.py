"""Cells, their names, and sets of cells.

A set of cells is a *mask*: an integer whose bit `10 * y + x` is set for each cell in it. So `a & b`
is the cells in both, `a | b` the cells in either, and `mask.bit_count()` how many there are.
A smaller board is the top left corner of the 10×10 one, so a cell has one bit under all rules.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from math import isqrt
from typing import TypeVar

from seabattle.errors import (
    AmbiguousCellError,
    BadCellError,
    SeaBattleError,
    integer,
    member,
    require,
)
from seabattle.errors import excerpt as excerpt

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
        """The column that the letter certainly means in this alphabet."""
        letter = letter.upper()
        # Cyrillic С looks like C and shares its key; many people count Й as the tenth letter.
        letter = ({"С": "C"} if self is Letters.EN else {"Й": "К"}).get(letter, letter)
        return self.columns.index(letter) if letter in set(self.columns) else None


DASHES = "-‐‑‒–—−"
_LETTER = "[A-Za-zА-Яа-яЁё]"
_GAP = rf"\s*(?:[{DASHES}]\s*)?"
CELL_PATTERN = rf"(?:{_LETTER}{_GAP}[0-9]{{1,3}}|[0-9]{{1,3}}{_GAP}{_LETTER})"

# A Latin letter and a Cyrillic one get mixed up by their looks, their key, or their column.
_CONFUSIONS = (
    ("ABEKH", "АВЕКН"),
    ("ABCDEFGHIJULTPR", "ФИСВУАПРШОГДЕЗК"),
    (Letters.EN.columns, Letters.RU.columns),
)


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
        require(text, str)
        letters = member(Letters, letters)
        text = text.strip()
        if re.fullmatch(CELL_PATTERN, text):
            letter, y = letter_of(text), int(re.sub("[^0-9]", "", text)) - 1
            x = letters.column(letter)
            if 0 <= y < size and x is not None and x < size:
                return cls(x, y)
            likely = [at for at in _likely_columns(letter, letters) if at < size]
            if 0 <= y < size and x is None and likely:
                raise AmbiguousCellError(
                    "“{text}” has a letter of the other alphabet: the columns here are {columns}. "
                    "Type the cell you meant: {cells}.",
                    text=text,
                    columns=letters.columns[:size],
                    cells=[cls(x, y).name(letters) for x in likely],
                )
        raise BadCellError(
            "“{text}” is not a cell. Type a letter from {first} to {last} and a number "
            "from 1 to {size}, such as {example}.",
            text=excerpt(text),
            first=letters.columns[0],
            last=letters.columns[size - 1],
            size=size,
            example=cls(1, 0).name(letters),
        )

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
    """Something for each cell of a board in reading order, cut into its rows."""
    size = isqrt(len(flat))
    return [flat[start : start + size] for start in range(0, len(flat), size)]


def letter_of(cell_text: str) -> str:
    return next(filter(str.isalpha, cell_text)).upper()


def _likely_columns(letter: str, letters: Letters) -> list[int]:
    twins = [
        cyrillic if letter == latin else latin
        for confusion in _CONFUSIONS
        for latin, cyrillic in zip(*confusion, strict=True)
        if letter in (latin, cyrillic)
    ]
    return [x for x in dict.fromkeys(map(letters.column, twins)) if x is not None]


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
    """The mask's cells in reading order."""
    cells = []
    while mask:
        lowest = mask & -mask
        cells.append(CELLS[lowest.bit_length() - 1])
        mask ^= lowest
    return cells


def square(size: int) -> int:
    """The mask of a whole board of this size."""
    return sum((1 << size) - 1 << SIZE * y for y in range(size))


def _widened(mask: int) -> int:
    return mask | (mask & ~_RIGHT_EDGE) << 1 | (mask & ~_LEFT_EDGE) >> 1


def beside(mask: int) -> int:
    """The mask and every cell that shares a side with it."""
    return (_widened(mask) | mask << SIZE | mask >> SIZE) & BOARD


def around(mask: int) -> int:
    """The mask and every cell that touches it, even at a corner."""
    wide = _widened(mask)
    return (wide | wide << SIZE | wide >> SIZE) & BOARD


def group_at(start: int, mask: int) -> int:
    """The cells of `mask` that are joined side to side with those of `start`."""
    while (grown := beside(start) & mask) != start:
        start = grown
    return start


def groups(mask: int) -> Iterator[int]:
    """The mask, split into its groups of cells joined side to side."""
    while mask:
        group = group_at(mask & -mask, mask)
        yield group
        mask ^= group
