"""Hashing an entry, so that a tournament can tell whether it has changed.

Whatever a bot can read counts: the name and the content of everything that is copied for a game.
"""

import hashlib
import os
import re
from pathlib import Path
from typing import NamedTuple

from seabattle.contest.intake.folders import (
    contents,
    is_copied_as_file,
    is_python,
    leads_out,
    link_target,
    reading,
)
from seabattle.contest.process.removal import is_real_folder
from seabattle.contest.process.sandbox import is_installed

_NOT_HASHED_BY_1_1 = re.compile(
    r".*\.(md|rst|pdf|docx?|odt|rtf|pptx?|jpe?g)|desktop\.ini"
    r"|(read.?me|notes?|comments?|feedback|grades?|заметк.|комментари.|отзыв|оценк.)(\.txt)?",
    re.I,
)


class Digests(NamedTuple):
    """The hashes of one entry."""

    whole: str
    earlier: frozenset[str] = frozenset()
    """What versions 1.0 and 1.1 made of the same files. Their saved tournaments hold these."""


def digests_of(folder: Path) -> Digests:
    """Hash everything that a copy of this folder would hold."""
    whole, by_1_0, by_1_1 = hashlib.sha256(b"whole\0"), hashlib.sha256(), hashlib.sha256()
    with reading(folder):
        for path in contents(folder):
            record = os.fsencode(path.relative_to(folder).as_posix()) + b"\0"
            if is_copied_as_file(path, folder):
                record += file_hash(path)
            elif not is_real_folder(path):
                record += os.fsencode(link_target(path, folder)) + b"\0"
                if _links_to_own_program(path, folder):
                    whole.update(file_hash(path))
            whole.update(record)
            by_1_0.update(record)
            is_document = not path.is_symlink() and _NOT_HASHED_BY_1_1.fullmatch(path.name)
            if not is_document and not is_real_folder(path):
                by_1_1.update(record)
    return Digests(whole.hexdigest(), frozenset({by_1_0.hexdigest(), by_1_1.hexdigest()}))


def _links_to_own_program(link: Path, folder: Path) -> bool:
    """Whether a link leads out to a file such as the author's latest build, which can change."""
    is_tool = is_python(link) or is_installed(Path(os.path.realpath(link)))
    is_program = link.is_file() and os.access(link, os.X_OK)
    return leads_out(link, folder) and is_program and not is_tool


def file_hash(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
