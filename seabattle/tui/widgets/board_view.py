"""A board in its frame, with the roster of its fleet below."""

from collections import Counter
from dataclasses import dataclass
from textwrap import wrap

from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget

from seabattle.rules.cells import Cell
from seabattle.rules.chart import Mark
from seabattle.rules.events import Player
from seabattle.rules.ruleset import Rules
from seabattle.text.language import _
from seabattle.tui import palette
from seabattle.tui.picture import Board
from seabattle.tui.widgets.cells import look

_NUMBERS = 3
"""The width of the rows' numbers."""
_NARROWEST, _LOWEST = 20, 12
"""The least room for the cells and the roster, so that a small board keeps its caption."""


def board_size(scale: int, rules: Rules) -> Size:
    """With the frame, the letters and the roster, which stands off from small cells."""
    roster = _folded(["■" * length for length in rules.ships], scale, rules)
    height = max(rules.size * scale + len(roster) + (scale == 1), _LOWEST)
    return Size(_room(scale, rules) + _NUMBERS + 3, height + 3)


class BoardView(Widget):
    @dataclass
    class Pointed(Message):
        """The mouse is on a cell. `button` is 0 unless it clicked."""

        owner: Player
        cell: Cell
        button: int

    board: Board | None = None
    scale = 1
    _hovered: Cell | None = None

    def show(self, board: Board | None, scale: int) -> None:
        if board and (board, scale) != (self.board, self.scale):
            self.styles.width, self.styles.height = board_size(scale, board.seen.chart.rules)
            self.border_title = Text(board.caption)
            self.border_subtitle = Text(_tally(board))
            self.set_class(board.active, "active")
            self.refresh()
        self.board, self.scale, self.display = board, scale, board is not None

    def render(self) -> Text:
        if not self.board:
            return Text()
        indent = Text(" " * (self.left - _NUMBERS))
        grid = (indent + line for line in _grid(self.board, self.scale))
        text = Text("\n", no_wrap=True).join([*grid, *_roster(self.board, self.scale)])
        if not self.app.no_color:  # The underlining only stands in for a highlight's colour.
            text.stylize(Style(underline=False))
        return text

    @property
    def left(self) -> int:
        """Where the first column of cells begins."""
        assert self.board
        rules = self.board.seen.chart.rules
        return _NUMBERS + (_room(self.scale, rules) - 2 * rules.size * self.scale) // 2

    def on_click(self, event: events.Click) -> None:
        if self.board and (cell := self._cell_under(self.board, event)):
            self.post_message(self.Pointed(self.board.owner, cell, event.button or 1))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        cell = self._cell_under(self.board, event) if self.board else None
        if self.board and cell and cell != self._hovered:
            self.post_message(self.Pointed(self.board.owner, cell, 0))
        self._hovered = cell

    def _cell_under(self, board: Board, event: events.MouseEvent) -> Cell | None:
        at, size = event.get_content_offset_capture(self), board.seen.chart.rules.size
        x, y = (at.x - self.left) // (2 * self.scale), (at.y - 1) // self.scale
        return Cell(x, y) if 0 <= x < size and 0 <= y < size else None


def _room(scale: int, rules: Rules) -> int:
    return max(2 * rules.size * scale, _NARROWEST)


def _grid(board: Board, scale: int) -> list[Text]:
    cursor, rows = board.cursor, board.seen.rows
    header = Text(" " * _NUMBERS)
    for x, letter in enumerate(board.letters.columns[: len(rows)]):
        style = palette.CHOSEN if cursor and cursor.x == x else palette.FAINT
        header.append((" " * (scale - 1) + letter).ljust(2 * scale), style)
    lines = [header]
    for y, marks in enumerate(rows):
        looks = [look(board, Cell(x, y), Mark(mark), scale) for x, mark in enumerate(marks)]
        number = (f"{y + 1:>2}", palette.CHOSEN if cursor and cursor.y == y else palette.FAINT)
        for row in range(scale):
            label = number if row == (scale - 1) // 2 else "  "
            lines.append(Text.assemble(label, " ", *((art[row], style) for art, style in looks)))
    return lines


def _roster(board: Board, scale: int) -> list[Text]:
    """The whole fleet, with the ships afloat lit, or while it is being placed, those in hand."""
    seen, ships = board.seen, []
    left, gone = Counter(seen.unplaced or seen.chart.afloat), "·" if seen.unplaced else "×"
    for length in seen.chart.rules.ships:
        ships.append(("■" if left[length] > 0 else gone) * length)
        left[length] -= 1
    lines = [Text(" " * _NUMBERS + line) for line in _folded(ships, scale, seen.chart.rules)]
    for line in lines:
        line.highlight_words([gone], palette.FRAME)
    return [Text()] * (scale == 1) + lines


def _folded(ships: list[str], scale: int, rules: Rules) -> list[str]:
    return wrap(" ".join(ships), _room(scale, rules) + 1)


def _tally(board: Board) -> str:
    if board.seen.unplaced:
        return _("to place: {ships}").format(ships=len(board.seen.unplaced))
    return _("afloat: {ships}").format(ships=len(board.seen.chart.afloat))
