"""Time `sb new` and `sb fire` for a person whom the computer remembers, with 10,000 games saved.

Both are set against a bare Typer command that reads a row through SQLAlchemy.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from random import Random

from scripts.cli.bench_startup import BARE
from scripts.games.bench_scale import fill
from scripts.measuring import interleaved, missing_shot, prepare, report_ratio, sb
from seabattle.ai.styles import generate
from seabattle.games.moves import make_move
from seabattle.games.saved import Saved, load
from seabattle.games.starting import Options, new_game
from seabattle.rules.cells import cells_in
from seabattle.rules.commands import Fire
from seabattle.rules.events import Player
from seabattle.rules.levels import Level
from seabattle.store.database import Store

LIMITS = {"new": 2.0, "fire": 1.5, "stranger": 2.0}


def finished_game(store: Store, number: int) -> Saved:
    """Of a person who keeps the long ships off the rim, and fires at random."""
    fleets = (generate("centre", 1, number), None)
    saved, rng = (
        new_game(store, Options(level=Level.EASY, fleets=fleets, seed=number)),
        Random(number),
    )
    while not saved.game.ending:
        cell = rng.choice(cells_in(saved.game.board(Player.TWO).chart.unknown))
        saved = make_move(store, saved, Fire(Player.ONE, cell))
    return saved


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--games", type=int, default=10_000)
    options = parser.parse_args()
    prepare()
    with tempfile.TemporaryDirectory() as folder:
        db, scratch = Path(folder, "games.db"), Store(Path(folder, "originals.db"))
        fill(db, [finished_game(scratch, number) for number in range(16)], options.games)

        def remembering_shot() -> list[str]:
            assert load(Store(db)).game.setup.memory
            return missing_shot(db)

        cases = {
            "bare": lambda: [sys.executable, "-c", BARE, str(db)],
            "new": lambda: sb(db, "new"),
            "fire": remembering_shot,
            "stranger": lambda: sb(db, "new", "--name", "Nobody"),  # Every game is searched.
        }
        times = interleaved(cases, options.rounds)
    met = [report_ratio(name, times[name], times["bare"], limit) for name, limit in LIMITS.items()]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
