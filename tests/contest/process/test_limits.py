"""The sandbox's limits on memory, disk space and processes. Every hog here is a bounded one."""

import shutil
from dataclasses import replace

import pytest

from seabattle.contest.errors import BadBotError
from seabattle.contest.intake.loading import load_bot
from seabattle.contest.intake.runnable import order_for
from seabattle.contest.intake.workshop import Workshop
from seabattle.contest.process.launching import Resource
from seabattle.contest.referee.rulings import cause_text
from seabattle.contest.terms import Terms
from seabattle.rules.events import Forfeited, Reason
from tests.contest.bots import FIRE, make_bot, needs_sandbox, only, python

pytestmark = needs_sandbox

STAY = "; sleep 50"


@pytest.fixture
def exceeded(runner, tmp_path):
    """Run a shell script with 60 MB of memory and 8 MB of disk, and give the limit it passes."""

    def run(script):
        order = order_for(("/bin/sh", "-c", script), tmp_path, Terms(60, sandbox=True))
        small = replace(order.confinement, memory_megabytes=60, disk_megabytes=8)
        launch = runner.launch(replace(order, confinement=small))
        assert launch.exceeded or launch.status == 0, launch.output
        return launch.exceeded

    return run


def fill(path, megabytes):
    return f"head -c {megabytes}M /dev/zero > {path}"


def hold(megabytes, then=""):
    return python(f"import os, time; held = bytes([1]) * ({megabytes} << 20); {then}")


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (hold(55), Resource.MEMORY),
        (f"{hold(30, 'time.sleep(50)')} & {hold(30, 'time.sleep(50)')}", Resource.MEMORY),
        (hold(30, "os.fork(); os.fork(); time.sleep(0.1)"), None),
        (python("import mmap, time; room = mmap.mmap(-1, 2**30); time.sleep(0.05)"), None),
    ],
    ids=["exits at once", "two together", "shared", "only reserved"],
)
def test_memory_is_counted_as_it_is_really_used(exceeded, script, expected):
    assert exceeded(script) == expected


@pytest.mark.parametrize(
    "script",
    [
        *(fill(f"{place}/big", 9) for place in (".", "", "/tmp", "/dev", "/dev/shm")),
        "; ".join(fill(f"{place}/part", 3) for place in (".", "/tmp", "/dev/shm")),
        f"exec 3> gone; rm gone; {fill('&3', 9).replace('> ', '>')}{STAY}",
        python('import os, time; os.write(os.memfd_create("a"), bytes(9 << 20)); time.sleep(50)'),
        "mkdir locked; exec 3> locked/big; chmod 0 locked; head -c 9M /dev/zero >&3",
        "cd /tmp; seq 2100 | xargs touch",
    ],
    ids=["copy", "root", "tmp", "dev", "shm", "spread", "deleted", "memfd", "locked", "empty"],
)
def test_disk_space_is_counted_wherever_it_is_taken(exceeded, script):
    assert exceeded(script) is Resource.DISK


def test_its_folder_is_counted_from_launch_to_launch_and_its_scratch_is_not(exceeded):
    script = f"{fill('/tmp/$$', 3)}; {fill('$$', 2)}"
    assert [exceeded(script) for _ in range(3)] == [None, None, Resource.DISK]


@pytest.mark.parametrize("ending", ["", STAY])
def test_more_than_200_processes_are_stopped(play, ending):
    code = "import os, time; any(os.fork() == 0 for _ in range(205)) and time.sleep(50)"
    forfeit = only(Forfeited, play({"move": f"{FIRE}; {python(code)}{ending}"}, sandbox=True))
    assert (forfeit.reason, forfeit.detail) == (Reason.OVER_LIMIT, "processes")


@pytest.mark.skipif(not shutil.which("unshare"), reason="it needs unshare")
def test_a_bot_cannot_make_a_disk_of_its_own(exceeded):
    assert exceeded("! unshare -Urm --propagation unchanged mount -t tmpfs none /tmp") is None


def test_a_forfeit_names_the_limit_even_if_the_shot_is_written(play):
    forfeit = only(Forfeited, play({"move": f"{FIRE}; {hold(40)}"}, sandbox=True, memory_limit=30))
    assert (forfeit.reason, forfeit.detail, forfeit.move) == (Reason.OVER_LIMIT, "memory", 1)
    assert "30 MB of memory" in cause_text(forfeit)
    assert forfeit.cpu_ms is not None


def test_a_build_is_limited_too(tmp_path):
    entry = make_bot(tmp_path / "entry", toml='build = ["fallocate", "-l", "501M", "big"]')
    with Workshop(sandbox=True) as workshop, pytest.raises(BadBotError, match=r"limit.*\(disk\)"):
        load_bot(entry, workshop)


@pytest.mark.parametrize("command", ["java -version", "node -e 0"])
def test_programs_that_reserve_much_address_space_still_run(runner, tmp_path, command):
    if not shutil.which(command.split()[0]):
        pytest.skip("it is not installed")
    terms = Terms(60, sandbox=True, memory_limit=128)
    launch = runner.launch(order_for(("/bin/sh", "-c", command), tmp_path, terms))
    assert (launch.status, launch.exceeded) == (0, None)
