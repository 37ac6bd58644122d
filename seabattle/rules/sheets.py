"""A 10×10 grid saved from a spreadsheet, where a blank cell means something too."""

import csv
import re
from collections.abc import Sequence

from seabattle.rules.cells import SIZE, Letters

HEADERS = (Letters.EN.columns, Letters.RU.columns, "АБВГДЕЖЗИЙ")
NUMBERINGS = ([str(n) for n in range(1, SIZE + 1)], [str(n) for n in range(SIZE)])

_Table = list[list[str]]


def sheet_cells(lines: Sequence[str], mark: str) -> list[str] | None:
    """The grid's 100 cells, each blank or matching `mark`; None if the text is no such sheet."""
    delimiter = max(",;\t", key="".join(lines).count)
    try:
        rows = [row for row in csv.reader(lines, delimiter=delimiter) if len(row) > 1]
    except csv.Error:
        return None
    table = [[re.sub(r"^([0-9]+)\.0+$", r"\1", cell.strip()) for cell in row] for row in rows]
    block = _beside_numbers(table) or _whole_table(table, mark)
    cells = [cell for row in block for cell in row]
    fits = len(cells) == SIZE * SIZE and all(re.fullmatch(f"{mark}?", cell) for cell in cells)
    return cells if fits else None


def _beside_numbers(table: _Table) -> _Table:
    """The rows that are numbered: under the header's letters, or else right of their numbers."""
    for column in range(2 * SIZE):
        rows = [row for row in table if _cell(row, column).isdigit()]
        if [row[column] for row in rows] not in NUMBERINGS:
            continue
        if not (columns := _lettered_columns(table)):
            columns = list(range(column + 1, column + 1 + SIZE))
            if _has_header(table) or any(any(row[columns[-1] + 1 :]) for row in rows):
                return []
        return [[_cell(row, at) for at in columns] for row in rows]
    return []


def _lettered_columns(table: _Table) -> list[int]:
    for row in table[: 2 * SIZE]:
        names = [cell.upper() for cell in row]
        for header in HEADERS:
            if all(names.count(letter) == 1 for letter in header):
                return [names.index(letter) for letter in header]
    return []


def _has_header(table: _Table) -> bool:
    """Whether a row names most of the columns. If it lacks one, the others may have shifted."""
    rows = [{cell.upper() for cell in row} for row in table[: 2 * SIZE]]
    return any(len(row & set(header)) > SIZE // 2 for row in rows for header in HEADERS)


def _whole_table(table: _Table, mark: str) -> _Table:
    """With no row numbers, only a table of exactly 10×10 says where its blank rows belong."""
    rows = [row for row in table if re.fullmatch(f"{mark}*", "".join(row))]
    if any(len(row) != SIZE for row in rows):
        return []
    columns = [at for at in _lettered_columns(table) if at < SIZE] or range(SIZE)
    return [[row[at] for at in columns] for row in rows]


def _cell(row: list[str], column: int) -> str:
    return row[column] if column < len(row) else ""
