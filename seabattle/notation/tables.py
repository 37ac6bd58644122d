"""Finding a board in a text by its shape, whatever its marks are and whatever stands around it.

The text is cut into rows of cells (`rows.py`), and as many of one width as the board has are chosen
(`blocks.py`). Their labels and walls are set aside, and what is left must be exactly as wide as
the board. Nothing that could be a row or a column of marks is ever dropped to make a table fit.
Only if that finds none is the water taken to be blank (`blanks.py`).
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from seabattle.errors import BadFileError
from seabattle.notation.blanks import blank_tables
from seabattle.notation.blocks import blocks
from seabattle.notation.labels import Names, Table, headers, label, numberings
from seabattle.notation.rows import Row, Sheet, cells_of, line_headers, sheets

_MOST_BOARDS = 8
_PERCENT = r"(?:100|<1|\d\d?)\*?"


def find_tables(lines: Sequence[str], size: int) -> list[Table]:
    """Every board in the text. A hint's heat map is a chart too, if there is no other."""
    heat = _heat_rows(lines, size)
    tables = _written(["" if at in heat else line for at, line in enumerate(lines)], size)
    redrawn = _unframed([heat.get(at, line) for at, line in enumerate(lines)], size)
    if not tables and redrawn != lines:
        tables = _written(redrawn, size)
    tables = tables or [table for table in blank_tables(redrawn, size) if table.is_board]
    if len(set(tables)) > _MOST_BOARDS * size:
        raise BadFileError("There are many boards here. Keep only the one you mean.")
    return list(dict.fromkeys(tables))


def _heat_rows(lines: Sequence[str], size: int) -> dict[int, str]:
    """With dots for their percentages."""
    row = re.compile(rf"(\w[\w ]) ?((?:(?:  [.ox#-]| <1|[ 1][ \d]\d)(?:[ *]|$)){{{size}}})")
    found = {at: match for at, line in enumerate(lines) if (match := row.fullmatch(line))}
    if not any("*" in match[2] for match in found.values()):
        return {}
    return {at: f"{each[1]} {re.sub(_PERCENT, ' . ', each[2])}" for at, each in found.items()}


def _unframed(lines: list[str], size: int) -> list[str]:
    """The lines, with a frame of one mark all round the board redrawn as walls."""
    for top, line in enumerate(lines[: -size - 1]):
        if len(mark := set(line.replace(" ", ""))) == 1 and lines[top + size + 1] == line:
            rows = [row.strip() for row in lines[top + 1 : top + size + 1]]
            if all(len(row) > size and {row[0], row[-1]} == mark for row in rows):
                walled = [f"|{row[1:-1]}|" for row in rows]
                return [*lines[:top], "```", *walled, "```", *lines[top + size + 2 :]]
    return lines


def _written(lines: Sequence[str], size: int) -> list[Table]:
    """The boards whose cells are each written out, or at least parted from one another."""
    for sheet in sheets(lines, size):
        tables = [
            table
            for block in blocks(sheet, lines, size)
            for table in _tables(block, sheet, lines)
            if table.is_board
            and (not sheet.padded or table.marks.count("") > size > len(max(table.marks, key=len)))
        ]
        if tables:
            return tables
    return []


def _tables(block: list[Row], sheet: Sheet, lines: Sequence[str]) -> Iterator[Table]:
    """The block's boards: one, or several side by side."""
    columns = list(zip(*(row.cells for row in block), strict=True))
    labels = _label_columns(columns)
    if not all(_is_plain(columns[at]) for at in labels):
        return
    cells, header, aligned = _header(block, sheet, lines)
    if aligned and all(at < len(columns) and at not in labels for each in header for at in each):
        # A spreadsheet's lettered columns may have been moved. Numbers are taken as they stand.
        boards = header = [
            each if label(cells[each[0]]).isalpha() else sorted(each) for each in header
        ]
        marks = {cell for board in boards for at in board for cell in columns[at]} - {""}
        unnamed = [at for at in range(len(columns)) if not any(cells[at : at + 1])]
        if any(marks & set(columns[at]) for at in unnamed if at not in labels):
            return
    else:
        boards = _mark_columns(columns, labels)
        for each in header if boards else ():
            if _is_shuffled(found := tuple(label(cells[at]) for at in sorted(each))):
                raise BadFileError("The columns are out of order: {labels}.", labels=found)
        header = list(map(sorted, header))
    names = [tuple(label(cells[at]) for at in each) for each in header]
    for number, board in enumerate(boards):
        nearest = min(labels, key=lambda at: (at > board[0], abs(at - board[0])), default=None)
        yield Table(
            tuple(row.cells[at] for row in block for at in board),
            names[min(number, len(names) - 1)] if names else None,
            None if nearest is None else labels[nearest],
        )


def _is_shuffled(names: Names) -> bool:
    known = numberings(len(names))
    return names not in known and any(set(names) == set(each) for each in known)


def _label_columns(columns: Sequence[Names]) -> dict[int, Names]:
    """Those with a known run of labels, or else those that differ in every row."""
    size = len(columns[0])
    distinct = {
        at: names
        for at, column in enumerate(columns)
        if len(set(names := tuple(map(label, column)))) == size
        and all(name[:1].isalnum() and len(name) <= 6 for name in names)
    }
    if known := {at: names for at, names in distinct.items() if names in numberings(size)}:
        return known
    for names in distinct.values():
        if len(columns) > size and (_is_shuffled(names) or "".join(names).isdigit()):
            raise BadFileError("The rows are out of order: {labels}.", labels=names)
    return distinct


def _is_plain(labels: Names) -> bool:
    """Whether no mark can be stuck to them, as in `4o`, or in `4.` among labels with no dot."""
    alike = len({each[-1].isalnum() for each in labels}) == 1
    return alike and all(re.fullmatch(r"[^\W\d]*\d*", label(each)) for each in labels)


def _mark_columns(columns: Sequence[Names], labels: dict[int, Names]) -> list[list[int]]:
    """Each board's columns. None at all, if the columns of marks are not whole boards."""
    size = len(columns[0])
    kept = [at for at in range(len(columns)) if at not in labels]
    if len(kept) % size:  # A wall is one mark from top to bottom, which no cell has.
        marks = {cell for at in kept if len(set(columns[at])) > 1 for cell in columns[at]}
        marks = marks or {Counter(columns[at][0] for at in kept).most_common(1)[0][0]}
        kept = [at for at in kept if columns[at][0] in marks]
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
