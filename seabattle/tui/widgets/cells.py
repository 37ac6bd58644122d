"""How one cell of a board looks, at each size.

A character is twice as tall as it is wide, so a square cell of scale `n` is `2n` by `n` of them.
Each mark has a shape of its own, and so reads without colour.
"""

from rich.color import Color, blend_rgb
from rich.style import Style

from seabattle.rules.cells import Cell
from seabattle.rules.chart import Mark
from seabattle.text.heat import percent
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

# These were picked to stay blue, dark and red where a terminal rounds them to 16 colours.
_WAVES = (Style(color="#6aa6dc", bgcolor="#0a428c"), Style(color="#6aa6dc", bgcolor="#0b4a99"))
_STYLES = {
    Mark.CLEARED: Style(color="#5b83ab", bgcolor="#0c2546"),
    Mark.MISS: Style(color="#4a7fb8", bgcolor="#0c2546"),
    Mark.HIT: Style(color="#ffffff", bgcolor="#d0300c", bold=True),
    Mark.SUNK: Style(color="#f5a9a9", bgcolor="#7a1c24"),
    Mark.DECK: Style(color="#c5d0da", bgcolor="#c5d0da"),
}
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
        return _CLASHES, Style(color="#ffffff", bgcolor="#d81e1e", bold=True)
    if cell.mask & sea.barred:
        mark = Mark.CLEARED
    if sea.chances and cell in sea.chances:
        return _heat(sea.chances[cell], max(sea.chances.values()))
    if cell.mask & sea.fresh and mark in _FRESH:
        return _MARKS[mark], _FRESH[mark] + _STANDS_OUT
    return _MARKS[mark], _STYLES.get(mark, _WAVES[(cell.x + cell.y) % 2])


def _heat(chance: float, best: float) -> tuple[Art, Style]:
    """The chance in figures, on a ground that brightens towards the best.

    Percentages would run together in small cells, so those show a grade from 1 to 9.
    """
    if not chance:
        return _MARKS[Mark.CLEARED], _STYLES[Mark.CLEARED]
    share, figure = round(chance / best, 6), percent(chance)  # Rounded, so that ties stay ties.
    ground = Color.from_triplet(blend_rgb(_COLD, _HOT, share**2))
    style = Style(color=palette.NIGHT if share > 0.7 else palette.FOAM, bgcolor=ground)
    art = (str(1 + int(8 * share)), f"{figure:>3}|", f"|{figure:>4}|")
    return art, style + _STANDS_OUT if share == 1 else style
