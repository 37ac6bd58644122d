"""How one cell of a board looks, at each size.

A character is twice as tall as it is wide, so a square cell of scale `n` is `2n` by `n` of them.
Each mark has a shape of its own, and so reads without colour. Misses are the faintest: late in a
game they fill the board, and the eye should find the ships and the open water.
"""

from collections.abc import Sequence

from rich.color import Color, blend_rgb
from rich.style import Style

from seabattle.coach.heat_map import percent
from seabattle.rules.cells import Cell
from seabattle.rules.chart import Mark
from seabattle.rules.ruleset import Rules
from seabattle.rules.ships import Ship, ship_at
from seabattle.tui import palette
from seabattle.tui.picture import Board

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


def look(board: Board, cell: Cell, mark: Mark, scale: int) -> tuple[list[str], Style]:
    """The rows of characters that draw a cell, and their style."""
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
    """The mark as a legend shows it."""
    return _MARKS[mark][0], _STYLES.get(mark, _WAVES[0])


def _unaimed(board: Board, cell: Cell, mark: Mark) -> tuple[Art, Style]:
    if cell.mask & board.ghost:
        if board.ghost_fits:
            return _FITS, Style(color=palette.KELP, bgcolor="#2f9e57")
        return _CLASHES, Style(color="#ffffff", bgcolor="#d81e1e", bold=True)
    if cell.mask & board.barred:
        mark = Mark.CLEARED
    if (heat := board.heat) and (mark is Mark.UNKNOWN or cell == board.best):
        return _heat(heat.at(cell), heat.at(heat.best[0]), "*" if cell == board.best else "")
    if cell.mask & board.fresh and mark in _FRESH:
        return _MARKS[mark], _FRESH[mark] + _STANDS_OUT
    return _MARKS[mark], _STYLES.get(mark, _WAVES[(cell.x + cell.y) % 2])


def _pointed(rows: list[str], ship: Ship, cell: Cell, corners: str) -> list[str]:
    """The cell with the ship's corners cut, so that ships which touch can be told apart."""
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
    """By the ship's place in the roster, so that it stays as others come to light."""
    alike = sorted(each for each in known if each.length == ship.length)
    number = rules.ships.index(ship.length) + alike.index(ship)
    if mark is Mark.DECK:
        return _WAVES[0] + Style(color=_HULLS[number % len(_HULLS)])
    return _STYLES[mark] + Style(bgcolor=_WRECKS[number % len(_WRECKS)])


def _heat(chance: float, best: float, star: str) -> tuple[Art, Style]:
    """The chance in figures, on a ground that brightens towards the best.

    Percentages would run together in small cells, so those show a grade from 1 to 9.
    """
    if not chance:
        return _MARKS[Mark.CLEARED], _STYLES[Mark.CLEARED]
    share, figure = round(chance / best, 6), percent(chance)  # Rounded, so that ties stay ties.
    ground = Color.from_triplet(blend_rgb(_COLD, _HOT, share**2))
    style = Style(color=palette.NIGHT if share > 0.7 else palette.FOAM, bgcolor=ground)
    art = (f"{1 + int(8 * share)}{star}", f"{figure:>3}{star}|", f"|{figure:>4}{star}|")
    return art, style + _STANDS_OUT if share == 1 else style
