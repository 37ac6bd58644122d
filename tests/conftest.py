import gc
import io
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass
from random import Random, SystemRandom

import pytest
from hypothesis import HealthCheck, settings

from seabattle.cli.app import run
from seabattle.coach import advice, concealment
from seabattle.store import database, migration
from seabattle.store.database import Store
from seabattle.text import language
from seabattle.text.brief import use_brief
from tests.samples import FLEET, FLEET2

pytest_plugins = ["tests.browsers"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
os.umask(0o022)  # The usual one, so that the modes of new files are known.


# Looking for garbage as often as Python does by default took a tenth of the tests' time.
gc.set_threshold(200_000)


def pytest_collection_finish():
    gc.freeze()  # The modules and the tests themselves never become garbage.


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def json_lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def error(self):
        """The code of a refusal printed with --json."""
        return json.loads(self.err)["error"]


@pytest.fixture(autouse=True)
def db(tmp_path, monkeypatch):
    """Every test has a save file of its own, and starts in English."""
    for name in (
        "SB_GAME",
        "SB_PLAYER",
        "SB_LANG",
        "SB_LETTERS",
        "SB_BRIEF",
        "NO_COLOR",
        "FORCE_COLOR",
        "COLUMNS",
    ):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANGUAGE", "en")
    # Not every machine has a sandbox, and many bots leave signs outside it for a test to read.
    monkeypatch.setenv("SB_SANDBOX", "0")
    monkeypatch.setenv("SB_DB", str(tmp_path / "games.db"))
    language.use(None)
    use_brief(False)
    return tmp_path / "games.db"


@pytest.fixture(autouse=True)
def repeatable_luck(request, monkeypatch):
    """Draw the seeds of new games and positions from the test's name, so that a run repeats."""
    rng = Random(request.node.name)
    monkeypatch.setattr(SystemRandom, "getrandbits", lambda _self, bits: rng.getrandbits(bits))
    monkeypatch.setattr(advice, "private_seed", str)


@pytest.fixture(scope="session")
def empty_save_file(tmp_path_factory):
    """Give the statements that make an empty save file, as the real migrations leave it."""
    path = Store(tmp_path_factory.mktemp("empty") / "games.db").path
    with closing(sqlite3.connect(path)) as connection:
        return [line for line in connection.iterdump() if not line.startswith(("BEGIN", "COMMIT"))]


@pytest.fixture(autouse=True)
def quick_save_files(empty_save_file, monkeypatch):
    """Make new save files without running Alembic again, and do not wait for the disk.

    The tests of the store, and every `sb` that runs as a process of its own, do both for real.
    """
    upgrade = migration.upgrade

    def quick_upgrade(connection, revision, path):
        if revision is not None:
            return upgrade(connection, revision, path)
        for statement in empty_save_file:
            connection.exec_driver_sql(statement)
        return None

    monkeypatch.setattr(migration, "upgrade", quick_upgrade)
    monkeypatch.setattr(database, "DURABILITY", ["synchronous = OFF"])


@pytest.fixture(autouse=True)
def quick_grades(request, monkeypatch):
    """Grade a fleet by one game of each shooter, since a real grade takes seconds.

    A test that looks at the grade itself has the mark `real_grades`.
    """
    concealment.concealment_of.cache_clear()
    concealment._yardstick.cache_clear()
    if not request.node.get_closest_marker("real_grades"):
        games = {"_BUDGET": 5, "_FIRST_GAMES": 1, "_PLAIN_GAMES": 2, "_ROUGH_GAMES": 1}
        for name, count in games.items():
            monkeypatch.setattr(concealment, name, count)


_prepared = {}


@pytest.fixture
def prepared(db):
    """Give a function that fills the save file by calling `build`, and returns its result.

    Each `build` runs only once. Later tests get a copy of the file that it left.
    """

    def fill(build):
        if build.__code__ not in _prepared:
            _prepared[build.__code__] = build(), db.read_bytes()
        result, content = _prepared[build.__code__]
        db.write_bytes(content)
        return result

    return fill


@pytest.fixture
def store(db):
    return Store(db)


@pytest.fixture
def sb(capsys, monkeypatch):
    """Run `sb` in this process."""

    def call(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), "utf-8"))
        status = run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return call


@pytest.fixture
def start_sb():
    """Start `sb` as a process of its own. Any still running at the end of the test is killed."""
    started = []

    def start(*arguments, env=None, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen(
            [sys.executable, "-m", "seabattle", *map(str, arguments)],
            env=os.environ | {"PYTHONIOENCODING": "utf-8"} | (env or {}),
            **{"encoding": "utf-8"} | pipes | options,
        )
        started.append(process)
        return process

    yield start
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture
def sb_process(start_sb):
    """Run `sb` to its end as a process of its own."""

    def call(*arguments, stdin="", **options):
        process = start_sb(*arguments, **options)
        out, err = process.communicate(stdin, timeout=120)
        return Outcome(process.returncode, out, err)

    return call


@pytest.fixture
def fleets(tmp_path):
    """The options of `new` that give the players the two sample fleets."""
    (tmp_path / "one.txt").write_text(FLEET.grid())
    (tmp_path / "two.txt").write_text(FLEET2.grid())
    return ["--fleet", tmp_path / "one.txt", "--fleet2", tmp_path / "two.txt"]
