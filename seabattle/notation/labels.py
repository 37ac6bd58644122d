"""The labels of a board's columns and rows, and the names that they give its cells."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from math import isqrt
from typing import NamedTuple

from seabattle.errors import BadCellError, excerpt
from seabattle.notation import COLUMNS, DASHES
from seabattle.notation.names import Ends, Point, read_cell

Names = tuple[str, ...]

_ALPHABETS = (*COLUMNS.values(), "АБВГДЕЖЗИЙ", "АБВГДЕЁЖЗИ", "ABCDEFGHIK", "РЕСПУБЛИКА")


class Labels(NamedTuple):
    columns: Names
    rows: Names

    @classmethod
    def usual(cls, letters: str, size: int) -> "Labels":
        return cls(tuple(COLUMNS[letters][:size]), counted(1, size))

    @property
    def letters(self) -> str | None:
        """The alphabet, if these are the usual labels."""
        return next((each for each in COLUMNS if self == self.usual(each, len(self.rows))), None)

    @property
    def are_paired(self) -> bool:
        """Whether both are numbers, or both letters, so that only their order tells them apart."""
        return self.columns[0].isdigit() == self.rows[0].isdigit()

    def name(self, x: int, y: int) -> str:
        """The letter and then the number, or else the column and then the row."""
        column, row = self.columns[x], self.rows[y]
        if self.are_paired:
            return f"{column},{row}"
        return row + column if column.isdigit() else column + row

    def read(self, text: str) -> Point:
        """The cell that has this name, however it is spaced."""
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
        """The ships and cells that the text names in these labels, exactly as `name` does."""
        span = range(len(self.rows))
        named = {self.name(x, y): (x, y) for y in span for x in span}
        name = r"\w+,\w+" if self.are_paired else r"\w+"
        found = re.findall(rf"\b({name})(?:[{DASHES}]({name}))?", text.upper())
        ends = [(bow, stern or bow) for bow, stern in found]
        return [(named[bow], named[stern]) for bow, stern in ends if {bow, stern} <= named.keys()]


class Table(NamedTuple):
    """A board as it is written."""

    marks: tuple[str, ...]
    """In reading order. A blank is an empty string."""
    columns: Names | None = None
    rows: Names | None = None

    def labels(self, letters: str) -> Labels:
        """Its own, with the usual ones for a side that has none."""
        usual = Labels.usual(letters, size := isqrt(len(self.marks)))
        lettered = self.rows and not self.rows[0].isdigit()
        columns = counted(1, size) if lettered else usual.columns
        return Labels(self.columns or columns, self.rows or usual.rows)

    @property
    def is_board(self) -> bool:
        """It has at most a mark for each ship, and a few for the water and the shots."""
        return len(set(self.marks)) <= 20 and " " not in "".join(self.marks)


def _parts(name: str) -> Names:
    return tuple(re.findall(rf"\d+|[^\d\s,{DASHES[1:]}-]+", name.upper()))


def counted(first: int, size: int) -> Names:
    return tuple(map(str, range(first, first + size)))


@cache
def numberings(size: int) -> tuple[Names, ...]:
    """The runs of labels that are known on sight, each forwards and then backwards."""
    forwards = [counted(1, size), counted(0, size), tuple("1234567890"[:size])]
    forwards += [tuple(alphabet[:size]) for alphabet in _ALPHABETS]
    return (*forwards, *(names[::-1] for names in forwards))


@lru_cache(maxsize=1024)
def label(word: str) -> str:
    """A label without its dress: `01.`, `a:` and `**B**` are 1, A and B."""
    bare = word.strip("*_.:=#").removesuffix("-").upper()
    return bare.lstrip("0") or "0" if bare.isdigit() else bare


def known_headers(cells: Sequence[str], size: int) -> Iterator[list[int]]:
    """Where a known run of labels stands among the cells, in its own order, for each board."""
    names = list(map(label, cells))
    present = set(names)
    for numbering in numberings(size):
        if present.issuperset(numbering):
            places = [[at for at, name in enumerate(names) if name == each] for each in numbering]
            yield from map(list, zip(*places, strict=False))
            return


def headers(cells: Sequence[str], size: int) -> list[list[int]]:
    """The same for labels of any kind: short, all different, and perhaps after a corner."""
    if known := list(known_headers(cells, size)):
        return known
    filled = [at for at, cell in enumerate(cells) if cell]
    filled = filled[len(filled) == size + 1 :]
    boards = [filled[start : start + size] for start in range(0, len(filled), size)]
    names = [{label(cells[at]) for at in board} for board in boards]
    short = all(re.fullmatch(r"[^\W_]|[IVX]+|\w*\d", name) for each in names for name in each)
    return boards if short and all(len(each) == size for each in names) else []
