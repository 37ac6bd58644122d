"""Every board in a text."""

import re
from collections.abc import Sequence

from seabattle.errors import BadFileError
from seabattle.notation.blanks import blank_tables
from seabattle.notation.tables import Table, marked_tables

_MOST_BOARDS = 8
_PERCENT = r"(?:100|<1|\d\d?)\*?"


def find_tables(lines: Sequence[str], size: int) -> list[Table]:
    heat = _heat_rows(lines, size)
    tables = marked_tables(["" if at in heat else line for at, line in enumerate(lines)], size)
    if heat and not tables:
        tables = marked_tables([heat.get(at, line) for at, line in enumerate(lines)], size)
    if not tables and (unframed := _unframed(lines, size)):
        lines, tables = unframed, marked_tables(unframed, size)
    tables = tables or [table for table in blank_tables(lines, size) if table.is_board]
    tables = list(dict.fromkeys(tables))
    if len(tables) > _MOST_BOARDS * size:
        raise BadFileError("There are many boards here. Keep only the one you mean.")
    return tables


def _heat_rows(lines: Sequence[str], size: int) -> dict[int, str]:
    """The rows of a hint's heat map, with dots for its percentages. It is a chart as well."""
    row = re.compile(rf"(\w[\w ])((?:(?:  [.ox#-]| <1|[ 1][ \d]\d)(?:[ *]|$)){{{size}}})")
    found = {at: match for at, line in enumerate(lines) if (match := row.fullmatch(line))}
    if not any("*" in match[2] for match in found.values()):
        return {}
    return {at: f"{each[1]} {re.sub(_PERCENT, ' . ', each[2])}" for at, each in found.items()}


def _unframed(lines: Sequence[str], size: int) -> list[str]:
    """The lines, with a frame of one mark all round the board redrawn as walls."""
    for top, line in enumerate(lines[: -size - 1]):
        if len(mark := set(line.replace(" ", ""))) == 1 and lines[top + size + 1] == line:
            rows = [row.strip() for row in lines[top + 1 : top + size + 1]]
            if all(len(row) > size and {row[0], row[-1]} == mark for row in rows):
                walled = [f"|{row[1:-1]}|" for row in rows]
                return [*lines[:top], "```", *walled, "```", *lines[top + size + 2 :]]
    return []


def refuse_loose_edges(tables: Sequence[Table]) -> None:
    """Refuse tables that are one drawing, with its edges taken in different places."""
    if "" in tables[0].marks and len({(tuple(sorted(t.marks)), t.columns) for t in tables}) == 1:
        raise BadFileError(
            "With its water left blank, nothing shows where this board's edges are. "
            "Label its rows and columns, or fill the water with dots."
        )
