"""A user's file to text, in the encoding that they name or else in the one that chardet guesses."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO, TypeVar

from seabattle.errors import BadFileError, Phrase, SeaBattleError
from seabattle.notation import COLUMNS

SIZE_LIMIT = 2**20

_CODE_PAGES = ("cp866", "cp1251")
_UNMARKED = ("utf-16-le", "utf-16-be")
_WIDE = ("utf-16", "utf-32", *_UNMARKED)
ASCII_SAFE = ("utf-8", "utf-8-sig", "utf-16", "utf-32", *_CODE_PAGES)
"""Each is known by its byte-order mark or agrees with ASCII: a wrong guess spoils no digit."""
_ALL = ASCII_SAFE + _UNMARKED
# chardet knows words, and cannot judge the lone letter of “б1”. So it is shown a word in its place.
_LONE_LETTER = re.compile(rb"(?<![\0\x80-\xff])[\x80-\xff](?![\0\x80-\xff])")
# A program in C may end its text with a zero, which to chardet is a sign of UTF-16.
_C_STRING = re.compile(rb"\A([^\0]*)\0[\0\r\n\x1a]*\Z")

T = TypeVar("T")
OnGuess = Callable[[str], object]


def _guess(data: bytes, among: tuple[str, ...] = _ALL) -> str:
    import chardet  # It takes longer to load than a whole move does.

    words = {
        letter.encode(page): "багаж".encode(page)
        for page in _CODE_PAGES  # The later one wins the byte that is both “х” and “е”.
        for letter in COLUMNS["ru"] + COLUMNS["ru"].lower() + "Оох"
    }
    found = chardet.detect(
        _LONE_LETTER.sub(lambda lone: words.get(lone[0], lone[0]), _C_STRING.sub(rb"\1", data)),
        max_bytes=SIZE_LIMIT,
        include_encodings=among,
        no_match_encoding="utf-8",
        compat_names=False,
    )
    return found["encoding"] or "cp1251"  # It names none for text with many control bytes.


def decode(
    data: bytes, encoding: str | None = None, on_guess: OnGuess = str, among: tuple[str, ...] = _ALL
) -> str:
    """The text. With no `encoding` it never fails, and `on_guess` is told of an unsure guess."""
    if encoding:
        with _requiring(encoding):
            return data.decode(encoding).removeprefix("\ufeff")
    text = data.decode(guess := _guess(data, among), "replace")
    if guess in _CODE_PAGES + _UNMARKED and not text.isascii():
        on_guess(guess)
    return text


def lines_of(
    stream: BinaryIO, limit: int, encoding: str | None = None, on_guess: OnGuess = str
) -> Iterator[str]:
    """A stream's lines as they arrive, decoded like a file's, each cut at `limit` characters."""
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    errors = "strict" if encoding else "replace"
    if not encoding and (guess := _guess(buffered.peek())) in _WIDE:
        encoding = guess
    # Latin-1 keeps every byte, so that each line can be decoded once its end is found.
    text = io.TextIOWrapper(buffered, encoding or "latin-1", errors)
    with _requiring(text.encoding):
        while line := text.readline(limit):
            whole = line.endswith("\n")
            if not (encoding or line.isascii()):
                line = decode(line.encode("latin-1"), on_guess=on_guess)
            yield line.lstrip("\ufeff").replace("\0", "")
            while not whole and (rest := text.readline(limit)):
                whole = rest.endswith("\n")


@contextmanager
def _requiring(encoding: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError:
        raise BadFileError(
            "The text is not in {encoding}. Name another --encoding, or none.", encoding=encoding
        ) from None


def name_guess(error: SeaBattleError, guess: str) -> None:
    """Make a refusal say that a wrong guess may be its cause."""
    error.phrase = Phrase(
        "{sentence} The text was read as {encoding}: if that is wrong, name its --encoding.",
        sentence=error.phrase,
        encoding=guess,
    )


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


def read_text(
    path: Path,
    limit: int = SIZE_LIMIT,
    encoding: str | None = None,
    on_guess: OnGuess = str,
    stdin: BinaryIO | None = None,
) -> str:
    """The file's text, or that of `stdin` under the file's name."""
    with nullcontext((stdin, None)) if stdin else opened(path, limit) as (file, _size):
        data = file.read(limit + 1)
    if len(data) > limit:
        raise too_large(path, limit)
    with naming_file(path):
        text = decode(data, encoding, on_guess)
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


def parse_file(
    path: Path,
    parse: Callable[[str], T],
    limit: int = SIZE_LIMIT,
    encoding: str | None = None,
    stdin: BinaryIO | None = None,
) -> T:
    """What `parse` makes of the file of a command that has `--encoding`."""
    guesses: list[str] = []
    text = read_text(path, limit, encoding, guesses.append, stdin)
    with naming_file(path):
        try:
            return parse(text)
        except SeaBattleError as error:
            if guesses:
                name_guess(error, guesses[0])
            raise
