"""The names and the formats of the three files through which a server and a bot talk."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from seabattle.rules.cells import SIZE, Cell
from seabattle.rules.chart import Result

PROGRAM_FILE = "Client.exe"
FLEET_FILES = ("Craft.txt", "\N{CYRILLIC CAPITAL LETTER ES}raft.txt")
"""The assignment spells the name with a Cyrillic letter, and most programs with a Latin one."""
COMMAND_FILE = "command.txt"
RESULT_FILE = "result.txt"
SIZE_LIMIT = 2**16
LONG_AGO = 946_684_800  # 1 January 2000, which every file system can store exactly.

_RESULTS = (Result.MISS, Result.HIT, Result.SUNK)
PAIR = re.compile(r"([-+]?[0-9]{1,9})\s*,\s*([-+]?[0-9]{1,9})")
# For `str.translate`, which then drops byte-order marks, zero-width spaces, the end-of-file mark of
# DOS, and the zero that ends a C string.
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a\0"))


class Report(NamedTuple):
    """What `result.txt` says."""

    result: Result | None
    """The result of the bot's last shot, or None if that cannot be read."""
    shots: tuple[Cell, ...] = ()
    """The opponent's shots."""


def backdate(path: str | os.PathLike[str]) -> None:
    """Mark a file as read by giving it an old date. Any later write to it removes the mark."""
    with suppress(OSError):
        os.utime(path, (LONG_AGO, LONG_AGO))


def is_backdated(status: os.stat_result) -> bool:
    return status.st_mtime == LONG_AGO


def file_bytes(text: str) -> bytes:
    """Encode text as ASCII, with this system's line ends."""
    return "".join(line + os.linesep for line in text.splitlines()).encode("ascii")


def shot_text(cell: Cell) -> str:
    return f"{cell.x},{cell.y}"


def report_text(result: Result, shots: Iterable[Cell]) -> str:
    """Return the text of `result.txt`. Only a miss comes with the opponent's shots."""
    lines = [shot_text(cell) for cell in shots]
    rest = [str(len(lines)), *lines] if result is Result.MISS else []
    return "\n".join([str(_RESULTS.index(result)), *rest])


def parse_report(text: str) -> Report | None:
    """Read as much of `result.txt` as makes sense. Return None if it answers no shot.

    A miss passes the turn, so a `0` after which the opponent has not fired is no answer.
    """
    text = text.translate(INVISIBLE).strip()
    if text.split() in ([], ["0"], ["0", "0"]):
        return None
    digit = text[0] in "012" and not text[1:2].isdigit()
    pairs = (pair for line in text.splitlines() for pair in PAIR.finditer(line))
    return Report(
        _RESULTS[int(text[0])] if digit else None, tuple(filter(None, map(cell_of, pairs)))
    )


def cell_of(pair: re.Match[str]) -> Cell | None:
    """Return the cell that a match of `PAIR` names, or None if it is off the board."""
    x, y = map(int, pair.groups())
    return Cell(x, y) if 0 <= x < SIZE and 0 <= y < SIZE else None
