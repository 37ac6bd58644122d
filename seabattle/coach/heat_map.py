"""A heat map: a percentage in every cell, which reads the same with colour or without."""

from collections.abc import Collection, Sequence
from math import isqrt

from seabattle.notation.labels import Labels
from seabattle.rules.cells import Cell, Letters, cells_in, in_rows, square
from seabattle.rules.chart import Chart, Mark
from seabattle.text.brief import is_brief
from seabattle.text.ink import Ink, Paint, plain

_TOLD = 5
_HOT, _COLD = 0.85, 0.5
"""A cell is coloured as hot above, or as cold below, these shares of the hottest cell."""


def heat_lines(
    shares: Sequence[float],
    letters: Letters | Labels,
    paint: Paint = plain,
    chart: Chart | None = None,
    starred: Collection[Cell] = (),
) -> list[str]:
    """Return the map's header and its labelled rows. A cell that has been shot shows its mark.

    For a screen reader the map is one line, which names the hottest cells.
    """
    size = isqrt(len(shares))
    labels = letters if isinstance(letters, Labels) else Labels.usual(letters, size)
    if is_brief():
        top = sorted(range(len(shares)), key=lambda at: -shares[at])[:_TOLD]
        told = (f"{labels.name(at % size, at // size)} {percent(shares[at])}%" for at in top)
        return [", ".join(told) + "."]
    marks = "".join(chart.rows()) if chart else Mark.UNKNOWN * len(shares)
    unmarked = [share for share, mark in zip(shares, marks, strict=True) if mark == Mark.UNKNOWN]
    hottest = max(unmarked, default=0)

    def field(cell: Cell) -> str:
        share, mark = shares[at := size * cell.y + cell.x], marks[at]
        if mark != Mark.UNKNOWN or not share:
            return (
                paint(f"{mark:>3}", Ink.SUNK if mark in Mark.HIT + Mark.SUNK else Ink.FAINT) + " "
            )
        inks = [Ink.HIT] if share >= _HOT * hottest else [Ink.WATER] * (share < _COLD * hottest)
        return paint(f"{percent(share):>3}", *inks) + ("*" if cell in starred else " ")

    rows = ["".join(map(field, row)) for row in in_rows(tuple(cells_in(square(size))))]
    rows.insert(0, "".join(f"{column:>3} " for column in labels.columns))
    firsts = zip(shares[::size], marks[::size], strict=True)
    # 100 fills its field, and would run into the number of row 10.
    margin = max(2, *map(len, labels.rows)) + ((1, Mark.UNKNOWN) in firsts)
    names = ("", *labels.rows)
    return [f"{name:<{margin}}{row}".rstrip() for name, row in zip(names, rows, strict=True)]


def percent(share: float) -> str:
    """Write a share as a whole percentage. Only the impossible is 0, and only the certain 100."""
    if 0 < share < 0.005:
        return "<1"
    return str(min(round(100 * share), 99 if share < 1 else 100))


def precise_percent(share: float) -> str:
    """Write a share as a percentage with one decimal. A certainty, and nothing else, is 100."""
    return "100" if share == 1 else f"{min(max(100 * share, 0.1), 99.9):.1f}"
