"""Measure what the referee adds to a launch, with a bot that does next to nothing. Needs `sh`.

The referee's time is the processor time of a whole `sb match`, start-up and saving included, over
its launches.
"""

import argparse
import resource
import statistics
import sys
import tempfile
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path
from random import Random

from scripts.measuring import prepare, sb, seconds
from seabattle.games.saved_game import game_ids, load
from seabattle.rules.events import Clocked
from seabattle.rules.fleet import uniform_fleet
from seabattle.store.database import Store

LIMIT_MS, SANDBOX_LIMIT_MS = 5, 15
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


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--games", type=int, default=3, help="in a round, of 401 launches each")
    parser.add_argument("--sandbox", action="store_true", help="run the bots in the sandbox")
    options = parser.parse_args()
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
