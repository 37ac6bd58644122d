"""The colours of the full screen.

Every screen paints its own background, so a light terminal shows what a dark one does. Colour only
repeats what a mark or a word says, since it may be switched off.
"""

from collections.abc import Iterable

from rich.style import Style
from rich.text import Text
from textual.theme import Theme

from seabattle.rules.chart import Result
from seabattle.text.ink import Ink

NIGHT = "#0d1b2a"
PANEL = "#142840"
FRAME = "#4a6f96"
FOAM = "#e6eef5"
MIST = "#9db2c7"
SKY = "#7fd0ff"
GOLD = "#ffd75f"
FIRE = "#ff6b57"
KELP = "#6fdc8c"

THEME = Theme(
    name="sea",
    primary=FRAME,
    secondary=MIST,
    accent=GOLD,
    error=FIRE,
    success=KELP,
    foreground=FOAM,
    background=NIGHT,
    surface=PANEL,
    panel=PANEL,
)

FAINT = Style(color=MIST)
STRONG = Style(bold=True)
ACCENT = Style(color=GOLD, bold=True)
GOOD = Style(color=KELP, bold=True)
BAD = Style(color=FIRE, bold=True)
RESULTS = {Result.MISS: Style(color=SKY), Result.HIT: ACCENT, Result.SUNK: BAD}

# Reversed rather than given a ground, so that it still stands out without colour.
CHOSEN = Style(color=GOLD, bgcolor=NIGHT, bold=True, reverse=True)

_INKS = {Ink.STRONG: ACCENT, Ink.HIT: BAD, Ink.FAINT: FAINT, Ink.WATER: RESULTS[Result.MISS]}


def paint(text: str, *inks: Ink) -> str:
    """Colour a piece of the text that the commands print too, with the terminal's codes."""
    return sum((_INKS.get(ink, Style()) for ink in inks), Style()).render(text)


def painted(lines: Iterable[str]) -> Text:
    """Turn lines that were coloured by `paint` into text that a widget can show."""
    return Text.from_ansi("\n".join(lines))
