"""What a bot can reach with the sandbox and without it. It looks only for what a test has made."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
import venv
from contextlib import suppress
from pathlib import Path

import pytest

from seabattle.contest.errors import BadBotError, RefereeError
from seabattle.contest.intake.loading import load_bot
from seabattle.contest.intake.runnable import order_for
from seabattle.contest.intake.workshop import Workshop
from seabattle.contest.process import sandbox as sandbox_module
from seabattle.contest.process import usage
from seabattle.contest.process.runner import Runner
from seabattle.contest.terms import Terms
from seabattle.games.saved_game import load
from seabattle.rules.events import Forfeited, GameEnded, GameStarted, Player, Reason, Warned
from tests.contest.bots import (
    FIRE,
    PATIENT,
    PLACE,
    make_bot,
    needs_linux,
    needs_sandbox,
    needs_sh,
    only,
    python,
    wait_until,
)

pytestmark = needs_sh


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


@needs_linux
@pytest.mark.parametrize(
    ("bwrap", "remedy"),
    [(None, "package bubblewrap, version 0.5"), ("echo No >&2; exit 1", "bwrap-userns-restrict")],
)
def test_with_no_sandbox_nothing_is_started(
    sb, tmp_path, monkeypatch, by_default, on_path, bwrap, remedy
):
    bots = [make_bot(tmp_path / "class" / name, place=f": > {tmp_path}/ran") for name in "12"]
    if bwrap:
        on_path("bwrap", bwrap)
    monkeypatch.setenv("PATH", str(tmp_path / "shims"))
    assert sb("bot", "check", bots[0], "--sandbox", "--json").error == "no_sandbox"
    for command in (["match"], ["tournament"], ["bot", "check", "--all"]):
        refusal = sb(*command, tmp_path / "class", "--json")
        assert refusal.error == "no_sandbox"
        assert remedy in refusal.err
        assert "--no-sandbox" in refusal.err
    assert not (tmp_path / "ran").exists()


def test_with_no_sandbox_a_single_bot_runs_and_a_script_can_answer(
    sb, tmp_path, monkeypatch, by_default, on_path
):
    on_path("bwrap", "exit 1")
    bots = [make_bot(tmp_path / name, place="true") for name in "12"]
    checked = sb("bot", "check", bots[0], *PATIENT)
    assert ("bad fleet" in checked.out, checked.err.count("unconfined")) == (True, 1)
    assert sb("bot", "check", bots[0], "--json", *PATIENT).json["sandbox"] is False
    assert sb("match", *bots, "--no-sandbox", "--json", *PATIENT).json["sandbox"] is False
    monkeypatch.setenv("SB_SANDBOX", "0")
    assert sb("match", *bots, "--json", *PATIENT).json["sandbox"] is False
    assert sb("match", *bots, "--sandbox", "--json").error == "no_sandbox"


@pytest.mark.slow
@pytest.mark.parametrize(("answer", "status"), [("y", 0), ("", 1)])
def test_with_no_sandbox_a_terminal_is_asked_once(
    start_sb, tmp_path, by_default, on_path, answer, status
):
    on_path("bwrap", "exit 1")
    bots = [make_bot(tmp_path / name, place="true") for name in "12"]
    keyboard, terminal = os.openpty()
    os.write(keyboard, f"{answer}\n".encode())
    process = start_sb("match", *bots, *PATIENT, stdin=terminal, stderr=terminal)
    assert process.wait() == status
    os.set_blocking(keyboard, False)
    with open(keyboard, "rb") as screen, open(terminal, "rb"):  # noqa: PTH123
        assert screen.read().count(b"[y/N]") == 1


@needs_sandbox
def test_by_default_a_bot_deletes_nothing_and_the_game_says_so(sb, store, tmp_path, by_default):
    (tmp_path / "marks").touch()
    vandal = make_bot(tmp_path / "1", move=f"rm -f {tmp_path}/marks {tmp_path}/2/*; {FIRE}")
    result = sb("match", vandal, make_bot(tmp_path / "2"), "--json", *PATIENT).json
    assert (result["sandbox"], result["games"][0]["reason"]) == (True, "fleet_sunk")
    assert (tmp_path / "marks").exists()
    assert (tmp_path / "2" / "Client.exe").exists()
    assert load(store, 1).game.setup.sandboxed


def test_an_unconfined_game_says_so(play):
    assert not only(GameStarted, play({"place": "true"})).sandboxed


@needs_sandbox
def test_nothing_outside_its_folder_lasts_to_the_next_launch(play):
    places = "/tmp/a /dev/shm/a"
    move = f"""for each in {places} /a /dev/a; do [ -e $each ] && exit 1; done
        for each in {places}; do echo > $each; done
        [ $n = 2 ] && echo > /a; [ $n = 3 ] && echo > /dev/a; [ $n = 4 ] && mv /lib /old; {FIRE}"""
    assert play({"move": move}, sandbox=True)[-1] == GameEnded(Player.ONE, Reason.FLEET_SUNK)


@needs_sandbox
def test_a_link_in_the_place_of_a_scratch_folder_is_not_followed(play, tmp_path):
    (tmp_path / "marks").touch()
    move = f"[ $n = 1 ] && rmdir /dev/shm && ln -s {tmp_path} /dev/shm && echo > /tmp/a && {FIRE}"
    assert only(Forfeited, play({"move": move}, sandbox=True)).move == 2
    assert (tmp_path / "marks").exists()


@needs_sandbox
def test_a_bot_cannot_end_its_sandbox_to_get_a_new_game(play):
    code = "import resource; resource.prlimit(1, resource.RLIMIT_NOFILE, (0, 0))"
    move = f"kill -KILL 1; kill -INT 1; kill -STOP 1; head -c 0 /proc/1/mem; {python(code)}"
    forfeit = only(Forfeited, play({"move": move}, sandbox=True))
    assert forfeit.reason is Reason.CRASH
    assert "Permission denied" in forfeit.output
    assert "PermissionError" in forfeit.output


@needs_sandbox
@pytest.mark.parametrize("victim", ["bwrap", "supervisor"])
def test_a_sandbox_that_dies_is_no_forfeit(play, runner, victim):
    def kill_during_the_launch():
        def children():
            return usage.descendants(f"/proc/{runner._supervisor.pid}")

        def name_of(folder):
            with suppress(OSError):
                return Path(folder, "comm").read_text().strip()

        wait_until(lambda: runner._supervisor and "sleep" in map(name_of, children()))
        pids = [int(Path(each).name) for each in children() if name_of(each) == "bwrap"]
        for pid in pids if victim == "bwrap" else [runner._supervisor.pid]:
            os.kill(pid, signal.SIGKILL)

    killer = threading.Thread(target=kill_during_the_launch)
    killer.start()
    with pytest.raises(RefereeError, match="sandbox has failed"):
        play({"move": "sleep 60"}, sandbox=True)
    killer.join()


def output_of(runner, folder, script):
    """Load the script as a bot's program, and return what it prints in the sandbox."""
    folder.mkdir(exist_ok=True)
    (folder / "Client.exe").write_text(script)
    (folder / "Client.exe").chmod(0o755)
    launch = runner.launch(order_for((Path("Client.exe"),), folder, Terms(60, sandbox=True)))
    return launch.output.decode().strip()


