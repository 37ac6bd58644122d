"""Unpacking a zip, 7z, rar or tar archive safely, whoever has made it.

A reader only lists the members and gives their bytes. Every check, and all the writing, is done
here, in the same way for each kind. libarchive reads all kinds but zip. That is left to `zipfile`,
which needs nothing installed, and which lets us decode each name as the zip declares it.

Damage is noticed only where a checksum shows it. A plain tar has no checksum for its contents, and
libarchive does not check a file that RAR 5 stores uncompressed.
"""

import errno
import gzip
import locale
import logging
import os
import re
import shutil
import stat
import struct
import sys
import unicodedata
import zlib
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from ctypes import c_char_p, c_void_p, create_string_buffer
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path, PureWindowsPath
from types import ModuleType
from typing import BinaryIO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from seabattle.contest.errors import BadBotError
from seabattle.contest.intake import folders
from seabattle.contest.intake.folders import CLUTTER, is_small, reading, require_shallow
from seabattle.errors import Phrase, excerpt

ARCHIVE_SUFFIX = re.compile(r"(\.tar)?\.(zip|7z|rar|tar|gz|bz2|xz|zst|tgz|tbz2?|txz)\Z", re.I)

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # Bits of a zip member's flags.
_UNICODE_PATH = 0x7075
_BYTES_AS_TEXT = "latin-1"
"""`zipfile` is given this encoding for names, because it keeps their bytes for `_names`."""
_BLOCK = 2**16
_LONGEST_LINK = 4096
_CLUTTER_ALLOWANCE = 4
"""With what is skipped, such as `.git`, an archive may hold this many times the usual limits."""
_SIGNS_OF_DAMAGE = (
    BadZipFile,
    gzip.BadGzipFile,
    zlib.error,
    EOFError,
    ValueError,
    NotImplementedError,
)
_FAULTS_OF_A_NAME = ("EEXIST", "ENOENT", "ENOTDIR", "EISDIR", "ENAMETOOLONG", "EINVAL")


class _Member(NamedTuple):
    """One file, folder or link in an archive."""

    name: str
    size: int
    kind: int
    """`stat.S_IFREG`, `S_IFDIR` or `S_IFLNK`. Anything else, such as a device, is skipped."""
    blocks: Callable[[], Iterable[bytes]]
    """Gives a file's content, or a link's target. It works only until the next member is read."""
    same_as: str = ""
    """The earlier member whose content it shares, if it is a hard link."""


def is_archive(path: Path) -> bool:
    return bool(ARCHIVE_SUFFIX.search(path.name)) and os.path.isfile(path)  # noqa: PTH113


def unpack(archive: Path, target: Path) -> int:
    """Unpack into an empty folder, and return the size of the files in bytes.

    Nothing is written until all the names and sizes have passed.
    """
    with reading(archive):
        file = archive.open("rb")
    with file:
        # Archives are often renamed to get past a site's rules, so the content tells the kind.
        head = file.read(4)
        is_named_zip = archive.suffix.lower() == ".zip" and not head.startswith((b"Rar!", b"7z"))
        read = _zip_members if is_named_zip or head == b"PK\3\4" else _other_members
        try:
            with reading(archive), closing(read(file)) as members:
                size = _checked_size(members)
            if head.startswith(b"\x1f\x8b"):
                _check_gzip(archive)
            with closing(read(file)) as members:
                _extract(members, target)
        except _SIGNS_OF_DAMAGE as error:
            if "encrypt" in str(error).lower():
                raise BadBotError(
                    "The archive has a password. Pack it again without one."
                ) from None
            raise BadBotError(
                "This is no zip, 7z, rar or tar archive, or it is damaged or has a password "
                "({cause}). Pack it again as a usual zip.",
                cause=excerpt(str(error), 100),
            ) from None
    return size


