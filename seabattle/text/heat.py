"""A heat map: a percentage in every cell, which reads the same with colour or without."""

from collections.abc import Collection, Sequence

from seabattle.rules.cells import CELLS, Cell, Letters, in_rows
from seabattle.rules.chart import Chart, Mark
from seabattle.text.ink import Ink, Paint, plain

_HOT, _COLD = 0.85, 0.5
"""As shares of the hottest cell."""


def heat_lines(
    shares: Sequence[float],
    letters: Letters,
    paint: Paint = plain,
    chart: Chart | None = None,
    starred: Collection[Cell] = (),
) -> list[str]:
    """The header and ten numbered rows. A cell that the chart has a mark for shows the mark."""
    marks = "".join((chart or Chart()).rows())
    unmarked = [share for share, mark in zip(shares, marks, strict=True) if mark == Mark.UNKNOWN]
    hottest = max(unmarked, default=0)

    def field(cell: Cell) -> str:
        share, mark = shares[cell.index], marks[cell.index]
        if mark != Mark.UNKNOWN or not share:
            return (
                paint(f"{mark:>3}", Ink.SUNK if mark in Mark.HIT + Mark.SUNK else Ink.FAINT) + " "
            )
        inks = [Ink.HIT] if share >= _HOT * hottest else [Ink.WATER] * (share < _COLD * hottest)
        return paint(f"{percent(share):>3}", *inks) + ("*" if cell in starred else " ")

    rows = ["".join(map(field, row)) for row in in_rows(CELLS)]
    header = "  " + "".join(f"{letter:>3} " for letter in letters.columns)
    return [header.rstrip(), *(f"{y:<2}{row}".rstrip() for y, row in enumerate(rows, 1))]


def percent(share: float) -> str:
    """A whole percentage that never rounds the possible to 0, or the uncertain to 100."""
    if 0 < share < 0.005:
        return "<1"
    return str(min(round(100 * share), 99 if share < 1 else 100))
