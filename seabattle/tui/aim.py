"""The cursor of a board, moved with the arrows or by typing a cell's name."""

import re
from contextlib import suppress
from functools import partial
from string import digits

from seabattle.errors import BadCellError
from seabattle.rules.cells import SIZE, Cell, Letters
from seabattle.text.language import _
from seabattle.text.refusals import refusal_text
from seabattle.tui.keys import Key

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_PART_OF_A_NAME = re.compile(r"[^0-9][0-9]{0,3}|[0-9]{1,3}[^0-9]?")


class Aim:
    def __init__(self, letters: Letters, cell: Cell) -> None:
        self.letters = letters
        self.cell = cell
        self.typed = ""

    def shortcuts(self) -> list[Key]:
        arrows = [Key(name, partial(self._shift, *step)) for name, step in _ARROWS.items()]
        if self.typed:
            return [*arrows, Key("backspace", self._erase), Key("escape", self.forget, _("Erase"))]
        return arrows

    def point(self, cell: Cell) -> None:
        self.cell, self.typed = cell, ""

    def forget(self) -> None:
        self.typed = ""

    def type(self, character: str) -> None:
        """Add to the name being typed. What cannot go on with it begins another."""
        if character.isalnum():
            tries = (self.typed + character, self.typed[-1:].strip(digits) + character, character)
            self._read(next(filter(_PART_OF_A_NAME.fullmatch, tries)).upper())

    @property
    def name(self) -> str:
        return self.typed or self.cell.name(self.letters)

    @property
    def half_typed(self) -> bool:
        return self.typed.isalpha() or self.typed.isdigit()

    @property
    def fault(self) -> str:
        """Why the typed text names no cell. While there is one, the cursor is not what is meant."""
        try:
            Cell.parse(self.name, self.letters)
        except BadCellError as error:
            return refusal_text(error, self.letters)
        return ""

    def _erase(self) -> None:
        self._read(self.typed[:-1])

    def _read(self, typed: str) -> None:
        self.typed = typed
        with suppress(BadCellError):
            self.cell = Cell.parse(typed, self.letters)

    def _shift(self, dx: int, dy: int) -> None:
        x, y = (min(max(at, 0), SIZE - 1) for at in (self.cell.x + dx, self.cell.y + dy))
        self.point(Cell(x, y))
