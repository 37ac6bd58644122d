"""Unpacking a zip archive that anybody may have made."""

import errno
import os
import shutil
import stat
import unicodedata
import zlib
from pathlib import Path, PureWindowsPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from seabattle.contest.errors import BadBotError
from seabattle.contest.intake.folders import CLUTTER, reading, require_small
from seabattle.errors import excerpt

OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz")

_ENCRYPTED = 0x1
_LONGEST_LINK = 4096
_FAULTS_OF_A_NAME = (errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG, errno.EINVAL)


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and os.path.isfile(path)  # noqa: PTH113


def unpack(archive: Path, target: Path) -> None:
    """Unpack into an empty folder. Nothing is written until every name and size has passed."""
    try:
        with _opened(archive) as bundle:
            members = _members(bundle)
            # Links go last, and none is taken for a folder, so nothing is written through one.
            for info, parts in sorted(members, key=lambda member: _is_link(member[0])):
                _extract(bundle, info, parts, target)
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        raise BadBotError(
            "This is no zip archive, or it is damaged ({cause}). Pack it again.",
            cause=excerpt(str(error), 100),
        ) from None


def _opened(archive: Path) -> ZipFile:
    """Where the archive does not say, macOS means UTF-8, and a Russian Windows means cp866."""
    with reading(archive):
        try:
            return ZipFile(archive, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            return ZipFile(archive, metadata_encoding="cp866")


def _members(bundle: ZipFile) -> list[tuple[ZipInfo, tuple[str, ...]]]:
    members, size = [], 0
    names: set[tuple[str, ...]] = set()
    for info in bundle.infolist():
        parts = _parts(info)
        if not parts or (CLUTTER | {"__MACOSX"}).intersection(parts):
            continue
        if info.flag_bits & _ENCRYPTED:
            raise BadBotError("The archive has a password. Pack it again without one.")
        # The other methods are unpacked in memory, however large the result turns out to be.
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadBotError("The archive is compressed in a rare way. Pack it as a usual zip.")
        size += info.file_size  # No more than this is read, even if it is a lie.
        require_small(len(parts), size)
        names.update(parts[:end] for end in range(1, len(parts) + 1))
        require_small(len(names), size)
        members.append((info, parts))
    return members


def _parts(info: ZipInfo) -> tuple[str, ...]:
    path = PureWindowsPath(unicodedata.normalize("NFC", info.filename))  # It knows both slashes.
    # Windows reads “c:name” as a place on another drive, and “.. ” as “..”.
    if path.anchor or any(PureWindowsPath(at).drive or not at.strip(". ") for at in path.parts):
        raise BadBotError(
            "The archive holds “{name}”, which would be written outside its folder.",
            name=excerpt(info.filename, 100),
        )
    return path.parts


def _is_link(info: ZipInfo) -> bool:
    return stat.S_ISLNK(info.external_attr >> 16)


def _extract(bundle: ZipFile, info: ZipInfo, parts: tuple[str, ...], target: Path) -> None:
    path = target.joinpath(*parts)
    try:
        for depth in range(1, len(parts)):
            _make_folder(target.joinpath(*parts[:depth]))
        if info.filename.endswith(("/", "\\")):
            _make_folder(path)
            return
        with bundle.open(info) as packed:
            if _is_link(info):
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
            name=excerpt(info.filename, 100),
            cause=error.strerror,
        ) from None


def _make_folder(path: Path) -> None:
    if path.is_symlink() or not path.is_dir():
        path.mkdir()
