"""Keeping what a bot read, wrote and printed, for its author to go through afterwards."""

import os
import stat
import time
from contextlib import suppress
from pathlib import Path

from seabattle.contest.file_protocol import RESULT_FILE
from seabattle.contest.intake.folders import MOST_FILES, MOST_MEGABYTES, copy_file, leads_out
from seabattle.contest.process.launching import Launch
from seabattle.contest.process.removal import is_real_folder, remove

_LARGEST_FOR_A_LAUNCH = 2**20
_LONGEST_NAME = 1000
_UNSETTLED_SECONDS = 3  # A file system's clock may not tell two writes apart within this time.


def _mirror(original: Path, folder: Path) -> None:
    """Make the folder a copy of a bot's working copy, copying only what has changed."""
    folder.mkdir(parents=True, exist_ok=True)
    wanted = _listing(original)
    for name, status in _listing(folder).items():
        is_same_kind = name in wanted and wanted[name].st_mode >> 12 == status.st_mode >> 12
        if not is_same_kind or stat.S_ISLNK(status.st_mode):
            remove(folder / name)
    for name, status in wanted.items():
        path, copy = original / name, folder / name
        if stat.S_ISDIR(status.st_mode):
            copy.mkdir(exist_ok=True)
        elif stat.S_ISLNK(status.st_mode):
            copy.symlink_to(os.path.relpath(path.resolve(), path.parent))
        elif _differs(path, copy):
            copy_file(path, copy)


class LaunchLog:
    """A listener that is told of each launch of a bot. This base class keeps nothing."""

    def before_launch(self, copy: Path) -> None: ...
    def after_launch(self, copy: Path, move: int, launch: Launch) -> None: ...
    def close(self, copy: Path, *, failed: bool) -> None: ...


class LastLaunch(LaunchLog):
    """A log that keeps the bot's folder as its latest launch found it."""

    def __init__(self, folder: Path) -> None:
        self._before = folder
        folder.mkdir(parents=True, exist_ok=True)

    def before_launch(self, copy: Path) -> None:
        _mirror(copy, self._before)


class BotLog(LastLaunch):
    """A log that keeps every launch of a bot's game, laid out as docs/tournaments.md describes."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "failed")
        self._folder = folder

    def after_launch(self, copy: Path, move: int, launch: Launch) -> None:
        kept = self._folder / f"move-{move:03}"
        kept.mkdir()
        kept.with_suffix(".log").write_bytes(launch.output)
        for name, status in _listing(copy).items():
            is_small_file = stat.S_ISREG(status.st_mode) and status.st_size <= _LARGEST_FOR_A_LAUNCH
            if is_small_file and _differs(copy / name, self._before / name):
                (kept / name).parent.mkdir(parents=True, exist_ok=True)
                copy_file(copy / name, kept / name)
        if (given := self._before / RESULT_FILE).is_file():
            remove(kept / RESULT_FILE)
            copy_file(given, kept / RESULT_FILE)

    def close(self, copy: Path, *, failed: bool) -> None:
        _mirror(copy, self._folder / "end")
        if not failed:
            remove(self._before)


def _listing(folder: Path) -> dict[Path, os.stat_result]:
    """List what can safely be copied from a bot's folder, each folder before its contents."""
    found: dict[Path, os.stat_result] = {}
    waiting, room = [folder] if is_real_folder(folder) else [], MOST_MEGABYTES * 2**20
    while waiting and len(found) < MOST_FILES:
        with suppress(OSError):  # The bot may have locked a folder.
            for path in sorted(waiting.pop().iterdir()):
                status, name = path.lstat(), path.relative_to(folder)
                if len(os.fsencode(name)) > _LONGEST_NAME:
                    continue
                if is_real_folder(path):
                    waiting.append(path)
                elif stat.S_ISLNK(status.st_mode):
                    if leads_out(path, folder.resolve()) or not path.exists():
                        continue
                elif path.is_file() and os.access(path, os.R_OK) and status.st_size <= room:
                    room -= status.st_size
                else:
                    continue
                found[name] = status
    return found


def _differs(path: Path, copy: Path) -> bool:
    if copy.is_symlink() or not copy.is_file():
        return True
    new, old = path.stat(), copy.stat()
    if (new.st_mtime_ns, new.st_size) != (old.st_mtime_ns, old.st_size):
        return True
    is_unsettled = time.time() - new.st_mtime < _UNSETTLED_SECONDS
    return is_unsettled and path.read_bytes() != copy.read_bytes()
