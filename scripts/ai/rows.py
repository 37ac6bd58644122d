"""What the measurements of the computer share: their options, and rows of games that can be kept.

A *row* is one line of a table in docs/figures.md. It is a function that plays the game, or the
series of games, with a given number, and returns the shots that each took. Everything is seeded.
"""

import argparse
import json
import os
from collections.abc import Callable, Sequence
from pathlib import Path

from seabattle.ai.sparring import Mean
from seabattle.coach.parallel import in_parallel

SEED = 41
"""Nothing was tuned on the fleets or the games of this seed."""

Row = Callable[[int], list[int]]


def parser_for(description: str | None) -> argparse.ArgumentParser:
    """Return a parser with the options that every measurement takes."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", nargs="+", default=[""], help="the rows whose names begin so")
    parser.add_argument("--jobs", type=int, help="processes; by default one a core")
    parser.add_argument("--keep", type=Path, help="a folder of results, to resume from and to plot")
    return parser


def is_wanted(name: str, options: argparse.Namespace) -> bool:
    return name.startswith(tuple(options.only))


def results(name: str, row: Row, count: int, options: argparse.Namespace) -> list[list[int]]:
    """Return the row's first results. Those that an earlier run has kept are not played again."""
    found, path = [], Path(os.devnull)
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
        found, path = kept(options.keep, name)[:count], options.keep / f"{name}.jsonl"
    with path.open("a", buffering=1) as file:
        for result in in_parallel(row, range(len(found), count), options.jobs):
            found.append(result)
            print(json.dumps(result), file=file)
    return found


def kept(folder: Path, name: str) -> list[list[int]]:
    """Read the results of a row that earlier runs have kept."""
    path = folder / f"{name}.jsonl"
    return list(map(json.loads, path.read_text().splitlines())) if path.exists() else []


def spelled(values: Sequence[float]) -> str:
    """Return the mean of the values, its standard error and their number."""
    mean = Mean.of(values)
    return f"{mean.value:.2f} ± {mean.error or 0:.2f} ({len(values)})"
