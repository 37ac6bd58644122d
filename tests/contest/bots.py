"""Bots for tests. They are shell scripts, so that a real launch takes a few milliseconds."""

import os
import sys
import time
from contextlib import suppress
from functools import cache

import pytest

from seabattle.contest.errors import NoSandboxError
from seabattle.contest.process.sandbox import require_sandbox
from seabattle.rules.cells import BOARD, cells_in
from tests.samples import FLEET

needs_sh = pytest.mark.skipif(sys.platform == "win32", reason="the bots are shell scripts")
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's /proc")

PATIENT = ("--time-limit", "60")
"""The options that give a well-behaved bot time enough on a busy machine."""

DECKS = [f"{cell.x},{cell.y}" for cell in cells_in(FLEET.mask)]
WATER = [f"{cell.x},{cell.y}" for cell in cells_in(BOARD & ~FLEET.mask)]
GRID = FLEET.grid().replace("\n", "\\n")
PLACE = f"printf '{GRID}' > Craft.txt"
# As with srand(time(0)), the fleet depends on the second alone: the last single has 40 places.
PLACE_BY_THE_CLOCK = """{
printf '%s\\n' 1111011100 0000000000 1110110110 0000000000 1101010100 0000000000
printf '%040d\\n' 0 | sed "s/0/1/$(($(date +%s) % 40 + 1))" | fold -w 10
} > Craft.txt"""
FIRE = 'echo "$shot" > command.txt'


def make_bot(folder, *, place=PLACE, move=FIRE, shots=DECKS, shoots_at_once=False, toml=None):
    """Write a bot that runs `place` at its first launch, and `move` at the others.

    `$n` counts its shots from 1, and `$shot` is the next of `shots`. Every bot has the same fleet,
    so by default it never misses.
    """
    folder.mkdir(parents=True, exist_ok=True)
    script = f"""#!/bin/sh
n={int(shoots_at_once)} first=1
[ -f count ] && read n < count && n=$((n + 1)) first=
echo $n > count
set -- - {" ".join(shots)}
[ $n -lt $# ] && shift $n || shift $(($# - 1))
shot=$1
if [ -n "$first" ]; then
{place}
{FIRE if shoots_at_once else ""}
else
{move}
fi
"""
    (folder / "Client.exe").write_text(script, encoding="utf-8")
    (folder / "Client.exe").chmod(0o755)
    if toml:
        (folder / "bot.toml").write_text(toml, encoding="utf-8")
    return folder


def snapshot(folder):
    return {
        path: (path.lstat().st_mtime_ns, path.is_file() and path.read_bytes())
        for path in folder.rglob("*")
    }


def pids_in(path):
    with suppress(FileNotFoundError):
        return [int(word) for word in path.read_text().split()]
    return []


def is_alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    with suppress(OSError), open(f"/proc/{pid}/stat") as file:  # noqa: PTH123
        return file.read().rpartition(")")[2].split()[0] != "Z"
    return sys.platform != "linux"


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@cache
def has_sandbox():
    try:
        require_sandbox()
    except NoSandboxError:
        return False
    return True


needs_sandbox = pytest.mark.skipif(not has_sandbox(), reason="there is no sandbox here")


def only(kind, events):
    """Return the one event of this kind."""
    [event] = [event for event in events if isinstance(event, kind)]
    return event


def python(code):
    """Make the line of a shell script that runs this code, which must have no single quotes."""
    return f"{sys.executable} -ISc '{code}'"