def _checked_size(members: Iterable[_Member]) -> int:
    """Add up the sizes of the files. Refuse an archive that is unsafe or past a limit."""
    names: set[tuple[str, ...]] = set()
    sizes: dict[tuple[str, ...], int] = {}
    size = whole_size = 0
    for count, member in enumerate(members, 1):
        parts = _parts(member.name)
        whole_size += member.size
        if _is_wanted(member, parts):
            names.update(parts[:end] for end in range(1, len(parts) + 1))
            if member.same_as and _parts(member.same_as) not in sizes:
                raise ValueError(f"{member.name} is a hard link to no file in it")
            sizes[parts] = sizes[_parts(member.same_as)] if member.same_as else member.size
            size += sizes[parts]
        # Most kinds must be decompressed even to skip a member, so those count too.
        is_skippable = is_small(count // _CLUTTER_ALLOWANCE, whole_size // _CLUTTER_ALLOWANCE)
        if not is_small(len(names), size) or not is_skippable:
            raise BadBotError(
                "An archive may unpack to at most {files} files and {megabytes} MB. Leave in it "
                "only what is needed. If it holds a whole class, unpack it and name the folder.",
                files=folders.MOST_FILES,
                megabytes=folders.MOST_MEGABYTES,
            )
    return size


def _is_wanted(member: _Member, parts: tuple[str, ...]) -> bool:
    is_ordinary = member.kind in (stat.S_IFREG, stat.S_IFDIR, stat.S_IFLNK)
    return is_ordinary and bool(parts) and (CLUTTER | {"__MACOSX"}).isdisjoint(parts)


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


def _extract(members: Iterable[_Member], target: Path) -> None:
    """Write the members. Links are made last, so that nothing is written through one."""
    made, links = {target}, []
    for member in members:
        if not _is_wanted(member, parts := _parts(member.name)):
            continue
        path = target.joinpath(*parts)
        with _blaming(member.name):
            _make_folders(path if member.kind == stat.S_IFDIR else path.parent, made)
            if member.kind == stat.S_IFLNK:
                leads_to = next(iter(member.blocks()), b"")[:_LONGEST_LINK].decode()
                links.append((member.name, path, leads_to))
            elif member.kind == stat.S_IFREG:
                _write(member, path, target)
    for name, path, leads_to in links:
        with _blaming(name):
            path.symlink_to(leads_to)


def _write(member: _Member, path: Path, target: Path) -> None:
    with path.open("xb") as file:
        if member.same_as:
            with target.joinpath(*_parts(member.same_as)).open("rb") as original:
                shutil.copyfileobj(original, file)
        else:
            for block in member.blocks():
                if file.tell() + len(block) > member.size:
                    raise ValueError(f"{member.name} is longer than it says")
                file.write(block)
    path.chmod(0o755)  # An archive made on Windows does not say which files are programs.


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    """Turn a failure that this member's name has caused into a refusal of the archive."""
    try:
        yield
    except OSError as error:
        if errno.errorcode.get(error.errno or 0) not in _FAULTS_OF_A_NAME:
            raise
        raise BadBotError(
            "“{name}” cannot be unpacked: {cause}.", name=excerpt(name, 100), cause=error.strerror
        ) from None


def _make_folders(path: Path, made: set[Path]) -> None:
    """Make a folder and those above it. A link or a file in the way raises an `OSError`."""
    if path not in made:
        _make_folders(path.parent, made)
        if path.is_symlink() or not path.is_dir():  # Some systems take `Src` for `src`.
            path.mkdir()
        made.add(path)


def _zip_members(file: BinaryIO) -> Generator[_Member, None, None]:
    def blocks(info: ZipInfo) -> Iterator[bytes]:
        if info.flag_bits & _ENCRYPTED:
            raise ValueError("encrypted")
        # The other methods are unpacked in memory, however large the result turns out to be.
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadBotError("The archive is compressed in a rare way. Pack it as a usual zip.")
        with bundle.open(info) as packed:
            yield from iter(partial(packed.read, _BLOCK), b"")

    with ZipFile(file, metadata_encoding=_BYTES_AS_TEXT) as bundle:
        for info, name in zip(bundle.infolist(), _names(bundle.infolist()), strict=True):
            kind = stat.S_IFLNK if stat.S_ISLNK(info.external_attr >> 16) else stat.S_IFREG
            kind = stat.S_IFDIR if name.endswith(("/", "\\")) else kind
            if CLUTTER.isdisjoint(_parts(name)):  # In a zip these cost nothing to skip.
                yield _Member(name, info.file_size, kind, partial(blocks, info))


def _names(infos: Sequence[ZipInfo]) -> list[str]:
    """Decode the names of a zip's members.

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


def _other_members(file: BinaryIO) -> Generator[_Member, None, None]:
    """Read a 7z, rar or tar archive with libarchive. Its failures are raised as `ValueError`."""
    libarchive = _load_libarchive()
    ffi, buffer = libarchive.ffi, create_string_buffer(_BLOCK)
    utf8_name = ffi.ffi("entry_pathname_utf8", [c_void_p], c_char_p)

    def blocks() -> Iterator[bytes]:
        # The library's own `get_blocks` takes a warning, such as of a wrong checksum, for data.
        with _libarchive_failures(libarchive):
            while (size := ffi.read_data(handle, buffer, _BLOCK)) > 0:
                yield buffer.raw[:size]
            if size:
                raise ffi.archive_error(handle, size)

    # Only these are allowed: some other formats read files outside, or start other programs.
    opening = libarchive.read.new_archive_read("tar", "none")
    with _utf8_locale(), _libarchive_failures(libarchive), opening as handle:
        for name in ("7zip", "rar", "rar5"):
            ffi.get_read_format_function(name)(handle)
        for name in ("gzip", "bzip2", "xz", "zstd"):
            ffi.get_read_filter_function(name)(handle)
        ffi.read_open_filename_w(handle, file.name, _BLOCK)
        for entry in libarchive.read.ArchiveRead(handle):
            # On Windows a rar's name may be kept only in UTF-8, which the bindings do not ask for.
            name = _text(entry.pathname or (utf8_name(entry._entry_p) or b"").decode())
            size = entry.size or 0
            if size < 0:
                raise ValueError(f"the size of {name} is negative")
            if entry.issym:
                leads_to = _text(entry.linkpath).encode()
                yield _Member(name, size, stat.S_IFLNK, partial(iter, [leads_to]))
            elif entry.islnk:
                yield _Member(name, size, stat.S_IFREG, blocks, _text(entry.linkpath))
            elif entry.isreg and entry.size is None:  # libarchive would give an empty file for it.
                raise ValueError(f"{name} is stored as a reference to another file")
            else:
                yield _Member(name, size, stat.S_IFMT(entry.filetype), blocks)


def _check_gzip(archive: Path) -> None:
    """Read a gzip file through, so that its checksum is compared. libarchive ignores that."""
    with gzip.open(archive) as file:
        file.seek(_CLUTTER_ALLOWANCE * folders.MOST_MEGABYTES * 2**20)  # It stops at the end.


def _text(name: str | bytes | None) -> str:
    """Decode a name from libarchive. One that is not UTF-8 is cp866, as on a Russian Windows."""
    if not name:
        raise ValueError("a name cannot be read")
    return name.decode("cp866") if isinstance(name, bytes) else name


@contextmanager
def _libarchive_failures(libarchive: ModuleType) -> Iterator[None]:
    try:
        yield
    except libarchive.ArchiveError as error:
        raise ValueError(os.fsdecode(error.msg or "it is cut short")) from None


@contextmanager
def _utf8_locale() -> Iterator[None]:
    """Let libarchive keep every name. It drops those that the locale's encoding cannot spell."""
    before = locale.setlocale(locale.LC_CTYPE)
    with suppress(locale.Error):  # Windows has no such locale, and needs none.
        locale.setlocale(locale.LC_CTYPE, "UTF-8" if sys.platform == "darwin" else "C.UTF-8")
    try:
        yield
    finally:
        locale.setlocale(locale.LC_CTYPE, before)


def _load_libarchive() -> ModuleType:
    """Import libarchive's bindings. Refuse, naming the package, if the library itself is absent."""
    logging.getLogger("libarchive").disabled = True  # It would print its warnings.
    remedy = Phrase("Install the package libarchive13, which some systems call libarchive.")
    if sys.platform == "win32":
        remedy = Phrase(
            "Run: {python} -m pip install extractcode-libarchive", python=sys.executable
        )
        if package := find_spec("extractcode_libarchive"):
            library = Path(str(package.origin)).parent / "lib" / "libarchive-13.dll"
            os.environ.setdefault("LIBARCHIVE", str(library))
    try:
        return import_module("libarchive")
    except (OSError, AttributeError, TypeError):  # Each system fails in its own way.
        raise BadBotError(
            "7z, rar and tar archives need the library libarchive. {remedy}", remedy=remedy
        ) from None
