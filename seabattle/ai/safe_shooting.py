"""The safe plan for shooting, which no way of hiding can delay by much.

A shooter who always takes the likeliest cell searches in an order that can be foreseen, and a hider
puts the singles where that order ends. The safe plan gives each cell a *merit*, and fires at random
with chances in proportion to `e ** merit`. A merit has three parts:

- *Promise*: the chance of a long ship on the cell, less the chance that a sinking will clear the
  cell for nothing. It is measured as a share of the best chance on the chart.
- *Cover*: how good a hiding place the cell is for a single. A cell with few unknown neighbours is
  good, since the search for long ships passes it by and a sinking there clears little. So is a cell
  in whichever of the rim and the inland has been searched less.
- *Mood*: a pattern that the seed draws once for the whole game. It is a wave across the board, and
  a liking or a dislike for the rim. Which part of the board comes first hardly changes the length
  of a game, so this is the cheapest way to be unforeseeable.

The weights were tuned against a hider that searched for the worst fleet, while the shots needed for
uniform fleets were held down. This plan is for rules under which singles decide the game.
"""

from math import cos, sin, tau
from random import Random
from typing import NamedTuple

from seabattle.ai.berths import AREA, DECKS, LENGTH, Shares, cells_of, listed, members, rim
from seabattle.ai.habits import wasted_water
from seabattle.ai.puzzle import Puzzle
from seabattle.rules.cells import SIZE
from seabattle.rules.chart import Chart

Merits = dict[int, float]
"""The merit of each cell that may be fired at, by `cell.index`."""


class _Weights(NamedTuple):
    """What is added to a cell's merit for its cover, and for the game's mood."""

    unknown: float
    """For each unknown cell around it."""
    unknown_per_single: float
    """The same again, for each single afloat but the last, whose sinking saves nothing."""
    water: float
    """For each cell around it that no sunk ship has cleared."""
    rim: float
    """If it is on the rim."""
    searched: float
    """Times the share of its part of the board, the rim or the inland, that has been missed."""
    wave: float
    """On the crest of the game's wave. As much is taken away in its trough."""
    rim_mood: float
    """If it is on the rim, times the game's liking for the rim, which is from -1 to 1."""


_SEARCH = _Weights(-2.07, 0, 0.4, 1.06, -3.8, 2.0, 0.9)
"""The weights while long ships are afloat."""
_ENDING = _Weights(0.17, -0.22, -0.15, -0.44, -3.4, 2.2, 0)
"""The weights once only singles are left."""

_LONG_SHIP, _PER_SINGLE, _PAIR = 30.2, -4.6, -3.3
"""A long ship's worth; its change for each single afloat; and its change for a two-cell ship.

The search for the singles finds long ships on its way, and the shortest most of all.
"""
_BESIDE_PER_SINGLE, _BESIDE_PER_WASTE = 1.2, 0.27
"""The cost of a shot beside a ship: for each single afloat, and for each cell of wasted water."""
_USUAL_WASTE = 3.8
"""The water that a long ship of a uniform fleet wastes. Only waste beyond that adds to the cost."""
_WAVE_LENGTH = 14
"""The distance, in cells, from one crest of the wave to the next."""


def search_merits(chart: Chart, puzzle: Puzzle, shares: Shares) -> Merits:
    """Return the promise and the cover of each cell, while no ship is wounded."""
    singles, zone = puzzle.afloat.count(1), puzzle.tables.zone
    waste = wasted_water(puzzle) - _USUAL_WASTE * sum(LENGTH[each] > 1 for each in puzzle.sunk)
    beside = _BESIDE_PER_SINGLE * singles + _BESIDE_PER_WASTE * waste
    chances, promise = [0.0] * AREA, [0.0] * AREA
    for berth, share in shares.items():
        length = LENGTH[berth]
        worth = (length > 1) * (_LONG_SHIP + _PER_SINGLE * singles + _PAIR * (length == 2))
        gain, cost = share * worth, share * beside
        for cell in cells_of(berth):
            chances[cell] += share
            promise[cell] += gain
        first = max(0, berth % AREA - SIZE - 1)  # Counted from here, most borders are alike.
        for cell in listed((zone[berth] ^ DECKS[berth]) >> first):
            promise[first + cell] -= cost
    best, cover = max(chances), _cover(chart, puzzle, _SEARCH) if singles else {}
    return {cell: each / best + cover.get(cell, 0) for cell, each in enumerate(promise)}


def ending_merits(chart: Chart, puzzle: Puzzle) -> Merits:
    """Return the cover of each cell, which is its whole merit once only singles are left."""
    return _cover(chart, puzzle, _ENDING)


def _cover(chart: Chart, puzzle: Puzzle, weights: _Weights) -> Merits:
    unknown, edge, zone = chart.unknown, rim(chart.rules.size), puzzle.tables.zone
    water = chart.rules.board & ~chart.rules.zone(chart.sunk)
    per_unknown = weights.unknown + weights.unknown_per_single * (puzzle.afloat.count(1) - 1)
    merits = {}
    for part, bonus in ((water & edge, weights.rim), (water & ~edge, 0)):
        searched = (part & chart.misses).bit_count() / (part.bit_count() or 1)
        for cell in members(part & unknown):
            merits[cell] = (
                per_unknown * (zone[cell] & unknown).bit_count()
                + weights.water * (zone[cell] & water).bit_count()
                + weights.searched * searched
                + bonus
            )
    return merits


def with_mood(merits: Merits, seed: int | str, puzzle: Puzzle) -> Merits:
    """Add the mood of the game with this seed to the merits."""
    rng, edge = Random(f"{seed}/mood"), rim(puzzle.tables.rules.size)
    heading, phase, liking = rng.uniform(0, tau), rng.uniform(0, tau), rng.uniform(-1, 1)
    across, down = (tau / _WAVE_LENGTH * part(heading) for part in (cos, sin))
    weights = _SEARCH if max(puzzle.afloat) > 1 else _ENDING
    return {
        cell: merit
        + weights.wave * cos(across * (cell % SIZE) + down * (cell // SIZE) + phase)
        + weights.rim_mood * liking * (edge >> cell & 1)
        for cell, merit in merits.items()
    }
