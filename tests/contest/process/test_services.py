"""A service, such as Wine's server, stays between a bot's launches. A shell stands in for it."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from seabattle.contest.errors import RefereeError
from seabattle.contest.intake.runnable import order_for
from seabattle.contest.process.caching import made_once
from seabattle.contest.process.runner import Runner
from seabattle.contest.terms import Terms
from tests.contest.bots import has_sandbox, needs_linux, needs_sandbox

pytestmark = needs_linux

BOTH_WAYS = pytest.mark.parametrize("sandbox", [False, True][: 1 + has_sandbox()])
# It runs each line that is written to the pipe `ask`, and then answers on the pipe `told`.
SERVICE = """mkfifo ask told; echo >> started
while read line < ask; do eval "$line"; echo > told; done > /dev/null 2>&1 &"""


@pytest.fixture
def served(tmp_path):
    """Give a function that launches a script in a folder that has the service."""

    def launch(script, *, sandbox, limit=60, service=SERVICE):
        order = order_for(("/bin/sh", "-c", script), tmp_path, Terms(limit, sandbox=sandbox))
        if sandbox:
            order = replace(order, confinement=replace(order.confinement, disk_megabytes=8))
        start = replace(order, command=("/bin/sh", "-c", service), limit=60, starts_service=True)
        return runner.launch(replace(order, preparation=(start,)))

    with Runner() as runner:
        yield launch


@BOTH_WAYS
def test_it_starts_once_off_the_clock_and_only_it_outlasts_a_launch(served, tmp_path, sandbox):
    script = "[ -f pid ] && kill -0 $(cat pid) && exit 1; sleep 60 & echo $! > pid"
    for _ in range(2):
        asking = f"{script}; echo : > ask; cat told"
        launch = served(asking, sandbox=sandbox, limit=0.5, service=f"sleep 0.6; {SERVICE}")
        assert (launch.status, launch.late, launch.left_children) == (0, False, True)
    assert (tmp_path / "started").read_text() == "\n"


@BOTH_WAYS
def test_its_work_is_on_the_clock_of_the_launch_that_asks_for_it(served, sandbox):
    work = "i=0; while [ $i -lt 80000 ]; do i=$((i + 1)); done"
    asking = served(f"echo '{work}' > ask; cat told", sandbox=sandbox)
    idle = served(":", sandbox=sandbox)
    assert idle.cpu_ms < 30 < asking.cpu_ms
    spinning = "echo 'while :; do :; done' > ask; cat told"
    assert served(spinning, sandbox=sandbox, limit=0.05).late


@needs_sandbox
def test_its_own_files_are_not_the_bots(served):
    service = f"head -c 6M /dev/zero > /tmp/own; {SERVICE}"
    launch = served("head -c 6M /tmp/own > mine", sandbox=True, service=service)
    assert (launch.status, launch.exceeded) == (0, None)
    assert served("head -c 3M /dev/zero >> /tmp/own", sandbox=True).exceeded == "disk"


@needs_sandbox
def test_a_bot_that_leaves_it_no_room_cannot_stop_the_contest(served, tmp_path):
    (tmp_path / "big").write_bytes(bytes(9 * 2**20))
    assert served(":", sandbox=True, service="sleep 60").exceeded == "disk"


@BOTH_WAYS
def test_one_that_does_not_start_is_the_machines_fault(served, sandbox):
    with pytest.raises(RefereeError, match="no room"):
        served(":", sandbox=sandbox, service="echo no room; exit 1")


def test_the_cache_is_filled_once_by_runs_that_come_together_and_never_by_halves():
    made, together = [], threading.Barrier(4)

    def fail(folder):
        (folder / "half").touch()
        raise OSError

    def make(folder):
        made.append(folder)
        (folder / "whole").touch()

    def fetch(_):
        together.wait()
        return [path.name for path in made_once("sample", "1", make).iterdir()]

    with pytest.raises(OSError):  # noqa: PT011
        made_once("sample", "1", fail)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(fetch, range(4))) == [["whole"]] * 4
    assert len(made) == 1
    assert made_once("sample", "2", make) != made_once("sample", "1", make)
