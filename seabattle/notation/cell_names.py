"""Cells, ships and shots as they are typed: `B1`, `б 1`, `A1-A4`, `e5 miss`."""

import re

from seabattle.errors import (
    AmbiguousCellError,
    BadCellError,
    BadShipError,
    RussianLetterError,
    excerpt,
)
from seabattle.notation import COLUMNS, DASHES

Point = tuple[int, int]
"""A column and a row, both counted from 0."""
Ends = tuple[Point, Point]

LETTER = "[A-Za-zА-Яа-яЁё]"
_GAP = rf"\s*+(?:[{DASHES}]\s*+)?"
_CELL = rf"(?:{LETTER}{_GAP}[0-9]{{1,3}}|[0-9]{{1,3}}{_GAP}{LETTER})"
_SHIP = rf"({_CELL})(?:\s*+(?:[{DASHES}:]|\.\.)\s*+({_CELL}))?(?!\w)"
_BETWEEN_SHIPS = r"""[\s,;|"']*+"""

# A Latin letter and a Cyrillic one get mixed up by their looks, their key, or their column.
_CONFUSIONS = (
    ("ABEKH", "АВЕКН"),
    ("ABCDEFGHIJULTPR", "ФИСВУАПРШОГДЕЗК"),
    (COLUMNS["en"], COLUMNS["ru"]),
)


def column(letter: str, columns: str) -> int | None:
    """Return the column that the letter certainly means, or None if it is not among these."""
    letter = letter.upper()
    # Cyrillic С looks like C and shares its key; many people count Й as the tenth letter.
    letter = {"С": "C", "Й": "К"}.get(letter, letter)
    return columns.index(letter) if letter in set(columns) else None


def read_cell(text: str, columns: str) -> Point:
    """Read `B1`, `b 1`, `b-1` or `1b`, on a square board with these letters."""
    text, size = text.strip(), len(columns)
    if re.fullmatch(_CELL, text) and 0 <= (y := int(re.sub("[^0-9]", "", text)) - 1) < size:
        letter = next(filter(str.isalpha, text)).upper()
        if (x := column(letter, columns)) is not None:
            return x, y
        if likely := _likely_columns(letter, columns):
            raise _other_alphabet(text, columns, [_name(columns, x, y) for x in likely])
    raise BadCellError(
        "“{text}” is not a cell. Type a letter from {first} to {last} and a number "
        "from 1 to {size}, such as {example}.",
        text=excerpt(text),
        first=columns[0],
        last=columns[-1],
        size=size,
        example=_name(columns, 1, 0),
    )


def _name(columns: str, x: int, y: int) -> str:
    return f"{columns[x]}{y + 1}"


def _likely_columns(letter: str, columns: str) -> list[int]:
    if letter.isascii() == columns.isascii():
        return []
    twins = [
        cyrillic if letter == latin else latin
        for confusion in _CONFUSIONS
        for latin, cyrillic in zip(*confusion, strict=True)
        if letter in (latin, cyrillic)
    ]
    return list(dict.fromkeys(x for twin in twins if (x := column(twin, columns)) is not None))


def _other_alphabet(text: str, columns: str, cells: list[str]) -> AmbiguousCellError:
    """Refuse a cell in the wrong alphabet. A1 looks the same in both, so the message names them."""
    values = {"text": excerpt(text), "columns": columns, "cells": cells}
    if columns.isascii():
        return RussianLetterError(
            "“{text}” has a Russian letter, but the columns here are Latin: {columns}. "
            "Switch the keyboard to English and type the cell you meant: {cells}.",
            code=None,
            **values,
        )
    return AmbiguousCellError(
        "“{text}” has a Latin letter, but the columns here are Russian: {columns}. "
        "Switch the keyboard to Russian and type the cell you meant: {cells}.",
        code=None,
        **values,
    )


def split_ships(text: str) -> list[tuple[str, str]] | None:
    """Return the two ends of each ship as they are typed, or None if the text is not a list."""
    ends, at = [], 0
    while found := re.compile(_BETWEEN_SHIPS + _SHIP).match(text, at):
        ends.append((found[1], found[2] or found[1]))
        at = found.end()
    return ends if re.fullmatch(_BETWEEN_SHIPS, text[at:]) else None


def read_ships(text: str, columns: str) -> list[Ends]:
    """Read a list such as `A1-A4 C1, E1-F1`."""
    if (ends := split_ships(text)) is None:
        raise BadShipError(
            "“{text}” is not a list of ships. Give both ends of each, such as {long}, "
            "or one cell, such as {short}.",
            text=excerpt(text.strip()),
            long=_name(columns, 0, 0) + "-" + _name(columns, 0, 3),
            short=_name(columns, 2, 0),
        )
    return [(read_cell(bow, columns), read_cell(stern, columns)) for bow, stern in ends]
