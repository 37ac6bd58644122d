"""Opening the save file, its transactions, and the driver's errors in our words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from seabattle.store import schema
from seabattle.store.errors import DamagedError, SaveFileError
from seabattle.store.log import Log

PATIENCE = 10.0
"""Seconds to wait for another process's lock."""

_SMALLEST_DATABASE = 512


class Store:
    """The save file, brought up to date. Threads may share it: it keeps no connection."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self._engine = create_engine(
            "sqlite://", creator=self._connect, poolclass=NullPool, hide_parameters=True
        )
        self._prepare_path()
        with self._transaction("BEGIN") as connection:
            revision = self._revision(connection)
        self._lacking = schema.LACKING.get(revision or "", ())
        if revision != schema.REVISION:
            try:
                self._migrate()
            except SaveFileError:
                if not self._lacking:  # Else it can still be read, and a write will try again.
                    raise

    @contextmanager
    def reading(self) -> Iterator[Log]:
        """Keep it short: while it lasts, no other process can commit."""
        with self._transaction("BEGIN") as connection:
            for name in self._lacking:
                columns = ", ".join(schema.metadata.tables[name].columns.keys())
                connection.exec_driver_sql(f"CREATE TEMP TABLE {name} ({columns})")
            yield Log(connection)

    @contextmanager
    def writing(self) -> Iterator[Log]:
        """All that is written inside is on disk at the end, or none of it."""
        if self._lacking:
            self._migrate()
        with self._transaction("BEGIN IMMEDIATE") as connection:
            yield Log(connection)

    def _connect(self) -> sqlite3.Connection:
        # We say BEGIN ourselves: the driver would begin late, and not at all for a migration.
        connection = sqlite3.connect(self.path, timeout=PATIENCE, isolation_level=None)
        try:
            # EXTRA is FULL and a sync of the folder, without which a power cut could undo a commit.
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("PRAGMA foreign_keys = ON")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql(begin)
                yield connection
        except DBAPIError as error:
            raise _explained(error.orig, self.path) from None
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise _explained(error, self.path) from None

    def _prepare_path(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            size = self.path.stat().st_size if self.path.is_file() else 0
            special = self.path.exists() and not self.path.is_file()
        except OSError:
            raise _cannot_open(self.path) from None
        if special:
            raise _cannot_open(self.path)
        if 0 < size < _SMALLEST_DATABASE:  # SQLite would write over a file of one byte.
            raise _damaged(self.path)

    def _revision(self, connection: Connection) -> str | None:
        """The file's format; None for a file with nothing in it yet."""
        names = set(connection.exec_driver_sql("SELECT name FROM sqlite_master").scalars())
        if not names:
            return None
        if "alembic_version" in names:
            revision = str(
                connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
            )
            if revision.startswith("sb_") or names >= {"games", "events", "choices", "tournaments"}:
                return revision
        raise SaveFileError(
            "{path} is another program's database. Name a different file with --db or SB_DB.",
            code="foreign_file",
            path=self.path,
        )

    def _migrate(self) -> None:
        with self._transaction("BEGIN IMMEDIATE") as connection:
            revision = self._revision(connection)  # Another process may have got here first.
            if revision in schema.LACKING:
                # A write that changes nothing: a read-only file refuses it before it is backed up.
                connection.exec_driver_sql("PRAGMA user_version = 0")
            if revision != schema.REVISION:
                from seabattle.store import migration  # Alembic is slow to load.

                migration.upgrade(connection, revision, self.path)
        self._lacking = ()


def _explained(error: BaseException | None, path: Path) -> SaveFileError:
    """The driver's own message is left out: it can quote a row, and a row can hold a ship."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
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
                "The disk that holds {path} is full or failing, so nothing was saved. "
                "Free some space, and try again.",
                code="disk_full",
                path=path,
            )
        case sqlite3.SQLITE_CANTOPEN:
            return _cannot_open(path)
    return _damaged(path)


def _cannot_open(path: Path) -> SaveFileError:
    return SaveFileError(
        "The save file {path} cannot be opened. "
        "Check that it is a file, and that its folder is not read-only.",
        code="cannot_open",
        path=path,
    )


def _damaged(path: Path) -> DamagedError:
    return DamagedError(
        "{path} is damaged, or is not a save file. Restore a copy, or name another file with --db.",
        path=path,
    )
