"""Finding room for ships in the water that is free, or proving that there is none.

The search takes the first free cell, and either starts a ship there or leaves the cell empty. Most
fleets fit at the first try. Three things keep the search quick when a fleet does not. It remembers
its dead ends, because many different beginnings lead to the same one. It gives up on a branch as
soon as the free water is too small for the remaining ships. And it checks that the longer ships fit
by themselves, before it tries the shortest ones in every place.

Inside this file, each row of a mask has one more cell, which is never free. That keeps a shifted
mask from running into the next row.
"""

from collections.abc import Iterator
from random import Random

from seabattle.rules.cells import SIZE

_WIDE = SIZE + 1
_STEPS = (1, _WIDE)
"""How many bits lie between two decks of a ship that lies across, and of one that lies down."""


class Packer:
    """A search for room, which remembers its answers from one question to the next."""

    def __init__(self, *, touching: bool, rng: Random | None = None) -> None:
        self._touching, self._rng = touching, rng
        self._known: dict[tuple[tuple[int, ...], int], tuple[int, ...] | None] = {}
        self._careful = False

    def pack(self, lengths: tuple[int, ...], free: int) -> list[int] | None:
        """Find room for ships of these lengths, given longest first, in the cells of `free`.

        The result is the mask of each ship, or None if there is no room.
        """
        ships = self._search(lengths, _reflowed(free, SIZE, _WIDE))
        return None if ships is None else [_reflowed(ship, _WIDE, SIZE) for ship in ships]

    def _search(self, lengths: tuple[int, ...], free: int) -> tuple[int, ...] | None:
        if not lengths:
            return ()
        question = lengths, _usable(free, lengths[-1])
        if question not in self._known:
            self._known[question] = self._fill(*question)
        self._careful |= self._known[question] is None
        return self._known[question]

    def _fill(self, lengths: tuple[int, ...], free: int) -> tuple[int, ...] | None:
        if self._too_small(free, lengths):
            return None
        longer = lengths[: lengths.index(lengths[-1])]
        if self._careful and self._search(longer, free) is None:
            return None
        first = free & -free
        for ship in self._ships_from(first, lengths, free):
            at = lengths.index(ship.bit_count())
            rest = self._search(lengths[:at] + lengths[at + 1 :], free & ~self._zone(ship))
            if rest is not None:
                return (ship, *rest)
        return self._search(lengths, free ^ first)

    def _ships_from(self, bow: int, lengths: tuple[int, ...], free: int) -> Iterator[int]:
        lines = [_LINES[length, step] for length in dict.fromkeys(lengths) for step in _STEPS]
        if self._rng:
            self._rng.shuffle(lines)
        return (bow * line for line in lines if not bow * line & ~free)

    def _zone(self, ship: int) -> int:
        if self._touching:
            return ship
        wide = ship | ship << 1 | ship >> 1
        return wide | wide << _WIDE | wide >> _WIDE

    def _too_small(self, free: int, lengths: tuple[int, ...]) -> bool:
        """Tell whether the free water is certainly too small for these ships.

        Ships that do not touch cannot share a corner of a cell, and a ship of n cells has 2n + 2
        corners. So the water must have that many corners in all. If the corners are given four
        colours in a pattern of two by two, the ship also has at least n / 2 corners of each colour,
        rounded up. So the water must have enough of each colour too.
        """
        if self._touching:
            return free.bit_count() < sum(lengths)
        corners = free | free << 1
        corners |= corners << _WIDE
        if corners.bit_count() < 2 * (sum(lengths) + len(lengths)):
            return True
        needed = sum((length + 1) // 2 for length in lengths)
        return any((corners & colour).bit_count() < needed for colour in _COLOURS)


_LINES = {
    (n, step): sum(1 << step * deck for deck in range(n)) for n in range(1, 6) for step in _STEPS
}

_COLOURS = [
    sum(1 << _WIDE * y + x for y in range(top, _WIDE, 2) for x in range(left, _WIDE, 2))
    for top in (1, 0)
    for left in (1, 0)
]


def _usable(free: int, length: int) -> int:
    """Give the free cells that a ship of this length could cover."""
    cells = 0
    for step in _STEPS:
        bows = free
        for _ in range(length - 1):
            bows &= bows >> step
        for deck in range(length):
            cells |= bows << step * deck
    return cells


def _reflowed(mask: int, old: int, new: int) -> int:
    """Give the same cells as a mask whose rows have another width."""
    return sum((mask >> old * y & (1 << SIZE) - 1) << new * y for y in range(SIZE))
