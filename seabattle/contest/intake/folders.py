"""An entry's folder: what belongs to it, how large it may be, and a working copy of it."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from seabattle.contest.errors import BadBotError
from seabattle.contest.faults import Fault, ProtocolError, parse_fleet, text_of
from seabattle.contest.file_protocol import COMMAND_FILE, FLEET_FILES, RESULT_FILE, SIZE_LIMIT
from seabattle.contest.process.removal import is_real_folder
from seabattle.contest.trouble import patiently

MOST_MEGABYTES = 500
MOST_FILES = 20_000
MOST_DEPTH = 100
CLUTTER = {".git", ".vs", ".DS_Store", "Thumbs.db"}


def contents(folder: Path) -> list[Path]:
    """List all that a copy would hold. Refuse a folder that is unreadable or too large."""
    paths, size = [], 0
    with reading(folder):
        for path in _walk(folder):
            require_shallow(len(path.parts) - len(folder.parts))
            paths.append(path)
            size += path.stat().st_size if is_copied_as_file(path, folder) else 0
            require_small(len(paths), size)
    return paths


@contextmanager
def reading(folder: Path) -> Iterator[None]:
    """Turn a failure to read inside the block into a refusal of the entry."""
    try:
        yield
    except OSError as error:
        raise BadBotError(
            "{path} cannot be read: {cause}.", path=error.filename or folder, cause=error.strerror
        ) from None


def is_small(files: int, size: int) -> bool:
    """Whether this many files, of this size in bytes, are within an entry's limits."""
    return files <= MOST_FILES and size <= MOST_MEGABYTES * 2**20


def require_small(files: int, size: int) -> None:
    if not is_small(files, size):
        raise BadBotError(
            "The folder is copied for every game, so it may hold at most {files} files "
            "and {megabytes} MB. Leave in it only what the bot needs.",
            files=MOST_FILES,
            megabytes=MOST_MEGABYTES,
        )


def require_shallow(depth: int) -> None:
    """Refuse a file or folder whose path within the entry has too many parts."""
    if depth > MOST_DEPTH:
        raise BadBotError(
            "Its folders are nested more than {limit} deep. Leave in it only what the bot needs.",
            limit=MOST_DEPTH,
        )


def copy_folder(folder: Path, target: Path) -> None:
    """Copy into an empty folder. The copy is writable even if the original is not."""
    for path in _walk(folder):
        copy = target / path.relative_to(folder)
        if is_real_folder(path):
            copy.mkdir()
        elif is_copied_as_file(path, folder):
            copy_file(path, copy)
        else:
            copy.symlink_to(link_target(path, folder), path.is_dir())


def copy_file(path: Path, copy: Path) -> None:
    status = path.stat()
    shutil.copyfile(path, copy)
    copy.chmod(status.st_mode & 0o777 | 0o600)
    os.utime(copy, ns=(status.st_atime_ns, status.st_mtime_ns))  # Keeps .pyc files valid.


def _walk(folder: Path) -> Iterator[Path]:
    """Give the files, links and folders, each folder before its contents, but no pipe or device."""
    waiting = [folder]
    while waiting:
        parent = waiting.pop()
        for path in sorted(parent.iterdir()):
            if path.name in CLUTTER or (parent == folder and is_protocol_file(path)):
                continue
            if is_real_folder(path):
                waiting.append(path)
            if path.is_symlink() or path.is_dir() or path.is_file():
                yield path


def is_copied_as_file(path: Path, folder: Path) -> bool:
    """Whether a copy gets this as a plain file: it is one, or is a link to one at the top.

    A program that was started through a link would look for its files beside the link's target.
    Deeper links stay links, since those of a virtual environment work only as links.
    """
    return path.is_file() and (path.parent == folder or not path.is_symlink())


def link_target(link: Path, folder: Path) -> str:
    """Give the target for a link's copy.

    A link into the folder must lead into the copy, or the bot would write to the original.
    """
    target = Path(os.path.realpath(link))
    return os.path.relpath(target, link.parent) if target.is_relative_to(folder) else str(target)


def leads_out(path: Path, folder: Path) -> bool:
    """Whether this is a link, or a junction on Windows, to a place outside the folder."""
    is_link = path.is_symlink() or (path.is_dir() and not is_real_folder(path))
    return is_link and not Path(os.path.realpath(path)).is_relative_to(folder)


def is_python(path: Path) -> bool:
    """Whether this is named like a Python interpreter, to which a virtual environment links."""
    return bool(re.fullmatch(r"python[0-9.]*", path.name))


def is_protocol_file(path: Path) -> bool:
    """Whether a game has left this file, so that it is no part of the bot.

    A fleet file may have its first letter mangled. So a name such as `draft.txt` counts, but only
    if the file holds a fleet.
    """
    name = path.name.lower()
    if name in map(str.lower, (*FLEET_FILES, COMMAND_FILE, RESULT_FILE)):
        return True
    if not name.endswith("raft.txt") or path.is_symlink() or not path.is_file():
        return False
    if path.stat().st_size > SIZE_LIMIT or not os.access(path, os.R_OK):
        return False
    try:
        parse_fleet(text_of(patiently(path.read_bytes)))
    except ProtocolError as error:
        return error.fault is Fault.ILLEGAL_FLEET
    return True
