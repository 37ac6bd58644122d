"""Ships, their names, and the positions that a ship can take."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

from seabattle.errors import BadShipError, excerpt, member, require
from seabattle.rules.cells import (
    CELLS,
    SIZE,
    Cell,
    Letters,
    around,
    cells_in,
    square,
)


@dataclass(frozen=True, order=True)
class Ship:
    """A straight line of cells from `bow`, its top left end, to `stern`."""

    bow: Cell
    stern: Cell

    def __post_init__(self) -> None:
        require(self.bow, Cell)
        require(self.stern, Cell)
        if self.bow.x != self.stern.x and self.bow.y != self.stern.y:
            raise BadShipError(
                "{ship} is not straight: a ship lies along one row or one column.", ship=self
            )
        if self.stern < self.bow:  # Either end may be named first.
            bow, stern = self.stern, self.bow
            object.__setattr__(self, "bow", bow)
            object.__setattr__(self, "stern", stern)

    @classmethod
    def parse(cls, text: str, letters: Letters | str = Letters.EN) -> "Ship":
        """Read `A1-A4`, or `C1` for a ship of one cell."""
        require(text, str)
        match parse_ships(text, member(Letters, letters)):
            case [ship]:
                return ship
        raise BadShipError("“{text}” is not exactly one ship.", text=excerpt(text))

    def name(self, letters: Letters | str = Letters.EN) -> str:
        return "-".join(end.name(letters) for end in dict.fromkeys((self.bow, self.stern)))

    def __str__(self) -> str:
        return self.name()

    @cached_property
    def length(self) -> int:
        return self.stern.x - self.bow.x + self.stern.y - self.bow.y + 1

    @cached_property
    def mask(self) -> int:
        step = 1 if self.bow.y == self.stern.y else SIZE
        return sum(1 << index for index in range(self.bow.index, self.stern.index + 1, step))

    @cached_property
    def zone(self) -> int:
        """The ship's cells and those around it."""
        return around(self.mask)

    @property
    def cells(self) -> list[Cell]:
        return cells_in(self.mask)


def ship_at(ships: Iterable[Ship], cell: Cell) -> Ship | None:
    shot = cell.mask
    for ship in ships:
        if ship.mask & shot:
            return ship
    return None


def ship_over(mask: int) -> Ship | None:
    """The ship that covers exactly these cells, if they make a straight line."""
    bow, stern = CELLS[(mask & -mask).bit_length() - 1], CELLS[mask.bit_length() - 1]
    if bow.x != stern.x and bow.y != stern.y:
        return None
    ship = Ship(bow, stern)
    return ship if ship.mask == mask else None


@cache
def positions(length: int, size: int = SIZE) -> tuple[Ship, ...]:
    """Every place on an empty board for a ship of this length, in reading order of its bow."""
    reach = length - 1
    return tuple(
        Ship(bow, CELLS[bow.index + step * reach])
        for bow in cells_in(square(size))
        for step, start in ((1, bow.x), (SIZE, bow.y))[: 2 if reach else 1]
        if start + reach < size
    )


def ship_between(ends: tuple[tuple[int, int], tuple[int, int]]) -> Ship:
    return Ship(Cell(*ends[0]), Cell(*ends[1]))


def parse_ships(text: str, letters: Letters = Letters.EN, size: int = SIZE) -> list[Ship]:
    """Read a list such as `A1-A4 C1, E1-F1`."""
    from seabattle.notation.cell_names import read_ships

    return list(map(ship_between, read_ships(text, letters.columns[:size])))
