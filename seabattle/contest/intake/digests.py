"""Telling whether an entry is still the one that a tournament began with.

A note beside the program is no change. Some files are notes by their names alone, and no digest
counts them. A text file of prose may be a note or the bot's data, so it may be added freely, while
a change to one that was there at the start counts.
"""

import hashlib
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import NamedTuple, Self

from seabattle.contest.intake.folders import contents, is_copied_as_file, link_target, reading
from seabattle.contest.process.removal import is_real_folder

_DOCUMENT = re.compile(
    r".*\.(md|rst|pdf|docx?|odt|rtf|pptx?|jpe?g)|desktop\.ini"
    r"|(read.?me|notes?|comments?|feedback|grades?|заметк.|комментари.|отзыв|оценк.)(\.txt)?",
    re.I,
)
_MOST_ADDED_NOTES = 8


class _Item(NamedTuple):
    name: str
    parent: str
    record: bytes
    """Its name and the hash of its content."""
    is_ignored: bool = False
    may_be_note: bool = False
    modified: float = 0


@dataclass(frozen=True, slots=True)
class Inventory:
    """What a folder held when it was read."""

    items: tuple[_Item, ...] = ()

    @classmethod
    def of(cls, folder: Path) -> Self:
        with reading(folder):
            return cls(tuple(_item(path, folder) for path in contents(folder)))

    @property
    def fingerprint(self) -> str:
        """A hash of everything. Tournaments that were begun by release 1.0 hold this one."""
        return _hash(self.items)

    @property
    def digest(self) -> str:
        return _hash(item for item in self.items if not item.is_ignored)

    def matches(self, known: str) -> bool:
        """Whether the folder had this digest or fingerprint before its newest notes were added."""
        notes = sorted(
            (item for item in self.items if item.may_be_note), key=lambda item: -item.modified
        )[:_MOST_ADDED_NOTES]
        for count in range(len(notes) + 1):
            for added in map(set, combinations(notes, count)):
                before = self._without(added)
                if known in (before.digest, before.fingerprint):
                    return True
        return False

    def _without(self, notes: set[_Item]) -> "Inventory":
        """Less these files, and less the folders that held nothing else."""
        rest = [item for item in self.items if item not in notes]
        parents = {note.parent for note in notes} - {item.parent for item in rest}
        return Inventory(tuple(item for item in rest if item.name not in parents))


def file_hash(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _item(path: Path, folder: Path) -> _Item:
    name = path.relative_to(folder)
    place, record = (str(name), str(name.parent)), os.fsencode(name.as_posix()) + b"\0"
    if is_real_folder(path):  # It counts through its files.
        return _Item(*place, record, is_ignored=True)
    if not is_copied_as_file(path, folder):
        return _Item(*place, record + os.fsencode(link_target(path, folder)) + b"\0")
    is_plain = not path.is_symlink()
    is_document = is_plain and bool(_DOCUMENT.fullmatch(path.name))
    may_be_note = is_document or (is_plain and path.suffix.lower() == ".txt" and _is_prose(path))
    return _Item(*place, record + file_hash(path), is_document, may_be_note, path.stat().st_mtime)


def _is_prose(path: Path) -> bool:
    """Several words, and mostly letters, in whatever encoding."""
    with path.open("rb") as file:
        words = file.read(4096).replace(b"\0", b"").split()
    text = b"".join(words)
    return len(words) > 1 and 2 * len(re.findall(rb"[A-Za-z\x80-\xff]", text)) > len(text)


def _hash(items: Iterable[_Item]) -> str:
    return hashlib.sha256(b"".join(item.record for item in items)).hexdigest()
