"""Time the searches for room, in processor time, on the cases that are hardest for them.

Every allowed rule set is accepted or refused, and each that fits is also packed in a random order.
Then partial placements and charts are pushed, a ship or a mark at a time, to the edge of what is
possible. Last, fleets under tight rules are compared with the exact odds.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations_with_replacement, product
from random import Random
from statistics import fmean

from seabattle import Chart, Result, Rules, SeaBattleError, odds
from seabattle.ai.puzzle import puzzle_of, witness
from seabattle.rules.fleet import uniform_fleet
from seabattle.rules.packing import Packer
from seabattle.rules.placement import check_partial, faults
from seabattle.rules.ruleset import LENGTHS, MOST_SHIPS, SIZES
from seabattle.rules.ships import Ship, positions

TIGHT = (
    Rules(6, (4, 3, 3, 2, 2, 1)),
    Rules(7),
    Rules(7, (4, 4, 3, 3, 2, 2, 1, 1)),
    Rules(10, (5, 5, 5, 5, 4, 4, 4, 4, 3, 3)),
    Rules(9, (5, 5, 4, 4, 4, 4, 4, 3, 3, 2, 1)),
    Rules(5, (5, 4, 4, 3, 3, 2, 2, 2), touching=True),
    Rules(6, (5, 5, 4, 4, 3, 3, 2, 2, 2, 2), touching=True),
)


class Timer:
    def __init__(self) -> None:
        self._times: list[tuple[float, str]] = []

    def accepts(self, call: Callable[[], object], case: object) -> bool:
        start, accepted = time.process_time(), False
        with suppress(SeaBattleError):
            call()
            accepted = True
        self._times.append((time.process_time() - start, str(case)))
        return accepted

    def report(self, name: str) -> None:
        slowest, case = max(self._times)
        slow = sum(seconds > 0.1 for seconds, _ in self._times)
        print(f"{name}: {len(self._times)}, {slow} over 0.1 s, slowest {slowest:.2f} s: {case}")


def fitting_rule_sets() -> Iterator[Rules]:
    timer = Timer()
    for size, count, touching in product(SIZES, range(1, MOST_SHIPS + 1), (False, True)):
        for ships in combinations_with_replacement(LENGTHS, count):
            if timer.accepts(partial(Rules, size, ships, touching), (size, ships, touching)):
                yield Rules(size, ships, touching)
    timer.report("Rule sets")


def push_placement(rules: Rules, rng: Random, timer: Timer) -> None:
    ships: list[Ship] = []
    for length in rng.sample(rules.ships, len(rules.ships)):
        for ship in rng.choices(positions(length, rules.size), k=20):
            more = [*ships, ship]
            legal = not any(faults(more, rules))
            if legal and timer.accepts(partial(check_partial, more, rules), rules):
                ships = more
                break


def push_chart(rules: Rules, rng: Random, timer: Timer) -> None:
    chart, hits = Chart(rules=rules), rng.choice((0, 0.1, 0.3, 0.6, 0.9))
    for cell in rng.sample(rules.cells, len(rules.cells)):
        marked = chart.after(cell, Result.HIT if rng.random() < hits else Result.MISS)
        with suppress(SeaBattleError):
            if timer.accepts(partial(witness, puzzle_of(marked)), rules):
                chart = marked


def compare_with_odds(rules: Rules, rng: Random, count: int) -> None:
    """The squared errors of the cells' shares, in standard errors, average 1 if all is uniform."""
    start = time.process_time()
    fleets = [uniform_fleet(rng, rules).mask for _ in range(count)]
    seconds, exact = (time.process_time() - start) / count, odds(Chart(rules=rules))
    squares = [
        (fmean(bool(cell.mask & fleet) for fleet in fleets) - p) ** 2 / (p * (1 - p) / count)
        for cell in rules.cells
        if 0 < (p := exact.at(cell)) < 1
    ]
    print(f"{rules}: {seconds:.2f} s a fleet, mean square {fmean(squares or [0]):.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pushed", type=int, default=300, help="rule sets to push to the edge")
    parser.add_argument("--fleets", type=int, default=100, help="for each tight rule set")
    options, rng = parser.parse_args(), Random(1)
    fitting, timer = list(fitting_rule_sets()), Timer()
    for rules in fitting:
        packer = Packer(touching=rules.touching, rng=rng)
        timer.accepts(partial(packer.pack, rules.ships, rules.board), rules)
    timer.report("Random packings")
    crowded = [rules for rules in fitting if len(rules.ships) >= 8]
    for name, push in (("Partial placements", push_placement), ("Charts", push_chart)):
        timer = Timer()
        for rules in rng.sample(crowded, options.pushed):
            push(rules, rng, timer)
        timer.report(name)
    for rules in TIGHT:
        compare_with_odds(rules, rng, options.fleets)


if __name__ == "__main__":
    main()
