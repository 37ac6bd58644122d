"""Drawing a board in its frame, with the list of its fleet's ships below.

A character is twice as tall as it is wide, so a square cell of scale `n` is `2n` by `n` characters.
Each mark has a shape of its own, and so can be read without colour. Misses are the faintest,
because late in a game they fill the board.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import wrap

from rich.color import Color, blend_rgb
from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget

from seabattle.coach.heat_map import percent
from seabattle.rules.cells import Cell
from seabattle.rules.chart import Mark
from seabattle.rules.events import Player
from seabattle.rules.ruleset import Rules
from seabattle.rules.ships import Ship, ship_at
from seabattle.text.language import _
from seabattle.tui import palette
from seabattle.tui.picture import DrawnBoard

_NUMBERS = 3
"""The width of the rows' numbers."""
_NARROWEST, _LOWEST = 20, 12
"""The least room for the cells and the roster, so that a small board keeps its caption."""


def board_size(scale: int, rules: Rules) -> Size:
    """Return a board's size in characters, with its frame, its labels and its list of ships."""
    roster = _folded(["■" * length for length in rules.ships], scale, rules)
    height = max(rules.size * scale + len(roster) + (scale == 1), _LOWEST)
    return Size(_room(scale, rules) + _NUMBERS + 3, height + 3)


class BoardView(Widget):
    @dataclass
    class Pointed(Message):
        """Tells the screen that the mouse is on a cell. `button` is 0 unless it was clicked."""

        owner: Player
        cell: Cell
        button: int

    board: DrawnBoard | None = None
    scale = 1
    _hovered: Cell | None = None

    def show(self, board: DrawnBoard | None, scale: int) -> None:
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
        """How many characters from the left edge the first column of cells begins."""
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

    def _cell_under(self, board: DrawnBoard, event: events.MouseEvent) -> Cell | None:
        at, size = event.get_content_offset_capture(self), board.seen.chart.rules.size
        x, y = (at.x - self.left) // (2 * self.scale), (at.y - 1) // self.scale
        return Cell(x, y) if 0 <= x < size and 0 <= y < size else None


def _room(scale: int, rules: Rules) -> int:
    return max(2 * rules.size * scale, _NARROWEST)


def _grid(board: DrawnBoard, scale: int) -> list[Text]:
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


def _roster(board: DrawnBoard, scale: int) -> list[Text]:
    """Return the list of ships. Those afloat are lit, or during placing, those left to place."""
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


def _tally(board: DrawnBoard) -> str:
    if board.seen.unplaced:
        return _("to place: {ships}").format(ships=len(board.seen.unplaced))
    return _("afloat: {ships}").format(ships=len(board.seen.chart.afloat))


SCALES = (1, 2, 3)

Art = tuple[str, str, str]
"""A drawing for each scale, with `|` between its rows."""

_MARKS: dict[Mark, Art] = {
    Mark.UNKNOWN: ("≈ ", " ≈≈ |", "|  ≈≈  |"),
    Mark.CLEARED: ("- ", " -  |", "|  --  |"),
    Mark.MISS: ("· ", " •  |", "|  •   |"),
    Mark.HIT: ("><", r" \/ | /\ ", r" \  / |  ><  | /  \ "),
    Mark.SUNK: ("##", "####|####", "######|######|######"),
    Mark.DECK: ("██", "████|████", "██████|██████|██████"),
}
_SIGHT: Art = ("[]", "┌  ┐|└  ┘", "┌    ┐||└    ┘")
_FITS: Art = ("▒▒", "▒▒▒▒|▒▒▒▒", "▒▒▒▒▒▒|▒▒▒▒▒▒|▒▒▒▒▒▒")
_CLASHES: Art = ("!!", " !! | !! ", "|  !!  |")
_CORNERS = {Mark.DECK: "▟▙▜▛◄►", Mark.SUNK: "/\\\\/<>"}
"""A ship's top left, top right, bottom left and bottom right, and its two ends in a single row."""

# These were picked to stay blue, dark and red where a terminal rounds them to 16 colours.
_WAVES = (Style(color="#3f7fc4", bgcolor="#0a428c"), Style(color="#3f7fc4", bgcolor="#0b4a99"))
_STYLES = {
    Mark.CLEARED: Style(color="#4a6f96", bgcolor="#0c2546"),
    Mark.MISS: Style(color="#7fa3c8", bgcolor="#0c2546"),
    Mark.HIT: Style(color="#ffffff", bgcolor="#d0300c", bold=True),
    Mark.SUNK: Style(color="#f5a9a9", bgcolor="#7a1c24"),
    Mark.DECK: Style(color="#c5d0da", bgcolor="#c5d0da"),
}
_HULLS = ("#e6eef5", "#93a5b8", "#d9c9a3", "#9fcfc2", "#c3b3d9")
_WRECKS = ("#7a1c24", "#8a4018", "#6e2a6e", "#a3283c", "#6b4a1a")
_FRESH = {
    Mark.MISS: Style(color=palette.NIGHT, bgcolor=palette.SKY),
    Mark.HIT: Style(color="#ffffff", bgcolor="#ff6a1f"),
    Mark.SUNK: Style(color="#ffffff", bgcolor="#d81e1e"),
}
_AIMED = {
    Mark.HIT: palette.CHOSEN + Style(color="#ffab45"),
    Mark.SUNK: palette.CHOSEN + Style(color=palette.FIRE),
}
_STANDS_OUT = Style(bold=True, underline=True)
_COLD, _HOT = (Color.parse(name).get_truecolor() for name in ("#0c2546", "#a8f0a0"))


