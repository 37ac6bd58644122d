"""Try to lose a move: kill commands as they write, and crowd writers beside a tournament.

POSIX only: it forks, so that a thousand kills need not load Python a thousand times.
"""

import argparse
import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from scripts.measuring import prepare, sb
from seabattle.cli.app import run
from seabattle.games.draft import Draft
from seabattle.games.saved_game import Saved, load
from seabattle.games.starting import Options, new_game
from seabattle.rules.cells import CELLS, cells_in
from seabattle.rules.levels import Level
from seabattle.store.codec import to_line
from seabattle.store.database import Store
from seabattle.store.json_values import Json


def lines_since(saved: Saved, version: int) -> list[Json]:
    return [to_line(saved.id, *each) for each in saved.since(version)]


def fire_and_kill(db: Path, cell: str, delay: float | None) -> tuple[list[Json], float, bool]:
    """Run `sb fire`, and kill it so long after it begins to save.

    Gives the events that it printed, how long it lived from then on, and whether the kill landed.
    """
    (ready, tell_ready), (printed, output) = os.pipe(), os.pipe()
    if (child := os.fork()) == 0:
        sys.stdout = os.fdopen(output, "w")
        save = Draft.save

        def announced_save(draft: Draft, store: Store) -> Saved:
            os.write(tell_ready, b"!")
            return save(draft, store)

        Draft.save = announced_save  # type: ignore[assignment, method-assign]
        os._exit(run(["--db", str(db), "fire", cell, "--json"]))
    os.close(tell_ready)
    os.close(output)
    with os.fdopen(ready, "rb", buffering=0) as signals, os.fdopen(printed) as lines:
        if not signals.read(1):
            sys.exit("The command ended before it saved.")
        start = time.perf_counter()
        if delay is not None:
            time.sleep(delay)
            os.kill(child, signal.SIGKILL)
        events = [json.loads(line) for line in lines if line.endswith("\n")]
        lived = time.perf_counter() - start
    return events, lived, os.WIFSIGNALED(os.waitpid(child, 0)[1])


def kill_writers(db: Path, kills: int) -> bool:
    store, rng = Store(db), Random(1)
    outcomes: Counter[str] = Counter()
    lives: list[float] = []
    journals = 0
    saved = new_game(store, Options(level=Level.EASY))
    while outcomes.total() < kills:
        if saved.game.ending:
            saved = new_game(store, Options(level=Level.EASY))
        cell = str(rng.choice(cells_in(saved.game.boards[1].chart.unknown)))
        # The first commands are left to live, to learn how long the write path takes.
        delay = rng.uniform(0, 1.2 * statistics.median(lives)) if len(lives) >= 20 else None
        printed, lived, killed = fire_and_kill(db, cell, delay)
        journals += db.with_name(db.name + "-journal").exists()
        version, saved = saved.version, load(store)  # Loading refuses a game left in mid-move.
        stored = lines_since(saved, version)
        if printed != stored[: len(printed)]:
            outcomes["LOST"] += 1
        elif delay is None:
            lives.append(lived)
        elif killed:
            outcomes["printed" if printed else "saved whole" if stored else "not saved"] += 1
    print(f"{kills} kills: {dict(outcomes)}; {journals} left a journal behind")
    return not outcomes["LOST"] and verified(db)


def write_games(db: Path, tournament: subprocess.Popen[bytes]) -> list[Json]:
    """Play by single commands for as long as the tournament runs. Any refusal is an error."""
    printed: list[Json] = []
    while tournament.poll() is None:
        game = json.loads(subprocess.check_output(sb(db, "new", "--mode", "solo", "--json")))["id"]
        for cell in CELLS[:10]:
            fired = subprocess.check_output(sb(db, "fire", cell, "--game", game, "--json"))
            printed += map(json.loads, fired.splitlines())
    return printed


def crowd_a_tournament(db: Path, games: int) -> bool:
    entrants = db.with_name("entrants")
    for name in ("one", "two", "three"):
        build = sb(db, "bot", "build", entrants / name, "--level", "easy")
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
    terms = ("--games", games, "--time-limit", 30, "--no-sandbox")  # The bots are our own.
    command = sb(db, "tournament", entrants, *terms, "--json")
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE) as tournament,
        ThreadPoolExecutor(8) as pool,
    ):
        writers = [pool.submit(write_games, db, tournament) for _ in range(8)]
        played = json.loads(tournament.communicate()[0])["games"]
        printed = [event for writer in writers for event in writer.result()]
    store = Store(db)
    lost = sum(event not in lines_since(load(store, event["game"]), 0) for event in printed)
    ended = sum(load(store, game["id"]).game.ending is not None for game in played)
    print(f"8 writers: {len(printed)} moves, {lost} lost; tournament: {ended} of {3 * games} games")
    return not lost and ended == 3 * games and verified(db)


def verified(db: Path) -> bool:
    return subprocess.run(sb(db, "verify"), check=False).returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--games", type=int, default=2, help="for each pair of the three entrants")
    options = parser.parse_args()
    prepare()
    with tempfile.TemporaryDirectory() as folder:
        survived = not options.kills or kill_writers(Path(folder, "kills.db"), options.kills)
        crowded = not options.games or crowd_a_tournament(Path(folder, "crowd.db"), options.games)
    return 0 if survived and crowded else 1


if __name__ == "__main__":
    sys.exit(main())
