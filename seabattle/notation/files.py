"""Opening a user's file and decoding it, in the encoding that they name or that chardet guesses.

The guess can be wrong for a very short Russian text in cp1251 or cp866, for such a text that ends
with Ctrl+Z or a zero byte, and for UTF-16 that has no byte-order mark.
"""

import codecs
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO, TypeVar

from seabattle.errors import BadFileError, Phrase, SeaBattleError

SIZE_LIMIT = 2**20

_CODE_PAGES = ("cp866", "cp1251")
_UNMARKED = ("utf-16-le", "utf-16-be")
_ALL = ("utf-8", "utf-8-sig", "utf-16", "utf-32", *_CODE_PAGES, *_UNMARKED)

T = TypeVar("T")
OnGuess = Callable[[str], object]


def _guess(data: bytes) -> str:
    import chardet  # It takes longer to load than a whole move does.

    found = chardet.detect(
        data, max_bytes=SIZE_LIMIT, include_encodings=_ALL, no_match_encoding=None
    )
    return codecs.lookup(found["encoding"] or "utf-8").name


def decode(data: bytes, encoding: str | None = None) -> str:
    """Return the bytes as text. With no `encoding`, a byte that cannot be read becomes `�`."""
    with _requiring(encoding):
        text = data.decode(encoding or _guess(data), "strict" if encoding else "replace")
    return text.removeprefix("\ufeff")


def _is_unsure(guess: str, text: str) -> bool:
    """Whether a text that was decoded by this guess may have come out wrong."""
    return "�" in text or (guess in _CODE_PAGES + _UNMARKED and not text.isascii())


def lines_of(
    stream: BinaryIO, limit: int, encoding: str | None = None, on_guess: OnGuess | None = None
) -> Iterator[str]:
    """Yield a stream's lines as they arrive, each cut at `limit` characters.

    The encoding is guessed once, from the bytes that have arrived first. A line that it cannot
    decode is refused, unless there is an `on_guess`, which is told of every line that may be wrong.
    """
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    errors = "replace" if on_guess and not encoding else "strict"
    text = io.TextIOWrapper(buffered, encoding or _guess(buffered.peek()), errors)
    with _requiring(text.encoding):
        while line := text.readline(limit):
            whole = line.endswith("\n")
            if on_guess and not encoding and _is_unsure(text.encoding, line):
                on_guess(text.encoding)
            yield line.lstrip("\ufeff").replace("\0", "")
            while not whole and (rest := text.readline(limit)):
                whole = rest.endswith("\n")


@contextmanager
def _requiring(encoding: str | None) -> Iterator[None]:
    """Turn a failure to decode into a refusal that names the encoding."""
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
    """Open a file of at most `limit` bytes. Its size comes with it, or None for a pipe."""
    try:
        size = path.stat().st_size
        file = path.open("rb", buffering=SIZE_LIMIT)  # `lines_of` guesses from one buffer.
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
    """Return what `parse` makes of the file's text, or of `stdin` under the file's name.

    A refusal names the file, and also `--encoding` if a wrong guess may be its cause.
    """
    with nullcontext((stdin, None)) if stdin else opened(path, limit) as (file, _size):
        data = file.read(limit + 1)
    if len(data) > limit:
        raise too_large(path, limit)
    guess = encoding or _guess(data)
    with naming_file(path):
        text = decode(data, encoding) if encoding else data.decode(guess, "replace")
    if "\0" in text:
        raise BadFileError("{path} is not a text file. Save it as plain text or CSV.", path=path)
    with naming_file(path):
        try:
            return parse(text)
        except SeaBattleError as error:
            if not encoding and _is_unsure(guess, text):
                name_guess(error, guess)
            raise
