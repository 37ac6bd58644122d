"""Bringing a save file up to the current format, after backing it up."""

import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from seabattle.store import schema
from seabattle.store.errors import SaveFileError
from seabattle.store.location import make_private_file


def scripts_folder() -> Path:
    """Find the migrations: inside an installed package, or at the top of a checkout."""
    packaged = Path(__file__).with_name("alembic")
    return packaged if packaged.is_dir() else Path(__file__).parents[2] / "alembic"


def _require_known(revision: str | None, path: Path) -> None:
    known = {script.revision for script in ScriptDirectory(scripts_folder()).walk_revisions()}
    if revision is not None and revision not in known:
        raise SaveFileError(
            "{path} was saved by a newer version of sb. Upgrade sb to open it.",
            code="newer_file",
            path=path,
        )


def upgrade(connection: Connection, revision: str | None, path: Path) -> None:
    """Migrate inside the caller's write transaction, so that a failure changes nothing."""
    _require_known(revision, path)
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(scripts_folder()).replace("%", "%%"))
    if revision is None:
        command.upgrade(config, schema.REVISION)
        return
    try:
        _back_up(path, path.with_name(f"{path.name}.{revision}.bak"))
        command.upgrade(config, schema.REVISION)
    except Exception as error:
        raise SaveFileError(
            "{path} could not be backed up and upgraded ({cause}), and is unchanged. "
            "Check the free space in its folder, or go on with the earlier version of sb.",
            code="migration_failed",
            path=path,
            cause=type(error).__name__,
        ) from None


def _back_up(path: Path, backup: Path) -> None:
    # Through SQLite, not by copying: closing any other handle to the file would drop our lock.
    partial = backup.with_suffix(".partial")
    try:
        make_private_file(partial)
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(partial)) as copy:
            copy.execute("PRAGMA fullfsync = ON")
            source.backup(copy)
        partial.replace(backup)
    finally:
        partial.unlink(missing_ok=True)
