"""Time our contest entry from launch to exit, over whole games, each in a fresh folder.

The conditions are:

quiet       The entry is as it is built.
busy        A busy loop runs on every core.
foreign     The entry's compiled files are for another version of Python.
uncompiled  The same, on a Python whose standard library has no compiled files either.

The script also counts the shots that differ from those of `hard` with the same seed and no
deadline. If there are none, the deadline costs the entry no strength.

With --kept, one folder serves every game, so that the entry remembers. With --beside FILE, that
other Client.exe is launched in turn with ours, and the two are compared in processor time.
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
from typing import NamedTuple

from scripts.measuring import seconds
from seabattle.ai.players import computer
from seabattle.contest.client.journal import JOURNAL_FILE, parse_journal
from seabattle.contest.entry.bundle import System, archive, client_sources, launcher
from seabattle.contest.faults import parse_shot
from seabattle.contest.file_protocol import (
    COMMAND_FILE,
    FLEET_FILES,
    PROGRAM_FILE,
    RESULT_FILE,
    report_text,
)
from seabattle.cores import cores
from seabattle.rules.cells import CELLS, Cell
from seabattle.rules.chart import Chart
from seabattle.rules.fleet import uniform_fleet
from seabattle.rules.levels import Level

LIMITS = {"quiet": (0.12, 0.3), "busy": (0.5, 0.5), "foreign": (0.5, 0.5), "uncompiled": (0.5, 0.5)}
"""The median and the worst time allowed, in seconds."""


class TimedShot(NamedTuple):
    """One launch of the entry: how long it took, what it knew, and where it fired."""

    seconds: float
    seed: str
    chart: Chart
    cell: Cell

    def is_hards(self) -> bool:
        """Say whether `hard`, with no deadline and no memory, would have fired at the same cell."""
        return computer("hard", self.seed).aim(self.chart) == self.cell


def client(condition: str, scratch: Path) -> bytes:
    """Return the `Client.exe` to launch under this condition."""
    code, python = archive(client_sources(Level.HARD)), None
    if condition in ("foreign", "uncompiled"):
        code = code.replace(MAGIC_NUMBER, b"\0\0\r\n")
    if condition == "uncompiled":
        python = str(scratch / "python")
        flags = f"-B -X 'pycache_prefix={scratch}/empty'"
        Path(python).write_text(f'#!/bin/sh\nexec "{sys.executable}" {flags} "$@"\n')
        Path(python).chmod(0o755)
    return launcher(System.here(), python) + code


def launches(program: bytes, scratch: Path, *, kept: bool) -> Iterator[TimedShot]:
    """Play game after game with the program, and yield each launch."""
    folder = None
    for game in itertools.count():
        folder = folder if kept and folder else Path(tempfile.mkdtemp(dir=scratch))
        for name in (RESULT_FILE, *FLEET_FILES):
            (folder / name).unlink(missing_ok=True)
        (folder / PROGRAM_FILE).write_bytes(program)
        (folder / PROGRAM_FILE).chmod(0o755)
        fleet, chart = uniform_fleet(Random(game)), Chart()
        enemy = iter(Random(game).sample(CELLS, len(CELLS)))
        while chart.afloat:
            taken = seconds([str(folder / PROGRAM_FILE)])
            cell = parse_shot((folder / COMMAND_FILE).read_text())
            journal = parse_journal((folder / JOURNAL_FILE).read_text())
            yield TimedShot(taken, journal.heading.seed if journal else "", chart, cell)
            result = fleet.answer(chart, cell)
            chart = chart.after(cell, result)
            (folder / RESULT_FILE).write_text(report_text(result, [next(enemy)]))


def measure(condition: str, count: int, *, kept: bool) -> bool:
    """Print the times under one condition, and say whether they are within its limits."""
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        for _ in range(cores() if condition == "busy" else 0):
            loop = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            stack.callback(loop.kill)
        timed = list(
            itertools.islice(launches(client(condition, scratch), scratch, kept=kept), count)
        )
    times = sorted(shot.seconds for shot in timed)
    firsts = [shot.seconds for shot in timed if not shot.chart.shot]
    median, (median_limit, worst_limit) = statistics.median(times), LIMITS[condition]
    met = median <= median_limit and times[-1] <= worst_limit
    print(
        f"{condition:<10} {count} launches: median {median:.3f} s, "
        f"99% {times[count * 99 // 100]:.3f} s, worst {times[-1]:.3f} s; "
        f"worst of {len(firsts)} first launches {max(firsts):.3f} s: {'ok' if met else 'TOO SLOW'}",
        flush=True,
    )
    if not kept:
        print(f"{'':<10} shots that differ from hard's: {sum(not s.is_hards() for s in timed)}")
    return met


def compare(other: Path, count: int, *, kept: bool) -> None:
    """Compare our launches with another entry's in processor time, which load hardly changes."""
    from resource import RUSAGE_CHILDREN, getrusage  # Windows lacks this module.

    with tempfile.TemporaryDirectory() as name:
        programs = (client("quiet", Path(name)), other.read_bytes())
        runs = [launches(program, Path(name), kept=kept) for program in programs]
        times: list[list[float]] = [[], []]
        for _ in range(count):
            for run, taken in zip(runs, times, strict=True):
                before = sum(getrusage(RUSAGE_CHILDREN)[:2])
                next(run)
                taken.append(sum(getrusage(RUSAGE_CHILDREN)[:2]) - before)
    ours, theirs = map(statistics.median, times)
    print(
        f"{count} launches: medians {1000 * ours:.1f} and {1000 * theirs:.1f} ms, a ratio of "
        f"{ours / theirs:.2f}; our slowest {1000 * max(times[0]):.0f} ms"
    )


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--only", choices=LIMITS, action="append", help="repeatable")
    parser.add_argument("--launches", type=int, default=2000, help="under each condition")
    parser.add_argument("--kept", action="store_true")
    parser.add_argument("--beside", type=Path, metavar="FILE")
    options = parser.parse_args()
    if options.beside:
        compare(options.beside, options.launches, kept=options.kept)
        return 0
    met = [
        measure(condition, options.launches, kept=options.kept)
        for condition in options.only or LIMITS
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
