"""The safe plan for shooting, which no way of hiding can delay by much.

A shooter who always takes the likeliest cell searches in an order that can be foreseen, and a hider
puts the singles where that order ends. The safe plan gives each cell a *merit*, and fires at random
with chances in proportion to `e ** merit`. A merit is a weighted sum of three kinds of terms:

- *Promise*: the chance of a long ship on the cell, less the chance that a sinking will clear the
  cell for nothing. Both are measured as shares of the best chance on the chart.
- *Cover*: how good a hiding place the cell is for a single. A cell with few unknown neighbours is
  good, since the search for long ships passes it by. Firing there first also keeps the unknown
  cells together, so that a later sinking clears more of them.
- *Mood*: patterns that the seed draws once for the whole game. Which part of the board comes first
  hardly changes the length of a game, so this is the cheapest way to be unforeseeable.

The weights change with the number of singles afloat, and with the water that the sunk long ships
have wasted. Crowded ships are the sign of a careful hider, so the mood then counts for much more.

The weights were trained by gradient descent on the mean shots, over some millions of games in a
fast copy of this plan, which is not in the repository. Half of the games were against uniform
fleets. The others were against a few hundred of the worst fleets, to which a search kept adding.
The uniform fleets counted just enough to take under 55.9 shots.

This plan is for rules under which singles decide the game.
"""

from math import cos, sin, tau
from random import Random
from typing import NamedTuple

from seabattle.ai.berths import (
    AREA,
    DECKS,
    LENGTH,
    Shares,
    cells_of,
    corners,
    decks_of,
    listed,
    members,
    rim,
)
from seabattle.ai.habits import wasted_water
from seabattle.ai.puzzle import Puzzle
from seabattle.rules.cells import SIZE, around, beside
from seabattle.rules.chart import Chart

Merits = dict[int, float]
"""The merit of each cell that may be fired at, by `cell.index`."""


class _Weights(NamedTuple):
    """What each term adds to a cell's merit."""

    # The promise:
    ship: float = 0
    """For the chance of a long ship on the cell."""
    big_ship: float = 0
    """The same again, for a ship of four decks or more, which will turn up anyway."""
    sprawl: float = 0
    """The same again, for each cell of water that the ship takes beyond what it would on a rim."""
    border: float = 0
    """For the chance of a ship beside the cell."""
    # The cover:
    sides: float = 0
    """For each unknown cell that shares a side with the cell."""
    tips: float = 0
    """For each unknown cell that shares only a corner with it."""
    water: float = 0
    """For each cell around it that no sunk ship has cleared."""
    rim: float = 0
    corner: float = 0
    near: float = 0
    """For each sunk single within three steps, since a careful hider keeps the singles apart."""
    # The mood:
    wave: float = 0
    """On the crest of a wave across the board. As much is taken away in its trough."""
    liking: float = 0
    """On the rim, times the game's liking for the rim, which is from -1 to 1."""
    colour: float = 0
    """On the cells of one colour of a chessboard."""
    diagonal: float = 0
    """On every third diagonal."""


# Each table has the basic weights, their change for each single afloat, and their change for each
# cell of water that has been wasted beyond the usual.
_SEARCH = (
    _Weights(
        ship=60.2,
        big_ship=-7.1,
        sprawl=-2.7,
        border=-2.1,
        sides=0.48,
        tips=-2.63,
        rim=-5.6,
        corner=-2.81,
        near=-1.8,
        wave=0.2,
        liking=2.89,
        colour=0.44,
        diagonal=3.1,
    ),
    _Weights(ship=-11.9, sprawl=1.11, border=-1.33, sides=-1.91, rim=1.58),
    _Weights(sprawl=0.067, border=-0.239, rim=0.052, wave=-0.554, colour=-0.276),
)
"""The weights while long ships are afloat, and none is wounded."""
_FINISHING = (
    _Weights(ship=12.4, water=-1.73),
    _Weights(),
    _Weights(ship=-0.028, water=0.059),
)
"""The weights while a ship is wounded."""
_ENDING = (
    _Weights(sides=1.1, tips=1.76, water=-0.87, rim=-0.14, wave=2.48),
    _Weights(sides=-0.77, tips=-1.07, water=0.46, wave=1.17),
    _Weights(sides=0.002, water=-0.006, wave=0.107),
)
"""The weights once only singles are left."""

_USUAL_WASTE = 3.8
"""The water that a long ship of a uniform fleet wastes."""
_MOST_SINGLES = 4
"""The weights were trained under the Russian rules, so further singles do not change them."""
_WAVE_LENGTH = 14
"""The distance, in cells, from one crest of the wave to the next."""
_LUCK = 2
"""A cell whose merit is lower by this much is still drawn now and then."""
_SIDES = [beside(1 << cell) for cell in range(AREA)]


