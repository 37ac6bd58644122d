"""What the safe plan for shooting looks at: the clues of each cell, and the game's situation.

A *clue* is a number that describes one cell. There are two kinds:

- *Promise* says how likely the cell is to hold a long ship, and how likely it is to lie beside one.
  A shot beside a ship is wasted, because the sinking would have cleared the cell for nothing.
- *Cover* says how good a hiding place the cell is for a single. A careful hider puts the singles
  where the search for long ships passes by, and where their own sinking clears few cells.

The *situation* describes the whole chart, and says how much each clue should count just now.

The weights in `safe_weights` were trained on exactly these numbers, in this order. So a change here
needs the same change in the trainer's copy, `scripts/ai/training/position.h`, and a new training.
"""

from functools import lru_cache
from math import hypot, log
from typing import NamedTuple

from seabattle.ai.berths import (
    AREA,
    DECKS,
    LENGTH,
    BerthTables,
    Shares,
    by_cell,
    cells_of,
    corners,
    decks_of,
    listed,
    members,
    of_lengths,
    within,
)
from seabattle.ai.habits import wasted_water
from seabattle.ai.puzzle import Puzzle
from seabattle.rules.cells import SIZE, around, beside
from seabattle.rules.chart import Chart

Clues = tuple[float, ...]
"""The clues of one cell: those of `_Prospects.promise`, then of `_openness`, then of `_places`."""

_BEST = 4
"""Chances are scaled so that the best one on the chart is this number."""
_USUAL_WASTE, _USUAL_MISSES = 3.8, 2.2
"""The water that a long ship of a uniform fleet wastes, and the misses that fall beside it."""
_MOST_SINGLES, _MOST_LONG = 4, 6
"""The weights were trained under the Russian rules, so further ships do not change them."""

_SIDES = [beside(1 << cell) ^ 1 << cell for cell in range(AREA)]
_TIPS = [around(1 << cell) ^ beside(1 << cell) for cell in range(AREA)]
_RING = [around(around(1 << cell)) ^ around(1 << cell) for cell in range(AREA)]


class ChartSituation(NamedTuple):
    """The state of the game, in numbers that are shifted and scaled to lie near 0."""

    always: float
    """This is 1, so its weights are the ones that hold in every situation."""
    singles: float
    """How many singles are afloat."""
    no_single: float
    last_single: float
    long_ships: float
    """How many long ships are afloat."""
    big_ship: float
    """This is 1 if a ship of four decks or more is afloat."""
    unknown: float
    """How many cells are unknown."""
    waste: float
    """The water that the sunk long ships have wasted. Little waste betrays a careful hider."""
    near_misses: float
    """How many misses proved to be beside a long ship."""
    sprawl: float
    """How much water the long ships afloat are expected to waste."""


def read_clues(
    cells: list[int], chart: Chart, puzzle: Puzzle, shares: Shares
) -> tuple[list[Clues], ChartSituation]:
    """Return the clues of these cells, and the situation. Singles alone need no shares."""
    long = [berth for berth in puzzle.sunk if LENGTH[berth] > 1]
    taken, unknown = chart.rules.zone(decks_of(long)), chart.unknown
    if max(puzzle.afloat) == 1:
        shares = {}
    elif puzzle.wounds:
        shares = {berth: shares[berth] for berth in members(puzzle.wounds[0])}
    prospects = _Prospects(shares, puzzle.tables, taken)
    places = _places(puzzle.tables, puzzle.sunk)
    scale = _BEST / (max(map(prospects.chance, cells)) or 1)
    clues = [prospects.promise(at, scale) + _openness(at, unknown) + places[at] for at in cells]
    singles = puzzle.afloat.count(1)
    return clues, ChartSituation(
        always=1,
        singles=min(singles, _MOST_SINGLES) - 2,
        no_single=singles == 0,
        last_single=singles == 1,
        long_ships=(min(len(puzzle.afloat) - singles, _MOST_LONG) - 3) / 2,
        big_ship=max(puzzle.afloat) > 3,
        unknown=(unknown.bit_count() - 30) / 20,
        waste=(wasted_water(puzzle) - _USUAL_WASTE * len(long)) / 10,
        near_misses=((chart.misses & taken).bit_count() - _USUAL_MISSES * len(long)) / 5,
        sprawl=prospects.mean_sprawl() / 3,
    )


