"""Habits, which are the ways in which an opponent may place ships, and the traits they are made of.

A *trait* gives each berth a number, by itself or beside the ships placed before it. For a *measure*
the number is an amount, and a habit likes more or less of it. For the other traits it only names a
class of berths, which a habit may like or shun.

The traits can tell three things:
- Which berths are liked: on the rim, at some depth from it, or one berth in any turn of the board.
- How ships lie to each other: the water used up, the distance to the nearest, and lying parallel.
- Which way round the board is used: the direction, the part of the board, the line, the very berth.

A *habit* places its ships one by one, longest first, each in a berth still open, with a chance in
proportion to the berth's *weight*. `learning` fits habits to an opponent's past fleets. The habits
in this file are those that are expected of a stranger.

Invariant: every weight is above zero, so no habit rules a legal fleet out.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from math import exp
from operator import mul
from typing import NamedTuple

from seabattle.ai.berths import (
    ACROSS,
    DOWN,
    LENGTH,
    LONG,
    SINGLES,
    BerthTables,
    Shares,
    cells_of,
    corners,
    covering,
    decks_of,
    halves,
    listed,
    members,
    of_lengths,
    rim,
    within,
)
from seabattle.ai.puzzle import Puzzle
from seabattle.rules.cells import SIZE, around
from seabattle.rules.ruleset import Rules

_FAR = 5
"""Ships that are further apart than this many steps are simply far apart."""


class Setting:
    """A fleet that is partly placed: the berths taken so far, and those that they leave open."""

    def __init__(self, tables: BerthTables, placed: tuple[int, ...], left: int) -> None:
        self.tables, self.placed, self.open = tables, placed, left

    def options(self, length: int) -> list[int]:
        """List the open berths for a ship of this length."""
        return list(members(self.open & of_lengths((length,))))

    def alike(self, long: bool) -> list[int]:
        """List the long ships placed so far, or the singles if `long` is false."""
        return [berth for berth in self.placed if (LENGTH[berth] > 1) == long]


@lru_cache(maxsize=64)
def setting_of(tables: BerthTables, placed: tuple[int, ...]) -> Setting:
    left = tables.every
    for berth in placed:
        left &= tables.leaves[berth]
    return Setting(tables, placed, left)


Trait = Callable[[Setting, list[int]], list[int]]
"""A trait is a function that gives a number to each of some berths of one length."""


def water(setting: Setting, berths: list[int]) -> list[int]:
    """Count, for each berth, the cells that its zone takes from the water that long ships leave."""
    zone, left = setting.tables.zone, ~setting.tables.rules.zone(decks_of(setting.alike(True)))
    return [(zone[berth] & left).bit_count() for berth in berths]


def parallel(setting: Setting, berths: list[int]) -> list[int]:
    """Count, for each berth, how many more long ships lie its way than the other way."""
    across = sum(1 if ACROSS >> berth & 1 else -1 for berth in setting.alike(True))
    return [across if ACROSS >> berth & 1 else -across for berth in berths]


def distance(setting: Setting, berths: list[int]) -> list[int]:
    """Count the steps from each berth to the nearest ship of its kind, long or single.

    The first ship of a kind gets 0.
    """
    if not (reach := decks_of(setting.alike(LENGTH[berths[0]] > 1))):
        return [0] * len(berths)
    steps: dict[int, int] = {}
    further = setting.open & of_lengths((LENGTH[berths[0]],))
    for step in range(1, _FAR + 1):
        reach = around(reach)
        steps |= dict.fromkeys(members(further & covering(reach)), step)
        further &= ~covering(reach)
    return [steps.get(berth, _FAR + 1) for berth in berths]


class _Place:
    """Where a berth lies on a board of some size."""

    def __init__(self, berth: int, size: int) -> None:
        cells = cells_of(berth)
        (self.top, self.left), (bottom, right) = divmod(cells[0], SIZE), divmod(cells[-1], SIZE)
        self.length, self.down = len(cells), bottom > self.top
        # The middle, as a share of the board's side.
        self.x, self.y = (self.left + right + 1) / 2 / size, (self.top + bottom + 1) / 2 / size
        gaps = [min(self.top, size - 1 - bottom), min(self.left, size - 1 - right)]
        # The lines of water between the rim and the ship's side, and between the rim and its end.
        self.abeam, self.ahead = (
            sorted(gaps) if self.length == 1 else gaps[:: -1 if self.down else 1]
        )


@cache
def _places(tables: BerthTables) -> dict[int, _Place]:
    return {berth: _Place(berth, tables.rules.size) for berth in members(tables.every)}


def _by_place(class_of: Callable[[_Place], int]) -> Trait:
    """Make a trait that depends only on where the berth lies, and not on the other ships."""

    @cache
    def classes(tables: BerthTables) -> dict[int, int]:
        return {berth: int(class_of(place)) for berth, place in _places(tables).items()}

    return lambda setting, berths: list(map(classes(setting.tables).__getitem__, berths))


def _line(place: _Place) -> int:
    """Return a long ship's row or column, or for a single whether its row and column are odd."""
    if place.length == 1:
        return 2 * (place.left % 2) + place.top % 2
    return SIZE + place.left if place.down else place.top


