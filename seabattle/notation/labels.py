"""The labels of a board's columns and rows, and the names that they give its cells."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from seabattle.errors import BadCellError, excerpt
from seabattle.notation import COLUMNS, DASHES
from seabattle.notation.cell_names import Ends, Point, read_cell

Names = tuple[str, ...]

_ALPHABETS = (*COLUMNS.values(), "АБВГДЕЖЗИЙ", "АБВГДЕЁЖЗИ", "ABCDEFGHIK", "РЕСПУБЛИКА")


class Labels(NamedTuple):
    """The names of a board's columns, left to right, and of its rows, top to bottom."""

    columns: Names
    rows: Names

    @classmethod
    def usual(cls, letters: str, size: int) -> "Labels":
        return cls(tuple(COLUMNS[letters][:size]), counted(1, size))

    @property
    def letters(self) -> str | None:
        """The alphabet of these labels, or None if they are not the usual ones."""
        return next((each for each in COLUMNS if self == self.usual(each, len(self.rows))), None)

    @property
    def are_paired(self) -> bool:
        """Whether both are numbers, or both letters, so that only their order tells them apart."""
        return self.columns[0].isdigit() == self.rows[0].isdigit()

    def name(self, x: int, y: int) -> str:
        """Name a cell by its letter and then its number, or else by its column and then its row."""
        column, row = self.columns[x], self.rows[y]
        if self.are_paired:
            return f"{column},{row}"
        return row + column if column.isdigit() else column + row

    def read(self, text: str) -> Point:
        """Return the cell that has this name, however the name is spaced."""
        size = len(self.columns)
        if self.letters:
            return read_cell(text, "".join(self.columns))
        points = [(x, y) for y in range(size) for x in range(size)]
        named = {_parts(self.name(*point)): point for point in points}
        for parts in (_parts(text), _parts(text)[::-1]):
            if parts in named:
                return named[parts]
        raise BadCellError(
            "“{text}” is not a cell of this chart, which runs from {first} to {last}.",
            text=excerpt(text),
            first=self.name(*points[0]),
            last=self.name(*points[-1]),
        )

    def mentioned(self, text: str) -> list[Ends]:
        """Return the ships and cells that the text names, spelt exactly as `name` spells them."""
        span = range(len(self.rows))
        named = {self.name(x, y): (x, y) for y in span for x in span}
        name = r"\w+,\w+" if self.are_paired else r"\w+"
        found = re.findall(rf"\b({name})(?:[{DASHES}]({name}))?", text.upper())
        ends = [(bow, stern or bow) for bow, stern in found]
        return [(named[bow], named[stern]) for bow, stern in ends if {bow, stern} <= named.keys()]


def _parts(name: str) -> Names:
    return tuple(re.findall(rf"\d+|[^\d\s,{DASHES[1:]}-]+", name.upper()))


def counted(first: int, size: int) -> Names:
    return tuple(map(str, range(first, first + size)))


@cache
def numberings(size: int) -> tuple[Names, ...]:
    """Return the usual runs of labels, such as 1 to 10: all forwards, and then all backwards."""
    forwards = [counted(1, size), counted(0, size), tuple("1234567890"[:size])]
    forwards += [tuple(alphabet[:size]) for alphabet in _ALPHABETS]
    return (*forwards, *(names[::-1] for names in forwards))


@lru_cache(maxsize=1024)
def label(word: str) -> str:
    """Return a label without its punctuation: `01.`, `a:` and `**B**` are 1, A and B."""
    bare = word.strip("*_.:=#").removesuffix("-").upper()
    return bare.lstrip("0") or "0" if bare.isdigit() else bare


def headers(cells: Sequence[str], size: int, *, known: bool = False) -> list[list[int]]:
    """Return the places of each board's column labels among these cells, in the labels' order.

    The labels are one of the usual runs. Unless `known` is set, they may also be any short names
    that are all different, perhaps after a corner cell.
    """
    labels = list(map(label, cells))
    for run in filter(set(labels).issuperset, numberings(size)):
        places = [[at for at, name in enumerate(labels) if name == each] for each in run]
        return list(map(list, zip(*places, strict=False)))
    if known:
        return []
    filled = [at for at, cell in enumerate(cells) if cell]
    filled = filled[len(filled) == size + 1 :]
    boards = [filled[start : start + size] for start in range(0, len(filled), size)]
    names = [{labels[at] for at in board} for board in boards]
    short = all(re.fullmatch(r"[^\W_]|[IVX]+|\w*\d", name) for each in names for name in each)
    return boards if short and all(len(each) == size for each in names) else []
