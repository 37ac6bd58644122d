"""Another file, or none, in the place of the save file of an open game."""

import shutil
import sqlite3
from functools import partial
from pathlib import Path

import pytest

from seabattle.games.draft import Draft
from seabattle.games.saved_game import load, refreshed
from seabattle.rules.commands import Surrender
from seabattle.rules.events import Player
from seabattle.store import location
from seabattle.store.database import Store
from seabattle.store.errors import SaveFileError
from tests.samples import battle, sql


def surrender(store, saved):
    draft = Draft(saved)
    draft.play(Surrender(Player.ONE))
    return draft.save(store)


@pytest.mark.parametrize("act", [surrender, refreshed])
@pytest.mark.parametrize("other", ["earlier copy", "another game", "longer game", "empty", "none"])
def test_an_open_game_writes_nothing_to_another_file(sb, store, db, tmp_path, other, act):
    battle().save(store)
    copy = tmp_path / "copy.db"
    if other == "earlier copy":
        shutil.copy(db, copy)
    elif other.endswith("game"):
        battle(shots=["B1"] if other == "another game" else ["B1", "B1"]).save(Store(copy))
    sb("fire", "B1")
    saved = load(store)
    db.unlink()
    if other != "none":
        copy.touch()
        shutil.copy(copy, db)
    with pytest.raises(SaveFileError) as refusal:
        act(store, saved)
    assert refusal.value.code == "replaced"
    assert not db.exists() if other == "none" else db.read_bytes() == copy.read_bytes()


def test_an_open_game_goes_on_in_a_backup_of_the_older_format(store, db):
    saved = battle().save(store)
    sql(db, "DROP TABLE notes; UPDATE alembic_version SET version_num = 'sb_0001'")
    assert refreshed(store, saved) is saved
    assert surrender(store, saved) == load(store)


def test_a_share_that_cannot_sync_a_folder_takes_moves(sb, store, monkeypatch):
    class OnAShare(sqlite3.Connection):
        def execute(self, statement):
            cursor = super().execute(statement)
            if statement == "COMMIT" and self.total_changes:
                error = sqlite3.OperationalError("disk I/O error")
                error.sqlite_errorcode = sqlite3.SQLITE_IOERR_DIR_FSYNC
                raise error
            return cursor

    battle().save(store)
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=OnAShare))
    assert sb("fire", "B1").status == 0
    assert sb("show", "--json").json["shots"]["1"] == 1


@pytest.mark.parametrize(
    ("system", "folder"),
    [
        ("darwin", "Library/Application Support"),
        ("darwin", "xdg"),
        ("win32", "local/Packages/PythonSoftwareFoundation.Python.3.11_qbz5/LocalCache/Local"),
    ],
)
def test_a_save_file_is_found_where_an_earlier_installation_put_it(
    tmp_path, monkeypatch, system, folder
):
    monkeypatch.setattr("platformdirs.user_data_path", lambda: tmp_path / "usual")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "xdg"))
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "local"))
    monkeypatch.setattr("sys.platform", system)
    usual, earlier = (tmp_path / each / "seabattle/games.db" for each in ("usual", folder))
    assert location.default_path() == usual
    for path in (earlier, usual):
        path.parent.mkdir(parents=True)
        path.touch()
        assert location.default_path() == path
