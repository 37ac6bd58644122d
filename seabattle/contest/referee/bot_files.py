"""Reading and writing the protocol's files in a bot's copy, where nothing can be trusted.

A `ProtocolError` is something that the bot can be seen to have done. Any other failure is the
machine's: it is tried again for a while, and then stops the contest.
"""

import os
import stat
from collections.abc import Callable
from pathlib import Path

from seabattle.contest import file_protocol as protocol
from seabattle.contest.faults import Fault, ProtocolError, parse_fleet, parse_shot, text_of
from seabattle.contest.file_protocol import COMMAND_FILE, FLEET_FILES, RESULT_FILE
from seabattle.contest.process.removal import is_real_folder, remove
from seabattle.contest.trouble import patiently
from seabattle.rules.cells import Cell
from seabattle.rules.fleet import Fleet

_FLEET_NAMES = {name.lower() for name in FLEET_FILES}
_FLEET_ENDING = "raft.txt"


def set_aside_lookalikes(folder: Path) -> None:
    """Mark files such as the bot's own `draft.txt` as old, so that none is taken for its fleet."""
    for path in _ending_in(folder, _FLEET_ENDING):
        if not path.is_symlink():
            protocol.backdate(path)


def fleet_files(folder: Path) -> list[Path]:
    """Find the fleet files: those named properly, or else one whose first letter is mangled."""
    found = _ending_in(folder, _FLEET_ENDING)
    if proper := [path for path in found if has_proper_name(path)]:
        return proper
    found = list(filter(_is_fresh, found))
    if len(found) > 1:
        raise ProtocolError(Fault.SEVERAL_FILES, ", ".join(path.name for path in found[:5]))
    if not found:
        raise ProtocolError(Fault.MISSING)
    return found


def has_proper_name(fleet_file: Path) -> bool:
    return fleet_file.name.lower() in _FLEET_NAMES


def read_fleet(paths: list[Path]) -> Fleet:
    fleets = {parse_fleet(_read(path)) for path in paths}
    if len(fleets) > 1:
        raise ProtocolError(Fault.COPIES_DIFFER, ", ".join(path.name for path in paths))
    return fleets.pop()


def watch_fleet(paths: list[Path], fleet: Fleet) -> Callable[[], bool]:
    """Make a function that tells whether the files have come to show another fleet."""
    before = list(map(_stamp, paths))

    def changed() -> bool:
        stamps = zip(paths, before, map(_stamp, paths), strict=True)
        written = [path for path, old, new in stamps if new and new != old]
        try:
            return bool(written) and read_fleet(written) != fleet
        except ProtocolError:
            return True

    return changed


def _stamp(path: Path) -> tuple[int, int] | None:
    status = _status(path)
    return status and (status.st_mtime_ns, status.st_size)


def take_shot(folder: Path) -> Cell:
    """Read the shot that the last launch wrote. The file stays, since some bots read it back."""
    if not _can_enter(folder):
        raise ProtocolError(Fault.FOLDER_LOST)
    path = folder / COMMAND_FILE
    if not _is_fresh(path):  # A bot from Windows may spell the name with capitals.
        spellings = [
            each for each in _ending_in(folder, COMMAND_FILE) if each.name.lower() == COMMAND_FILE
        ]
        if not (fresh := list(filter(_is_fresh, spellings))):
            raise ProtocolError(Fault.STALE if spellings else Fault.MISSING)
        path = fresh[0]
    text = _read(path)
    patiently(lambda: os.utime(path, (protocol.LONG_AGO, protocol.LONG_AGO)))
    return parse_shot(text)


def put_report(folder: Path, text: str | None) -> None:
    """Write `result.txt`, or only remove the old one if `text` is None."""
    path = folder / RESULT_FILE

    def write() -> None:
        remove(path)  # Never write through a link, or into a pipe, that the bot has put there.
        if is_real_folder(path):  # The bot has put a folder there that cannot be removed.
            raise ProtocolError(Fault.FOLDER_LOST)
        path.unlink(missing_ok=True)  # Unlike `remove`, this raises an error that says why.
        if text is not None:
            with path.open("xb") as file:
                file.write(protocol.file_bytes(text))

    if not is_real_folder(folder):
        raise ProtocolError(Fault.FOLDER_LOST)
    folder.chmod(0o700)
    patiently(write)


def _ending_in(folder: Path, ending: str) -> list[Path]:
    if not _can_enter(folder):
        raise ProtocolError(Fault.FOLDER_LOST)
    paths = patiently(lambda: list(folder.iterdir()))
    return sorted(path for path in paths if path.name.lower().endswith(ending))


def _status(path: Path) -> os.stat_result | None:
    def look() -> os.stat_result | None:
        try:
            return path.lstat()
        except OSError as error:
            if isinstance(error, FileNotFoundError) or not _can_enter(path.parent):
                return None
            raise

    return patiently(look)


def _can_enter(folder: Path) -> bool:
    return is_real_folder(folder) and os.access(folder, os.R_OK | os.X_OK)


def _is_fresh(path: Path) -> bool:
    status = _status(path)
    return status is not None and not protocol.is_backdated(status)


def _read(path: Path) -> str:
    if (status := _status(path)) is None:
        raise ProtocolError(Fault.MISSING)
    if not stat.S_ISREG(status.st_mode):  # A pipe would block, and a link could lead anywhere.
        raise ProtocolError(Fault.NOT_A_FILE)
    if status.st_size > protocol.SIZE_LIMIT:
        raise ProtocolError(Fault.TOO_LARGE, str(status.st_size))
    if not os.access(path, os.R_OK):
        raise ProtocolError(Fault.UNREADABLE)
    return text_of(patiently(path.read_bytes))
