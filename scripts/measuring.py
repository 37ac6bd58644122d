"""What the measuring scripts share: running `sb`, and timing processes against each other."""

import compileall
import math
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path

import seabattle
from seabattle.games.saved_game import load
from seabattle.games.starting import Options, new_game
from seabattle.rules.cells import cells_in
from seabattle.store.database import Store

_BARE = """
import sqlalchemy as sa
import typer

def main(db: str) -> None:
    games = sa.Table("games", sa.MetaData(), sa.Column("id", sa.Integer, primary_key=True))
    with sa.create_engine(f"sqlite:///{db}").connect() as connection:
        typer.echo(connection.execute(sa.select(games).limit(1)).one())

typer.run(main)
"""


def bare_command(db: Path) -> list[str]:
    """Make the command line of the yardstick: Typer reading one row through SQLAlchemy."""
    return [sys.executable, "-c", _BARE, str(db)]


def sb(db: Path, *arguments: object) -> list[str]:
    """Make the command line that runs `sb` on this save file."""
    return [sys.executable, "-m", "seabattle", "--db", str(db), *map(str, arguments)]


def prepare() -> None:
    """Make the checkout like an installed `sb`: compile its files, and drop the user's settings."""
    compileall.compile_dir(Path(seabattle.__file__).parent, quiet=1)
    for name in ("SB_DB", "SB_GAME", "SB_PLAYER", "SB_LANG", "SB_LETTERS"):
        os.environ.pop(name, None)


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - start


def interleaved(
    cases: Mapping[str, Callable[[], list[str]]], rounds: int
) -> dict[str, list[float]]:
    """Time each case's command once a round, so that a busy moment falls on all of them alike."""
    times: dict[str, list[float]] = {name: [] for name in cases}
    for _ in range(rounds):
        for name, command in cases.items():
            times[name].append(seconds(command()))
    return times


def report_ratio(name: str, times: list[float], base: list[float], limit: float) -> bool:
    """Print the geometric mean of the rounds' ratios and its error, and say if it is in limit."""
    logs = [math.log(one / other) for one, other in zip(times, base, strict=True)]
    mean = math.exp(statistics.fmean(logs))
    error = mean * statistics.stdev(logs) / math.sqrt(len(logs))
    print(
        f"{name:<6} {mean:.3f} ± {error:.3f} (limit {limit}); "
        f"medians {statistics.median(times) * 1000:.0f} and {statistics.median(base) * 1000:.0f} ms"
    )
    return mean <= limit


def missing_shot(db: Path) -> list[str]:
    """Make the command line of an `sb fire` that misses, so that the computer answers it."""
    store = Store(db)
    saved = load(store)
    if saved.game.ending:
        saved = new_game(store, Options(seed=saved.version))
    enemy = saved.game.boards[1]
    return sb(db, "fire", cells_in(enemy.chart.unknown & ~enemy.decks)[0])
