"""Exact-greedy, the yardstick: always fire at the cell that most of the fitting fleets cover.

The first charts of a game are the dearest to count, and the same ones come up game after game,
turned or mirrored. So each chart is turned to a standard position, and the answer is remembered.
"""

from functools import lru_cache
from random import Random

from seabattle.ai.berths import members
from seabattle.ai.exact import odds
from seabattle.ai.puzzle import require_afloat
from seabattle.rules.cells import BOARD, CELLS, SIZE, Cell
from seabattle.rules.chart import Chart

_SYMMETRIES = [
    [abs(flip_x - cell.x) * across + abs(flip_y - cell.y) * down for cell in CELLS]
    for across, down in ((1, SIZE), (SIZE, 1))
    for flip_x in (0, SIZE - 1)
    for flip_y in (0, SIZE - 1)
]
"""For each way to turn or mirror the board, where it takes each cell."""


def greedy_shot(chart: Chart, rng: Random) -> Cell:
    """The likeliest cell; of several that are exactly equal, a random one."""
    require_afloat(chart)
    layers = [list(members(mask)) for mask in (chart.misses, chart.hits, chart.sunk)]

    def turned(symmetry: list[int]) -> list[int]:
        return [sum(1 << symmetry[cell] for cell in layer) for layer in layers]

    standard = min(_SYMMETRIES, key=turned)
    misses, hits, sunk = turned(standard)
    return CELLS[standard.index(rng.choice(_likeliest(Chart(misses, hits, sunk))))]


@lru_cache(maxsize=100_000)
def _likeliest(chart: Chart) -> list[int]:
    counts = odds(chart).counts
    unshot = list(members(BOARD & ~chart.shot))
    most = max(counts[cell] for cell in unshot)
    return [cell for cell in unshot if counts[cell] == most]
