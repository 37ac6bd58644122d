import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from seabattle.games.own_games import excluded
from seabattle.games.saved_game import load
from seabattle.store import database
from seabattle.store.database import Store
from seabattle.store.errors import ConflictError
from seabattle.store.notes import Note
from tests.samples import mode_of, needs_modes, sql

RELEASED = Path(__file__).parents[1] / "data/release-1/unfinished.sql"


def test_streams_are_kept_apart_and_in_order(store):
    one, two = Note("said", {"word": "да"}), Note("said", {"word": "no"}, version=2)
    with store.writing() as log:
        log.notes.append("talk/a", [one], after=0)
        log.notes.append("talk/a", [two])
        log.notes.append("talk/b", [one])
        log.notes.append("Talk/c", [one])
        log.notes.append("talk/empty", [])
    with store.reading() as log:
        assert log.notes.read("talk/a") == [one, two]
        assert (log.notes.last("talk/a"), log.notes.last("talk")) == (two, None)
        assert log.notes.streams("talk/") == ["talk/a", "talk/b"]
        assert (log.notes.read("talk/b"), log.notes.length("talk/a")) == ([one], 2)


@pytest.mark.parametrize("after", [0, 2])
def test_a_stream_that_has_changed_since_it_was_read_takes_nothing(store, after):
    with store.writing() as log:
        log.notes.append("talk", [Note("said", {})])
    with pytest.raises(ConflictError), store.writing() as log:
        log.notes.append("talk", [Note("said", {})], after=after)


@pytest.mark.parametrize(
    "statement",
    ["UPDATE notes SET data = '{}'", "DELETE FROM notes", "REPLACE INTO notes SELECT * FROM notes"],
)
def test_the_database_itself_refuses_to_change_a_note(store, db, statement):
    with store.writing() as log:
        log.notes.append("talk", [Note("said", {})])
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        sql(db, statement)


def test_a_damaged_note_is_passed_over_and_named(store, db):
    sound = Note("said", {})
    with store.writing() as log:
        log.notes.append("talk", [sound])
    sql(db, "INSERT INTO notes VALUES ('talk', 2, 'said', 1, '2027-01-01T00:00:00Z', '[]')")
    with store.reading() as log:
        assert (log.notes.read("talk"), log.notes.last("talk")) == ([sound], sound)
        assert log.notes.length("talk") == 2
        assert "note 2 of “talk”" in log.notes.damaged["talk", 2].fill()


def test_a_released_file_is_backed_up_and_upgraded(db):
    sql(db, RELEASED.read_text("utf-8"))
    with Store(db).writing() as log:
        log.notes.append("talk", [Note("said", {})])
        assert log.missing_guards() == []
    backup = db.with_name("games.db.sb_0001.bak")
    sql(backup, "CREATE TABLE notes (x)")  # It is still of the old format.
    sql(backup, "DROP TABLE notes")
    assert load(Store(backup), 1) == load(Store(db), 1)


def test_a_released_file_that_is_read_only_is_read_as_it_is(sb, db, monkeypatch):
    sql(db, RELEASED.read_text("utf-8"))
    connect = partial(sqlite3.connect, f"{db.as_uri()}?mode=ro", uri=True)
    monkeypatch.setattr(sqlite3, "connect", lambda _path, **options: connect(**options))
    for command in ("show", "list", "stats", "verify"):
        assert sb(command).status == 0
    with Store(db).reading() as log:
        assert excluded(log) == set()
    assert sb("new", "--json").error == "read_only"
    assert list(db.parent.iterdir()) == [db]


def test_a_note_that_lacks_its_fields_is_named(sb, store):
    with store.writing() as log:
        log.notes.append("exclusions", [Note("game_excluded", {"game": 7})])
    assert "note 1 of “exclusions”" in sb("list").err


def test_a_cache_is_not_written_to_a_busy_file_and_nobody_waits(store, db, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 3600)
    with closing(sqlite3.connect(db, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        store.cache(lambda log: log.notes.append("talk", [Note("said", {})]))
    with store.reading() as log:
        assert log.notes.streams() == []


@needs_modes
def test_a_new_save_file_and_a_backup_are_private(sb, db, tmp_path):
    (tmp_path / "link.db").symlink_to("target.db")
    sb("new", "--db", tmp_path / "link.db")
    sql(db, RELEASED.read_text("utf-8"))
    sb("show")
    assert mode_of(tmp_path / "target.db") == mode_of(tmp_path / "games.db.sb_0001.bak") == 0o600