TRAITS: dict[str, Trait] = {
    "rim": _by_place(lambda at: not (at.abeam and at.ahead)),
    "water": water,
    "depth": _by_place(lambda at: 2 * min(at.abeam, 2) + bool(at.ahead)),
    "way": _by_place(lambda at: at.down if at.length > 1 else (at.left + at.top) % 2),
    "column": _by_place(lambda at: int(5 * at.x)),
    "row": _by_place(lambda at: int(5 * at.y)),
    "parallel": parallel,
    "distance": distance,
    "ninth": _by_place(lambda at: 3 * int(3 * at.x) + int(3 * at.y)),
    "line": _by_place(_line),
    "turned": _by_place(lambda at: 100 * at.length + 10 * at.abeam + at.ahead),
    "berth": lambda setting, berths: berths,
}
"""The traits, from broad to narrow: a narrow one has to explain only what the broad ones leave.

Saved games hold these names and the numbers of the classes, so neither may change its meaning.
"""

MEASURES = ("water", "parallel")


_GAP = 4 / 3
"""The cells of the gaps between crowded ships, for each ship: six Russian ships have eight."""
_PULL = 20.0
"""How many times likelier a favoured berth is than another."""


class Liking(NamedTuple):
    """What one trait does to the weights of the long ships' berths, or of the singles'."""

    trait: str
    long: bool
    slope: float
    """The weight is `e ** slope` times greater for each unit of a measure."""
    factors: dict[int, float]
    """What the weight is multiplied by in each class of berths, where that is not 1."""

    def of(self, numbers: list[int]) -> list[float]:
        """Return the factor for each of these values of the trait."""
        factors = {n: self.factors.get(n, 1.0) * exp(self.slope * n) for n in set(numbers)}
        return list(map(factors.__getitem__, numbers))


class Habit:
    """A way of placing ships, given by likings or, more quickly, by a set of favoured berths."""

    def __init__(self, name: str, favoured: int = 0, likings: tuple[Liking, ...] = ()) -> None:
        self.name, self.favoured, self.likings = name, favoured, likings

    def chance(self, setting: Setting, length: int, berths: int) -> float:
        """Return the chance that the next ship, of this length, goes into one of these berths."""
        options = setting.open & of_lengths((length,))
        if not self.likings:
            return self._total(options & berths) / self._total(options)
        weights = weights_of(self, setting, length)
        return sum(map(weights.__getitem__, listed(options & berths))) / sum(weights.values())

    def shares(self, setting: Setting, length: int, berths: int) -> tuple[float, Shares]:
        """Divide a ship among these berths: a share that each gets, and what some get besides."""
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
    """Return the weight that a habit's likings give to each open berth of this length."""
    berths = setting.options(length)
    weights = [1.0] * len(berths)
    for liking in habit.likings:
        if liking.long == (length > 1):
            weights = list(map(mul, weights, liking.of(TRAITS[liking.trait](setting, berths))))
    return dict(zip(berths, weights, strict=True))


def _thrifty(name: str, thrift: float) -> Habit:
    return Habit(name, likings=(Liking("water", True, -thrift, {}),))


EVEN = _thrifty("even", 0.1)
"""The habit nearest to making all legal fleets equally likely.

It saves a little water, because most legal fleets have ships that leave the others room.
"""

_OUTWARD = Habit(
    "outward", likings=(Liking("depth", True, 0, {0: 3.3, 1: 1.6, 2: 1.7, 3: 1.35, 4: 1.2}),)
)
"""The habit of people, who use the rim more than the middle (cliambrown/battleship-data, MIT)."""


def singles_decide(rules: Rules) -> bool:
    """Say whether a game ends in a search for singles in the water that the long ships leave."""
    return 1 in rules.ships and not rules.touching


def wasted_water(puzzle: Puzzle) -> float:
    """Count the cells that the sunk long ships take beyond what the most crowded ships would.

    Crowded along the rim, a ship takes two cells for each deck, and a share of the gaps.
    """
    long = [berth for berth in puzzle.sunk if LENGTH[berth] > 1]
    crowded = sum(2 * LENGTH[berth] + _GAP for berth in long)
    return puzzle.tables.rules.zone(decks_of(long)).bit_count() - crowded


@cache
def expected_habits(rules: Rules, bold: bool) -> dict[Habit, float]:
    """Return how likely each habit is taken to be, before anything is known of the opponent.

    Where singles decide, to expect a habit is to search in an order that can be foreseen. So unless
    the shooter is `bold`, it expects none.
    """
    size, edge = rules.size, rim(rules.size)
    inland = within(rules.board ^ edge)
    if singles_decide(rules) and not bold:
        return {EVEN: 1}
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
