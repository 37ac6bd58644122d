"""Habits: the ways in which an opponent may place ships.

A habit places its ships one by one, longest first, each in a berth still open, with a chance in
proportion to the berth's *weight*. No habit rules a berth out. `learning` fits habits to an
opponent's past fleets; those here are what is expected of a stranger.
"""

from functools import cache, lru_cache
from math import exp
from operator import mul
from typing import NamedTuple

from seabattle.ai.berths import (
    ACROSS,
    DOWN,
    LONG,
    SINGLES,
    Shares,
    corners,
    covering,
    halves,
    listed,
    members,
    of_lengths,
    rim,
    within,
)
from seabattle.ai.traits import TRAITS, Setting
from seabattle.rules.ruleset import Rules

_PULL = 20.0
"""How many times likelier a favoured berth is than another."""


class Liking(NamedTuple):
    """What one trait does to the weights of the long ships' berths, or of the singles'."""

    trait: str
    long: bool
    slope: float
    """The weight is `e ** slope` times greater for each unit of a measure."""
    factors: dict[int, float]
    """What it is multiplied by in each class, where that is not 1."""

    def of(self, numbers: list[int]) -> list[float]:
        factors = {n: self.factors.get(n, 1.0) * exp(self.slope * n) for n in set(numbers)}
        return list(map(factors.__getitem__, numbers))


class Habit:
    """Either some likings, or simply a set of favoured berths, which is quicker to weigh."""

    def __init__(self, name: str, favoured: int = 0, likings: tuple[Liking, ...] = ()) -> None:
        self.name, self.favoured, self.likings = name, favoured, likings

    def chance(self, setting: Setting, length: int, berths: int) -> float:
        """The chance that the next ship, of this length, goes into one of these berths."""
        options = setting.open & of_lengths((length,))
        if not self.likings:
            return self._total(options & berths) / self._total(options)
        weights = weights_of(self, setting, length)
        return sum(map(weights.__getitem__, listed(options & berths))) / sum(weights.values())

    def shares(self, setting: Setting, length: int, berths: int) -> tuple[float, Shares]:
        """How that chance falls on these berths: a part for every one, and more for some."""
        if not self.likings:
            part = 1 / self._total(berths)
            return part, dict.fromkeys(members(berths & self.favoured), (_PULL - 1) * part)
        weights = weights_of(self, setting, length)
        total = sum(map(weights.__getitem__, listed(berths)))
        return 0, {berth: weights[berth] / total for berth in listed(berths)}

    def _total(self, berths: int) -> float:
        return berths.bit_count() + (_PULL - 1) * (berths & self.favoured).bit_count()


@lru_cache(maxsize=128)
def weights_of(habit: Habit, setting: Setting, length: int) -> dict[int, float]:
    """The weight that a habit's likings give to each open berth of this length."""
    berths = setting.options(length)
    weights = [1.0] * len(berths)
    for liking in habit.likings:
        if liking.long == (length > 1):
            weights = list(map(mul, weights, liking.of(TRAITS[liking.trait](setting, berths))))
    return dict(zip(berths, weights, strict=True))


def _thrifty(name: str, thrift: float) -> Habit:
    return Habit(name, likings=(Liking("water", True, -thrift, {}),))


EVEN = _thrifty("even", 0.1)
"""All legal fleets alike. They look a little thrifty, as most have ships that leave others room."""

_OUTWARD = Habit(
    "outward", likings=(Liking("depth", True, 0, {0: 3.3, 1: 1.6, 2: 1.7, 3: 1.35, 4: 1.2}),)
)
"""More often on the rim than in the middle, as people place (cliambrown/battleship-data, MIT)."""


def singles_decide(rules: Rules) -> bool:
    """Whether a game comes down to seeking singles in the water that the long ships leave."""
    return 1 in rules.ships and not rules.touching


@cache
def expected_habits(rules: Rules) -> dict[Habit, float]:
    """How likely each habit is taken to be in a stranger. Tuned on generated fleets."""
    size, edge = rules.size, rim(rules.size)
    inland = within(rules.board ^ edge)
    # Where ships may touch, no order of placing and no crowding saves any water. Such
    # fleets have few ships to tell a rare habit by, so less belief is spent on those.
    common, rarity = (
        ({EVEN: 0.49, _OUTWARD: 0.46}, 0.3)
        if rules.touching
        else ({EVEN: 0.28, Habit("ship by ship"): 0.44, _thrifty("packed", 0.6): 0.1}, 1)
    )
    rare = [
        ("centre", 0.09, [LONG & inland]),
        ("rim", 0.025, [LONG & within(edge)]),
        ("parallel", 0.0125, [ACROSS, DOWN]),
        ("half", 0.004, [LONG & within(half) for half in halves((size + 1) // 2, size)]),
        ("corner", 0.001, [LONG & within(each) for each in corners(round(0.7 * size), size)]),
        # Habits that extend to the singles are rarer, and worth far more shots when they are found.
        ("all to one side", 0.0015, [within(side) for side in halves(round(0.6 * size), size)]),
        ("inland", 0.007, [inland]),
        ("coast", 0.003, [covering(edge)]),
        ("singles on the rim", 0.004, [SINGLES & within(edge)]),
    ]
    return common | {
        Habit(name, each): rarity * prior for name, prior, forms in rare for each in forms
    }
