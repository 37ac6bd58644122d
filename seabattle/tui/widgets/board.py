"""A board in its frame, with the roster of its fleet below."""

from collections import Counter

from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget

from seabattle.rules.cells import SIZE, Cell
from seabattle.rules.chart import Mark
from seabattle.rules.events import Player
from seabattle.rules.ruleset import RUSSIAN
from seabattle.text.language import _
from seabattle.tui import palette
from seabattle.tui.picture import Sea
from seabattle.tui.widgets.cells import look

_MARGIN = 3
"""The width of the rows' numbers."""


def board_size(scale: int) -> Size:
    """With the frame, the letters and the roster, which is folded under a small board."""
    return Size(2 * SIZE * scale + _MARGIN + 3, SIZE * scale + 3 + (3 if scale == 1 else 1))


class BoardView(Widget):
    class Pointed(Message):
        """The mouse is on a cell. `button` is 0 unless it clicked."""

        def __init__(self, owner: Player, cell: Cell, button: int) -> None:
            super().__init__()
            self.owner, self.cell, self.button = owner, cell, button

    sea: Sea | None = None
    scale = 1
    _hovered: Cell | None = None

    def show(self, sea: Sea | None, scale: int) -> None:
        if (sea, scale) != (self.sea, self.scale) and sea:
            self.styles.width, self.styles.height = board_size(scale)
            self.border_title = Text(sea.caption)
            self.border_subtitle = Text(_tally(sea))
            self.set_class(sea.active, "active")
            self.refresh()
        self.sea, self.scale, self.display = sea, scale, sea is not None

    def render(self) -> Text:
        if not self.sea:
            return Text()
        lines = [*_grid(self.sea, self.scale), *_roster(self.sea, self.scale)]
        text = Text("\n", no_wrap=True).join(lines)
        if not self.app.no_color:  # The underlining only stands in for a highlight's colour.
            text.stylize(Style(underline=False))
        return text

    def on_click(self, event: events.Click) -> None:
        if self.sea and (cell := self._cell_under(event)):
            self.post_message(self.Pointed(self.sea.owner, cell, event.button or 1))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        cell = self._cell_under(event)
        if self.sea and cell and cell != self._hovered:
            self.post_message(self.Pointed(self.sea.owner, cell, 0))
        self._hovered = cell

    def _cell_under(self, event: events.MouseEvent) -> Cell | None:
        at = event.get_content_offset_capture(self)
        x, y = (at.x - _MARGIN) // (2 * self.scale), (at.y - 1) // self.scale
        return Cell(x, y) if 0 <= x < SIZE and 0 <= y < SIZE else None


def _grid(sea: Sea, scale: int) -> list[Text]:
    cursor = sea.cursor
    header = Text(" " * _MARGIN)
    for x, letter in enumerate(sea.letters.columns):
        style = palette.CHOSEN if cursor and cursor.x == x else palette.FAINT
        header.append((" " * (scale - 1) + letter).ljust(2 * scale), style)
    lines = [header]
    for y, marks in enumerate(sea.board.rows):
        looks = [look(sea, Cell(x, y), Mark(mark), scale) for x, mark in enumerate(marks)]
        number = (f"{y + 1:>2}", palette.CHOSEN if cursor and cursor.y == y else palette.FAINT)
        for row in range(scale):
            label = number if row == (scale - 1) // 2 else "  "
            lines.append(Text.assemble(label, " ", *((art[row], style) for art, style in looks)))
    return lines


def _roster(sea: Sea, scale: int) -> list[Text]:
    """The ten ships: those afloat, or while the fleet is being placed, those still in hand."""
    left = Counter(sea.board.unplaced or sea.board.chart.afloat)
    gone = "·" if sea.board.unplaced else "×"
    ships = []
    for length in RUSSIAN.ships:
        ships.append(Text("■" * length) if left[length] > 0 else Text(gone * length, palette.FRAME))
        left[length] -= 1
    rows = [[], ships[:3], ships[3:]] if scale == 1 else [ships]
    return [Text(" " * _MARGIN) + Text(" ").join(row) for row in rows]


def _tally(sea: Sea) -> str:
    if sea.board.unplaced:
        return _("to place: {ships}").format(ships=len(sea.board.unplaced))
    return _("afloat: {ships}").format(ships=len(sea.board.chart.afloat))
