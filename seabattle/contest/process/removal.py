"""Removing a bot's files, even if the bot has locked them or replaced them with links."""

import os
import stat
from contextlib import suppress
from pathlib import Path


def is_real_folder(path: Path) -> bool:
    """Tell whether the path is a folder, and not a link or a junction that leads to one."""
    try:
        status = path.lstat()
    except OSError:
        return False
    return stat.S_ISDIR(status.st_mode) and not getattr(status, "st_reparse_tag", 0)


def remove(path: Path) -> None:
    """Remove a file, a link or a folder as far as possible. It never fails or follows a link.

    `shutil.rmtree` gives up at a folder that has been made unreadable or is nested very deep.
    """
    waiting, folders = [path], []
    while waiting:
        path = waiting.pop()
        with suppress(OSError):
            if is_real_folder(path):
                folders.append(path)
                path.chmod(0o700)
                waiting += path.iterdir()
            else:
                _unlink(path)
    for folder in reversed(folders):
        with suppress(OSError):
            folder.rmdir()


def _unlink(path: Path) -> None:
    try:
        path.unlink()
    except PermissionError:
        if os.name == "nt":  # Windows keeps a read-only file.
            path.chmod(stat.S_IWRITE)
            path.unlink()
