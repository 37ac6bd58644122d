"""How well a fleet is hidden: the shots needed to sink it, beside a random fleet and `hard`'s.

One game says little, since luck moves its length by about five shots. So many games are played, by
a simple shooter that is fifty times quicker than any level.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from random import Random
from statistics import fmean

from seabattle.ai.berths import ship_in
from seabattle.ai.estimates import even_fleets
from seabattle.ai.players import computer
from seabattle.ai.puzzle import puzzle_of
from seabattle.ai.quick_shooter import shots_to_sink
from seabattle.rules.chart import Chart
from seabattle.rules.fleet import Fleet
from seabattle.rules.levels import Level
from seabattle.rules.ruleset import Rules

_GAMES = 80
_HIDDEN_FLEETS = 16
_MARGIN = 1.5
"""A smaller difference in shots is within the error of the means."""


class Grade(StrEnum):
    """The verdict on how well a fleet is hidden."""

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
    """Measure how well the fleet is hidden. The same fleet always gets the same figures."""
    return Concealment(mean_shots([fleet]), *_usual(fleet.rules))


@cache
def _usual(rules: Rules) -> tuple[float, float]:
    """Return the mean shots that sink a random fleet, and one of `hard`'s, under these rules."""
    drawn = even_fleets(puzzle_of(Chart(rules=rules)), Random(0), _GAMES)
    hidden = [computer(Level.HARD, seed, rules=rules).place() for seed in range(_HIDDEN_FLEETS)]
    return mean_shots([Fleet(map(ship_in, berths), rules) for berths in drawn]), mean_shots(hidden)


def mean_shots(fleets: Sequence[Fleet], games: int = _GAMES) -> float:
    return fmean(shots_to_sink(fleets[game % len(fleets)], Random(game)) for game in range(games))
