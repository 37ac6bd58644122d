"""A rule set: the board, the fleet, whether ships may touch, and how the turn passes."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

from seabattle.errors import BadCellError, BadRulesError, excerpt, integer, member, require
from seabattle.rules.cells import SIZE, Cell, around, cells_in, square
from seabattle.rules.packing import Packer

SIZES = range(5, SIZE + 1)
LENGTHS = range(1, 6)
MOST_SHIPS = 12


class Turns(StrEnum):
    """When the turn passes to the other player."""

    AGAIN = "again"
    """A hit keeps the turn."""
    ONE = "one"
    """One shot each."""
    SALVO = "salvo"
    """A shot for each of your ships afloat, each answered at once."""


_RUSSIAN_SHIPS = (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)
_WESTERN_SHIPS = (5, 4, 3, 3, 2)
NAMED: dict[str, tuple[Any, ...]] = {
    "russian": (10, _RUSSIAN_SHIPS, False, Turns.AGAIN),
    "quick": (7, (3, 2, 2, 1, 1), False, Turns.AGAIN),
    "western": (10, _WESTERN_SHIPS, True, Turns.ONE),
    "salvo": (10, _WESTERN_SHIPS, True, Turns.SALVO),
}

_fitting = {values[:3] for values in NAMED.values()}
"""The boards and fleets that are known to fit, so that the search is not run for them again."""


@dataclass(frozen=True, init=False)
class Rules:
    """A rule set. Whatever is not given is as in the Russian rules.

    Rules whose fleet does not fit on the board cannot be made.
    """

    size: int
    ships: tuple[int, ...]
    """The lengths of the ships, longest first."""
    touching: bool
    turns: Turns

    def __init__(
        self,
        size: int = SIZE,
        ships: Iterable[int] = _RUSSIAN_SHIPS,
        touching: bool = False,
        turns: Turns | str = Turns.AGAIN,
    ) -> None:
        require(ships, Iterable)
        require(touching, bool)
        lengths = tuple(sorted(map(integer, ships), reverse=True))
        vars(self).update(
            size=integer(size), ships=lengths, touching=touching, turns=member(Turns, turns)
        )
        self._require_playable()

    @classmethod
    def named(cls, name: str) -> "Rules":
        require(name, str)
        if name not in NAMED:
            raise BadRulesError(
                "There are no rules named “{name}”. Choose one of: {names}.",
                name=excerpt(name),
                names=list(NAMED),
            )
        return cls(*NAMED[name])

    @property
    def name(self) -> str | None:
        """The name of this rule set, or None if it is not one of the named ones."""
        own = (self.size, self.ships, self.touching, self.turns)
        return next((name for name, values in NAMED.items() if values == own), None)

    @cached_property
    def board(self) -> int:
        """The mask of every cell."""
        return square(self.size)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell of the board, in reading order."""
        return tuple(cells_in(self.board))

    def index(self, cell: Cell) -> int:
        """The cell's place among `cells`."""
        self.require_on_board(cell)
        return self.size * cell.y + cell.x

    def zone(self, decks: int) -> int:
        """Give the cells where no other ship may stand, if ships stand on the cells of `decks`."""
        return decks if self.touching else around(decks) & self.board

    def lengths_left(self, lengths: Iterable[int]) -> tuple[int, ...]:
        """Give the fleet's lengths without those of these ships, longest first."""
        left = list(self.ships)
        for length in lengths:
            if length in left:
                left.remove(length)
        return tuple(left)

    def require_on_board(self, cell: Cell) -> None:
        require(cell, Cell)
        if not cell.mask & self.board:
            raise BadCellError("{cell} is off the {size}×{size} board.", cell=cell, size=self.size)

    def _require_playable(self) -> None:
        if self.size not in SIZES:
            raise BadRulesError("A board has from 5 to 10 cells a side.")
        if not 1 <= len(self.ships) <= MOST_SHIPS or not set(self.ships) <= set(LENGTHS):
            raise BadRulesError("A fleet has from 1 to 12 ships, each of 1 to 5 cells.")
        fleet = (self.size, self.ships, self.touching)
        if fleet not in _fitting and not Packer(touching=self.touching).pack(
            self.ships, self.board
        ):
            raise BadRulesError(
                "Ships of lengths {ships} do not fit on a {size}×{size} board. "
                "Take fewer or shorter ships, or a larger board.",
                ships=self.ships,
                size=self.size,
            )
        _fitting.add(fleet)


RUSSIAN = Rules()