@needs_sandbox
@pytest.mark.parametrize("way", ["absolute", "path", "shim", "script", "own"])
def test_a_python_behind_a_linked_folder_runs_with_its_packages(
    runner, tmp_path, monkeypatch, on_path, way
):
    # As uv lays it out: the environment links to a Python through a link to its folder.
    real = Path(sys.executable).resolve()
    (tmp_path / "cpython-3").symlink_to(real.parent.parent)
    home = tmp_path / "bot" / "venv" if way == "own" else tmp_path / "venv"
    venv.create(home, symlinks=True)
    for link in list((home / "bin").glob("python*")):
        link.unlink()
        link.symlink_to(tmp_path / "cpython-3" / "bin" / real.name)
    (next(home.glob("lib/*/site-packages")) / "package.py").write_text("print('found')")
    if way == "shim":
        on_path("python3", f'exec {home}/bin/python3 "$@"')
    elif way in ("path", "script"):
        monkeypatch.setenv("PATH", f"{home}/bin:{os.environ['PATH']}")
    script = {
        "absolute": f"#!{home}/bin/python\nimport package",
        "script": "#!/bin/sh\nexec python3 -m package",
        "own": "#!/bin/sh\nexec ./venv/bin/python -m package",
    }.get(way, "#!/usr/bin/env python3\nimport package")
    assert output_of(runner, tmp_path / "bot", script) == "found"


