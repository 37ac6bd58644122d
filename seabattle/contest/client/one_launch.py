"""One launch of the client, which reads its folder, decides, and writes its answer there."""

# Loading pathlib would add a tenth to every launch.
# ruff: noqa: PTH100, PTH108, PTH110, PTH116, PTH118, PTH120

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from random import Random

from seabattle.contest import file_protocol as protocol
from seabattle.contest.client.boundaries import Sight
from seabattle.contest.client.decisions import move, new_heading
from seabattle.contest.client.journal import (
    JOURNAL_FILE,
    PYTHON_FILE,
    Journal,
    parse_journal,
    parse_turns,
    read,
    write,
)
from seabattle.contest.client.remembering import Archive
from seabattle.contest.file_protocol import COMMAND_FILE, FLEET_FILES, RESULT_FILE
from seabattle.rules.cells import CELLS, Cell, in_rows
from seabattle.rules.levels import Level


def launch(program: str, level: str, stop: Callable[[], bool]) -> None:
    """Make a move in the folder where `program` lies. `stop` says when time is up."""
    folder = os.path.dirname(os.path.abspath(program))
    try:
        shot = _play(folder, level, stop)
    except Exception:  # Whatever has gone wrong, any shot is better than a forfeit.
        sys.excepthook(*sys.exc_info())
        shot = Random().choice(CELLS)
    protocol.backdate(os.path.join(folder, RESULT_FILE))
    if sys.platform != "win32" and read(folder, PYTHON_FILE) != f"{sys.executable}\n":
        write(folder, PYTHON_FILE, os.fsencode(sys.executable) + b"\n")
    # The shot goes last, for a server that acts as soon as it sees one.
    write(folder, COMMAND_FILE, protocol.file_bytes(protocol.shot_text(shot)))


def _play(folder: str, level: str, stop: Callable[[], bool]) -> Cell:
    """Write the journal and the fleet files, and return the shot."""
    sight = _look(folder)
    before = _recall(folder, sight, level)
    journal = move(before, sight, level, stop, Archive(folder) if level == Level.HARD else None)
    is_new = before is None or len(journal.turns) <= len(before.turns)
    if is_new:  # A kill must not leave the old game's lines beside the new game's.
        with suppress(OSError):
            os.unlink(os.path.join(folder, JOURNAL_FILE))
    if is_new or sight.missing:
        grid = "\n".join(in_rows(journal.heading.digits))
        for name in FLEET_FILES:
            write(folder, name, protocol.file_bytes(grid))
    write(folder, JOURNAL_FILE, journal.text().encode())
    return journal.turns[-1].shot


def _look(folder: str) -> Sight:
    report = None
    with suppress(OSError):
        if not protocol.is_backdated(os.stat(os.path.join(folder, RESULT_FILE))):
            report = protocol.parse_report(read(folder, RESULT_FILE) or "")
    present = [os.path.exists(os.path.join(folder, name)) for name in FLEET_FILES]
    missing = sum(1 << bit for bit, is_there in enumerate(present) if not is_there)
    # A number's hash is the same in every launch, and a string's is not.
    home = hash(int.from_bytes(os.fsencode(os.path.realpath(folder))))
    return Sight(report, missing, f"{home:x}")


def _recall(folder: str, sight: Sight, level: str) -> Journal | None:
    """Read the journal. If its heading is damaged during a game, take the fleet from its file."""
    if (saved := read(folder, JOURNAL_FILE)) is None:
        return None
    journal = parse_journal(saved)
    if journal is None and sight.report:
        from seabattle.contest.faults import ProtocolError, parse_fleet

        with suppress(ProtocolError):
            fleet = parse_fleet(read(folder, FLEET_FILES[0]) or "")
            journal = Journal(new_heading(level, sight.home, fleet), parse_turns(saved))
    return journal
