"""Draw the pictures of the two READMEs: a seeded game in the full screen, as SVG files.

    python -m scripts.tui.screenshot [FOLDER]

Textual's own export loads a font from the network, which a code-hosting page does not allow. So
this draws the frames and the blocks as shapes, and leaves only words to the reader's fonts.
"""

import asyncio
import os
import re
import sys
from collections.abc import Iterator
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.color import Color
from rich.style import Style
from textual.strip import Strip

from seabattle.ai.players import computer
from seabattle.games.saves import Options, Saves
from seabattle.games.session import Session
from seabattle.rules.cells import Cell, Letters
from seabattle.rules.chart import Chart
from seabattle.rules.events import Player
from seabattle.store.database import Store
from seabattle.text import language
from seabattle.tui import palette
from seabattle.tui.application import SeaBattleApp

IMAGES = Path(__file__).parents[2] / "docs" / "images"
PICTURES = {language.Language.EN: "battle.svg", language.Language.RU: "battle-ru.svg"}
SEED = 4
COLUMNS, ROWS = 120, 30
WIDTH, HEIGHT = 10, 20
"""The size of one character, in pixels."""

# Outlines within one character, to be filled, or stroked with that width.
_BLOCKS = {"█": "M0 0h10v20H0z", "▄": "M0 10h10v10H0z", "▀": "M0 0h10v10H0z"}
_STROKES = ("M0 10H10", "M5 0V20", "M10 10H5V20", "M0 10H5V20", "M5 0V10H10", "M5 0V10H0")
_LINES = {
    char: (stroke, weight)
    for chars, weight in (("─│╭╮╰╯", 1), ("━┃┏┓┗┛", 2))
    for char, stroke in zip(chars, _STROKES, strict=True)
} | {"■": ("M1 11H9", 8)}
_SHAPES = "".join([*_BLOCKS, *_LINES])


def game_in_progress(saves: Saves) -> tuple[Session, Cell]:
    """Play until the person has just hit a fifth ship. Return the game and their next target."""
    session = saves.start(Options(seed=SEED, letters=Letters(language.spoken())))
    stand_in = computer("normal", seed=SEED)
    chart = Chart()
    while len(chart.afloat) > 6 or not chart.hits:
        session.fire(stand_in.aim(chart))
        chart = session.snapshot.view.boards[Player.TWO].chart
    return session, stand_in.aim(chart)


async def screen_of(saves: Saves) -> list[Strip]:
    session, target = game_in_progress(saves)
    app = SeaBattleApp(saves, lambda app: app.open_game(session))
    async with app.run_test(size=(COLUMNS, ROWS)) as pilot:
        await pilot.press(*target.name(Letters(language.spoken())), "escape")
        await pilot.pause()
        return app.screen._compositor.render_strips()


def svg(lines: list[Strip]) -> str:
    width, height = COLUMNS * WIDTH, ROWS * HEIGHT
    grounds: list[str] = []
    marks: list[str] = []
    for row, line in enumerate(lines):
        column = 0
        for text, style, _control in line.simplify():
            ink, ground = _colours(style or Style())
            if ground != palette.NIGHT:
                box = f"M{column * WIDTH} {row * HEIGHT}h{len(text) * WIDTH}v{HEIGHT}"
                grounds.append(f'<path d="{box}H{column * WIDTH}z" fill="{ground}"/>')
            if ink != ground:
                marks += _marks(text, column, row, ink, bold=bool(style and style.bold))
            column += len(text)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="16.6">',
            f'<g shape-rendering="crispEdges"><path d="M0 0H{width}V{height}H0z" '
            f'fill="{palette.NIGHT}"/>',
            *grounds,
            "</g>",
            *marks,
            "</svg>\n",
        ]
    )


def _colours(style: Style) -> tuple[str, str]:
    ink = (style.color or Color.parse(palette.FOAM)).get_truecolor().hex
    ground = (style.bgcolor or Color.parse(palette.NIGHT)).get_truecolor().hex
    return (ground, ink) if style.reverse else (ink, ground)


def _marks(text: str, column: int, row: int, ink: str, *, bold: bool) -> Iterator[str]:
    """Yield the SVG of each shape and word. A word is held to its columns whatever the font."""
    for found in re.finditer(f"[{_SHAPES}]|[^ {_SHAPES}]+", text):
        word, x, y = found[0], (column + found.start()) * WIDTH, row * HEIGHT
        at = f'transform="translate({x} {y})"'
        if word in _BLOCKS:
            yield f'<path {at} d="{_BLOCKS[word]}" fill="{ink}" shape-rendering="crispEdges"/>'
        elif word in _LINES:
            stroke, weight = _LINES[word]
            yield f'<path {at} d="{stroke}" fill="none" stroke="{ink}" stroke-width="{weight}"/>'
        else:
            look = f'fill="{ink}"' + (' font-weight="bold"' if bold else "")
            span = f'x="{x}" y="{y + 15}" textLength="{len(word) * WIDTH}"'
            yield f"<text {span} {look}>{escape(word)}</text>"


def main() -> None:
    os.environ.pop("NO_COLOR", None)
    images = Path(sys.argv[1]) if sys.argv[1:] else IMAGES
    for spoken, name in PICTURES.items():
        language.use(spoken)
        with TemporaryDirectory() as folder:
            lines = asyncio.run(screen_of(Saves(Store(Path(folder, "games.db")))))
        (images / name).write_text(svg(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
