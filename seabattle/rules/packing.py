"""Finding room for ships in the water that is free, or proving that there is none.

The search takes the first free cell, and either puts a ship's bow there or leaves it empty. Most
fleets fit at the first try. Three things keep it quick when one does not:
- it remembers its dead ends, which many different beginnings lead to;
- it turns back as soon as the water is too small for the ships left;
- it asks whether the longer ships fit by themselves, before it tries the shortest in every place.

Inside, each row of a mask has one more cell, never free, so that no shift runs into the next row.
"""

from collections.abc import Iterator
from random import Random

from seabattle.rules.cells import SIZE

_WIDE = SIZE + 1
_STEPS = (1, _WIDE)
"""From one deck to the next: across, and down."""


class Packer:
    """One search, which may be asked many questions and remembers the answers."""

    def __init__(self, *, touching: bool, rng: Random | None = None) -> None:
        self._touching, self._rng = touching, rng
        self._known: dict[tuple[tuple[int, ...], int], tuple[int, ...] | None] = {}
        self._careful = False

    def pack(self, lengths: tuple[int, ...], free: int) -> list[int] | None:
        """The masks of ships of these lengths, given longest first; None if there is no room."""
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
        if self._touching:
            return free.bit_count() < sum(lengths)
        # Ships that do not touch share no corner of a cell, and n cells in line have 2n + 2.
        corners = free | free << 1
        corners |= corners << _WIDE
        if corners.bit_count() < 2 * (sum(lengths) + len(lengths)):
            return True
        # Colour the corners in a pattern of two by two: such a ship has n / 2 or more of each.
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
    """The free cells that a ship of this length could cover."""
    cells = 0
    for step in _STEPS:
        bows = free
        for _ in range(length - 1):
            bows &= bows >> step
        for deck in range(length):
            cells |= bows << step * deck
    return cells


def _reflowed(mask: int, old: int, new: int) -> int:
    """The same cells, in rows of another width."""
    return sum((mask >> old * y & (1 << SIZE) - 1) << new * y for y in range(SIZE))
