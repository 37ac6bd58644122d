"""Boards whose water is left blank, so that only its place on the page says where a mark is.

Where nothing fixes the board's edges, every table that fits is given, for the caller to refuse.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from seabattle.errors import BadFileError
from seabattle.notation.blocks import numbered
from seabattle.notation.labels import Names, Table, label
from seabattle.notation.rows import MARK, RULE, WALLS, Row, cells_of, line_headers

_LABEL = re.compile(rf"[\s{WALLS}]*+(\d\d?|[^\W\d](?!\w))(?:[.:)](?=\s))?")
_FRAME = re.compile(r"\s*(?:```.*|[+┌└╔╚╭╰┏┗].*[+┐┘╗╝╮╯┓┛]|[-_=─]{5,})\s*")
_PITCHES = (1, 2, 3, 4)


def blank_tables(lines: Sequence[str], size: int) -> Iterator[Table]:
    lines = [line.expandtabs() if len(line) < 200 else "```" for line in lines]
    labelled = [Row(at, (m[1],)) for at, line in enumerate(lines) if (m := _LABEL.match(line))]
    labelled = [row for row in labelled if not line_headers(lines[row.line], size)]
    blocks = numbered(labelled, size)
    if not blocks and len(labelled) == len({row.cells for row in labelled}) == size:
        blocks = [labelled]
    for block in blocks:
        names = tuple(label(row.cells[0]) for row in block)
        yield from _tables(_unlabelled(block, lines), lines[: block[0].line], names)
    for top in () if blocks else _tops(lines, size):
        yield from _tables(lines[top : top + size], lines[:top], None)


def refuse_loose_edges(tables: Sequence[Table]) -> None:
    """Refuse tables that are one drawing, with its edges taken in different places."""
    if "" in tables[0].marks and len({(tuple(sorted(t.marks)), t.columns) for t in tables}) == 1:
        raise BadFileError(
            "With its water left blank, nothing shows where this board's edges are. "
            "Label its rows and columns, or fill the water with dots."
        )


def _unlabelled(block: list[Row], lines: Sequence[str]) -> list[str]:
    """The lines with a filler over their labels, and blanks over labels that every line repeats."""
    rows = [_LABEL.sub(lambda found: "\0" * found.end(), lines[row.line], 1) for row in block]
    again = [
        re.sub(rf"\b{name}\b[.:)]?(?!.*\b{name}\b)", lambda found: " " * len(found[0]), row)
        for (_, (name,)), row in zip(block, rows, strict=True)
    ]
    return again if all(map(str.__ne__, rows, again)) else rows


def _tops(lines: Sequence[str], size: int) -> Sequence[int]:
    """The lines on which a board with no row labels could begin."""
    bounds = [at for at, line in enumerate(lines) if _is_outside(line, size)]
    marked = sorted({at for at, line in enumerate(lines) if line.strip()} - set(bounds))
    if not marked or any(marked[0] < at < marked[-1] for at in bounds):
        return []
    top = max((at + 1 for at in bounds if at < marked[0]), default=0)
    end = min((at for at in bounds if at > marked[-1]), default=len(lines))
    tops = range(max(top, marked[-1] + 1 - size), min(marked[0], end - size) + 1)
    return [top] if top in tops and top and line_headers(lines[top - 1], size) else tops


def _is_outside(line: str, size: int) -> bool:
    prose = any(len(set(word)) > 2 for word in re.findall(r"[^\W\d]{3,}", line))
    return prose or bool(_FRAME.fullmatch(line) or line_headers(line, size))


def _tables(rows: Sequence[str], above: Sequence[str], names: Names | None) -> Iterator[Table]:
    size = len(rows)
    spots = [dict(_spots(row)) for row in rows]
    used = {x for row in spots for x in row}
    nearest = next((line for line in above[:-4:-1] if line and not RULE.fullmatch(line)), "")
    if not (boards := list(_headed(nearest, size))):
        boards = [(None, places) for places in _lattices(rows, used)]
    elif not used <= {x for _columns, places in boards for x in places}:
        return
    fillers = [row.count("\0") for row in rows]
    uneven = any(row for row, width in zip(spots, fillers, strict=True) if width > min(fillers))
    for columns, places in boards:
        if uneven and places.step == 1 and places[0] <= max(fillers):
            continue  # The label 10 may have pushed its row along.
        marks = tuple(row.get(x, "") for row in spots for x in places)
        # A grid that is merely too small has its blanks all on the right or at the bottom.
        inner = any(
            not marks[at] and marks[at + 1] for at in range(size * size - 1) if (at + 1) % size
        )
        if [marks.count("") > size, inner, bool(columns)].count(True) >= 2:
            yield Table(marks, columns, names)


def _spots(row: str) -> Iterator[tuple[int, str]]:
    x = 0
    for mark in MARK.findall(row):
        if mark.strip(WALLS + "\0").strip():
            yield x, mark
        x += 2 if unicodedata.east_asian_width(mark[0]) in "WF" else 1


def _headed(line: str, size: int) -> Iterator[tuple[Names | None, range]]:
    """For each board under this header, its columns' labels and their places on the page."""
    cells, places, start = cells_of(line, size), [], 0
    for cell in cells:
        places.append(start := line.upper().find(cell.upper(), start))
        start += len(cell)
    for board in map(sorted, line_headers(line, size)):
        first, pitch = places[board[0]], max(1, places[board[1]] - places[board[0]])
        yield tuple(label(cells[at]) for at in board), range(first, first + pitch * size, pitch)


def _lattices(rows: Sequence[str], used: set[int]) -> list[range]:
    """The evenly spaced columns that hold every mark, as near the edges as the edges are known."""
    size = len(rows)
    left = max(re.match(rf"\0*(?:\s*[{WALLS}])?", row).end() for row in rows)  # type: ignore[union-attr]
    walled = all(row.rstrip().endswith(tuple(WALLS)) for row in rows)
    ends = {len(row.rstrip()) - 1 if walled else len(row) for row in rows}
    fits = [
        places
        for pitch in _PITCHES
        for first in range(left, min(used, default=left) + 1)
        if used <= set(places := range(first, first + pitch * size, pitch))
    ]
    if len(ends) == 1:
        right = min(ends)
        fits = [each for each in fits if 0 < right - each[-1] <= each.step + walled]
        even = [each for each in fits if each[0] - left == right - 1 - each[-1]]
        return even if walled and even else fits
    flush = [each for each in fits if each[0] - left < each.step]
    return flush if flush and not rows[0].startswith("\0") else fits
