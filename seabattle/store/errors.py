"""The errors that come from the save file, and SQLite's errors put into our own words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from seabattle.errors import SeaBattleError
from seabattle.store import pass_over


class SaveFileError(SeaBattleError):
    """The save file cannot be used as it is. It has been left as it was."""

    code = "save_file"


class DamagedError(SaveFileError):
    """The file, or one game in it, holds something that we never wrote."""

    code = "damaged_file"


class ConflictError(SaveFileError):
    """Another process wrote first."""

    code = "conflict"


class BadEventError(SeaBattleError):
    """A row or a line of JSON is not an event. The message quotes no value: it may be a secret."""

    code = "bad_event"


def explained(error: BaseException | None, path: Path) -> SaveFileError:
    """Turn an error of SQLite into one of ours.

    SQLite's own message is left out, because it can quote a row, and a row can hold a hidden ship.
    """
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
    if code == sqlite3.SQLITE_READONLY_DBMOVED:
        return replaced(path)
    match code & 0xFF:
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return SaveFileError(
                "The save file {path} is locked by another program. Close that, and try again.",
                code="locked",
                path=path,
            )
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
            return SaveFileError(
                "The save file {path} or its folder is read-only. "
                "Allow writing, or name another file with --db.",
                code="read_only",
                path=path,
            )
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return SaveFileError(
                "The disk that holds {path} is full or failing, so this change was not saved. "
                "Free some space, and try again.",
                code="disk_full",
                path=path,
            )
        case sqlite3.SQLITE_CANTOPEN:
            return cannot_open(path)
    return damaged(path)


def cannot_open(path: Path) -> SaveFileError:
    return SaveFileError(
        "The save file {path} cannot be opened. "
        "Check that it is a file, and that its folder is not read-only.",
        code="cannot_open",
        path=path,
    )


def damaged(path: Path) -> DamagedError:
    return DamagedError(
        "{path} is damaged, or is not a save file. Restore a copy, or name another file with --db.",
        path=path,
    )


def replaced(path: Path) -> SaveFileError:
    return SaveFileError(
        "The save file {path} was replaced or deleted while it was in use, so nothing more was "
        "saved. Start sb again to go on with what is there now.",
        code="replaced",
        path=path,
    )


@contextmanager
def passing_over_damage() -> Iterator[None]:
    """Go on after a step that the file's damage has stopped. The damage is named at the end."""
    try:
        yield
    except DamagedError as error:
        pass_over(error)
