"""A user's file to text: the size limit, byte-order marks and legacy Russian encodings."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeVar

from seabattle.errors import BadFileError, SeaBattleError

SIZE_LIMIT = 2**20

_BOM = "\ufeff"
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # Before UTF-16, whose mark it begins with.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)

T = TypeVar("T")


def wide_encoding(head: bytes) -> str | None:
    """The Unicode encoding that a file's first bytes announce, if they announce one."""
    for bom, encoding in _BOMS:
        if head.startswith(bom):
            return encoding
    match tuple(map(bool, head[:4])):  # UTF-16 with no mark: ASCII has a zero beside each letter.
        case (True, False, True, False):
            return "utf-16-le"
        case (False, True, False, True):
            return "utf-16-be"
    return None


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, cp1251 or cp866. It never fails: what is left becomes U+FFFD."""
    if encoding := wide_encoding(data):
        return data.decode(encoding, "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        readings = (data.decode(encoding, "replace") for encoding in ("cp1251", "cp866"))
        return max(readings, key=_likeness_to_russian)


def _likeness_to_russian(text: str) -> int:
    # The column letters count twice: each encoding reads the other's as rarer letters or symbols.
    return len(re.findall("[а-я]", text, re.I)) + len(re.findall("[а-к]", text, re.I))


def lines_of(stream: BinaryIO, limit: int) -> Iterator[str]:
    """A stream's lines as they arrive, decoded like a file's, each cut at `limit` characters."""
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    encoding = wide_encoding(buffered.peek(4))
    # Latin-1 keeps every byte, so that each line can be decoded once its end is found.
    text = io.TextIOWrapper(buffered, encoding or "latin-1", errors="replace")
    while line := text.readline(limit):
        yield (line if encoding or line.isascii() else decode(line.encode("latin-1"))).lstrip(_BOM)
        while line and not line.endswith("\n"):
            line = text.readline(limit)


@contextmanager
def opened(path: Path, limit: int) -> Iterator[tuple[BinaryIO, int | None]]:
    """The open file and its size, which a pipe or a device has none of."""
    try:
        size = path.stat().st_size
        file = path.open("rb")
    except OSError as error:
        raise unreadable(path, error) from None
    except ValueError:  # The name has a character that no file's can.
        raise unreadable(path, FileNotFoundError()) from None
    with file:
        if size > limit:
            raise too_large(path, limit)
        yield file, size or None


def unreadable(path: Path, error: OSError) -> BadFileError:
    if isinstance(error, FileNotFoundError):
        return BadFileError("There is no file {path}.", path=path)
    if isinstance(error, IsADirectoryError) or path.is_dir():
        return BadFileError("{path} is a folder. Name a file.", path=path)
    return BadFileError("{path} cannot be read: {cause}.", path=path, cause=error.strerror)


def too_large(path: Path, limit: int) -> BadFileError:
    return BadFileError(
        "{path} is larger than the limit of {limit} MB.",
        code="file_too_large",
        path=path,
        limit=limit // 2**20,
    )


def read_text(path: Path, limit: int = SIZE_LIMIT) -> str:
    with opened(path, limit) as (file, _size):
        data = file.read(limit + 1)
    if len(data) > limit:
        raise too_large(path, limit)
    text = decode(data)
    if "\0" in text:
        raise BadFileError("{path} is not a text file. Save it as plain text or CSV.", path=path)
    return text


@contextmanager
def naming_file(path: Path) -> Iterator[None]:
    """Make the refusals raised inside begin with the file's name."""
    try:
        yield
    except SeaBattleError as error:
        error.phrase = error.phrase.within(path)
        raise


def parse_file(path: Path, parse: Callable[[str], T], limit: int = SIZE_LIMIT) -> T:
    text = read_text(path, limit)
    with naming_file(path):
        return parse(text)
