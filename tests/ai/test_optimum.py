"""scripts/ai/optimum.py against a search that tries every shot on every chart."""

import runpy
from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest

from seabattle import Rules

Solver = runpy.run_path(Path(__file__).parents[2] / "scripts" / "ai" / "optimum.py")["Solver"]


@cache
def least_misses(fleets):
    """Return the fewest misses for these fleets, each a set of ships' masks, by trying all."""
    certain, possible = -1, 0
    for fleet in fleets:
        certain, possible = certain & sum(fleet), possible | sum(fleet)
    by_sunk = defaultdict(set)
    for fleet in fleets:
        by_sunk[frozenset(ship for ship in fleet if not ship & ~certain)].add(fleet)
    if len(by_sunk) > 1:
        return sum(least_misses(frozenset(part)) for part in by_sunk.values())
    cells = [1 << at for at in range(100) if (possible & ~certain) >> at & 1]
    hits = {frozenset(fleet for fleet in fleets if sum(fleet) & cell) for cell in cells}
    totals = (len(fleets - hit) + least_misses(hit) + least_misses(fleets - hit) for hit in hits)
    return min(totals, default=0)


@pytest.mark.parametrize("ships", [(5,), (5, 5), (5, 4)])
def test_the_minimum_is_that_of_a_plain_search(ships):
    solver = Solver(Rules(5, ships))
    fleets = frozenset(frozenset(ship.mask for ship in fleet) for fleet in solver.fleets)
    assert solver.mean_shots() == pytest.approx(sum(ships) + least_misses(fleets) / len(fleets))
