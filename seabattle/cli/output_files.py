"""Writing a file that the user has named, so that nothing is lost if it goes wrong."""

import errno
import os
import signal
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from seabattle.errors import BadFileError

_SQLITE_SIGNATURE = b"SQLite format 3\0"
_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[TextIO]:
    """Open a UTF-8 file that takes the place of `path`, and its mode, only once it is whole.

    A `private` file can be read by its owner alone, whatever the mode of the old one was.
    """
    with _naming(path):
        if _is_stream(path):
            with path.open("w", encoding="utf-8") as stream:
                yield stream
            return
        with _partial(path, private=private) as partial:
            with partial.open("w", encoding="utf-8") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            partial.replace(path.resolve())


def make_stdout_private() -> None:
    """If the shell has sent stdout to a file, let only the owner of that file read it."""
    with suppress(OSError, AttributeError):  # Not every system, disk or user can do this.
        status = os.fstat(sys.stdout.fileno())
        if stat.S_ISREG(status.st_mode):
            os.fchmod(sys.stdout.fileno(), status.st_mode & 0o700)


def require_writable(path: Path) -> None:
    """Refuse now a path that `replacing` would refuse later, so that no long work is wasted."""
    with _naming(path):
        if path.is_dir():
            path.open("w").close()  # The system has the words for this.
        if not _is_stream(path):
            with _partial(path):
                pass


def _is_stream(path: Path) -> bool:
    """Tell whether the path is a pipe or a device, which can be written but not replaced."""
    return path.exists() and not path.is_file()


@contextmanager
def _partial(path: Path, *, private: bool = False) -> Iterator[Path]:
    """Make an empty file beside the one that `path` leads to. It is removed unless it is moved."""
    old = _replaceable(path)
    partial = path.resolve().with_name(f".sb-{os.urandom(6).hex()}.partial")
    with _removed_at_last(partial):
        partial.touch(0o600 if old or private else 0o666, exist_ok=False)
        if old:
            with suppress(OSError, AttributeError):  # Not every user or system can do this.
                os.chown(partial, old.st_uid, old.st_gid)
            with suppress(OSError):  # Nor does every disk keep modes.
                partial.chmod(stat.S_IMODE(old.st_mode) & (0o700 if private else 0o7777))
        yield partial


def _replaceable(path: Path) -> os.stat_result | None:
    """Give the status of the file at `path`, or None if there is none.

    A file that is read-only, or is a database, is refused.
    """
    try:
        old = path.stat()
    except FileNotFoundError:
        return None
    if not old.st_mode & 0o222:  # The system would let root write even so.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    with path.open("r+b") as existing:
        if existing.read(len(_SQLITE_SIGNATURE)) == _SQLITE_SIGNATURE:
            raise BadFileError("{path} is a database. Export to another file.", path=path)
    return old


@contextmanager
def _removed_at_last(partial: Path) -> Iterator[None]:
    """Remove the file after the block, and also if a signal ends the process before that."""

    def end(number: int, _frame: object) -> None:
        partial.unlink(missing_ok=True)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    fatal = [each for each in _ENDING_SIGNALS if signal.getsignal(each) is signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, end)
    try:
        yield
    finally:
        partial.unlink(missing_ok=True)
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadFileError(
            "{path} cannot be written: {cause}.", path=path, cause=error.strerror
        ) from None
