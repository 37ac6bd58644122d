"""Finding a board in a text by its shape, whatever its marks are and whatever stands around it.

The text is cut into rows of cells (`rows.py`). Among the rows of one width, a *block* is as many
as the board has. Its labels and walls are set aside, and what is left must be exactly as wide as
the board. Nothing that could be a row or a column of marks is ever dropped to make a table fit.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

from seabattle.errors import BadFileError, excerpt
from seabattle.notation.labels import (
    Labels,
    Names,
    counted,
    headers,
    known_headers,
    label,
    numberings,
)
from seabattle.notation.rows import MARK, RULE, Row, Sheet, cells_of, sheets, words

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
            for block in numbered(rows, size) or _unnumbered(rows, sheet, lines, size)
            for table in _tables(block, sheet, lines)
            if table.is_board and not (sheet.padded and max(map(len, table.marks)) > 1)
        ]
        if tables:
            return tables
    return []


def numbered(rows: Sequence[Row], size: int) -> list[list[Row]]:
    """The blocks that a known run of labels marks out, in the first column that has one."""
    known = set(numberings(size))
    for column in zip(*(map(label, row.cells) for row in rows), strict=True):
        labelled = [at for at, name in enumerate(column) if _is_label(name)]
        names = tuple(column[at] for at in labelled)
        starts = [at for at in range(len(names)) if names[at : at + size] in known]
        if starts:  # A labelled row outside the blocks belongs to a larger board.
            whole = len(names) == size * len(starts)
            return [[rows[at] for at in labelled[s : s + size]] for s in starts if whole]
    return []


def _is_label(name: str) -> bool:
    return name.isalnum() and len(name) <= 1 + name.isdigit()


def _unnumbered(rows: list[Row], sheet: Sheet, lines: Sequence[str], size: int) -> list[list[Row]]:
    """One block, whatever stands between its rows, or several with something between them."""
    if sheet.padded:
        return []
    # A title is as wide as a row only by chance, and has many marks of its own.
    seen = Counter(cell for row in rows for cell in set(row.cells))
    own = [sum(seen[cell] == 1 == row.cells.count(cell) for cell in row.cells) for row in rows]
    rows = [row for row, count in zip(rows, own, strict=True) if count <= max(2, size * 0.45)]
    if block := _without_rules(rows, lines, size):
        return [] if _has_lost_a_row(block, lines) else [block]
    step = min((two.line - one.line for one, two in pairwise(rows)), default=0)
    runs: list[list[Row]] = []
    for row in rows:
        if not runs or row.line - runs[-1][-1].line > step:
            runs.append([])
        runs[-1].append(row)
    runs = [run for run in runs if len(run) > 1 or not _is_rule(run[0], lines)]
    blocks = [_without_rules(run, lines, size) for run in runs]
    return blocks if all(blocks) else []


def _has_lost_a_row(block: list[Row], lines: Sequence[str]) -> bool:
    """Whether a line in the block or next to it is of its marks, and only of the wrong width."""
    size, marks = len(block), {cell for row in block for cell in row.cells}
    near = range(max(block[0].line - 1, 0), min(block[-1].line + 2, len(lines)))
    return any(
        sum(mark in marks for mark in MARK.findall(line)) >= size - 1
        for line in (lines[at] for at in set(near) - {row.line for row in block})
        if not RULE.fullmatch(line) and not line_headers(line, size)
    )


def _is_rule(row: Row, lines: Sequence[str]) -> bool:
    return len(set("".join(row.cells)) - set("+:")) == 1 and bool(RULE.fullmatch(lines[row.line]))


def _without_rules(rows: list[Row], lines: Sequence[str], size: int) -> list[Row]:
    """A line of dashes is a row of water or a rule. Its place and the count of rows tell which."""
    if not size <= len(rows) <= 2 * size + 2:
        return []
    rules = [row for row in rows if _is_rule(row, lines)]
    rest = [row for row in rows if not _is_rule(row, lines)]
    marks = {cell for row in rest for cell in row.cells}
    first, last = rows[0], rows[-1]
    above = lines[first.line - 1].strip() if first.line else ""
    underline = first in rules and bool(above)
    if len(rows) == size:
        titled = underline and not line_headers(above, size) and first.cells[0] in "-–—="
        return [] if titled and rest and first.cells[0] not in marks else rows
    choices = (
        [row for row in rows if row in rest or row.cells[-1] in marks],
        rest if len(rules) >= size - 1 and not any(_are_adjacent(rules, rows)) else [],
        rows[1:] if underline else [],
        rows[1:-1] if first in rules and last.cells == first.cells else [],
        rows[2:] if not any(first.cells) and rows[1] in rules else [],  # Markdown's empty header.
    )
    return next((choice for choice in choices if len(choice) == size), [])


def _are_adjacent(some: list[Row], rows: list[Row]) -> Iterator[bool]:
    return (one in some and two in some for one, two in pairwise(rows))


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


def line_headers(line: str, size: int) -> list[list[int]]:
    """The headers among the line's cells. Any word has different letters, so few are headers."""
    cells = cells_of(line, size)
    return headers(cells, size) if len(words(line)) >= size else list(known_headers(cells, size))


def misshapen(lines: Sequence[str], size: int) -> BadFileError | None:
    """What is wrong with a text that is mostly a grid, and has no table of this size."""
    packed = ["".join(words(line)) for line in lines]
    counts = Counter("".join(packed))
    common = [mark for mark, _count in counts.most_common(3)]
    widths = {
        at: len(found) if len(found := words(lines[at])) > size // 2 else max(map(len, found))
        for at, line in enumerate(packed)
        if sum(map(line.count, common)) > max(size, len(line)) * 0.55
    }
    rules = [at for at in widths if RULE.fullmatch(lines[at]) and packed[at][0] != common[0]]
    widths = {at: width for at, width in widths.items() if at not in rules}
    if len(widths) <= size // 2:
        return None
    usual = Counter(widths.values()).most_common(1)[0][0]
    odd = [at for at, width in widths.items() if width != usual]
    if len(widths) - len(odd) > size or (len(widths) != size and not odd):
        return BadFileError(
            "A grid needs {size} rows of {size} marks. Rows found: {count}.",
            size=size,
            count=len(widths) - len(odd),
        )
    at = [*odd, *widths][0]
    return BadFileError(
        "Line {line} is not a row of {size} marks: “{text}”.",
        line=at + 1,
        size=size,
        text=excerpt(lines[at].strip()),
    )
