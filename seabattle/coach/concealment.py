"""How well a fleet is hidden: the shots that the best of our shooters needs to sink it.

A fleet that fools one shooter may be easy for another, so each of them plays against it. Luck moves
the length of one game by about five shots, and a game takes a tenth of a second. So the shooters
race: each further game goes to the one that may still prove to be the best.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from random import Random
from statistics import fmean
from typing import NamedTuple

from seabattle.ai.quick_shooter import shots_to_sink
from seabattle.ai.sparring import BOLD, Task, play
from seabattle.coach.fleet_traits import FoundTrait, traits_of
from seabattle.games.memory import NO_RECOLLECTION, Recollection
from seabattle.rules.fleet import Fleet
from seabattle.rules.levels import Level
from seabattle.rules.ruleset import Rules

PLAIN, REMEMBERING = "plain", "remembering"
"""The names of `ai.quick_shooter`, and of `hard` when it has seen this fleet before."""
_COSTS = {Level.HARD.value: 1, BOLD: 1, Level.NORMAL.value: 3, REMEMBERING: 1}
"""The time that a game takes each shooter, in games of `hard`."""
_BUDGET, _FIRST_GAMES, _PLAIN_GAMES = 22, 2, 40
_LUCK = 6
"""A shooter's mean over n games may be too high by this many shots, divided by the root of n."""


class Yardstick(NamedTuple):
    """The mean figure of a random fleet and of one of `hard`'s, under one rule set."""

    random: float
    hard: float
    margin: float = 2.5
    """A smaller difference in shots is within the error of a fleet's figure."""


_YARDSTICKS = {
    "russian": Yardstick(53.3, 56.3),
    "quick": Yardstick(25.7, 25.7),
    "western": Yardstick(41.6, 42.0),
    "salvo": Yardstick(41.6, 42.0),
}
"""They take minutes to measure, which `scripts/coach/check_grades.py` does."""
_ROUGH_GAMES, _ROUGH_MARGIN = 8, 5
"""Under other rules a rough yardstick comes from so many games of `hard` for each figure."""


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
    """The mean number of shots that sink a fleet, and what explains it."""

    shots: float
    usual: Yardstick
    shooter: str = Level.HARD
    """The shooter that needed the fewest shots."""
    traits: tuple[FoundTrait, ...] = ()
    seen_in: tuple[int, ...] = ()
    """The ids of the earlier games from which the computer remembered this fleet."""

    @property
    def grade(self) -> Grade:
        random, hard, margin = self.usual
        if abs(self.shots - random) <= margin:
            return Grade.FAIR
        if self.shots < random:
            return Grade.WEAK
        return Grade.GOOD if self.shots < hard - margin else Grade.STRONG


@lru_cache(maxsize=16)
def concealment_of(fleet: Fleet, recalled: Recollection = NO_RECOLLECTION) -> Concealment:
    """Measure how well the fleet is hidden. The same call always gives the same figures."""
    return next(filter(None, judging(fleet, recalled)))


def judging(fleet: Fleet, recalled: Recollection) -> Iterator[Concealment | None]:
    """Do the work of `concealment_of` in steps: yield None after each game, and last the result."""
    shooters = [name for name in _COSTS if name != REMEMBERING or recalled.seen_in]
    lengths: dict[str, list[int]] = {name: [] for name in shooters}

    def hope(name: str) -> float:
        games = lengths[name]
        return fmean(games) - _LUCK / len(games) ** 0.5 if len(games) >= _FIRST_GAMES else 0

    while sum(_COSTS[name] * len(games) for name, games in lengths.items()) < _BUDGET:
        name = min(shooters, key=hope)
        level, past = (Level.HARD, recalled.past) if name == REMEMBERING else (name, ())
        task = Task(level, fleet, 0, len(lengths[name]), fleet.rules)
        lengths[name].append(len(play(task, past).shots))
        yield None
    lengths[PLAIN] = [shots_to_sink(fleet, Random(game)) for game in range(_PLAIN_GAMES)]
    best = min(lengths, key=lambda name: fmean(lengths[name]))
    usual = _yardstick(fleet.rules)
    yield Concealment(fmean(lengths[best]), usual, best, traits_of(fleet), recalled.seen_in)


@cache
def _yardstick(rules: Rules) -> Yardstick:
    if rules.name:
        return _YARDSTICKS[rules.name]
    random, hard = (
        fmean(len(play(Task(Level.HARD, style, 0, at, rules)).shots) for at in range(_ROUGH_GAMES))
        for style in ("uniform", "hard")
    )
    return Yardstick(random, hard, _ROUGH_MARGIN)
