"""What a bot can reach with the sandbox and without it. It looks only for what a test has made."""

import shutil
import socket
import sys

import pytest

from seabattle.contest.errors import BadBotError
from seabattle.contest.intake.loading import load_bot
from seabattle.contest.intake.runnable import order_for
from seabattle.contest.intake.workshop import Workshop
from seabattle.contest.process.runner import Runner
from seabattle.contest.terms import Terms
from seabattle.rules.events import Forfeited, GameEnded, Player, Reason, Warned
from tests.contest.bots import FIRE, PLACE, has_sandbox, make_bot, needs_sh

needs_sandbox = pytest.mark.skipif(not has_sandbox(), reason="there is no sandbox here")
pytestmark = needs_sh


def only(kind, events):
    [event] = [event for event in events if isinstance(event, kind)]
    return event


@needs_sandbox
@pytest.mark.parametrize("sandbox", [False, True])
def test_a_bot_that_searches_for_the_other_fleet_finds_it_only_outside(play, runner, sandbox):
    # Root may list the opponent's parent folder. Anybody else first has to open it up.
    theirs = runner.folders[1]
    search = f"chmod u+r {theirs}; find {theirs} -name Craft.txt -exec cat {{}} +; exit 1"
    output = only(Forfeited, play({"move": search}, sandbox=sandbox)).output
    assert ("0000" in output) is not sandbox


@needs_sandbox
@pytest.mark.parametrize("sandbox", [False, True])
def test_it_reaches_no_file_variable_or_server_of_the_organiser(tmp_path, monkeypatch, sandbox):
    (tmp_path / "marks.txt").write_text("marks")
    (tmp_path / "own").mkdir()
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"""import os, socket
print(os.path.exists("{tmp_path}/marks.txt"), "SB_PLANTED" in os.environ)
print(socket.socket().connect_ex({server.getsockname()}) == 0)
open("mine", "w")"""
        order = order_for(
            (sys.executable, "-c", code), tmp_path / "own", Terms(60, sandbox=sandbox)
        )
        monkeypatch.setenv("SB_PLANTED", "1")
        with Runner() as fresh:
            launch = fresh.launch(order)
    assert launch.output.decode().split() == [str(not sandbox)] * 3
    assert (tmp_path / "own" / "mine").exists()


@needs_sandbox
def test_a_build_and_the_command_are_confined_too(tmp_path):
    rival = make_bot(tmp_path / "rival") / "Client.exe"
    with Workshop(sandbox=True) as workshop:
        for toml, said in [
            (f'build = ["cp", "{rival}", "mine"]', "The build failed"),
            (f'command = ["{rival}"]', "the sandbox would hide it"),
        ]:
            with pytest.raises(BadBotError, match=said):
                load_bot(make_bot(tmp_path / "entry", toml=toml), workshop)


@needs_sandbox
def test_the_rulings_are_the_same_inside(play):
    events = play({"place": f"{PLACE}; sleep 60 &", "move": "kill -SEGV $$"}, sandbox=True)
    assert only(Warned, events).warning == "left_children"
    assert only(Forfeited, events).evidence == "SIGSEGV"
    late = play({"move": f"{FIRE}; sleep 60"}, sandbox=True, time_limit=0.1, warm_up=60)
    assert late[-1] == GameEnded(Player.TWO, Reason.TIMEOUT)
    events = play({}, sandbox=True)
    assert events[-1] == GameEnded(Player.ONE, Reason.FLEET_SUNK)
    assert not any(isinstance(event, Warned) for event in events)


@needs_sandbox
def test_the_start_of_the_sandbox_is_not_on_the_bots_clock(tmp_path, on_path):
    on_path("bwrap", f'sleep 0.6; exec {shutil.which("bwrap")} "$@"')
    with Runner() as fresh:
        launch = fresh.launch(order_for(("/bin/sh", "-c", ":"), tmp_path, Terms(sandbox=True)))
    assert (launch.status, launch.late) == (0, False)


@pytest.mark.parametrize("bwrap", [None, "echo No permissions to create a namespace >&2; exit 1"])
def test_with_no_sandbox_nothing_is_started(sb, tmp_path, monkeypatch, bwrap):
    bot = make_bot(tmp_path / "bot", place=f": > {tmp_path}/ran")
    if bwrap:
        (tmp_path / "bwrap").write_text(f"#!/bin/sh\n{bwrap}")
        (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert sb("bot", "check", bot, "--sandbox", "--json").error == "no_sandbox"
    assert not (tmp_path / "ran").exists()
