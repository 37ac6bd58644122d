"""A screen where a cell is chosen: with the arrows or the mouse, or typed or pasted by name."""

from typing import ClassVar

from rich.text import Text
from textual import events

from seabattle.coach.heat_map import percent
from seabattle.coach.hints import Hint
from seabattle.rules.cells import Cell, Letters
from seabattle.rules.events import Player
from seabattle.text.language import N_, _
from seabattle.tui import palette
from seabattle.tui.aim import Aim
from seabattle.tui.keys import Bindings, bind, character, spellings_of
from seabattle.tui.screens.boards import BoardsScreen
from seabattle.tui.widgets.board import BoardView


class CursorScreen(BoardsScreen):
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
        if key in spellings_of("q"):  # Its key is also that of Й, the tenth column to many.
            return not (self.letters is Letters.EN and typed.isascii())
        return key not in self.active_bindings

    def on_board_view_pointed(self, message: BoardView.Pointed) -> None:
        if self.is_active:
            self.complaint = "" if message.button else self.complaint
            self.point(message.owner, message.cell, message.button)
            self.redraw()

    def point(self, owner: Player, cell: Cell, button: int) -> None:
        """The first click only aims: it may have been meant to bring the window forward."""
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
