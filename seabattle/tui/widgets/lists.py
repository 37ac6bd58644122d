"""Textual's list and scrolling text, with their keys named for the footer."""

from typing import ClassVar

from rich.segment import Segment
from textual.containers import VerticalScroll
from textual.strip import Strip
from textual.widgets import OptionList

from seabattle.text.language import N_
from seabattle.tui import palette
from seabattle.tui.keys import Bindings, bind


class Rows(OptionList):
    """The chosen line is reversed and pointed at, so that it shows without colour too."""

    BINDINGS: ClassVar[Bindings] = [
        bind("down", "cursor_down", N_("Choose"), label="↑↓"),
        bind("enter", "select", N_("Open")),
    ]

    def __init__(self, *, id: str) -> None:
        super().__init__(id=id, compact=True)

    def render_line(self, y: int) -> Strip:
        line = super().render_line(y)
        if self.scroll_offset.y + y != self.highlighted:
            return line
        return Strip([Segment("►" + line.text[1:], palette.CHOSEN)], line.cell_length)


class Scroll(VerticalScroll):
    BINDINGS: ClassVar[Bindings] = [bind("down", "scroll_down", N_("Scroll"), label="↑↓")]
