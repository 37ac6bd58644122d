"""End to end, each command in a process of its own."""

import json
import subprocess
import sys

import pytest

from seabattle.games.moves import draft_move
from seabattle.games.saved_game import load
from seabattle.rules.cells import Cell
from seabattle.rules.commands import Fire
from seabattle.rules.events import Player
from seabattle.store.errors import ConflictError
from tests.samples import battle


def test_the_five_commands_work_as_typed(sb_process):
    commands = ["new --mode hvc", "fire B1", "show", "surrender", "replay 1"]
    outcomes = [sb_process(*command.split()) for command in commands]
    assert [(outcome.status, outcome.err) for outcome in outcomes] == [(0, "")] * 5
    assert "Player 1 fires at B1" in outcomes[-1].out
    assert outcomes[-1].out.endswith("Computer wins by surrender\n")


@pytest.mark.slow
def test_eight_first_runs_at_once_all_succeed(start_sb):
    runs = [start_sb("new", "--mode", "solo", "--json") for _ in range(8)]
    assert sorted(json.loads(run.communicate()[0])["id"] for run in runs) == list(range(1, 9))


@pytest.mark.slow
def test_of_six_racing_shots_at_one_cell_exactly_one_lands(sb, start_sb):
    sb("new")
    racers = [start_sb("fire", "B1", "--json") for _ in range(6)]
    errors = [racer.communicate()[1] for racer in racers]
    assert sorted(racer.returncode for racer in racers) == [0, 1, 1, 1, 1, 1]
    assert {json.loads(error)["error"] for error in errors if error} <= {"conflict", "already_shot"}
    assert sb("show", "--json").json["shots"]["1"] == 1


def test_a_move_decided_on_an_old_state_is_refused_and_not_retried(store):
    stale = battle().save(store)
    moved = draft_move(stale, Fire(Player.ONE, Cell.parse("B1"))).save(store)
    with pytest.raises(ConflictError):
        draft_move(stale, Fire(Player.ONE, Cell.parse("B2"))).save(store)
    assert load(store) == moved


DYING = """
import os, sqlite3, sys
from seabattle.cli.app import run

inserts, real = [], sqlite3.connect
def watch(statement):
    if statement.startswith("INSERT INTO events") and statement not in inserts:
        inserts.append(statement)
    if len(inserts) == int(sys.argv[1]) or inserts and statement == sys.argv[2]:
        os._exit(9)
def connect(*arguments, **options):
    connection = real(*arguments, **options)
    connection.execute("PRAGMA cache_size = 1")  # So that half the work reaches the file itself.
    connection.set_trace_callback(watch)
    return connection
sqlite3.connect = connect
run(sys.argv[3:])
"""


@pytest.mark.parametrize("moment", [("2", ""), ("60", ""), ("-1", "COMMIT")])
def test_a_command_that_dies_while_writing_leaves_none_of_its_events(sb, moment):
    before = sb("new", "--mode", "cvc", "--level", "easy", "--paused", "--json").json
    died = subprocess.run(
        [sys.executable, "-c", DYING, *moment, "step", "999"], capture_output=True
    )
    assert (died.returncode, died.stdout) == (9, b"")
    assert sb("show", "--json").json == before
    assert sb("verify").status == 0


@pytest.mark.slow
def test_a_printed_move_survives_a_kill(sb, start_sb):
    sb("new", "--mode", "solo")
    loop = start_sb("play")
    loop.stdin.write("B1\n")
    loop.stdin.flush()
    next(line for line in loop.stdout if line.startswith(("1  . o", "1  . x")))
    loop.kill()
    assert sb("replay", "--json").json_lines[-1]["cell"] == "B1"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("encoding", "expected"), [("cp866", "Жук"), ("cp1252", "Zhuk"), ("ascii", "Zhuk")]
)
def test_redirected_output_never_crashes_on_its_encoding(sb, sb_process, encoding, expected):
    sb("new", "--name", "Жук", "--letters", "ru")
    done = sb_process("surrender", env={"PYTHONIOENCODING": encoding}, encoding=encoding)
    assert done.status == 0
    assert expected in done.out
    assert "What a shame..." in done.out.replace("…", "...")


@pytest.mark.parametrize(
    ("command", "needed"),
    [("--help", set()), ("show", {"sqlalchemy"}), ("fire B1", {"sqlalchemy"})],
)
def test_a_command_loads_only_the_heavy_libraries_that_it_needs(sb, sb_process, command, needed):
    sb("new")
    imports = sb_process(*command.split(), env={"PYTHONPROFILEIMPORTTIME": "1"}).err
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert not loaded & {"httpx", "starlette", "uvicorn", "seabattle.hosting.guest"}
    assert loaded & {"sqlalchemy", "alembic", "numpy", "rich", "textual", "pydantic"} == needed
