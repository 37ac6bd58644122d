"""Exact-greedy, the yardstick: always fire at the cell that most of the fitting fleets cover.

The first charts of a game are the slowest to count, and the same ones come up game after game,
turned or mirrored. So each chart is turned to a standard position, and the answer is remembered.
"""

from functools import lru_cache
from random import Random

from seabattle.ai.exact import odds
from seabattle.ai.exact.turning import symmetries
from seabattle.ai.puzzle import require_afloat
from seabattle.rules.cells import Cell, cells_in, mask_of
from seabattle.rules.chart import Chart
from seabattle.rules.ships import Ship


def greedy_shot(chart: Chart, rng: Random) -> Cell:
    """The likeliest cell; of several that are exactly equal, a random one."""
    require_afloat(chart)
    layers = [cells_in(mask) for mask in (chart.misses, chart.hits, chart.sunk)]

    def turned(symmetry: dict[Cell, Cell]) -> list[int]:
        return [mask_of(symmetry[cell] for cell in layer) for layer in layers]

    standard = min(symmetries(chart.rules), key=turned)
    misses, hits, sunk = turned(standard)
    wrecks = frozenset(Ship(standard[ship.bow], standard[ship.stern]) for ship in chart.wrecks)
    choice = rng.choice(_likeliest(Chart(misses, hits, sunk, chart.rules, wrecks)))
    return next(cell for cell, image in standard.items() if image == choice)


@lru_cache(maxsize=100_000)
def _likeliest(chart: Chart) -> list[Cell]:
    counts = zip(chart.rules.cells, odds(chart).counts, strict=True)
    unshot = {cell: count for cell, count in counts if not cell.mask & chart.shot}
    most = max(unshot.values())
    return [cell for cell, count in unshot.items() if count == most]
