"""Unpacking a zip archive safely, whoever has made it."""

import errno
import os
import shutil
import stat
import struct
import unicodedata
import zlib
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from seabattle.contest.errors import BadBotError
from seabattle.contest.intake.folders import CLUTTER, reading, require_shallow, require_small
from seabattle.errors import excerpt

OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz")

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # Bits of a member's flags.
_UNICODE_PATH = 0x7075
_BYTES_AS_TEXT = "latin-1"
"""`zipfile` is given this encoding for names, because it keeps their bytes for `_names`."""
_LONGEST_LINK = 4096
_FAULTS_OF_A_NAME = (errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG, errno.EINVAL)


class _Member(NamedTuple):
    """One file, folder or link in an archive."""

    info: ZipInfo
    name: str
    parts: tuple[str, ...]
    """The parts of its path, which have been checked not to lead out of the folder."""

    @property
    def is_link(self) -> bool:
        return stat.S_ISLNK(self.info.external_attr >> 16)


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and os.path.isfile(path)  # noqa: PTH113


def unpack(archive: Path, target: Path) -> None:
    """Unpack a zip into an empty folder. Nothing is written until all its names and sizes pass."""
    try:
        with reading(archive):
            bundle = ZipFile(archive, metadata_encoding=_BYTES_AS_TEXT)
        with bundle:
            # Links go last, and none is taken for a folder, so nothing is written through one.
            folders = {target}
            for member in sorted(_members(bundle), key=lambda member: member.is_link):
                _extract(bundle, member, target, folders)
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        raise BadBotError(
            "This is no zip archive, or it is damaged ({cause}). Pack it again.",
            cause=excerpt(str(error), 100),
        ) from None


def _members(bundle: ZipFile) -> list[_Member]:
    """List what is to be unpacked. Refuse an archive that is unsafe or past a limit."""
    members, size = [], 0
    names: set[tuple[str, ...]] = set()
    for info, name in zip(bundle.infolist(), _names(bundle.infolist()), strict=True):
        parts = _parts(name)
        if not parts or (CLUTTER | {"__MACOSX"}).intersection(parts):
            continue
        if info.flag_bits & _ENCRYPTED:
            raise BadBotError("The archive has a password. Pack it again without one.")
        # The other methods are unpacked in memory, however large the result turns out to be.
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadBotError("The archive is compressed in a rare way. Pack it as a usual zip.")
        size += info.file_size  # `zipfile` reads no more than this, even if it is untrue.
        names.update(parts[:end] for end in range(1, len(parts) + 1))
        require_small(len(names), size)
        members.append(_Member(info, name, parts))
    return members


def _names(infos: Sequence[ZipInfo]) -> list[str]:
    """Decode the names of an archive's members.

    A member's Unicode Path field comes first, and then its flag for UTF-8. The format gives no
    encoding for the other names. They are UTF-8 if all of them are valid UTF-8, as macOS and many
    libraries write them, and otherwise cp866, as a Russian Windows does.
    """
    declared = [_declared_name(info) for info in infos]
    stored = [info.orig_filename.encode(_BYTES_AS_TEXT, "replace") for info in infos]
    rest = b"/".join(raw for raw, name in zip(stored, declared, strict=True) if not name)
    encoding = "utf-8" if rest.decode(errors="ignore").encode() == rest else "cp866"
    return [name or raw.decode(encoding) for raw, name in zip(stored, declared, strict=True)]


def _declared_name(info: ZipInfo) -> str:
    """Return a member's name if the archive states it in Unicode, and otherwise an empty string."""
    is_flagged = info.flag_bits & _UTF8_NAME
    stored = info.orig_filename.encode("utf-8" if is_flagged else _BYTES_AS_TEXT)
    return (_unicode_path(info.extra, stored) or (stored if is_flagged else b"")).decode()


def _unicode_path(extra: bytes, stored_name: bytes) -> bytes:
    """Return the name in a member's Unicode Path field, which `zipfile` reads only since 3.12.

    The field holds its version and a checksum of the stored name. If that does not match, a tool
    that does not know the field has renamed the member, and the field is out of date.
    """
    head, at = struct.pack("<BL", 1, zlib.crc32(stored_name)), 0
    while at + 4 <= len(extra):
        kind, size = struct.unpack_from("<HH", extra, at)
        field, at = extra[at + 4 : at + 4 + size], at + 4 + size
        if kind == _UNICODE_PATH and field.startswith(head):
            return field.removeprefix(head)
    return b""


def _parts(name: str) -> tuple[str, ...]:
    """Split a name at either kind of slash. Refuse one that is too deep or leads outside."""
    path = PureWindowsPath(unicodedata.normalize("NFC", name))
    require_shallow(len(path.parts))
    # Windows reads “c:name” as a place on another drive, and “.. ” as “..”.
    if path.anchor or any(at[1:2] == ":" or not at.strip(". ") for at in path.parts):
        raise BadBotError(
            "The archive holds “{name}”, which would be written outside its folder.",
            name=excerpt(name, 100),
        )
    return path.parts


def _extract(bundle: ZipFile, member: _Member, target: Path, folders: set[Path]) -> None:
    """Write one member. `folders` holds the folders that have been made so far."""
    path = target.joinpath(*member.parts)
    is_folder = member.name.endswith(("/", "\\"))
    try:
        _make_folders(path if is_folder else path.parent, folders)
        if is_folder:
            return
        with bundle.open(member.info) as packed:
            if member.is_link:
                path.symlink_to(packed.read(_LONGEST_LINK).decode())
                return
            with path.open("xb") as file:
                shutil.copyfileobj(packed, file)
        path.chmod(0o755)  # An archive made on Windows does not say which files are programs.
    except OSError as error:
        if error.errno not in _FAULTS_OF_A_NAME:
            raise
        raise BadBotError(
            "“{name}” cannot be unpacked: {cause}.",
            name=excerpt(member.name, 100),
            cause=error.strerror,
        ) from None


def _make_folders(path: Path, folders: set[Path]) -> None:
    """Make a folder and those above it. A link or a file in the way raises an `OSError`."""
    if path not in folders:
        _make_folders(path.parent, folders)
        if path.is_symlink() or not path.is_dir():  # Some systems take `Src` for `src`.
            path.mkdir()
        folders.add(path)
