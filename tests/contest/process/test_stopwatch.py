"""Waiting for a core is not on a bot's clock. Its own work and its sleep are."""

import os
import subprocess
import threading

import pytest

from seabattle.contest.intake.runnable import order_for
from seabattle.contest.process import stopwatch
from seabattle.contest.process.stopwatch import Activity, Stopwatch
from seabattle.contest.terms import Terms
from seabattle.rules.events import Forfeited, Reason
from tests.contest.bots import has_sandbox, needs_linux, only, python

pytestmark = needs_linux

BOTH_WAYS = pytest.mark.parametrize("sandbox", [False, True][: 1 + has_sandbox()])
SPIN = "while :; do :; done"


@pytest.fixture
def launch(runner, tmp_path):
    def run(script, limit, sandbox):
        terms = Terms(limit, sandbox=sandbox)
        return runner.launch(order_for(("/bin/sh", "-c", script), tmp_path, terms))

    return run


@pytest.mark.slow
@BOTH_WAYS
def test_a_bot_that_waits_for_a_busy_core_is_not_late(launch, sandbox):
    core = min(os.sched_getaffinity(0))
    # Beside five busy loops on its core, its 0.08 s of work in a child take twice its limit.
    work = f"os.sched_setaffinity(0, [{core}])\nwhile time.process_time() < 0.08: pass"
    loop = ["taskset", "-c", str(core), "/bin/sh", "-c", SPIN]
    loops = [subprocess.Popen(loop, start_new_session=True) for _ in range(5)]
    try:
        done = launch(f"{python(f'import os, time; {work}')}; exit 7", 0.24, sandbox)
    finally:
        for each in loops:
            each.kill()
            each.wait()
    assert (done.status, done.late) == (7, False)
    assert 80 <= done.cpu_ms <= done.ms


@BOTH_WAYS
@pytest.mark.parametrize(
    "script",
    [
        "sleep 50",
        SPIN,
        f"for each in 1 2 3 4 5 6; do {SPIN} & done; wait",
        "while :; do /bin/true; done",
        python(
            "import hashlib, _thread, time\n"
            'spin = lambda: hashlib.pbkdf2_hmac("sha1", b"", b"", 10**9)\n'
            "[_thread.start_new_thread(spin, ()) for _ in range(6)]; time.sleep(50)"
        ),
    ],
    ids=["sleeps", "spins", "in processes", "in short children", "in threads"],
)
def test_a_bot_that_sleeps_or_spins_is_late(launch, script, sandbox):
    done = launch(script, 0.08, sandbox)
    assert done.late
    assert done.ms >= 80
    assert done.cpu_ms < 1000


@pytest.mark.parametrize(
    ("place", "is_asleep"), [("folio_wait_bit", False), ("kernel_clone", True)]
)
def test_waiting_for_a_disk_is_not_sleep_but_waiting_in_vfork_is(tmp_path, place, is_asleep):
    from seabattle.contest.process.usage import ActivityMeter  # It cannot be imported on Windows.

    (tmp_path / "stat").write_text(f"7 (bot) D {'0 ' * 15}{os.nice(0)} 1 0 0 0 0")
    (tmp_path / "wchan").write_text(place)
    assert ActivityMeter(lambda: [str(tmp_path)], []).look().is_asleep is is_asleep


def test_a_bot_that_gives_its_turns_away_is_stopped_in_the_end(monkeypatch):
    monkeypatch.setattr(stopwatch, "_PATIENCE", 0.05)
    clock, killed = Stopwatch(0.02, lambda: Activity(0, is_asleep=False)), threading.Event()
    with clock.timing(killed.set):
        clock.arm()
        assert killed.wait(60)
    assert clock.seconds > 0.02


@BOTH_WAYS
def test_work_in_children_that_nobody_collects_is_on_the_clock(launch, sandbox):
    # Linux counts the time of such children nowhere. Each of them works for 3 ms.
    code = """import os, signal, time
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
while True:
    source, sink = os.pipe()
    if not os.fork():
        while time.process_time() < 0.003: pass
        os._exit(0)
    os.close(sink), os.read(source, 1), os.close(source)"""
    done = launch(python(code), 0.2, sandbox)
    assert done.late
    assert done.cpu_ms < 150  # So the clock did not wait for the time that Linux does count.


@BOTH_WAYS
def test_a_timeout_gives_the_processor_time(play, sandbox):
    events = play({"move": "sleep 50"}, time_limit=0.1, warm_up=60, sandbox=sandbox)
    forfeit = only(Forfeited, events)
    assert (forfeit.reason, forfeit.cpu_ms < 50, forfeit.ms >= 100) == (Reason.TIMEOUT, True, True)
