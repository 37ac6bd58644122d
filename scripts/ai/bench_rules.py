"""Measure the levels under rules other than the Russian.

    python -m scripts.ai.bench_rules --people people.txt

The file gives, for each cell of the western board, the percentage of people's fleets that cover it.
With it, fleets are also drawn to match. Everything is seeded.
"""

import argparse
from collections.abc import Iterator, Sequence
from itertools import islice
from math import prod
from pathlib import Path
from random import Random

from seabattle import Fleet, Level, Rules
from seabattle.ai.berths import by_cell, cells_of, decks_of, members, of_lengths, tables_for
from seabattle.ai.hiding import fleet_in
from seabattle.ai.sparring import Mean, Task, play
from seabattle.coach.parallel import in_parallel

SEED = 2  # Nothing was tuned on its fleets.
WESTERN = Rules.named("western")


def matching(percentages: list[float]) -> Iterator[Fleet]:
    """A berth's weight is a product over its cells, scaled until the fleets cover them so often."""
    kinds = [list(members(tables_for(WESTERN).every & of_lengths((n,)))) for n in WESTERN.ships]
    pulls = [1.0] * len(percentages)
    for _round in range(100):
        weights = [[prod(pulls[cell] for cell in cells_of(b)) for b in kind] for kind in kinds]
        covered = [0.0] * len(pulls)
        for kind, each in zip(kinds, weights, strict=True):
            chances, total = by_cell(dict(zip(kind, each, strict=True))), sum(each)
            covered = [a + 100 * b / total for a, b in zip(covered, chances, strict=True)]
        pulls = [p * (a / b) ** 0.2 for p, a, b in zip(pulls, percentages, covered, strict=True)]
    rng = Random(SEED)
    while True:
        berths = [rng.choices(kind, each)[0] for kind, each in zip(kinds, weights, strict=True)]
        if decks_of(berths).bit_count() == sum(WESTERN.ships):
            yield fleet_in(berths, WESTERN)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--people", type=Path, help="100 percentages, row by row")
    parser.add_argument("--games", type=int, default=2000, help="for a figure with a close bar")
    parser.add_argument("--few", type=int, default=200, help="for the other figures")
    parser.add_argument("--jobs", type=int, help="processes; by default one a core")
    options = parser.parse_args()

    def measure(title: str, rules: Rules, level: str, targets: Sequence[Fleet | str]) -> None:
        tasks = [Task(level, each, SEED, number, rules) for number, each in enumerate(targets)]
        mean = Mean.of([len(game.shots) for game in in_parallel(play, tasks, options.jobs)])
        figure = f"{mean.value:.2f} ± {mean.error or 0:.2f} ({len(tasks)} games)"
        print(f"{title}, {level} shooting: {figure}", flush=True)

    for level in (Level.HARD, Level.NORMAL):
        measure("western, uniform", WESTERN, level, ["uniform"] * options.games)
    if options.people:
        percentages = list(map(float, options.people.read_text().split()))
        fleets = list(islice(matching(percentages), options.games))
        for level in (Level.HARD, Level.NORMAL):
            measure("western, like people's", WESTERN, level, fleets)
    measure("western, uniform", WESTERN, Level.EASY, ["uniform"] * options.few)
    measure("western, hidden by hard", WESTERN, Level.NORMAL, ["hard"] * options.few)
    others = {
        "quick": Rules.named("quick"),
        "6×6": Rules(size=6, ships=(3, 2, 2, 1, 1, 1, 1)),
        "8×8, touching": Rules(size=8, ships=(4, 3, 2, 1, 1), touching=True),
        "western, apart": Rules(ships=WESTERN.ships),
    }
    for name, rules in others.items():
        for level in Level:
            measure(f"{name}, uniform", rules, level, ["uniform"] * options.few)
        measure(f"{name}, hidden by hard", rules, Level.NORMAL, ["hard"] * options.few)


if __name__ == "__main__":
    main()
