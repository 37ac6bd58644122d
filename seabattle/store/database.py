"""Opening the save file, and its transactions.

The file keeps SQLite's usual rollback journal. Unlike a write-ahead log (WAL), that works even when
many processes create the file at once.
"""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import cast
from urllib.parse import quote

from sqlalchemy import Connection, Engine, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from seabattle.store import appended, errors, schema
from seabattle.store.errors import SaveFileError
from seabattle.store.location import make_private_file
from seabattle.store.log import Log

PATIENCE = 10.0
"""How many seconds to wait for another process's lock."""

DURABILITY = ("synchronous = EXTRA", "fullfsync = ON")
"""The settings that put a commit on the disk for good.

EXTRA also syncs the folder, without which a power cut could undo a commit. Without `fullfsync`,
macOS would leave the data in the disk's own cache.
"""

_ONE_WAIT = 0.1  # Ctrl+C has no effect while SQLite itself waits, so it waits a little at a time.
_SMALLEST_DATABASE = 512
_AFTER_COMMIT = (
    sqlite3.SQLITE_IOERR_DIR_FSYNC,
    sqlite3.SQLITE_IOERR_RDLOCK,
    sqlite3.SQLITE_IOERR_UNLOCK,
)
"""The failures that SQLite reports after a commit has been made, which lose nothing.

Some network disks can never sync a folder, and so give one of these at every commit.
"""


class Store:
    """An open save file, which has been brought up to the current format.

    It keeps no connection, so threads may share it. For the same reason each transaction may find
    another file at the path, or none, and checks that before it goes on.
    """

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self._engine = _engine(self.path)
        self._create()
        with self._transaction("BEGIN", PATIENCE) as connection:
            revision = self._revision(connection)
        if revision == schema.REVISION:
            return
        try:
            with self._transaction("BEGIN IMMEDIATE", PATIENCE) as connection:
                # Another process may have got here first, so the revision is read again.
                self._migrate(connection, self._revision(connection))
        except SaveFileError:
            if revision not in schema.LACKING:  # Else it can be read, and a write tries again.
                raise

    @contextmanager
    def reading(self) -> Iterator[Log]:
        """Open a transaction that only reads. Keep it short, as no other process can commit
        meanwhile.
        """
        with self._transaction("BEGIN", PATIENCE) as connection:
            if (revision := self._revision(connection)) != schema.REVISION:
                self._stand_in(connection, revision)
            yield Log(connection)

    @contextmanager
    def writing(self) -> Iterator[Log]:
        """Open a transaction that writes. At its end all of it is on the disk, or none of it."""
        with self._writing(PATIENCE) as connection:
            before = _driver(connection).total_changes
            yield Log(connection)
            changed = _driver(connection).total_changes > before
        if changed:
            appended.set()

    def cache(self, write: Callable[[Log], object], *, patient: bool = False) -> None:
        """Write something that could be worked out again. If the file is busy or read-only, skip
        it.
        """
        with (
            suppress(SaveFileError),
            self._writing(PATIENCE if patient else _ONE_WAIT) as connection,
        ):
            write(Log(connection))

    @contextmanager
    def _writing(self, patience: float) -> Iterator[Connection]:
        with self._transaction("BEGIN IMMEDIATE", patience) as connection:
            if (revision := self._revision(connection)) is None:
                raise errors.replaced(self.path)
            self._migrate(connection, revision)
            yield connection

    @contextmanager
    def _transaction(self, begin: str, patience: float) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                driver = _driver(connection)
                for setting in (*DURABILITY, "foreign_keys = ON"):
                    _run(driver, f"PRAGMA {setting}", patience)
                _run(driver, begin, patience)
                _run(driver, "PRAGMA schema_version", patience)  # The first read takes the lock.
                yield connection
                _commit(driver, patience)
        except DBAPIError as error:
            raise errors.explained(error.orig, self.path) from None
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise errors.explained(error, self.path) from None

    def _create(self) -> None:
        """Make an empty file if there is none, and refuse what SQLite should not be given."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                make_private_file(self.path)
            is_file, size = self.path.is_file(), self.path.stat().st_size
        except (OSError, sqlite3.Error):
            raise errors.cannot_open(self.path) from None
        if not is_file:
            raise errors.cannot_open(self.path)
        if 0 < size < _SMALLEST_DATABASE:  # SQLite would write over a file of one byte.
            raise errors.damaged(self.path)

    def _revision(self, connection: Connection) -> str | None:
        """Give the name of the file's format, or None for a file that is still empty."""
        ask = _driver(connection).execute
        names = {name for (name,) in ask("SELECT name FROM sqlite_master WHERE type = 'table'")}
        if not names:
            return None
        if "alembic_version" in names:
            (revision,) = ask("SELECT max(version_num) FROM alembic_version").fetchone()
            if str(revision).startswith("sb_") or names >= {"games", "events", "choices"}:
                return str(revision)
        raise SaveFileError(
            "{path} is another program's database. Name a different file with --db or SB_DB.",
            code="foreign_file",
            path=self.path,
        )

    def _stand_in(self, connection: Connection, revision: str | None) -> None:
        """Let an older file be read as it is, with empty tables for those that it lacks."""
        if revision not in schema.LACKING:
            raise errors.replaced(self.path)
        for name in schema.LACKING[revision]:
            columns = ", ".join(schema.metadata.tables[name].columns.keys())
            connection.exec_driver_sql(f"CREATE TEMP TABLE {name} ({columns})")

    def _migrate(self, connection: Connection, revision: str | None) -> None:
        if revision == schema.REVISION:
            return
        if revision in schema.LACKING:
            # A write that changes nothing: a read-only file refuses it before it is backed up.
            connection.exec_driver_sql("PRAGMA user_version = 0")
        from seabattle.store import migration  # Alembic is slow to load.

        migration.upgrade(connection, revision, self.path)


@lru_cache(maxsize=8)
def _engine(path: Path) -> Engine:
    """Give the engine for a file. Stores share it, so that each query is compiled only once."""
    creator = partial(_connect, path)
    return create_engine("sqlite://", creator=creator, poolclass=NullPool, hide_parameters=True)


def _connect(path: Path) -> sqlite3.Connection:
    # With "rw" a deleted file is not made anew. We say BEGIN ourselves: the driver would
    # begin late, and not at all for a migration.
    address = f"file:{quote(os.fsencode(path), safe='')}?mode=rw"
    try:
        return sqlite3.connect(address, uri=True, timeout=_ONE_WAIT, isolation_level=None)
    except sqlite3.OperationalError:
        if os.path.lexists(path):
            raise
        raise errors.replaced(path) from None


def _driver(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.driver_connection)


def _run(driver: sqlite3.Connection, statement: str, patience: float) -> None:
    """Run a statement that needs a lock, waiting for it this many seconds."""
    for tries_left in reversed(range(max(1, round(patience / _ONE_WAIT)))):
        try:
            driver.execute(statement).fetchall()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or not tries_left:
                raise
        else:
            return


def _commit(driver: sqlite3.Connection, patience: float) -> None:
    try:
        _run(driver, "COMMIT", patience)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode not in _AFTER_COMMIT:
            raise
