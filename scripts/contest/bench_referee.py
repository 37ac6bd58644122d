"""Measure what the referee adds to a launch, with a bot that does next to nothing. Needs `sh`.

The referee's time is the processor time of a whole `sb match`, start-up and saving included, over
its launches. With `--windows` it measures a launch of a Windows program instead, under Wine and
under Mono, which needs MinGW and `mcs`.
"""

import argparse
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import chdir
from pathlib import Path
from random import Random

from scripts.contest.check_class import CSHARP, GXX, build, c
from scripts.measuring import prepare, sb, seconds
from seabattle.contest.intake.loading import load_bot
from seabattle.contest.intake.workshop import Workshop
from seabattle.contest.process.runner import Runner
from seabattle.contest.referee.refereeing import Referee
from seabattle.contest.terms import Terms
from seabattle.games.saved_game import game_ids, load
from seabattle.rules.events import Clocked, Player
from seabattle.rules.fleet import uniform_fleet
from seabattle.store.database import Store

LIMIT_MS, SANDBOX_LIMIT_MS, WINDOWS_LIMIT_MS = 5, 15, 150
BOT = """#!/bin/sh
[ -f Craft.txt ] || echo '{grid}' > Craft.txt
echo 0,0 > command.txt
"""


def processor_seconds(command: list[str]) -> float:
    """Measure the processor time of a command and all that it starts, which load hardly moves."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds(command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def one_round(folder: Path, games: int, options: Sequence[str]) -> tuple[float, float, float]:
    """Measure the milliseconds of a launch: with no referee, with one, and on the bots' clocks."""
    for name in ("1", "2", "bare"):
        (folder / name).mkdir()
        (folder / name / "Client.exe").write_text(
            BOT.format(grid=uniform_fleet(Random(name)).grid())
        )
        (folder / name / "Client.exe").chmod(0o755)
    store = Store(folder / "games.db")
    whole = processor_seconds(sb(store.path, "match", folder, "--games", games, *options))
    events = [event for game in game_ids(store) for event in load(store, game).events]
    clocks = [event for event in events if isinstance(event, Clocked)]
    count = sum(clock.launches for clock in clocks)
    with chdir(folder / "bare"):
        bare = statistics.fmean(processor_seconds(["./Client.exe"]) for _ in range(count))
    return bare * 1000, whole * 1000 / count, sum(clock.total_ms for clock in clocks) / count


def windows_launches(folder: Path, *, sandbox: bool, launches: int = 100) -> bool:
    """Print the median launch of a MinGW program and of a .NET one, and tell if both are quick."""
    build(folder / "Wine" / "Client.exe", f"{GXX} -static", c("windows.h", "iostream"))
    build(folder / "Mono" / "Client.exe", "mcs", CSHARP)
    referee, medians = Referee(Terms(time_limit=60, sandbox=sandbox)), []
    with Workshop(sandbox=sandbox) as workshop, Runner() as runner:
        for name in ("Wine", "Mono"):
            with referee.seated(runner, load_bot(folder / name, workshop), Player.ONE) as side:
                first = milliseconds(side.place)
                side.shoot()  # The first launch has made this shot.
                medians.append(
                    statistics.median(milliseconds(side.shoot) for _ in range(launches - 1))
                )
            charged = statistics.median(launch.ms for launch in side.launches)
            print(
                f"{name}: the median launch takes {medians[-1]:.0f} ms (limit {WINDOWS_LIMIT_MS}), "
                f"and is charged {charged:.0f} ms. The first takes {first:.0f} ms with all its "
                f"preparation, and is charged {side.launches[0].ms} ms."
            )
    return max(medians) < WINDOWS_LIMIT_MS


def milliseconds(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return (time.perf_counter() - began) * 1000


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--games", type=int, default=3, help="in a round, of 401 launches each")
    parser.add_argument("--sandbox", action="store_true", help="run the bots in the sandbox")
    parser.add_argument("--windows", action="store_true", help="time Windows programs instead")
    options = parser.parse_args()
    if options.windows:
        with tempfile.TemporaryDirectory() as folder:
            return 0 if windows_launches(Path(folder), sandbox=options.sandbox) else 1
    terms = ["--time-limit", "60", "--sandbox" if options.sandbox else "--no-sandbox"]
    limit = SANDBOX_LIMIT_MS if options.sandbox else LIMIT_MS
    prepare()
    rounds = []
    for _ in range(options.rounds):
        with tempfile.TemporaryDirectory() as folder:
            rounds.append(one_round(Path(folder), options.games, terms))
    bare, refereed, charged = map(statistics.median, zip(*rounds, strict=True))
    print(f"A launch takes {bare:.2f} ms alone, and {refereed:.2f} ms under the referee.")
    print(f"The referee's cost is {refereed - bare:.2f} ms (limit {limit}).")
    print(f"The bot is charged {charged:.2f} ms.")
    return 0 if refereed - bare <= limit else 1


if __name__ == "__main__":
    sys.exit(main())
