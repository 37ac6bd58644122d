"""Choosing a cell of a board: with the arrows or the mouse, or by typing or pasting its name."""

import re
from contextlib import suppress
from string import digits
from typing import ClassVar

from rich.text import Text
from textual import events

from seabattle.coach.heat_map import percent
from seabattle.coach.hints import Hint
from seabattle.errors import BadCellError
from seabattle.rules.cells import Cell, Letters
from seabattle.rules.events import Player
from seabattle.text.columns import clipped
from seabattle.text.escaping import inert
from seabattle.text.language import N_, _
from seabattle.text.refusals import refusal_text
from seabattle.tui import palette
from seabattle.tui.keys import Bindings, bind, character, spellings_of
from seabattle.tui.screens.boards_screen import BoardsScreen
from seabattle.tui.widgets.board_view import BoardView

_PART_OF_A_NAME = re.compile(r"[^0-9][0-9]{0,3}|[0-9]{1,3}[^0-9]?")
_LONGEST_PASTE = 12


class Aim:
    """A board's cursor, and the name of a cell as far as it has been typed."""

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
        """Add a character to the name. One that cannot continue the name begins a new one."""
        if character.isalnum():
            tries = (self.typed + character, self.typed[-1:].strip(digits) + character, character)
            self._read(next(filter(_PART_OF_A_NAME.fullmatch, tries)).upper())

    def paste(self, text: str) -> None:
        """Take pasted text as the whole name.

        Text that names no cell is kept too, so that Enter is refused and does not fire at the old
        cell.
        """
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
        """Why the typed text names no cell, or an empty string if it names one."""
        try:
            Cell.parse(self.name, self.letters, size=self.size)
        except BadCellError as error:
            return refusal_text(error, self.letters, advise=False)
        return ""

    def _read(self, typed: str) -> None:
        self.typed = typed
        with suppress(BadCellError):
            self.cell = Cell.parse(typed, self.letters, size=self.size)


class CursorScreen(BoardsScreen):
    """A screen with a cursor on a board. A subclass says what `fire` does at the chosen cell."""

    BINDINGS: ClassVar[Bindings] = [
        bind("right", "shift(1, 0)", N_("Aim"), label="←↑↓→"),
        bind("left", "shift(-1, 0)"),
        bind("up", "shift(0, -1)"),
        bind("down", "shift(0, 1)"),
        bind("backspace", "erase"),
        bind("escape", "forget", N_("Erase")),
    ]

    aim: Aim
    _clicked: Cell | None = None

    @property
    def enter_is_final(self) -> bool:
        """Whether what Enter does now cannot be taken back."""
        return True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("erase", "forget") and not self.aim.typed:
            return False
        return super().check_action(action, parameters)

    def action_shift(self, dx: int, dy: int) -> None:
        self.aim.shift(dx, dy)

    def action_erase(self) -> None:
        self.aim.erase()

    def action_forget(self) -> None:
        self.aim.forget()

    def action_fire(self) -> None:
        self._clicked = None
        if self.aim.fault:  # The text stays, so that one more Enter cannot fire at the old cursor.
            self.complaint = self.aim.fault
        else:
            self.aim.forget()
            self.fire(self.aim.cell)

    def fire(self, cell: Cell) -> None:
        raise NotImplementedError

    def intercept(self, event: events.Key | events.Paste, *, bounced: bool = False) -> bool:
        if bounced and self.enter_is_final:
            self.ignore_input()
            return True
        super().intercept(event)
        if isinstance(event, events.Paste):
            self.paste(event.text)
        elif (typed := character(event)) and self._is_part_of_a_name(event.key, typed):
            self.type(typed)
        else:
            return False
        return True

    def type(self, typed: str) -> None:
        self.aim.type(typed)

    def paste(self, text: str) -> None:
        self.aim.paste(text)

    def _is_part_of_a_name(self, key: str, typed: str) -> bool:
        if typed == " ":  # As in “b 1”.
            return self.aim.half_typed
        if key in spellings_of("q"):  # Q quits, but its key also types Й, a column to many.
            return not (self.letters is Letters.EN and typed.isascii())
        return key not in self.active_bindings

    def on_board_view_pointed(self, message: BoardView.Pointed) -> None:
        if self.is_active:
            self.complaint = "" if message.button else self.complaint
            self.point(message.owner, message.cell, message.button)
            self.redraw()

    def point(self, owner: Player, cell: Cell, button: int) -> None:
        """Handle the mouse on a cell: a first click aims, and a second one fires.

        The first click may only have been meant to bring the window forward.
        """
        if button == 1:
            again = cell == self._clicked == self.aim.cell
            self.aim.point(cell)
            self._clicked = cell
            if again:
                self.action_fire()

    def target_line(self, state: str, heat: Hint | None) -> Text:
        target = self.aim.name + ("_" if self.aim.half_typed else "")
        if heat and self.aim.cell.mask & heat.chart.unknown and not self.aim.fault:
            target += f" {percent(heat.at(self.aim.cell))}%"
        return Text.assemble(
            (state, palette.STRONG), "  ", _("Target:"), " ", (target, palette.ACCENT)
        )

    def aiming_tip(self, heat: Hint | None) -> str | Text:
        if self.aim.fault and not self.aim.half_typed:
            return Text(self.aim.fault, palette.BAD)
        if heat:
            exact = _("Exact chances: {cells}. A higher figure is better.")
            rough = _("Estimated chances: {cells}. A higher figure is better.")
            best = (
                f"{cell.name(self.letters)} {percent(heat.at(cell))}%" for cell in heat.best[:3]
            )
            return (exact if heat.exact else rough).format(cells=", ".join(best))
        return _("Click the cell again to fire.") if self._clicked == self.aim.cell else ""
