"""Writing a file that the user has named, so that nothing is lost if it goes wrong."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from seabattle.errors import BadFileError

_SQLITE_SIGNATURE = b"SQLite format 3\0"


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """A file that takes the place of `path` only once it is whole."""
    with _naming(path):
        if _is_stream(path):
            with path.open("w", encoding="ascii") as stream:
                yield stream
            return
        with _partial(path) as partial:
            with partial.open("w", encoding="ascii") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            partial.replace(path.resolve())


def require_writable(path: Path) -> None:
    """Refuse before long work what `replacing` would refuse after it."""
    with _naming(path):
        if path.is_dir():
            path.open("w").close()  # The system has the words for this.
        if not _is_stream(path):
            with _partial(path) as partial:
                partial.touch()


def _is_stream(path: Path) -> bool:
    """A pipe or a device cannot be replaced."""
    return path.exists() and not path.is_file()


@contextmanager
def _partial(path: Path) -> Iterator[Path]:
    if path.exists():
        with path.open("rb") as existing:
            if existing.read(len(_SQLITE_SIGNATURE)) == _SQLITE_SIGNATURE:
                raise BadFileError("{path} is a database. Export to another file.", path=path)
    target = path.resolve()
    partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        yield partial
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadFileError(
            "{path} cannot be written: {cause}.", path=path, cause=error.strerror
        ) from None
