"""How well a fleet was hidden: the shots that sinking it takes, beside two kinds of other fleet.

One game says little, since luck moves its length by five shots or so. So a plain shooter, which
fires where the most berths cross and is fifty times quicker than any level, plays many.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from random import Random
from statistics import fmean

from seabattle.ai.berths import (
    AREA,
    BERTH_OVER,
    covering,
    members,
    of_lengths,
    ship_in,
    tables_for,
    without,
)
from seabattle.ai.players import computer
from seabattle.ai.puzzle import puzzle_of
from seabattle.ai.sampling import even_fleets
from seabattle.rules.chart import Chart
from seabattle.rules.fleet import Fleet
from seabattle.rules.levels import Level
from seabattle.rules.ruleset import Rules

_GAMES = 80
_HIDDEN_FLEETS = 16
_WHIM = 0.5
"""In each game every cell gets a bonus of up to this share, so that no one route decides."""
_MARGIN = 1.5
"""A smaller difference in shots is within the error of the means."""

_OVER = [covering(1 << cell) for cell in range(AREA)]


class Grade(StrEnum):
    WEAK = "weak"
    """Found sooner than a random fleet."""
    FAIR = "fair"
    """No different from a random fleet."""
    GOOD = "good"
    """Better than a random fleet, and short of `hard`'s."""
    STRONG = "strong"
    """Better than a random fleet, and as good as `hard`'s."""


@dataclass(frozen=True, slots=True)
class Concealment:
    """The mean number of shots that sink this fleet, a random one, and one of `hard`'s."""

    shots: float
    random: float
    hard: float

    @property
    def grade(self) -> Grade:
        if abs(self.shots - self.random) <= _MARGIN:
            return Grade.FAIR
        if self.shots < self.random:
            return Grade.WEAK
        return Grade.GOOD if self.shots < self.hard - _MARGIN else Grade.STRONG


def concealment_of(fleet: Fleet) -> Concealment:
    """The same fleet always gets the same figures."""
    return Concealment(mean_shots([fleet]), *_usual(fleet.rules))


@cache
def _usual(rules: Rules) -> tuple[float, float]:
    drawn = even_fleets(puzzle_of(Chart(rules=rules)), Random(0), _GAMES)
    hidden = [computer(Level.HARD, seed, rules=rules).place() for seed in range(_HIDDEN_FLEETS)]
    return mean_shots([Fleet(map(ship_in, berths), rules) for berths in drawn]), mean_shots(hidden)


def mean_shots(fleets: Sequence[Fleet], games: int = _GAMES) -> float:
    return fmean(_shots(fleets[game % len(fleets)], Random(game)) for game in range(games))


def _shots(fleet: Fleet, rng: Random) -> int:
    tables, afloat = tables_for(fleet.rules), fleet.rules.ships
    ships = {cell: ship.mask for ship in fleet.ships for cell in members(ship.mask)}
    unshot = {cell: 1 + _WHIM * rng.random() for cell in members(fleet.rules.board)}
    free, hits, shots = tables.every, 0, 0
    while afloat:
        likely = _over_most_hits(free, hits)
        _, cell = max([((likely & _OVER[at]).bit_count() * by, at) for at, by in unshot.items()])
        del unshot[cell]
        shots += 1
        if not (ship := ships.get(cell)):
            free &= ~_OVER[cell]
        elif not ship & ~(hits := hits | 1 << cell):
            hits, afloat = hits ^ ship, without(afloat, ship.bit_count())
            free &= tables.leaves[BERTH_OVER[ship]] & of_lengths(afloat)
            unshot = {at: by for at, by in unshot.items() if free & _OVER[at]}
    return shots


def _over_most_hits(free: int, hits: int) -> int:
    """The berths through as many hits as can be, in reading order, with a cell left to try."""
    if hits:
        free &= covering(~hits)
        for hit in members(hits):
            free = free & _OVER[hit] or free
    return free