@needs_sandbox
def test_a_private_folder_among_the_installed_programs_stays_hidden(runner, tmp_path, monkeypatch):
    tool = make_bot(tmp_path / "tool" / "bin") / "Client.exe"
    for name in ("class/rival", "games.db", "library"):
        (tmp_path / "tool" / "lib" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "tool" / "lib" / name).write_text(name)
    monkeypatch.setenv("PATH", f"{tool.parent}:{os.environ['PATH']}")
    monkeypatch.setattr(sandbox_module, "_private", set())
    sandbox_module.keep_private([tmp_path / "tool/lib/class", tmp_path / "tool/lib/games.db"])
    script = f"#!/bin/sh\n: {tool}; cd {tmp_path}/tool/lib; cat class/* games.db library 2>&-"
    assert output_of(runner, tmp_path / "bot", script) == "library"


@needs_sandbox
def test_a_program_that_the_sandbox_hides_is_named_before_any_game(tmp_path):
    helper = make_bot(tmp_path / "elsewhere") / "Client.exe"
    with Workshop(sandbox=True) as workshop:
        with pytest.raises(BadBotError, match=f"the sandbox does not have it.*{helper}"):
            load_bot(make_bot(tmp_path / "bot", place=str(helper)), workshop)
        # A bot that has placed its fleet can do without the program.
        assert load_bot(make_bot(tmp_path / "bot", place=f"{PLACE}; {helper}"), workshop)


@needs_sandbox
def test_a_bot_that_says_a_program_is_missing_cannot_stop_the_others(sb, tmp_path, by_default):
    helper = make_bot(tmp_path / "elsewhere") / "Client.exe"
    make_bot(tmp_path / "1", move=f"echo {helper}: not found; exit 127")
    make_bot(tmp_path / "2")
    games = sb("match", tmp_path, "--games", "2", "--json", *PATIENT).json["games"]
    assert [game["reason"] for game in games] == ["crash", "fleet_sunk"]


@needs_sandbox
def test_an_interpreter_that_the_sandbox_hides_is_no_forfeit(sb, tmp_path, by_default):
    shutil.copy("/bin/sh", tmp_path / "own-shell")
    program = make_bot(tmp_path / "bot") / "Client.exe"
    program.write_text(program.read_text().replace("/bin/sh", f"{tmp_path}/own-shell"))
    assert sb("bot", "check", program.parent, "--json").error == "bad_bot"


@needs_sandbox
@pytest.mark.skipif(not shutil.which("gcc"), reason="it needs gcc")
def test_a_library_that_the_sandbox_hides_is_no_forfeit(sb, tmp_path, by_default):
    (tmp_path / "bot").mkdir()
    for code, options in [
        ("int f() { return 0; }", "-shared -o libown.so"),
        ("int f(); int main() { return f(); }", f"-o bot/Client.exe -L. -lown -Wl,-R,{tmp_path}"),
    ]:
        command = ["gcc", "-xc", "-", *options.split()]
        subprocess.run(command, input=code, text=True, cwd=tmp_path, check=True)
    refusal = sb("bot", "check", tmp_path / "bot", "--json")
    assert (refusal.error, "libown.so" in refusal.err) == ("bad_bot", True)
