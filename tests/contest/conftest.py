import os
import tempfile
import time
from types import SimpleNamespace

import pytest

from seabattle.contest.intake.loading import load_bot
from seabattle.contest.intake.workshop import Workshop
from seabattle.contest.process.removal import remove
from seabattle.contest.process.runner import Runner
from seabattle.contest.referee import used_fleets as fleets
from seabattle.contest.referee.refereeing import Referee
from seabattle.contest.terms import Terms
from seabattle.rules.audit import audit
from seabattle.rules.events import Player
from tests.contest.bots import make_bot


@pytest.fixture(scope="session", autouse=True)
def cache_folder(tmp_path_factory):
    """Keep the tests out of the user's cache. Wine's files are large, so they are removed."""
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder))
        yield folder
    remove(folder)


@pytest.fixture(scope="module")
def runner():
    with Runner() as shared:
        yield shared


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """Give the referee a folder of its own for its copies, here and in any `sb` started."""
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", None)
    return folder


@pytest.fixture
def no_waiting(monkeypatch):
    """Keep the referee from waiting for a new second, which only clock-seeded fleets need."""
    monkeypatch.setattr(fleets, "time", SimpleNamespace(time=time.time, sleep=lambda _: None))


@pytest.fixture
def games(runner, tmp_path):
    """Give a function that plays unsaved games between two bots, each as `make_bot` takes it."""

    def play(count, one, two=None, first=Player.ONE, logs=None, **terms):
        folders = [make_bot(tmp_path / "1", **one), make_bot(tmp_path / "2", **(two or {}))]
        with Workshop() as workshop:
            bots = [load_bot(folder, workshop) for folder in folders]
            play.referee = Referee(Terms(**{"time_limit": 60} | terms), logs)
            return [play.referee.play(runner, bots, first) for _ in range(count)]

    return play


@pytest.fixture
def play(games):
    """Give a function that plays one game between two bots, and returns its events."""

    def game(*bots, **options):
        events = [record.event for record in games(1, *bots, **options)[0].records]
        audit(events)
        return events

    return game


@pytest.fixture
def by_default(db, monkeypatch):
    """Leave the choice of the sandbox to `sb`, as a user who gives no option does."""
    monkeypatch.delenv("SB_SANDBOX")


@pytest.fixture
def on_path(tmp_path, monkeypatch):
    """Give a function that puts a shell script at the front of the PATH."""
    folder = tmp_path / "shims"
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")

    def install(name, script):
        folder.mkdir(exist_ok=True)
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)

    return install
