"""Finding 10×10 grids of marks in text, as people type, paste or save them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from seabattle.errors import BadFileError
from seabattle.rules.cells import SIZE, excerpt
from seabattle.rules.sheets import HEADERS, NUMBERINGS, sheet_cells

_FILLER = re.compile(r"""[\s,;|"'\[\]\ufeff\u200b│]""")


class Marks:
    """The marks of one kind of grid, each with its spellings. A blank cell means the first."""

    def __init__(self, spellings: dict[str, str]) -> None:
        self.blank = next(iter(spellings))
        self.table = {ord(char): mark for mark, chars in spellings.items() for char in chars}
        self.pattern = f"[{re.escape(''.join(spellings.values()))}]"


class _Row(NamedTuple):
    line: int
    numbers: tuple[str, ...]
    boards: tuple[str, ...]


def read_grids(text: str, marks: Marks) -> list[str]:
    """The grids in the text, each as 100 marks: none, one, or two that stand side by side.

    Lines that are not rows (titles, headers, notes) are passed over. That cannot shift a grid
    unnoticed, since exactly ten rows must remain.
    """
    lines = text.splitlines()
    packed = [_FILLER.sub("", line) for line in lines]
    if sheet := sheet_cells(lines, marks.pattern):
        return ["".join(cell or marks.blank for cell in sheet).translate(marks.table)]
    _check_header(packed)
    rows = list(_rows(packed, marks))
    if len(rows) != SIZE:
        _explain_row_count(rows, lines, packed, marks)
        return []
    for row in rows:
        if len(row.boards) != len(rows[0].boards):
            raise _bad_row(row.line, lines)
    for numbers in zip(*(row.numbers for row in rows), strict=True):
        _check_numbers(numbers, rows, lines)
    boards = zip(*(row.boards for row in rows), strict=True)
    return ["".join(board).translate(marks.table) for board in boards]


def _rows(packed: Sequence[str], marks: Marks) -> Iterator[_Row]:
    board = rf"([0-9]{{0,2}}?)({marks.pattern}{{{SIZE}}})"
    for number, line in enumerate(packed, 1):
        found = re.fullmatch(board, line) or re.fullmatch(board * 2, line)
        if found and not re.fullmatch("[-–—_~*]+", line):  # Not the rule under a title.
            yield _Row(number, found.groups()[::2], found.groups()[1::2])


def _check_header(packed: Sequence[str]) -> None:
    for number, line in enumerate(packed, 1):
        header = line.upper() if len(line) == SIZE else ""
        if any(sorted(header) == sorted(known) and header != known for known in HEADERS):
            raise BadFileError("Line {line}: the columns are out of order.", line=number)


def _check_numbers(numbers: Sequence[str], rows: Sequence[_Row], lines: Sequence[str]) -> None:
    """Either no row has a number, or all do and in order."""
    choices = ([""] * SIZE, *NUMBERINGS)
    expected = max(choices, key=lambda choice: sum(map(str.__eq__, choice, numbers)))
    for row, number, wanted in zip(rows, numbers, expected, strict=True):
        if wanted and number in expected and number != wanted:
            raise BadFileError("Line {line}: the rows are out of order.", line=row.line)
        if number.lstrip("0") != wanted.lstrip("0") or bool(number) != bool(wanted):
            raise _bad_row(row.line, lines)


def _explain_row_count(
    rows: Sequence[_Row], lines: Sequence[str], packed: Sequence[str], marks: Marks
) -> None:
    """Refuse a text that is mostly a grid. One with hardly a row may be something else."""
    good = {row.line for row in rows}
    nearly = [
        number
        for number, line in enumerate(packed, 1)
        if number not in good and len(re.findall(marks.pattern, line)) > max(5, len(line) // 2)
    ]
    if len(rows) + len(nearly) < SIZE // 2:
        return
    if len(rows) < SIZE and nearly:
        raise _bad_row(nearly[0], lines)
    raise BadFileError("A grid needs 10 rows of 10 marks. Rows found: {count}.", count=len(rows))


def _bad_row(number: int, lines: Sequence[str]) -> BadFileError:
    return BadFileError(
        "Line {line} is not a row of ten marks: “{text}”.",
        line=number,
        text=excerpt(lines[number - 1].strip()),
    )