def look(board: DrawnBoard, cell: Cell, mark: Mark, scale: int) -> tuple[list[str], Style]:
    """Return the rows of characters that draw a cell, and their style."""
    art, style = _unaimed(board, cell, mark)
    aimed = cell == board.cursor and not cell.mask & board.ghost
    # A shot cell keeps its mark under the cursor, which is where every result appears.
    if aimed and art in (_MARKS[Mark.UNKNOWN], _MARKS[Mark.DECK]):
        art = _SIGHT
    rows = [row.ljust(2 * scale) for row in art[scale - 1].split("|")]
    chart = board.seen.chart
    if chart.rules.touching and mark in _CORNERS and art == _MARKS[mark]:
        ships = board.seen.ships or tuple(chart.wrecks)
        if ship := ship_at(ships, cell):
            rows = _pointed(rows, ship, cell, _CORNERS[mark])
            style = style if cell.mask & board.fresh else _tint(mark, ship, ships, chart.rules)
    return rows, _AIMED.get(mark, palette.CHOSEN) if aimed else style


def sample(mark: Mark) -> tuple[str, Style]:
    """Return the mark's characters and style, for the legend in the help."""
    return _MARKS[mark][0], _STYLES.get(mark, _WAVES[0])


def _unaimed(board: DrawnBoard, cell: Cell, mark: Mark) -> tuple[Art, Style]:
    if cell.mask & board.ghost:
        if board.ghost_fits:
            return _FITS, Style(color=palette.KELP, bgcolor="#2f9e57")
        return _CLASHES, Style(color="#ffffff", bgcolor="#d81e1e", bold=True)
    if cell.mask & board.barred:
        mark = Mark.CLEARED
    if (heat := board.heat) and (mark is Mark.UNKNOWN or cell in board.starred):
        return _heat(heat.at(cell), heat.at(heat.best[0]), "*" if cell in board.starred else "")
    if cell.mask & board.fresh and mark in _FRESH:
        return _MARKS[mark], _FRESH[mark] + _STANDS_OUT
    return _MARKS[mark], _STYLES.get(mark, _WAVES[(cell.x + cell.y) % 2])


def _pointed(rows: list[str], ship: Ship, cell: Cell, corners: str) -> list[str]:
    """Cut the corners at a ship's ends, so that ships which touch can be told apart."""
    bow, stern, chars = cell == ship.bow, cell == ship.stern, [list(row) for row in rows]
    if ship.bow.x == ship.stern.x and ship.length > 1:
        cuts = [(bow, 0, 0, 0), (bow, 0, -1, 1), (stern, -1, 0, 2), (stern, -1, -1, 3)]
    elif len(rows) > 1:
        cuts = [(bow, 0, 0, 0), (stern, 0, -1, 1), (bow, -1, 0, 2), (stern, -1, -1, 3)]
    else:
        cuts = [(bow, 0, 0, 4), (stern, 0, -1, 5)]
    for is_end, y, x, corner in cuts:
        if is_end:
            chars[y][x] = corners[corner]
    return ["".join(row) for row in chars]


def _tint(mark: Mark, ship: Ship, known: Sequence[Ship], rules: Rules) -> Style:
    """Return a ship's own colour. It follows the list of ships, so it stays as others are found."""
    alike = sorted(each for each in known if each.length == ship.length)
    number = rules.ships.index(ship.length) + alike.index(ship)
    if mark is Mark.DECK:
        return _WAVES[0] + Style(color=_HULLS[number % len(_HULLS)])
    return _STYLES[mark] + Style(bgcolor=_WRECKS[number % len(_WRECKS)])


def _heat(chance: float, best: float, star: str) -> tuple[Art, Style]:
    """Draw a cell of the heat map: its chance, on a background that is brighter for a better cell.

    Percentages would run together in small cells, so those show a grade from 1 to 9.
    """
    if not chance:
        return _MARKS[Mark.CLEARED], _STYLES[Mark.CLEARED]
    share, figure = round(chance / best, 6), percent(chance)  # Rounded, so that ties stay ties.
    ground = Color.from_triplet(blend_rgb(_COLD, _HOT, share**2))
    style = Style(color=palette.NIGHT if share > 0.7 else palette.FOAM, bgcolor=ground)
    art = (f"{1 + int(8 * share)}{star}", f"{figure:>3}{star}|", f"|{figure:>4}{star}|")
    return art, style + _STANDS_OUT if share == 1 else style
