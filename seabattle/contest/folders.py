"""A bot's folder: what belongs to the bot, its hash, and a fresh copy of it."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from seabattle.contest.errors import BadBotError
from seabattle.contest.files import is_protocol_file
from seabattle.contest.process.removal import is_real_folder

MOST_MEGABYTES = 500
MOST_FILES = 20_000

_CLUTTER = {".git", ".vs", ".DS_Store", "Thumbs.db"}


def fingerprint(folder: Path) -> str:
    """A hash of all that a copy would hold. Refuses a folder that is unreadable or too large."""
    digest, size = hashlib.sha256(), 0
    try:
        paths = []
        for path in _contents(folder):
            paths.append(path)
            size += path.stat().st_size if _is_copied_as_file(path, folder) else 0
            if len(paths) > MOST_FILES or size > MOST_MEGABYTES * 2**20:
                raise BadBotError(
                    "The folder is copied for every game, so it may hold at most {files} files "
                    "and {megabytes} MB. Leave in it only what the bot needs.",
                    files=MOST_FILES,
                    megabytes=MOST_MEGABYTES,
                )
        for path in paths:
            digest.update(os.fsencode(path.relative_to(folder).as_posix()) + b"\0")
            if _is_copied_as_file(path, folder):
                with path.open("rb") as file:
                    digest.update(hashlib.file_digest(file, "sha256").digest())
            elif not is_real_folder(path):
                digest.update(os.fsencode(_link_target(path, folder)) + b"\0")
    except OSError as error:
        raise BadBotError(
            "{path} cannot be read: {cause}.", path=error.filename or folder, cause=error.strerror
        ) from None
    return digest.hexdigest()


def copy_folder(folder: Path, target: Path) -> None:
    """Copy into an empty folder. The copy is writable even if the original is not."""
    for path in _contents(folder):
        copy = target / path.relative_to(folder)
        if is_real_folder(path):
            copy.mkdir()
        elif _is_copied_as_file(path, folder):
            status = path.stat()
            shutil.copyfile(path, copy)
            copy.chmod(status.st_mode & 0o777 | 0o600)
            os.utime(copy, ns=(status.st_atime_ns, status.st_mtime_ns))  # Keeps .pyc files valid.
        else:
            copy.symlink_to(_link_target(path, folder), path.is_dir())


def _contents(folder: Path) -> Iterator[Path]:
    """Files, links and folders, each folder before its contents. Pipes and devices are left out."""
    waiting = [folder]
    while waiting:
        parent = waiting.pop()
        for path in sorted(parent.iterdir()):
            if path.name in _CLUTTER or (parent == folder and is_protocol_file(path)):
                continue
            if is_real_folder(path):
                waiting.append(path)
            if path.is_symlink() or path.is_dir() or path.is_file():
                yield path


def _is_copied_as_file(path: Path, folder: Path) -> bool:
    """A linked program is copied, or it would take the place that it is linked from for its folder.

    Deeper links stay links: those of a virtual environment work only as such.
    """
    return path.is_file() and (path.parent == folder or not path.is_symlink())


def _link_target(link: Path, folder: Path) -> str:
    """A link into the folder must lead into the copy, or the bot would write to the original."""
    target = Path(os.path.realpath(link))
    return os.path.relpath(target, link.parent) if target.is_relative_to(folder) else str(target)
