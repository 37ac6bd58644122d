"""Handling faults of the referee's machine, which must never be saved as a bot's forfeit."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from seabattle.contest.errors import RefereeError

PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6, 1, 1, 2)
"""Seconds between attempts. A virus scanner holds a fresh file for a moment."""

_ROOM = 2**18

T = TypeVar("T")


def patiently(action: Callable[[], T]) -> T:
    """Do something that may fail for a moment. If it keeps failing, stop the contest."""
    for pause in PAUSES:
        try:
            return action()
        except OSError:
            time.sleep(pause)
    try:
        return action()
    except OSError as error:
        raise RefereeError(
            "The referee cannot go on, and no bot is to blame: {cause}. This game has no result.",
            cause=error,
        ) from None


def is_nearly_full(folder: Path) -> bool:
    """Tell quickly whether the disk is nearly full. Only `require_room` also notices quotas."""
    return shutil.disk_usage(folder).free < _ROOM


def require_room(folder: Path) -> None:
    """Stop the contest unless a program could have written a file on this folder's disk."""
    try:
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(os.urandom(_ROOM))  # A disk may compress zeros to nothing.
    except OSError as error:
        raise RefereeError(
            "Nothing can be written in the temporary folder {path}: {cause}. No bot is to blame, "
            "and there is no result. Make room, or name another folder in TMPDIR.",
            path=tempfile.gettempdir(),
            cause=error.strerror,
        ) from None