def merits_of(cells: list[int], chart: Chart, puzzle: Puzzle, shares: Shares) -> Merits:
    """Return the promise and the cover of these cells. No shares are needed for singles alone."""
    weights = _weights_for(puzzle)
    merits = _cover(cells, chart, puzzle, weights)
    if max(puzzle.afloat) == 1:
        return merits
    if puzzle.wounds:
        shares = {berth: shares[berth] for berth in members(puzzle.wounds[0])}
    chances, promise = _promise(puzzle, shares, weights)
    best = max(map(chances.__getitem__, cells)) or 1
    return {cell: cover + promise[cell] / best for cell, cover in merits.items()}


def with_mood(merits: Merits, seed: int | str, puzzle: Puzzle) -> Merits:
    """Add the mood of the game with this seed to the merits."""
    rng, edge, weights = Random(f"{seed}/mood"), rim(puzzle.tables.rules.size), _weights_for(puzzle)
    heading, phase, liking = rng.uniform(0, tau), rng.uniform(0, tau), rng.uniform(-1, 1)
    across, down = (tau / _WAVE_LENGTH * part(heading) for part in (cos, sin))
    slant, shift = rng.choice((1, -1)), rng.randrange(6)

    def mood(cell: int) -> float:
        y, x = divmod(cell, SIZE)
        diagonal = x + slant * y + shift
        return (
            weights.wave * cos(across * x + down * y + phase)
            + weights.liking * liking * (edge >> cell & 1)
            + weights.colour * (diagonal % 2 == 0)
            + weights.diagonal * (diagonal % 3 == 0)
        )

    return {cell: merit + mood(cell) for cell, merit in merits.items()}


def leeway(puzzle: Puzzle) -> float:
    """Return how far a cell's merit may be below the best, for mood and luck to make it up."""
    weights = _weights_for(puzzle)
    return _LUCK + sum(map(abs, (weights.wave, weights.liking, weights.colour, weights.diagonal)))


def _weights_for(puzzle: Puzzle) -> _Weights:
    table = _FINISHING if puzzle.wounds else _SEARCH if max(puzzle.afloat) > 1 else _ENDING
    singles = min(puzzle.afloat.count(1), _MOST_SINGLES)
    waste = wasted_water(puzzle) - _USUAL_WASTE * sum(LENGTH[each] > 1 for each in puzzle.sunk)
    return _Weights(*(a + singles * b + waste * c for a, b, c in zip(*table, strict=True)))


def _promise(puzzle: Puzzle, shares: Shares, weights: _Weights) -> tuple[list[float], list[float]]:
    """Return each cell's chance, and what the ships that may lie on it or beside it are worth."""
    zone, chances, promise = puzzle.tables.zone, [0.0] * AREA, [0.0] * AREA
    water = ~puzzle.tables.rules.zone(decks_of(each for each in puzzle.sunk if LENGTH[each] > 1))
    ship, big_ship, sprawl, border = weights[:4]
    for berth, share in shares.items():
        length, gain, cost = LENGTH[berth], 0.0, share * border
        if length > 1:
            taken = (zone[berth] & water).bit_count() - 2 * (length + 2)
            gain = share * (ship + big_ship * (length > 3) + sprawl * taken)
        for cell in cells_of(berth):
            chances[cell] += share
            promise[cell] += gain
        first = max(0, berth % AREA - SIZE - 1)  # Counted from here, most borders are alike.
        for cell in listed((zone[berth] ^ DECKS[berth]) >> first):
            promise[first + cell] += cost
    return chances, promise


def _cover(cells: list[int], chart: Chart, puzzle: Puzzle, weights: _Weights) -> Merits:
    unknown, zone, size = chart.unknown, puzzle.tables.zone, chart.rules.size
    water = chart.rules.board & ~chart.rules.zone(chart.sunk)
    cover = {
        cell: weights.sides * (_SIDES[cell] & unknown).bit_count()
        + weights.tips * (zone[cell] & ~_SIDES[cell] & unknown).bit_count()
        + weights.water * (zone[cell] & water).bit_count()
        for cell in cells
    }
    regions = [(rim(size), weights.rim), (sum(corners(1, size)), weights.corner)]
    regions += [(around(around(zone[at])), weights.near) for at in puzzle.sunk if LENGTH[at] == 1]
    for region, bonus in regions:
        for cell in cover.keys() & members(region) if bonus else ():
            cover[cell] += bonus
    return cover