class _Prospects:
    """The chances of the berths, added up by the cell.

    A berth's *sprawl* is the water that it takes, beyond what a ship takes along an empty rim.
    """

    def __init__(self, shares: Shares, tables: BerthTables, taken: int) -> None:
        self._ships = [[0.0] * AREA for _length in range(4)]
        """The chances of a ship of one, two, three, and four or more decks."""
        self._sprawl, self._border = sprawls, border = [0.0] * AREA, [0.0] * AREA
        for berth, share in shares.items():
            length, zone = LENGTH[berth], tables.zone[berth]
            chances = self._ships[min(length, 4) - 1]
            sprawl = share * ((zone & ~taken).bit_count() - 2 * (length + 2)) if length > 1 else 0
            for cell in cells_of(berth):
                chances[cell] += share
                sprawls[cell] += sprawl
            first = max(0, berth % AREA - SIZE - 1)  # Counted from here, most borders are alike.
            for cell in listed((zone ^ DECKS[berth]) >> first):
                border[first + cell] += share

    def chance(self, cell: int) -> float:
        single, small, middle, big = self._ships
        return single[cell] + small[cell] + middle[cell] + big[cell]

    def mean_sprawl(self) -> float:
        return sum(self._sprawl) / (sum(map(sum, self._ships[1:])) or 1)

    def promise(self, cell: int, scale: float) -> Clues:
        _single, small, middle, big = self._ships
        return (
            scale * small[cell],
            scale * middle[cell],
            scale * big[cell],
            # The logarithm tells a small chance from none.
            log(1 + 10 * scale * (small[cell] + middle[cell] + big[cell])),
            scale * self._sprawl[cell] / 4,
            scale * self._border[cell] / 4,
        )


def _openness(cell: int, unknown: int) -> Clues:
    """Count the unknown cells at this one's sides, at its corners, and two steps away."""
    return (
        (_SIDES[cell] & unknown).bit_count(),
        (_TIPS[cell] & unknown).bit_count(),
        (_RING[cell] & unknown).bit_count() / 3,
    )


@lru_cache(maxsize=16)
def _places(tables: BerthTables, sunk: tuple[int, ...]) -> dict[int, Clues]:
    """Return the clues that change only with a sinking, for each cell that no sinking cleared."""
    rules = tables.rules
    taken = rules.zone(decks_of(berth for berth in sunk if LENGTH[berth] > 1))
    water, shore = rules.board & ~rules.zone(decks_of(sunk)), around(taken)
    lanes = by_cell(dict.fromkeys(members(within(rules.board ^ taken) & of_lengths((3,))), 1))
    nearby = [around(around(tables.zone[berth])) for berth in sunk if LENGTH[berth] == 1]
    middle, last, four_corners = (rules.size - 1) / 2, rules.size - 1, sum(corners(1, rules.size))
    spots = {cell: divmod(cell, SIZE) for cell in members(water)}
    water_y, water_x = (sum(each) / len(spots) for each in zip(*spots.values(), strict=True))
    return {
        cell: (
            (_SIDES[cell] & water).bit_count(),
            (_TIPS[cell] & water).bit_count(),
            lanes[cell] / 2,  # The ways in which a ship of three decks could cross the cell.
            shore >> cell & 1,
            sum(each >> cell & 1 for each in nearby),  # The sunk singles within three steps.
            (depth := min(x, y, last - x, last - y)) == 0,
            depth == 1,
            four_corners >> cell & 1,
            hypot(x - water_x, y - water_y) / 2,
            # How far the cell lies from the middle of the board, toward the side with more water.
            ((x - middle) * (water_x - middle) + (y - middle) * (water_y - middle)) / 3,
        )
        for cell, (y, x) in spots.items()
    }
