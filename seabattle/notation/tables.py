"""Finding a board in a text by its shape, whatever its marks are and whatever stands around it.

The text is cut into rows of cells (`rows.py`), and as many of one width as the board has are chosen
(`blocks.py`). Their labels and walls are set aside, and what is left must be exactly as wide as
the board. Nothing that could be a row or a column of marks is ever dropped to make a table fit.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import isqrt
from typing import NamedTuple

from seabattle.errors import BadFileError
from seabattle.notation.blocks import numbered, unnumbered
from seabattle.notation.labels import (
    Labels,
    Names,
    counted,
    headers,
    known_headers,
    label,
    numberings,
)
from seabattle.notation.rows import Row, Sheet, cells_of, line_headers, sheets

_MOST_MARKS = 20
"""A mark for each ship, and a few for the water and the shots."""


class Table(NamedTuple):
    marks: tuple[str, ...]
    """In reading order. A blank is an empty string."""
    columns: Names | None = None
    rows: Names | None = None

    def labels(self, letters: str) -> Labels:
        """Its own, with the usual ones for a side that has none."""
        usual = Labels.usual(letters, size := isqrt(len(self.marks)))
        lettered = self.rows and not self.rows[0].isdigit()
        columns = counted(1, size) if lettered else usual.columns
        return Labels(self.columns or columns, self.rows or usual.rows)

    @property
    def is_board(self) -> bool:
        marks = set(self.marks)
        return len(marks) <= _MOST_MARKS and not any(" " in mark for mark in marks)


def marked_tables(lines: Sequence[str], size: int) -> list[Table]:
    """The boards whose cells are each written out, or at least parted from one another."""
    for sheet in sheets(lines, size):
        widths = defaultdict(list)
        for row in sheet.rows:
            if len(row.cells) >= size and not any(known_headers(row.cells, size)):
                widths[len(row.cells)].append(row)
        tables = [
            table
            for rows in widths.values()
            if len(rows) >= size
            for block in numbered(rows, size) or unnumbered(rows, sheet, lines, size)
            for table in _tables(block, sheet, lines)
            if table.is_board and not (sheet.padded and max(map(len, table.marks)) > 1)
        ]
        if tables:
            return tables
    return []


def _tables(block: list[Row], sheet: Sheet, lines: Sequence[str]) -> Iterator[Table]:
    """The block's boards: one, or several side by side."""
    size = len(block)
    columns = list(zip(*(row.cells for row in block), strict=True))
    labels = _label_columns(columns, block)
    cells, header, aligned = _header(block, sheet, lines)
    names = [tuple(label(cells[at]) for at in sorted(board)) for board in header]
    if aligned and all(at < len(columns) and at not in labels for each in header for at in each):
        # A spreadsheet's lettered columns may have been moved. Numbers are taken as they stand.
        boards = [b if n[0].isalpha() else sorted(b) for b, n in zip(header, names, strict=True)]
        names = [tuple(label(cells[at]) for at in board) for board in boards]
        spare = [at for at in range(len(columns)) if not any(cells[at : at + 1])]
        marks = {cell for board in boards for at in board for cell in columns[at]} - {""}
        if any(marks & set(columns[at]) for at in spare if at not in labels):
            return
    else:
        boards = _mark_columns(columns, labels)
        for each in names if boards else ():
            if _is_shuffled(each):
                raise BadFileError("The columns are out of order: {labels}.", labels=each)
    for number, board in enumerate(boards):
        nearest = min(labels, key=lambda at: (at > board[0], abs(at - board[0])), default=None)
        yield Table(
            tuple(columns[at][y] for y in range(size) for at in board),
            names[min(number, len(names) - 1)] if names else None,
            None if nearest is None else labels[nearest],
        )


def _is_shuffled(names: Names) -> bool:
    known = numberings(len(names))
    return names not in known and any(set(names) == set(each) for each in known)


def _label_columns(columns: Sequence[Names], block: list[Row]) -> dict[int, Names]:
    """Those with a known run of labels, or else those that differ in every row."""
    names = {
        at: tuple(map(label, column))
        for at, column in enumerate(columns)
        if len({cell.endswith(".") for cell in column}) == 1  # Or a label's dot may be a mark.
    }
    distinct = {
        at: each
        for at, each in names.items()
        if len(set(each)) == len(block) and all(n[:1].isalnum() and len(n) <= 6 for n in each)
    }
    if not any(each in numberings(len(block)) for each in distinct.values()):
        for each in distinct.values():
            if len(columns) > len(block) and (_is_shuffled(each) or "".join(each).isdigit()):
                raise BadFileError("The rows are out of order: {labels}.", labels=each)
        return distinct
    return {at: each for at, each in distinct.items() if each in numberings(len(block))}


def _mark_columns(columns: Sequence[Names], labels: dict[int, Names]) -> list[list[int]]:
    """Each board's columns. None at all, if the columns of marks are not whole boards."""
    size = len(columns[0])
    kept = [at for at in range(len(columns)) if at not in labels]
    if len(kept) % size:  # A wall is one mark from top to bottom, which no cell has.
        varied = {cell for at in kept if len(set(columns[at])) > 1 for cell in columns[at]}
        varied |= {Counter(cell for at in kept for cell in columns[at]).most_common(1)[0][0]}
        kept = [at for at in kept if len(set(columns[at])) > 1 or columns[at][0] in varied]
    if labels and len(kept) > size:  # Blank cells beyond a labelled board are the sheet's margin.
        board = [at for at in kept if at > min(labels)][:size]
        if not any(any(columns[at]) for at in kept if at not in board):
            kept = board
    boards = [kept[start : start + size] for start in range(0, len(kept), size)]
    split = any(board[0] < at < board[-1] for board in boards for at in labels)
    return [] if len(kept) % size or split else boards


def _header(
    block: list[Row], sheet: Sheet, lines: Sequence[str]
) -> tuple[Sequence[str], list[list[int]], bool]:
    """The header's cells, the places of each board's labels, and whether those are the columns'."""
    size, top, bottom = len(block), block[0].line, block[-1].line
    aligned = dict(sheet.rows) if sheet.aligned else {}
    for at in (*range(top - 1, max(top - 5, -1), -1), *range(bottom + 1, bottom + 3)):
        if found := headers(aligned.get(at, ()), size):
            return aligned[at], found, True
        if at < len(lines) and (found := line_headers(lines[at], size)):
            return cells_of(lines[at], size), found, False
    return (), [], False
