"""Archives of every kind for tests. `files` maps each name to its content, or to a `Link`."""

import io
import stat
import struct
import tarfile
import zipfile
import zlib
from ctypes.util import find_library

import pytest

needs_libarchive = pytest.mark.skipif(not find_library("archive"), reason="there is no libarchive")
KINDS = [
    ".zip",
    *(pytest.param(kind, marks=needs_libarchive) for kind in (".7z", ".rar", ".tar.gz")),
]


class Link(str):
    """The target of a symbolic link."""


class Reference(str):
    """The name of an earlier file with the same content. Only a rar can hold this."""


_MODES = {Link: stat.S_IFLNK, Reference: 0}


def packed(path, files):
    """Write an archive of the kind that the path's suffix names."""
    path.parent.mkdir(parents=True, exist_ok=True)
    members = [
        (name, _MODES.get(type(content), stat.S_IFREG) | 0o644, _bytes(content))
        for name, content in files.items()
    ]
    {".zip": _zip, ".7z": _7z, ".rar": _rar}.get(path.suffix, _tar)(path, members)
    return path


def _bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def _zip(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, mode, data in members:
            info = zipfile.ZipInfo(name)
            info.external_attr = mode << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)


def _tar(path, members):
    with tarfile.open(path, "w:" + path.suffix[1:].replace("tar", "")) as archive:
        for name, mode, data in members:
            info = tarfile.TarInfo(name)
            if stat.S_ISLNK(mode):
                info.type, info.linkname = tarfile.SYMTYPE, data.decode()
            else:
                info.size = len(data)
            archive.addfile(info, io.BytesIO(data))


def _7z(path, members):
    import libarchive

    with libarchive.file_writer(str(path), "7zip") as archive:
        for name, mode, data in members:
            if stat.S_ISLNK(mode):  # The library can take a link only from the disk.
                (link := path.with_suffix(".link")).symlink_to(data.decode())
                archive.add_files(str(link), pathname=name, recursive=False)
                link.unlink()
            else:
                archive.add_file_from_memory(name, len(data), data)


def _rar(path, members):
    """Write RAR 5 with no compression, by its published format. No free tool can write it."""

    def number(value):
        return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + number(value >> 7)

    def text(data):
        return number(len(data)) + data

    def header(*fields, rest=b""):
        body = text(b"".join(map(number, fields)) + rest)
        return struct.pack("<L", zlib.crc32(body)) + body

    blocks = [b"Rar!\x1a\x07\x01\x00", header(1, 0, 0)]
    for name, mode, data in members:
        extra = b""
        if not stat.S_ISREG(mode):
            kind = 1 if stat.S_ISLNK(mode) else 5
            extra, data, mode = text(bytes([5, kind, 0]) + text(data)), b"", mode | stat.S_IFREG
        areas = (3, len(extra), len(data)) if extra else (2, len(data))
        rest = struct.pack("<LBB", zlib.crc32(data), 0, 1) + text(name.encode()) + extra
        blocks += [header(2, *areas, 4, len(data), mode, rest=rest), data]
    path.write_bytes(b"".join([*blocks, header(5, 0, 0)]))
