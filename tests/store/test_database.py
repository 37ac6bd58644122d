import shutil
import sqlite3
import sys
from contextlib import closing
from functools import partial
from typing import get_args

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import NullPool, create_engine

from seabattle.games.saved_game import load
from seabattle.rules.events import Event
from seabattle.store import database, migration, schema
from seabattle.store.codec import EVENT_TYPES
from seabattle.store.database import Store
from seabattle.store.errors import SaveFileError
from tests.samples import battle, sql


def test_every_event_has_a_stored_name_of_its_own():
    assert len(EVENT_TYPES) == len(get_args(Event))


def test_the_migrations_make_the_schema_that_the_code_expects(store, db):
    assert ScriptDirectory(migration.scripts_folder()).get_heads() == [schema.REVISION]
    with create_engine(f"sqlite:///{db}", poolclass=NullPool).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
    with store.reading() as log:
        assert log.missing_guards() == []


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE events SET data = '{}'",
        "DELETE FROM events",
        "INSERT OR REPLACE INTO events SELECT game, seq, type, version, at, '{}' FROM events",
        "DELETE FROM games",
        "UPDATE games SET uuid = 'x'",
    ],
)
def test_the_database_itself_refuses_to_change_the_log(store, db, statement):
    battle().save(store)
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        sql(db, statement)


def refusal_leaving_the_file(sb, db, *command):
    before = db.read_bytes()
    outcome = sb(*command, "--json")
    assert (outcome.status, outcome.out, db.read_bytes()) == (1, "", before)
    return outcome.error


@pytest.mark.parametrize(
    "content", [b"x", b"my notes\n" * 500, b"SQLite format 3\0" + b"\7" * 4080]
)
def test_a_file_that_is_no_database_is_left_alone(sb, db, content):
    db.write_bytes(content)
    assert refusal_leaving_the_file(sb, db, "new") == "damaged_file"


def test_a_truncated_file_is_left_alone(sb, db):
    sb("new")
    db.write_bytes(db.read_bytes()[:9000])
    assert refusal_leaving_the_file(sb, db, "fire", "B1") == "damaged_file"


@pytest.mark.parametrize(
    "script",
    [
        "CREATE TABLE events (id, title)",
        "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('1f2e')",
    ],
)
def test_someone_elses_database_is_left_alone(sb, db, script):
    sql(db, script)
    assert refusal_leaving_the_file(sb, db, "new") == "foreign_file"


def test_a_file_from_a_newer_version_is_left_alone(sb, store, db):
    sql(db, "UPDATE alembic_version SET version_num = 'sb_9999'")
    assert refusal_leaving_the_file(sb, db, "new") == "newer_file"


def test_a_locked_file_can_be_read_but_refuses_a_move(sb, db, monkeypatch):
    sb("new")
    monkeypatch.setattr(database, "PATIENCE", 0.05)
    with closing(sqlite3.connect(db, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert sb("show").status == 0
        assert refusal_leaving_the_file(sb, db, "fire", "B1") == "locked"


def test_a_read_only_file_can_be_read_but_refuses_a_move(sb, db, monkeypatch):
    sb("new")
    # File modes do not bind root, so the file is opened as SQLite opens one that it may not write.
    connect = partial(sqlite3.connect, f"{db.as_uri()}?mode=ro", uri=True)
    monkeypatch.setattr(sqlite3, "connect", lambda _path, **options: connect(**options))
    assert sb("show").status == 0
    assert refusal_leaving_the_file(sb, db, "fire", "B1") == "read_only"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file sizes")
def test_a_full_disk_saves_nothing(sb, sb_process, db):
    import resource

    sb("new")
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (db.stat().st_size,) * 2)
    full = partial(sb_process, preexec_fn=limit)
    assert refusal_leaving_the_file(full, db, "new", "--mode=cvc", "--level=easy") == "disk_full"


def test_a_folder_is_not_a_save_file(sb, tmp_path):
    assert sb("new", "--db", tmp_path, "--json").error == "cannot_open"


def test_any_characters_may_be_in_the_path(sb, tmp_path):
    path = tmp_path / "новая папка" / "100% #1.db"
    assert sb("new", "--db", path).status == 0
    assert sb("--db", path, "show", "--json").json["id"] == 1


@pytest.fixture
def future(tmp_path, monkeypatch):
    """Pretend to be a later release, whose one new migration runs these statements."""

    def release(*statements):
        folder = shutil.copytree(migration.scripts_folder(), tmp_path / "100% scripts")
        (folder / "versions" / "next.py").write_text(
            f"from alembic import op\nrevision = 'sb_next'\ndown_revision = {schema.REVISION!r}\n"
            f"def upgrade():\n    for each in {statements!r}:\n        op.execute(each)\n"
        )
        monkeypatch.setattr(migration, "scripts_folder", lambda: folder)
        monkeypatch.setattr(schema, "REVISION", "sb_next")

    return release


def test_a_file_is_backed_up_before_it_is_migrated(store, db, future, monkeypatch):
    saved = battle(shots=["A1"]).save(store)
    backup = db.with_name(f"games.db.{schema.REVISION}.bak")
    future("CREATE TABLE extra (x)")
    assert load(Store(db), 1) == saved
    sql(db, "SELECT * FROM extra")
    monkeypatch.undo()
    assert load(Store(backup), 1) == saved


def test_a_failed_migration_changes_nothing(store, db, future):
    battle(shots=["A1"]).save(store)
    before = db.read_bytes()
    future("CREATE TABLE extra (x)", "DROP TABLE choices", "NOT SQL")
    with pytest.raises(SaveFileError, match="is unchanged"):
        Store(db)
    assert db.read_bytes() == before
