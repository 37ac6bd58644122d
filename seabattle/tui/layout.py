"""How to share out the screen: the largest square cells that leave room for the rest."""

from dataclasses import dataclass

from textual.geometry import Size

from seabattle.tui.widgets.board import board_size
from seabattle.tui.widgets.cells import SCALES

SMALLEST = Size(80, 24)
_BARS = 3
"""The title and two lines of keys."""
_NOTICE = 3
_PANEL = Size(28, 5)
_WIDEST_PANEL = 48


@dataclass(frozen=True, slots=True)
class Layout:
    scale: int
    panel: Size
    panel_below: bool
    notice: Size
    margin: int = 0
    """Blank lines above the boards."""


def layout(screen: Size, boards: int) -> Layout:
    for scale in reversed(SCALES):
        board = board_size(scale)
        width = boards * board.width
        beside, below = screen.width - width, screen.height - _BARS - _NOTICE - board.height
        if (beside >= _PANEL.width and below >= 0) or scale == 1:
            least = SMALLEST.width - width
            panel = Size(max(min(beside, _WIDEST_PANEL), least), board.height)
            notice = Size(width + panel.width, _NOTICE + (below > 0))
            return Layout(scale, panel, False, notice, margin=int(below > 1))
        if beside >= 0 and below >= _PANEL.height and width >= SMALLEST.width:
            return Layout(scale, Size(width, min(below, board.height)), True, Size(width, _NOTICE))
    raise AssertionError("The smallest scale is always taken.")
