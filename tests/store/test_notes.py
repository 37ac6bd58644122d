import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from seabattle.games.saved import load
from seabattle.rules.events import Mode
from seabattle.store import database
from seabattle.store.database import Store
from seabattle.store.errors import ConflictError, DamagedError
from seabattle.store.notes import Note
from tests.samples import sql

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
        assert log.notes.read_all("talk/") == {"talk/a": [one, two], "talk/b": [one]}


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


def test_a_damaged_note_is_named(store, db):
    sql(db, "INSERT INTO notes VALUES ('talk', 1, 'said', 1, '2027-01-01T00:00:00Z', '[]')")
    with pytest.raises(DamagedError, match="note 1 of “talk”"), store.reading() as log:
        log.notes.read("talk")


def test_finished_games_are_found_by_name_and_can_be_excluded(sb, store):
    for name in (["--name=Аня"], [], ["--name=Аня"], ["--name=Аня", "--mode=solo"]):
        sb("new", "--level=easy", *name)
        sb("surrender")
    sb("new", "--level=easy", "--name=Аня")
    third = load(store, 3).game.setup.uuid
    with store.writing() as log:
        assert (log.finished(Mode.HVC, "Аня"), log.finished(Mode.HVC, None)) == ([3, 1], [2])
        assert (log.exclude(third), log.exclude(third)) == (True, False)
        assert (log.excluded(), log.finished(Mode.HVC, "Аня", 1)) == ({third}, [1])
        assert log.exclude(third, undo=True)
        assert (log.excluded(), log.finished(Mode.HVC, "Аня", 1)) == (set(), [3])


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
        assert log.excluded() == set()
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
