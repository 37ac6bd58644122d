"""Lists of ships that are named by their ends, as `sb` names them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from seabattle.errors import BadCellError, Phrase, SeaBattleError
from seabattle.notation import COLUMNS, DASHES
from seabattle.notation.names import LETTER, Ends, column, read_cell, split_ships
from seabattle.notation.records import uncommented

_MOST_SHIPS = 60
_NAME = rf"{LETTER}[{DASHES}]?\d\d?"


class Reading(NamedTuple):
    ships: list[Ends]
    """They may be bent, or off the board."""
    letters: str | None = None
    """The alphabet of the list, if it has one."""
    choices: tuple[Phrase, ...] = ()
    """What was assumed of its numbers."""
    skipped: SeaBattleError | None = None
    """The refusal of a line among the ships that was passed over, or that holds a wrong cell."""
    is_whole: bool = True
    """Whether only prose was skipped. If not, the reading is wrong, but it may be the likeliest."""


def typed_list(lines: Sequence[str], letters: str, size: int) -> Reading | None:
    """The ships as `sb` writes them, under any title. `letters` serves if alphabets are mixed."""
    ends: list[tuple[str, str]] = []
    for line in lines:
        found = split_ships(uncommented(line))
        if found is None and ends:
            return None
        ends += found or []
    return _named(ends, letters, size) if ends else None


def mentioned(lines: Sequence[str], letters: str, size: int) -> Reading:
    """Every ship or cell that is named anywhere, with `A1-4` and `A-D1` too."""
    text = "\n".join(map(uncommented, lines))
    text = re.sub(rf"\b({LETTER})(\d\d?)[{DASHES}](\d\d?)\b", r"\1\2-\1\3", text)
    text = re.sub(rf"\b({LETTER})[{DASHES}]({LETTER})(\d\d?)\b", r"\1\3-\2\3", text)
    found = re.findall(rf"\b({_NAME})(?: ?(?:[{DASHES}:→]|\.\.) ?({_NAME}))?\b", text)
    return _named([(bow, stern or bow) for bow, stern in found], letters, size)


def _named(ends: list[tuple[str, str]], letters: str, size: int) -> Reading:
    ends = ends[:_MOST_SHIPS]
    used = {char for pair in ends for char in "".join(pair) if char.isalpha()}
    letters, columns = alphabet_of(used, letters)
    ships, refusal = [], None
    for bow, stern in ends:
        try:
            ships.append((read_cell(bow, columns[:size]), read_cell(stern, columns[:size])))
        except BadCellError as error:
            refusal = refusal or error
    return Reading(ships, letters, skipped=refusal, is_whole=not refusal)


def alphabet_of(used: set[str], fallback: str) -> tuple[str, str]:
    for letters, columns in (*COLUMNS.items(), ("ru", "АБВГДЕЁЖЗИ")):
        if all(column(letter, columns) is not None for letter in used):
            return letters, columns
    return fallback, COLUMNS[fallback]
