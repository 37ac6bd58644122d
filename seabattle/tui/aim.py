"""The cursor of a board, moved with the arrows or by typing a cell's name."""

import re
from contextlib import suppress
from string import digits

from seabattle.errors import BadCellError
from seabattle.rules.cells import Cell, Letters
from seabattle.text.columns import clipped
from seabattle.text.refusals import refusal_text
from seabattle.text.safe import inert

_PART_OF_A_NAME = re.compile(r"[^0-9][0-9]{0,3}|[0-9]{1,3}[^0-9]?")
_LONGEST_PASTE = 12


class Aim:
    def __init__(self, letters: Letters, size: int) -> None:
        self.letters, self.size = letters, size
        self.cell = Cell((size - 1) // 2, (size - 1) // 2)
        self.typed = ""

    def point(self, cell: Cell) -> None:
        self.cell, self.typed = cell, ""

    def shift(self, dx: int, dy: int) -> None:
        x, y = (min(max(at, 0), self.size - 1) for at in (self.cell.x + dx, self.cell.y + dy))
        self.point(Cell(x, y))

    def type(self, character: str) -> None:
        """Add to the name being typed. What cannot go on with it begins another."""
        if character.isalnum():
            tries = (self.typed + character, self.typed[-1:].strip(digits) + character, character)
            self._read(next(filter(_PART_OF_A_NAME.fullmatch, tries)).upper())

    def paste(self, text: str) -> None:
        """Take the text as a whole name, even if it is none: Enter must not act on the old one."""
        words = " ".join(text.split())[: 2 * _LONGEST_PASTE]
        self._read(clipped(inert(words.upper()), _LONGEST_PASTE) or self.typed)

    def erase(self) -> None:
        self._read(self.typed[:-1])

    def forget(self) -> None:
        self.typed = ""

    @property
    def name(self) -> str:
        return self.typed or self.cell.name(self.letters)

    @property
    def half_typed(self) -> bool:
        return self.typed.isdigit() or (len(self.typed) == 1 and self.typed.isalpha())

    @property
    def fault(self) -> str:
        """Why the typed text names no cell. While there is one, the cursor is not what is meant."""
        try:
            Cell.parse(self.name, self.letters, size=self.size)
        except BadCellError as error:
            return refusal_text(error, self.letters, advise=False)
        return ""

    def _read(self, typed: str) -> None:
        self.typed = typed
        with suppress(BadCellError):
            self.cell = Cell.parse(typed, self.letters, size=self.size)
