"""Checking, before any work is done, that the results and the logs would replace nothing."""

import os
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from itertools import permutations
from pathlib import Path

from seabattle.contest.intake.classes import HandIn, require_logs_outside
from seabattle.errors import BadFileError


def require_outside_entries(handin: HandIn, files: Sequence[Path], logs: Path | None) -> None:
    """Refuse a file that would change an entry, or logs that would be taken for one."""
    entries = [path.resolve() for path in handin.entries.values()]
    entries += [handin.path.resolve()] if handin.path.is_file() else []
    for path in files:
        if any(map(path.resolve().is_relative_to, entries)):
            raise BadFileError(
                "{path} would change an entrant's folder. Put the file elsewhere.", path=path
            )
    require_logs_outside(handin.path, logs)


def require_apart(files: Sequence[Path], save_file: Path, logs: Path | None) -> None:
    """Refuse files that would take the place of each other, of the save file or of the logs."""
    # A pipe or a device takes one thing after another, and loses none.
    files = [path for path in files if path.is_file() or not path.exists()]
    taken = [*files, save_file, Path(f"{save_file}-journal"), *([logs] if logs else [])]
    for one, other in permutations(taken, 2):
        if one is not logs and _is_in_the_way(one, other):
            raise BadFileError(
                "{one} and {other} lead to the same place, so one would be lost. The results' "
                "files, the logs and the save file each need a name of their own.",
                one=one,
                other=other,
            )


def _is_in_the_way(file: Path, other: Path) -> bool:
    """Whether a file would stand in the place of the other path, or of a folder above it.

    Many disks ignore the case of letters and how accents are encoded, so this does too.
    """
    one, two = (
        Path(unicodedata.normalize("NFC", os.path.realpath(path)).casefold())
        for path in (file, other)
    )
    with suppress(OSError):  # They need not exist yet.
        if file.samefile(other):
            return True
    return two.is_relative_to(one)
