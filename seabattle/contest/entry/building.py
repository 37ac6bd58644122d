"""Writing our entry into a folder, without overwriting anybody's own files."""

import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from seabattle.contest.entry.bundle import System, archive, client_sources, launcher
from seabattle.contest.errors import BuildError
from seabattle.contest.file_protocol import PROGRAM_FILE
from seabattle.contest.intake.digests import file_hash
from seabattle.rules.levels import Level

NOTE_FILE = "README.txt"
SOURCE_FOLDER = "source"

_SIGNATURE = "seabattle/contest/client/start.py"
"""Every release has packed this file, so a `Client.exe` that holds it is one of ours."""
_RUNTIME_LIST = "runtime.json"
"""This file in `Client.exe` gives the hash of each file of the runtime that was put beside it."""
_PLAIN_NAME = re.compile(r"(\w[^/\\:]*/)*\.?\w[^/\\:]*")
"""A name in an old archive is trusted only in this form, which cannot lead out of the folder."""


def build_entry(
    folder: Path,
    level: Level,
    system: System,
    note: str,
    python: str | None,
    runtime: Mapping[str, bytes],
) -> list[Path]:
    """Write `Client.exe`, the note, the sources and the runtime. Return the first three paths."""
    packed = client_sources(level) | {NOTE_FILE: note.encode()}
    hashes = {name: _hash(content) for name, content in runtime.items() if name != NOTE_FILE}
    listed = {_RUNTIME_LIST: json.dumps(hashes).encode()} if runtime else {}
    files = {folder / PROGRAM_FILE: launcher(system, python) + archive(packed | listed)}
    files |= {folder / name: content for name, content in runtime.items()}
    files |= {_unpacked(folder, name): content for name, content in packed.items()}
    try:
        replaceable = _untouched_since_built(folder)
        for path, content in files.items():
            _require_room(path, content, replaceable)
        for path in replaceable - files.keys():
            path.unlink()
            with suppress(OSError):  # Only a folder that is now empty goes.
                path.parent.rmdir()
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        (folder / PROGRAM_FILE).chmod(0o755)
    except OSError as error:
        raise BuildError(
            "{path} cannot be written: {cause}.",
            path=error.filename or folder,
            cause=error.strerror,
        ) from None
    return [folder / name for name in (PROGRAM_FILE, NOTE_FILE, SOURCE_FOLDER)]


def _unpacked(folder: Path, name: str) -> Path:
    return folder / name if name == NOTE_FILE else folder / SOURCE_FOLDER / name


def _untouched_since_built(folder: Path) -> set[Path]:
    """Find the files of an earlier build that nobody has changed.

    The earlier `Client.exe` holds a copy or a hash of each of them to compare with.
    """
    program = folder / PROGRAM_FILE
    if _is_plain_file(program):
        with suppress(BadZipFile, ValueError), ZipFile(program) as old:
            names = list(filter(_PLAIN_NAME.fullmatch, old.namelist()))
            if _SIGNATURE in names:
                hashes = {_unpacked(folder, name): _hash(old.read(name)) for name in names}
                runtime = json.loads(old.read(_RUNTIME_LIST)) if _RUNTIME_LIST in names else {}
                hashes |= {folder / n: runtime[n] for n in filter(_PLAIN_NAME.fullmatch, runtime)}
                return {program} | {path for path in hashes if _has_hash(path, hashes[path])}
    return set()


def _require_room(path: Path, content: bytes, replaceable: set[Path]) -> None:
    """Refuse to write `path` if somebody's file stands there, or in the place of its folder."""
    obstacles = [each for each in path.parents if os.path.lexists(each) and not each.is_dir()]
    if os.path.lexists(path) and path not in replaceable and not _has_hash(path, _hash(content)):
        obstacles.append(path)
    if obstacles:
        raise BuildError(
            "{path} is in the way, and is not as sb wrote it. Move it, or name another folder.",
            code="file_exists",
            path=obstacles[0],
        )


def _hash(content: bytes) -> str:
    return sha256(content).hexdigest()


def _has_hash(path: Path, wanted: str) -> bool:
    return _is_plain_file(path) and file_hash(path).hex() == wanted


def _is_plain_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()
