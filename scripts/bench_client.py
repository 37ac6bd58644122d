"""Time the contest client from launch to exit, over whole games, each in a fresh folder.

quiet       as it is built
busy        with a busy loop on every core
foreign     with compiled files that are for another version of Python
uncompiled  the same, on a Python whose standard library has no compiled files either
"""

import argparse
import itertools
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from random import Random

from measuring import seconds

from seabattle.contest.entry.bundle import archive, client_sources
from seabattle.contest.entry.launchers import launcher
from seabattle.contest.entry.systems import System
from seabattle.contest.protocol import (
    COMMAND_FILE,
    PROGRAM_FILE,
    RESULT_FILE,
    parse_shot,
    report_text,
)
from seabattle.cores import cores
from seabattle.rules.cells import Cell
from seabattle.rules.chart import Chart
from seabattle.rules.fleet import Fleet
from seabattle.rules.levels import Level
from seabattle.rules.placement import uniform_ships

LIMITS = {"quiet": (0.12, 0.3), "busy": (0.5, 0.5), "foreign": (0.5, 0.5), "uncompiled": (0.5, 0.5)}
"""The median and the worst time allowed, in seconds."""


def client(condition: str, scratch: Path) -> bytes:
    code, python = archive(client_sources(Level.HARD)), None
    if condition in ("foreign", "uncompiled"):
        code = code.replace(MAGIC_NUMBER, b"\0\0\r\n")
    if condition == "uncompiled":
        python = str(scratch / "python")
        flags = f"-B -X 'pycache_prefix={scratch}/empty'"
        Path(python).write_text(f'#!/bin/sh\nexec "{sys.executable}" {flags} "$@"\n')
        Path(python).chmod(0o755)
    return launcher(System.here(), python) + code


def launches(program: bytes, scratch: Path) -> Iterator[tuple[float, bool]]:
    """Each launch's time, and whether it is the first of its game."""
    for game in itertools.count():
        folder = Path(tempfile.mkdtemp(dir=scratch))
        (folder / PROGRAM_FILE).write_bytes(program)
        (folder / PROGRAM_FILE).chmod(0o755)
        fleet, chart = Fleet(uniform_ships(Random(game))), Chart()
        while chart.afloat:
            yield seconds([str(folder / PROGRAM_FILE)]), not chart.shot
            cell = parse_shot((folder / COMMAND_FILE).read_text())
            result = fleet.answer(chart, cell)
            chart = chart.after(cell, result)
            (folder / RESULT_FILE).write_text(report_text(result, [Cell(0, 0)]))


def measure(condition: str, count: int) -> bool:
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        for _ in range(cores() if condition == "busy" else 0):
            loop = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            stack.callback(loop.kill)
        timed = list(itertools.islice(launches(client(condition, scratch), scratch), count))
    times = sorted(time for time, _ in timed)
    firsts = [time for time, first in timed if first]
    median, (median_limit, worst_limit) = statistics.median(times), LIMITS[condition]
    met = median <= median_limit and times[-1] <= worst_limit
    print(
        f"{condition:<10} {count} launches: median {median:.3f} s, "
        f"99% {times[count * 99 // 100]:.3f} s, worst {times[-1]:.3f} s; "
        f"worst of {len(firsts)} first launches {max(firsts):.3f} s: {'ok' if met else 'TOO SLOW'}",
        flush=True,
    )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--only", choices=LIMITS, action="append", help="repeatable")
    parser.add_argument("--launches", type=int, default=2000, help="under each condition")
    options = parser.parse_args()
    met = [measure(condition, options.launches) for condition in options.only or LIMITS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
