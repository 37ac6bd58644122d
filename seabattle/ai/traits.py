"""Traits: what can be said of a berth, by itself or beside the ships placed before it.

A trait gives each berth a number. For a *measure* the number is an amount, and a habit likes more
or less of it. For the other traits it only names a class of berths, which a habit may like or shun.
"""

from collections.abc import Callable
from functools import cache, lru_cache

from seabattle.ai.berths import (
    ACROSS,
    LENGTH,
    BerthTables,
    cells_of,
    covering,
    decks_of,
    members,
    of_lengths,
)
from seabattle.rules.cells import SIZE, around

_FAR = 5
"""Ships that are further apart than this many steps are simply far apart."""


class Setting:
    """A fleet in the making: the berths taken so far, and those that they leave open."""

    def __init__(self, tables: BerthTables, placed: tuple[int, ...], left: int) -> None:
        self.tables, self.placed, self.open = tables, placed, left

    def options(self, length: int) -> list[int]:
        """The open berths for a ship of this length."""
        return list(members(self.open & of_lengths((length,))))

    def alike(self, long: bool) -> list[int]:
        """The long ships placed so far, or the singles."""
        return [berth for berth in self.placed if (LENGTH[berth] > 1) == long]


@lru_cache(maxsize=64)
def setting_of(tables: BerthTables, placed: tuple[int, ...]) -> Setting:
    left = tables.every
    for berth in placed:
        left &= tables.leaves[berth]
    return Setting(tables, placed, left)


Trait = Callable[[Setting, list[int]], list[int]]
"""A number for each of these berths, which have one length."""


def water(setting: Setting, berths: list[int]) -> list[int]:
    """How much of the water that the long ships have left goes to the berth's zone."""
    zone, left = setting.tables.zone, ~setting.tables.rules.zone(decks_of(setting.alike(True)))
    return [(zone[berth] & left).bit_count() for berth in berths]


def parallel(setting: Setting, berths: list[int]) -> list[int]:
    """How many more of the long ships lie the berth's way than the other way."""
    across = sum(1 if ACROSS >> berth & 1 else -1 for berth in setting.alike(True))
    return [across if ACROSS >> berth & 1 else -across for berth in berths]


def distance(setting: Setting, berths: list[int]) -> list[int]:
    """How many steps lead to the nearest ship of its kind, long or single; 0 for the first."""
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
    """A trait that does not depend on the other ships."""

    @cache
    def classes(tables: BerthTables) -> dict[int, int]:
        return {berth: int(class_of(place)) for berth, place in _places(tables).items()}

    return lambda setting, berths: list(map(classes(setting.tables).__getitem__, berths))


def _line(place: _Place) -> int:
    """A long ship's row or column. For a single, whether its row and its column are odd."""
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
"""From broad to narrow: a narrow trait has to explain only what the broad ones leave.

Saved games hold these names and the numbers of the classes, so neither may change its meaning.
"""

MEASURES = ("water", "parallel")
