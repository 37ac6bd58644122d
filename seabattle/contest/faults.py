"""The mistakes that a bot can make, and the strict parsers of its files that find them."""

import codecs
import re
from enum import StrEnum

from seabattle.contest.file_protocol import INVISIBLE, PAIR, cell_of
from seabattle.errors import IllegalFleetError, excerpt
from seabattle.rules.cells import SIZE, Cell
from seabattle.rules.fleet import Fleet

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # It comes first, since it begins like the mark of UTF-16.
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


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


def parse_shot(text: str) -> Cell:
    """Read the shot in `command.txt`. Only the last line counts, since some bots append."""
    line = _lines(text)[-1]
    if not (pair := PAIR.fullmatch(line)):
        raise ProtocolError(Fault.NOT_A_SHOT, excerpt(line))
    if not (cell := cell_of(pair)):
        raise ProtocolError(Fault.OFF_BOARD, excerpt(line))
    return cell


def parse_fleet(text: str) -> Fleet:
    """Read a fleet from ten lines of ten digits, the only notation that the contest allows."""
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
    """Make a fleet from the hundred digits of a fleet file, joined into one line."""
    return Fleet.over(sum(1 << at for at, digit in enumerate(digits) if digit == "1"))


def _lines(text: str) -> list[str]:
    lines = [line.strip() for line in text.translate(INVISIBLE).splitlines() if line.strip()]
    if not lines:
        raise ProtocolError(Fault.EMPTY)
    return lines


def text_of(data: bytes) -> str:
    """Decode a bot's file without a guess, so that no ruling rests on one.

    A byte-order mark names the encoding. Without one, each line is read by itself, since a bot may
    append in another encoding. Whatever is not understood becomes U+FFFD, which no shot can hold.
    """
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    return "\n".join(map(_unmarked_line, data.splitlines()))


def _unmarked_line(line: bytes) -> str:
    """Decode a line as UTF-8, unless zeros between its characters show it to be UTF-16 or 32."""
    if b"\0" not in line.strip(b"\0\x1a"):
        return line.decode(errors="replace")
    # There a digit, a comma or a space is one byte between zeros. Two together are something else.
    return re.sub("[^\0]{2,}", "\ufffd", line.decode("latin-1")).replace("\0", "")
