"""Time `sb show` and `sb fire` against a bare Typer command that reads a row through SQLAlchemy.

With `--beside PYTHON`, each of the README's quick commands is also set against the `sb` that is
installed for that other Python, such as an earlier release.
"""

import argparse
import sys
import tempfile
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from pathlib import Path

from scripts.measuring import (
    bare_command,
    interleaved,
    missing_shot,
    prepare,
    report_ratio,
    sb,
    seconds,
)

LIMITS = {"show": 1.25, "fire": 1.5}
BESIDE_LIMIT = 1.03
"""Two runs of the same version can differ by this much."""


def beside(python: str, folder: Path, rounds: int) -> list[bool]:
    """Time each command in both versions. Each version plays the same game in a file of its own."""
    ours, theirs = folder / "ours.db", folder / "theirs.db"
    commands: dict[str, Callable[[Path], list[str]]] = {
        "new": lambda db: sb(db, "new", "--seed", 1),
        "fire": missing_shot,
        "show": lambda db: sb(db, "show"),
        "replay": lambda db: sb(db, "replay"),
        "list": lambda db: sb(db, "list"),
    }

    def other(command: Callable[[Path], list[str]]) -> list[str]:
        return [python, *command(theirs)[1:]]

    print("As a ratio to the other version:")
    met = []
    with chdir(folder):  # In the checkout, the other Python would import our package.
        for name, command in commands.items():
            cases = {"ours": partial(command, ours), "theirs": partial(other, command)}
            times = interleaved(cases, rounds)
            met.append(report_ratio(name, times["ours"], times["theirs"], BESIDE_LIMIT))
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--beside", metavar="PYTHON", help="the absolute path of another Python")
    options = parser.parse_args()
    prepare()
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "games.db")
        seconds(sb(db, "new", "--seed", 1))
        cases = {
            "bare": lambda: bare_command(db),
            "show": lambda: sb(db, "show"),
            "fire": lambda: missing_shot(db),
        }
        times = interleaved(cases, options.rounds)
        met = [report_ratio(name, times[name], times["bare"], LIMITS[name]) for name in LIMITS]
        if options.beside:
            met += beside(options.beside, Path(folder), options.rounds)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
