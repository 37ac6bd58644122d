"""A list to choose from, one line to an entry."""

from rich.segment import Segment
from textual.strip import Strip
from textual.widgets import OptionList

from seabattle.tui import palette


class Rows(OptionList):
    """The chosen line is reversed and pointed at, so that it shows without colour too."""

    def __init__(self, *, id: str) -> None:
        super().__init__(id=id, compact=True)

    def render_line(self, y: int) -> Strip:
        line = super().render_line(y)
        if self.scroll_offset.y + y != self.highlighted:
            return line
        return Strip([Segment("►" + line.text[1:], palette.CHOSEN)], line.cell_length)
