"""How to share out the window: the largest square cells that leave room for the rest."""

from dataclasses import dataclass

from textual.geometry import Size

from seabattle.rules.ruleset import Rules
from seabattle.tui.widgets.board_view import SCALES, board_size

SMALLEST = Size(80, 24)
_BARS = 3
"""The lines taken by the title and the footer."""
_STATUS = 3
_PANEL = Size(28, 5)
_WIDEST_PANEL = 48


@dataclass(frozen=True, slots=True)
class Layout:
    """The sizes of the parts of a screen with boards. `scale` is a cell's height in lines."""

    scale: int
    panel: Size
    panel_below: bool
    status: Size
    margin: int = 0
    """Blank lines above the boards."""


def is_cramped(window: Size) -> bool:
    return window.width < SMALLEST.width or window.height < SMALLEST.height


def layout(window: Size, boards: int, rules: Rules, more_lines: int = 0) -> Layout:
    """Choose the largest cells at which so many boards, the panel and the status all fit.

    `more_lines` is how many lines the status needs beyond the usual three.
    """
    lines = _STATUS + more_lines
    for scale in reversed(SCALES):
        board = board_size(scale, rules)
        width = boards * board.width
        beside, below = window.width - width, window.height - _BARS - lines - board.height
        if (beside >= _PANEL.width and below >= 0) or scale == 1:
            least = SMALLEST.width - width
            panel = Size(max(min(beside, _WIDEST_PANEL), least), board.height)
            status = Size(width + panel.width, lines + (below > 0))
            return Layout(scale, panel, False, status, margin=int(below > 1))
        if beside >= 0 and below >= _PANEL.height and width >= SMALLEST.width:
            return Layout(scale, Size(width, min(below, board.height)), True, Size(width, lines))
    raise AssertionError("The smallest scale is always taken.")
