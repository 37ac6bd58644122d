"""The three files through which a server and a client talk: their names and their text."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

from seabattle.errors import IllegalFleetError, excerpt
from seabattle.rules.cells import SIZE, Cell
from seabattle.rules.chart import Result
from seabattle.rules.fleet import Fleet

PROGRAM_FILE = "Client.exe"
FLEET_FILES = ("Craft.txt", "\N{CYRILLIC CAPITAL LETTER ES}raft.txt")
"""The assignment spells the name with a Cyrillic letter, and most programs with a Latin one."""
COMMAND_FILE = "command.txt"
RESULT_FILE = "result.txt"
SIZE_LIMIT = 2**16
LONG_AGO = 946_684_800  # 1 January 2000, which every file system can store exactly.

_RESULTS = (Result.MISS, Result.HIT, Result.SUNK)
_PAIR = re.compile(r"([-+]?[0-9]{1,9})\s*,\s*([-+]?[0-9]{1,9})")
# Byte-order marks, the end-of-file mark of DOS, and the zero that ends a C string.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a\0"))


class Fault(StrEnum):
    """What exactly went wrong. A forfeit keeps it as its `detail`."""

    MISSING = "missing"
    STALE = "stale"
    EMPTY = "empty"
    NOT_A_FILE = "not_a_file"
    UNREADABLE = "unreadable"
    TOO_LARGE = "too_large"
    NOT_A_SHOT = "not_a_shot"
    OFF_BOARD = "off_board"
    NOT_A_ROW = "not_a_row"
    ROW_COUNT = "row_count"
    ILLEGAL_FLEET = "illegal_fleet"
    COPIES_DIFFER = "copies_differ"
    SEVERAL_FILES = "several_files"
    SAME_FLEET = "same_fleet"
    EXIT_STATUS = "exit_status"
    SIGNAL = "signal"
    CANNOT_START = "cannot_start"
    FOLDER_LOST = "folder_lost"
    SUPERVISOR_LOST = "warden_lost"


class ProtocolError(Exception):
    """A file does not hold what the protocol asks for."""

    def __init__(self, fault: Fault, evidence: str | None = None) -> None:
        super().__init__(fault, evidence)
        self.fault = fault
        self.evidence = evidence


class Report(NamedTuple):
    """What `result.txt` says."""

    result: Result | None
    """None if it cannot be read."""
    shots: tuple[Cell, ...] = ()
    """The opponent's."""


def backdate(path: str | os.PathLike[str]) -> None:
    """Mark a file as read. Whoever writes it again, even with the same text, undoes the mark."""
    with suppress(OSError):
        os.utime(path, (LONG_AGO, LONG_AGO))


def is_backdated(status: os.stat_result) -> bool:
    return status.st_mtime == LONG_AGO


def file_bytes(text: str) -> bytes:
    """ASCII, with this platform's line ends."""
    return "".join(line + os.linesep for line in text.splitlines()).encode("ascii")


def shot_text(cell: Cell) -> str:
    return f"{cell.x},{cell.y}"


def parse_shot(text: str) -> Cell:
    """The shot in `command.txt`: the last line, since some bots append."""
    line = _lines(text)[-1]
    if not (pair := _PAIR.fullmatch(line)):
        raise ProtocolError(Fault.NOT_A_SHOT, excerpt(line))
    if not (cell := _cell(pair)):
        raise ProtocolError(Fault.OFF_BOARD, excerpt(line))
    return cell


def parse_fleet(text: str) -> Fleet:
    """Ten lines of ten digits. The other notations of `Fleet.parse` are not the contest's."""
    rows = []
    for line in _lines(text):
        rows.append("".join(line.split()))
        if not re.fullmatch(f"[01]{{{SIZE}}}", rows[-1]):
            raise ProtocolError(Fault.NOT_A_ROW, excerpt(line))
    if len(rows) != SIZE:
        raise ProtocolError(Fault.ROW_COUNT, str(len(rows)))
    try:
        return fleet_of("".join(rows))
    except IllegalFleetError:
        raise ProtocolError(Fault.ILLEGAL_FLEET, "".join(rows)) from None


def fleet_of(digits: str) -> Fleet:
    """The fleet that the rows of a fleet file show, when they are joined."""
    return Fleet.over(sum(1 << at for at, digit in enumerate(digits) if digit == "1"))


def report_text(result: Result, shots: Iterable[Cell]) -> str:
    """The text of `result.txt`. Only a miss comes with the opponent's shots."""
    lines = [shot_text(cell) for cell in shots]
    rest = [str(len(lines)), *lines] if result is Result.MISS else []
    return "\n".join([str(_RESULTS.index(result)), *rest])


def parse_report(text: str) -> Report | None:
    """What can be made of `result.txt`; None if it answers no shot.

    A miss passes the turn, so a `0` after which the opponent has not fired is no answer.
    """
    text = text.translate(_INVISIBLE).strip()
    if text.split() in ([], ["0"], ["0", "0"]):
        return None
    digit = re.match(r"[012](?![0-9])", text)
    pairs = (pair for line in text.splitlines() for pair in _PAIR.finditer(line))
    return Report(
        _RESULTS[int(digit[0])] if digit else None, tuple(filter(None, map(_cell, pairs)))
    )


def _lines(text: str) -> list[str]:
    lines = [line.strip() for line in text.translate(_INVISIBLE).splitlines() if line.strip()]
    if not lines:
        raise ProtocolError(Fault.EMPTY)
    return lines


def _cell(pair: re.Match[str]) -> Cell | None:
    x, y = map(int, pair.groups())
    return Cell(x, y) if 0 <= x < SIZE and 0 <= y < SIZE else None
