"""How one cell of a board looks, at each size.

A character is twice as tall as it is wide, so a square cell of scale `n` is `2n` by `n` of them.
Each mark has a shape of its own, and so reads without colour.
"""

from rich.color import Color, blend_rgb
from rich.style import Style

from seabattle.rules.cells import Cell
from seabattle.rules.chart import Mark
from seabattle.tui import palette
from seabattle.tui.picture import Sea

SCALES = (1, 2, 3)

Art = tuple[str, str, str]
"""A drawing for each scale, with `|` between its rows."""

_MARKS: dict[Mark, Art] = {
    Mark.UNKNOWN: ("· ", " ·  |", "|  ·   |"),
    Mark.CLEARED: ("- ", " -  |", "|  --  |"),
    Mark.MISS: ("()", " ▄▄ | ▀▀ ", "|  ██  |"),
    Mark.HIT: ("><", r" \/ | /\ ", r" \  / |  ><  | /  \ "),
    Mark.SUNK: ("##", "####|####", "######|######|######"),
    Mark.DECK: ("██", "████|████", "██████|██████|██████"),
}
_SIGHT: Art = ("[]", "┌  ┐|└  ┘", "┌    ┐||└    ┘")
_FITS: Art = ("▒▒", "▒▒▒▒|▒▒▒▒", "▒▒▒▒▒▒|▒▒▒▒▒▒|▒▒▒▒▒▒")
_CLASHES: Art = ("!!", " !! | !! ", "|  !!  |")

_WAVES = (Style(color="#5b9bcd", bgcolor="#0f4c78"), Style(color="#5b9bcd", bgcolor="#135688"))
_STYLES = {
    Mark.CLEARED: Style(color="#5b83ab", bgcolor="#112d4a"),
    Mark.MISS: Style(color="#6fa3cc", bgcolor="#112d4a"),
    Mark.HIT: Style(color="#ffffff", bgcolor="#d9480f", bold=True),
    Mark.SUNK: Style(color="#f08c8c", bgcolor="#7a1c24"),
    Mark.DECK: Style(color="#c5d0da", bgcolor="#c5d0da"),
}
_FRESH = {
    Mark.MISS: Style(color=palette.NIGHT, bgcolor=palette.SKY),
    Mark.HIT: Style(color=palette.NIGHT, bgcolor="#ff9a3d"),
    Mark.SUNK: Style(color="#ffffff", bgcolor="#d62839"),
}
_AIMED = {
    Mark.HIT: palette.CHOSEN + Style(color="#ff9a3d"),
    Mark.SUNK: palette.CHOSEN + Style(color=palette.FIRE),
}
_STANDS_OUT = Style(bold=True, underline=True)
_COLD, _HOT = (Color.parse(name).get_truecolor() for name in ("#12355b", "#ffa245"))


def look(sea: Sea, cell: Cell, mark: Mark, scale: int) -> tuple[list[str], Style]:
    """The rows of characters that draw a cell, and their style."""
    art, style = _unaimed(sea, cell, mark)
    if cell == sea.cursor and not cell.mask & sea.ghost:
        # A shot cell keeps its mark under the cursor, which is where every result appears.
        bare = art in (_MARKS[Mark.UNKNOWN], _MARKS[Mark.DECK])
        art, style = _SIGHT if bare else art, _AIMED.get(mark, palette.CHOSEN)
    return [row.ljust(2 * scale) for row in art[scale - 1].split("|")], style


def sample(mark: Mark) -> tuple[str, Style]:
    """The mark as a legend shows it."""
    return _MARKS[mark][0], _STYLES[mark]


def _unaimed(sea: Sea, cell: Cell, mark: Mark) -> tuple[Art, Style]:
    if cell.mask & sea.ghost:
        if sea.ghost_fits:
            return _FITS, Style(color=palette.KELP, bgcolor="#2f9e57")
        return _CLASHES, Style(color="#ffffff", bgcolor="#d62839", bold=True)
    if cell.mask & sea.barred:
        mark = Mark.CLEARED
    if sea.chances and cell in sea.chances:
        return _heat(sea.chances[cell], max(sea.chances.values()))
    if cell.mask & sea.fresh and mark in _FRESH:
        return _MARKS[mark], _FRESH[mark] + _STANDS_OUT
    return _MARKS[mark], _STYLES.get(mark, _WAVES[(cell.x + cell.y) % 2])


def _heat(chance: float, best: float) -> tuple[Art, Style]:
    """The chance in figures, on a ground that warms towards the best."""
    if not chance:
        return _MARKS[Mark.CLEARED], _STYLES[Mark.CLEARED]
    share, percent = chance / best, max(round(100 * chance), 1)
    ground = Color.from_triplet(blend_rgb(_COLD, _HOT, share**2))
    style = Style(color=palette.NIGHT if share > 0.7 else palette.FOAM, bgcolor=ground)
    art = (f"{min(percent, 99):>2}", f"{percent:>3}|", f"|{percent:>4}|")
    return art, style + _STANDS_OUT if share == 1 else style
