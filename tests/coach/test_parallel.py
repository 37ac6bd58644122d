import os
import sys

import pytest

from seabattle.coach import parallel
from seabattle.coach.review import review_shots
from seabattle.games.starting import Options, new_game
from seabattle.rules.events import Mode
from seabattle.rules.ruleset import Rules
from seabattle.store.database import Store


@pytest.mark.slow
def test_a_review_is_the_same_on_one_core_and_on_two(tmp_path):
    options = Options(Mode.CVC, seed=1, rules=Rules.named("quick"))
    events = new_game(Store(tmp_path / "games.db"), options).events
    assert list(review_shots(events, jobs=2)) == list(review_shots(events)) != []


def test_the_work_is_done_here_where_the_system_allows_no_pool(monkeypatch):
    def refuse(*_arguments):
        raise OSError("no semaphores")

    monkeypatch.setattr(parallel, "ProcessPoolExecutor", refuse)
    assert list(parallel.in_parallel(lambda _task: os.getpid(), [1, 2], 2)) == [os.getpid()] * 2


def test_a_worker_imports_nothing_from_the_working_folder(tmp_path, monkeypatch):
    (tmp_path / "signal.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [each for each in sys.path if each not in ("", ".")])
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    assert list(parallel.in_parallel(abs, [-1, -2], 2)) == [1, 2]
    assert "PYTHONSAFEPATH" not in os.environ
