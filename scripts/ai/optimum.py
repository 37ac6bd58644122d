"""The true minimum of the mean number of shots on a small board, beside exact-greedy and `hard`.

Every fleet takes the same number of hits, so the best shooter is the one with the fewest misses,
summed over all fleets. That sum depends only on which fleets still fit, a set kept as one integer:

    misses(fleets) = the least, over the cells, of: the fleets that a shot there misses,
                     plus misses(part) for each part into which its answer splits the fleets.

A cell that all the fleets cover costs nothing, so it is shot at once. The search remembers a lower
bound for each set, up to turns and mirrors, and drops a shot as soon as it cannot beat the best.
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import accumulate
from random import Random
from statistics import fmean, stdev

from seabattle import Cell, Chart, Fleet, Rules, Ship, computer
from seabattle.ai.berths import AREA, members
from seabattle.ai.exact.greedy import greedy_shot
from seabattle.ai.exact.turning import symmetries
from seabattle.ai.sparring import clear
from seabattle.rules.ships import positions


def all_fleets(rules: Rules) -> list[frozenset[Ship]]:
    fleets = {frozenset[Ship]()}
    for length in rules.ships:
        fleets = {
            fleet | {ship}
            for fleet in fleets
            for ship in positions(length, rules.size)
            if not ship.mask & rules.zone(sum(other.mask for other in fleet))
        }
    return sorted(fleets, key=sorted)


class Solver:
    """Finds the fewest misses over all the fleets of a rule set."""

    def __init__(self, rules: Rules) -> None:
        self.fleets = all_fleets(rules)
        bit = {fleet: 1 << number for number, fleet in enumerate(self.fleets)}
        self._with_ship: dict[int, int] = defaultdict(int)
        self._with_deck: dict[int, int] = defaultdict(int)
        for fleet in self.fleets:
            for ship in fleet:
                self._with_ship[ship.mask] |= bit[fleet]
                for cell in ship.cells:
                    self._with_deck[cell.mask] |= bit[fleet]
        self._images = [
            [bit[frozenset(Ship(to[s.bow], to[s.stern]) for s in fleet)] for fleet in self.fleets]
            for to in symmetries(rules)
        ]
        self._bounds: dict[int, int] = {}
        self._solved: set[int] = set()
        self._standard = cache(self._turned)
        self._parts = cache(self._split)
        self._decks = sum(rules.ships)

    def mean_shots(self) -> float:
        return self._decks + self.fewest_misses() / len(self.fleets)

    def fewest_misses(self, missed: int = 0) -> int:
        """Return the least sum of further misses, over the fleets that avoid the `missed` cells."""
        fleets = (1 << len(self.fleets)) - 1
        for cell, over in self._with_deck.items():
            fleets &= ~over if cell & missed else fleets
        return sum(self._misses(part, AREA * len(self.fleets)) for part in self._parts(fleets))

    def _turned(self, fleets: int) -> int:
        """Return one standard form for a set of fleets and its turned or mirrored copies."""
        numbers = list(members(fleets))
        return min(sum(map(image.__getitem__, numbers)) for image in self._images)

    def _split(self, fleets: int) -> tuple[int, ...]:
        """Return the sets that may be left once the certain cells are shot, by what sinks."""
        certain = sum(cell for cell, over in self._with_deck.items() if not fleets & ~over)
        for ship, having in self._with_ship.items() if certain else ():
            if not ship & ~certain and 0 < fleets & having < fleets:
                return self._parts(fleets & having) + self._parts(fleets & ~having)
        return (self._standard(fleets),)

    def _bound(self, fleets: int) -> int:
        """Return the best known lower bound on the misses.

        The first bound assumes that each shot until a hit meets as many new fleets as a cell can.
        """
        if fleets not in self._bounds:
            count = fleets.bit_count()
            covers = sorted((fleets & over).bit_count() for over in self._with_deck.values())
            found = accumulate(cover for cover in reversed(covers) if 0 < cover < count)
            self._bounds[fleets] = sum(count - each for each in found if each < count)
        return self._bounds[fleets]

    def _shots(self, fleets: int) -> Iterator[tuple[int, tuple[int, ...]]]:
        """For each shot that tells something, yield how many fleets it misses, and the parts."""
        for hit in {fleets & over for over in self._with_deck.values()} - {0, fleets}:
            yield (fleets ^ hit).bit_count(), self._parts(hit) + self._parts(fleets ^ hit)

    def _misses(self, fleets: int, limit: int) -> int:
        """Return the least sum of misses if it is under the limit, or else a bound that is not."""
        if self._bound(fleets) >= limit or fleets in self._solved or fleets.bit_count() == 1:
            return self._bound(fleets)
        best, totals = limit, []
        for missed, parts in sorted(set(self._shots(fleets))):
            bounds = list(map(self._bound, parts))
            total = missed + sum(bounds)
            for part, bound in zip(parts, bounds, strict=True):
                if total < best:
                    total += self._misses(part, best - (total - bound)) - bound
            totals.append(total)
            best = min(best, total)
            # Being told this shot's answer for nothing cannot hurt, so that is a bound too.
            floor = sum(map(self._bound, parts))
            if floor >= best:
                totals = [best if best < limit else floor]
                break
        self._bounds[fleets] = max(min(totals), self._bounds[fleets])
        if best < limit:
            self._solved.add(fleets)
        return self._bounds[fleets]


def measure(
    fleets: list[Fleet], shooter: Callable[[int], Callable[[Chart], Cell]], games: int
) -> str:
    """Play rounds of one game against every fleet, so that only the shooter's luck is an error."""
    rounds = [
        fmean(len(clear(fleet, shooter(seed)).shots) for seed, fleet in enumerate(fleets, first))
        for first in range(0, max(games, 5 * len(fleets)), len(fleets))
    ]
    return f"{fmean(rounds):.2f} ± {stdev(rounds) / len(rounds) ** 0.5:.2f}"


def report(rules: Rules, games: int) -> None:
    start, solver = time.process_time(), Solver(rules)
    least, seconds = solver.mean_shots(), time.process_time() - start
    print(f"{rules}: {len(solver.fleets)} fleets, minimum {least:.4f}, in {seconds:.0f} s")
    if games:
        fleets = [Fleet(ships, rules) for ships in solver.fleets]
        greedy = measure(fleets, lambda seed: partial(greedy_shot, rng=Random(seed)), games)
        hard = measure(fleets, lambda seed: computer("hard", seed, rules=rules).aim, games)
        print(f"    exact-greedy {greedy}, hard {hard}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=["5:2", "6:5,4", "5:4,2"], help="such as 5:4,3")
    parser.add_argument("--games", type=int, default=2000, help="for each shooter; 0 for none")
    options = parser.parse_args()
    for size, ships in (each.split(":") for each in options.sets):
        report(Rules(int(size), map(int, ships.split(","))), options.games)


if __name__ == "__main__":
    main()
