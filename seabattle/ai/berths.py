"""Berths are the places where a ship can lie, numbered so that a set of them is one integer.

Berth `100 * shape + bow` is a ship of that shape (see `_SHAPES`) with its bow on that cell. As with
masks of cells, `a & b` is the berths in both sets and `bit_count` counts them. So putting a ship
down is one AND: `free & tables.leaves[berth]` is what remains for the other ships.

A berth has the same number under all rules, and the berth of a *single* (a one-cell ship) is the
number of its cell. What depends on the rules is in `BerthTables`.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import compress, count

from seabattle.rules.cells import BOARD, SIZE, square
from seabattle.rules.ruleset import LENGTHS, Rules
from seabattle.rules.ships import Ship, ship_over

AREA = SIZE * SIZE

Shares = dict[int, float]
"""For each of some berths, the chance that a ship lies exactly there."""

_DIGITS = bytes.maketrans(b"01", b"\0\1")
_SHAPES = ((1, 1), *((length, step) for length in LENGTHS[1:] for step in (1, SIZE)))
"""Each shape is a length and the step from one deck to the next: 1 across, or `SIZE` down."""


def block(columns: range, rows: range) -> int:
    """Return the mask of a rectangle of cells."""
    row = sum(1 << x for x in columns)
    return sum(row << SIZE * y for y in rows)


def halves(depth: int, size: int = SIZE) -> list[int]:
    """Return four masks: the cells within `depth` lines of the left, right, top and bottom side."""
    ends, whole = (range(depth), range(size - depth, size)), range(size)
    return [block(end, whole) for end in ends] + [block(whole, end) for end in ends]


def corners(depth: int, size: int = SIZE) -> list[int]:
    """Return four masks: the square of `depth` cells a side in each corner of the board."""
    left, right, top, bottom = halves(depth, size)
    return [left & top, right & top, left & bottom, right & bottom]


def rim(size: int = SIZE) -> int:
    """Return the mask of the board's outermost cells."""
    return square(size) ^ block(range(1, size - 1), range(1, size - 1))


_NOT_LAST_COLUMN = block(range(SIZE - 1), range(SIZE))


def within(cells: int) -> int:
    """Return the berths that lie wholly on these cells."""
    berths = across = down = cells
    for shape in (1, 3, 5, 7):
        # A bow fits one more deck if it fits the shorter ship, and so does the next cell.
        across &= across >> 1 & _NOT_LAST_COLUMN
        down &= down >> SIZE
        berths |= (across | down << AREA) << AREA * shape
    return berths


EVERY = within(BOARD)


def covering(cells: int) -> int:
    """Return the berths that cover at least one of these cells."""
    return EVERY ^ within(BOARD & ~cells)


def flags(bits: int) -> bytes:
    """Spell a number out as bytes, lowest bit first: 1 for a bit that is set, and otherwise 0."""
    return bin(bits).encode()[:1:-1].translate(_DIGITS)


def members(bits: int) -> Iterator[int]:
    """List the set bits, lowest first: the berths of a set, or the cells of a mask."""
    return compress(count(), flags(bits))


@lru_cache(maxsize=1024)
def listed(bits: int) -> tuple[int, ...]:
    """Return `members(bits)` from a cache, for a set that is listed again and again."""
    return tuple(members(bits))


def _shaped(shapes: Iterable[tuple[int, int]]) -> int:
    return EVERY & sum(BOARD << AREA * _SHAPES.index(shape) for shape in shapes)


@cache
def of_lengths(lengths: tuple[int, ...]) -> int:
    """Return the berths for ships of any of these lengths."""
    return _shaped(shape for shape in _SHAPES if shape[0] in lengths)


SINGLES = of_lengths((1,))
LONG = EVERY ^ SINGLES
ACROSS = LONG & _shaped(shape for shape in _SHAPES if shape[1] == 1)
DOWN = LONG ^ ACROSS

_AT_ORIGIN = [sum(1 << step * deck for deck in range(length)) for length, step in _SHAPES]

DECKS = {berth: _AT_ORIGIN[berth // AREA] << berth % AREA for berth in members(EVERY)}
"""The mask of the cells of each berth."""
LENGTH = {berth: decks.bit_count() for berth, decks in DECKS.items()}
BERTH_OVER = {decks: berth for berth, decks in DECKS.items()}


class _OnDemand(dict[int, int]):
    """A table that works out an entry when it is first asked for.

    Each move may be a new process, and needs only a few of the entries.
    """

    def __init__(self, work_out: Callable[[int], int]) -> None:
        self._work_out = work_out

    def __missing__(self, berth: int) -> int:
        return self.setdefault(berth, self._work_out(berth))


class BerthTables:
    """What depends on the rules: which berths exist, and which of them exclude each other."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.every = within(rules.board) & of_lengths(rules.ships)
        """The berths that lie on the board and suit a ship of the fleet."""
        self.zone = _OnDemand(lambda berth: rules.zone(DECKS[berth]))
        """The cells that a ship in each berth leaves to no other ship."""
        self.leaves = _OnDemand(self._left_by)
        """The berths that a ship in each berth leaves to the others."""

    def _left_by(self, berth: int) -> int:
        if berth < AREA:
            return self.every & within(BOARD ^ self.zone[berth])
        bow = berth % AREA  # A long ship leaves what its bow and the rest of it both leave.
        return self.leaves[bow] & self.leaves[BERTH_OVER[DECKS[berth] ^ 1 << bow]]


@cache
def tables_for(rules: Rules) -> BerthTables:
    return BerthTables(rules)


def ship_in(berth: int) -> Ship:
    """Return the ship that lies in this berth."""
    ship = ship_over(DECKS[berth])
    assert ship
    return ship


@cache
def cells_of(berth: int) -> tuple[int, ...]:
    """Return the numbers of the berth's cells."""
    (length, step), bow = _SHAPES[berth // AREA], berth % AREA
    return tuple(range(bow, bow + step * length, step))


@cache
def turns_of(berth: int, size: int) -> list[int]:
    """Return the berth's eight images under turns and mirrors, the berth itself first."""
    masks = [0] * 8
    for y, x in (divmod(cell, SIZE) for cell in cells_of(berth)):
        mirrored = [(a, b) for a in (x, size - 1 - x) for b in (y, size - 1 - y)]
        for at, (a, b) in enumerate(mirrored):
            masks[at] |= 1 << SIZE * b + a
            masks[at + 4] |= 1 << SIZE * a + b
    return [BERTH_OVER[mask] for mask in masks]


def by_cell(shares: Shares) -> list[float]:
    """Add up the berths' chances into the chance of a deck for each `cell.index`."""
    chances = [0.0] * AREA
    for berth, share in shares.items():
        for cell in cells_of(berth):
            chances[cell] += share
    return chances


def decks_of(berths: Iterable[int]) -> int:
    """Return the mask of the cells of these berths, which must not overlap."""
    return sum(DECKS[berth] for berth in berths)


def covered_by(berths: int) -> int:
    """Return the mask of the cells that at least one berth of this set covers."""
    cells = 0
    for shape, (length, step) in enumerate(_SHAPES):
        bows = berths >> AREA * shape & BOARD
        for deck in range(length):
            cells |= bows << step * deck
    return cells


@cache
def without(lengths: tuple[int, ...], length: int) -> tuple[int, ...]:
    """Return the lengths with one ship of this length taken out."""
    index = lengths.index(length)
    return lengths[:index] + lengths[index + 1 :]
