"""Measure how the commands fare as the save file grows to 10,000 games. It needs a Unix system.

The games are those of one person whom the computer remembers. `--quick-only` leaves out the
commands that go through the whole file, which take some minutes.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from uuid import uuid4

from scripts.measuring import (
    bare_command,
    interleaved,
    missing_shot,
    prepare,
    report_ratio,
    sb,
    seconds,
)
from seabattle.ai.styles import generate
from seabattle.games.moves import draft_move
from seabattle.games.saved_game import Saved, add_game, load
from seabattle.games.starting import Options, new_game
from seabattle.rules.cells import cells_in
from seabattle.rules.commands import Fire
from seabattle.rules.events import Player
from seabattle.rules.levels import Level
from seabattle.store.codec import Record, to_row
from seabattle.store.database import Store

QUICK_LIMIT = 1.1
REMEMBERING_LIMITS = {"new": 2.0, "fire": 1.5, "stranger": 2.0}
GROWTH_LIMIT = 11.0
MEMORY_LIMIT = 1.25

# A child's peak memory starts at its parent's, so the parent must be a small process.
METER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def finished_games(db: Path, count: int) -> list[Saved]:
    """Play whole games for a person who keeps the long ships off the rim and fires at random."""
    store, rng, games = Store(db), Random(1), []
    for seed in range(count):
        fleets = (generate("centre", 1, seed), None)
        saved = new_game(store, Options(level=Level.EASY, fleets=fleets, seed=seed))
        while not saved.game.ending:
            cell = rng.choice(cells_in(saved.game.boards[1].chart.unknown))
            saved = draft_move(saved, Fire(Player.ONE, cell)).save(store)
        games.append(saved)
    return games


def fill(db: Path, originals: list[Saved], count: int) -> None:
    """Save the originals over and over under new UUIDs, and then start a game."""
    rows = [[to_row(record) for record in saved.records] for saved in originals]
    with Store(db).writing() as log:
        for number in range(count):
            at = number % len(originals)
            setup = replace(originals[at].game.setup, uuid=uuid4())
            add_game(
                log, setup, [to_row(Record(originals[at].records[0].at, setup)), *rows[at][1:]]
            )
    seconds(sb(db, "new", "--seed", 1))


def cost(command: list[str]) -> tuple[float, float]:
    """The seconds and the peak megabytes of one run."""
    elapsed, peak = subprocess.check_output([sys.executable, "-c", METER, *command]).split()
    return float(elapsed), int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def whole_file_costs(db: Path) -> dict[str, tuple[float, float]]:
    export = db.with_suffix(".jsonl")
    costs = {
        "stats": cost(sb(db, "stats")),
        "verify": cost(sb(db, "verify")),
        "export": cost(sb(db, "export", "--all", "--reveal", "--output", export)),
        "import": cost(sb(db.with_suffix(".copy"), "import", export)),
    }
    print(
        f"{db.stem} games: {db.stat().st_size >> 20} MB, exported {export.stat().st_size >> 20} MB"
    )
    return costs


def quick_commands(small: Path, large: Path, rounds: int) -> Iterator[bool]:
    print("With 10,000 games, as a ratio to 10 games:")
    for name in ("show", "list", "fire"):
        cases = {
            db.stem: partial(missing_shot, db) if name == "fire" else partial(sb, db, name)
            for db in (large, small)
        }
        times = interleaved(cases, rounds)
        yield report_ratio(name, times[large.stem], times[small.stem], QUICK_LIMIT)


def remembering(db: Path, rounds: int) -> Iterator[bool]:
    def remembered_shot() -> list[str]:
        assert load(Store(db)).game.setup.memory
        return missing_shot(db)

    print("With 10,000 games that the computer may remember, as a ratio to a bare command:")
    cases = {
        "bare": lambda: bare_command(db),
        "new": lambda: sb(db, "new"),
        "fire": remembered_shot,
        "stranger": lambda: sb(db, "new", "--name", "Nobody"),  # Every game is searched.
    }
    times = interleaved(cases, rounds)
    for name, limit in REMEMBERING_LIMITS.items():
        yield report_ratio(name, times[name], times["bare"], limit)


def whole_file(medium: Path, large: Path) -> Iterator[bool]:
    before, after = whole_file_costs(medium), whole_file_costs(large)
    for name in before:
        (time1, memory1), (time2, memory2) = before[name], after[name]
        print(
            f"{name:<6} {time1:.1f} s, {memory1:.0f} MB at 1,000 games; "
            f"{time2:.1f} s, {memory2:.0f} MB at 10,000: {time2 / time1:.1f} times as long"
        )
        yield time2 / time1 <= GROWTH_LIMIT and memory2 / memory1 <= MEMORY_LIMIT


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--quick-only", action="store_true")
    options = parser.parse_args()
    prepare()
    with tempfile.TemporaryDirectory() as folder:
        originals = finished_games(Path(folder, "originals.db"), 50)
        small, medium, large = (Path(folder, f"{count}.db") for count in (10, 1000, 10_000))
        for db in (small, medium, large):
            fill(db, originals, int(db.stem) - 1)
        met = [*quick_commands(small, large, options.rounds), *remembering(large, options.rounds)]
        if not options.quick_only:
            met += whole_file(medium, large)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
