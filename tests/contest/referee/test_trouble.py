"""The machine's faults are tried again or stop the contest. They are never a bot's forfeit."""

import errno
import os
import signal
import tempfile
import threading
import time
from pathlib import Path

import pytest

from seabattle.contest import trouble
from seabattle.contest.errors import RefereeError
from seabattle.contest.process.runner import Runner
from seabattle.rules.events import GameEnded, Player, Reason
from tests.contest.bots import FIRE, PATIENT, make_bot, needs_sh, pids_in, wait_until

pytestmark = needs_sh

WON = GameEnded(Player.ONE, Reason.FLEET_SUNK)
FAILURES = [
    (Path, "unlink", "result.txt", errno.EACCES),
    (Path, "open", "result.txt", errno.EACCES),
    (Path, "open", "command.txt", errno.EACCES),
    (Path, "open", "Craft.txt", errno.EMFILE),
    (Path, "lstat", "command.txt", errno.EIO),
    (os, "utime", "command.txt", errno.EACCES),
]


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(trouble, "PAUSES", [0] * 5)


def fail(monkeypatch, owner, call, name, number, times):
    real, left = getattr(owner, call), iter(range(times))

    def failing(path, *arguments, **options):
        is_meant = Path(path).name == name and (call == "open" or os.path.lexists(path))
        if is_meant and next(left, None) is not None:
            raise OSError(number, os.strerror(number), str(path))
        return real(path, *arguments, **options)

    monkeypatch.setattr(owner, call, failing)
    return left


@pytest.mark.parametrize("failure", FAILURES, ids=range(len(FAILURES)))
def test_a_file_that_is_held_for_a_moment_costs_nothing(play, monkeypatch, failure):
    left = fail(monkeypatch, *failure, times=3)
    assert play({})[-1] == WON
    assert list(left) == []


@pytest.mark.parametrize("failure", FAILURES, ids=range(len(FAILURES)))
def test_a_file_that_is_held_for_good_stops_the_game(play, monkeypatch, failure):
    fail(monkeypatch, *failure, times=1000)
    with pytest.raises(RefereeError):
        play({})


@pytest.mark.parametrize("number", [errno.EAGAIN, errno.ENOMEM, errno.ETXTBSY])
def test_a_launch_that_the_system_refuses_is_made_again(play, monkeypatch, number):
    real, refusals = Runner.launch, [None, None, None, OSError(number, "")][::-1]
    monkeypatch.setattr(
        Runner, "launch", lambda *call: (refusals and refusals.pop()) or real(*call)
    )
    assert (play({})[-1], refusals) == (WON, [])


def test_a_full_disk_is_a_system_error_with_no_result(sb, tmp_path, monkeypatch):
    def full(**_):
        raise OSError(errno.ENOSPC, "No space left on device")

    make_bot(tmp_path / "1", place=": > Craft.txt")  # All that a bot can do on a full disk.
    make_bot(tmp_path / "2")
    monkeypatch.setattr(tempfile, "TemporaryFile", full)
    outcome = sb("match", tmp_path, "--json", *PATIENT)
    assert (outcome.status, outcome.error) == (1, "system")
    assert sb("list", "--all", "--json").out == ""


def test_a_machine_that_slept_makes_nobody_late(play, tmp_path):
    pids, awake = tmp_path / "pids", tmp_path / "awake"

    def sleep_through_the_limit():
        wait_until(lambda: pids_in(pids))
        for number in (signal.SIGSTOP, signal.SIGCONT):
            for pid in pids_in(pids):
                os.kill(pid, number)
            time.sleep(1.2 if number == signal.SIGSTOP else 0)
            awake.touch()

    machine = threading.Thread(target=sleep_through_the_limit)
    machine.start()
    wait = f"echo $PPID $$ > {pids}; until [ -f {awake} ]; do sleep 0.01; done"
    events = play({"move": f"[ $n != 1 ] || {{ {wait}; }}; {FIRE}"}, time_limit=1)
    machine.join()
    assert events[-1] == WON


def test_a_supervisor_that_is_killed_once_costs_nobody_the_game(play, tmp_path):
    once = f"[ -f {tmp_path}/done ] || {{ : > {tmp_path}/done; kill -KILL $PPID; }}"
    assert play({"move": f"{once}; {FIRE}"})[-1] == WON
