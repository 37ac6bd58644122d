"""The chart: all that a shooter knows about the enemy's board."""

from dataclasses import dataclass, field
from enum import StrEnum

from seabattle.errors import AlreadyShotError, BadShipError, integer, member, require
from seabattle.rules.cells import BOARD, Cell, cells_in, group_at, groups, in_rows
from seabattle.rules.ruleset import RUSSIAN, Rules
from seabattle.rules.ships import Ship


class Result(StrEnum):
    """What a shot has done."""

    MISS = "miss"
    HIT = "hit"
    SUNK = "sunk"


class Mark(StrEnum):
    """What a cell of a board shows."""

    UNKNOWN = "."
    MISS = "o"
    HIT = "x"
    DECK = "S"
    SUNK = "#"
    CLEARED = "-"


@dataclass(frozen=True, slots=True)
class Chart:
    """What a shooter knows of a board, as three masks: misses, hits and sunk ships.

    No cell is in two of the masks. A hit moves from `hits` to `sunk` when its ship sinks.
    """

    misses: int = 0
    hits: int = 0
    sunk: int = 0
    rules: Rules = field(default=RUSSIAN, repr=False)
    wrecks: frozenset[Ship] = field(default=frozenset(), repr=False)
    """The sunk ships. They are kept only if ships may touch, as `sunk` then runs them together."""

    def __post_init__(self) -> None:
        require(self.rules, Rules)
        require(self.wrecks, frozenset)
        for ship in self.wrecks:
            require(ship, Ship)
        if not type(self.misses) is type(self.hits) is type(self.sunk) is int:
            for name in ("misses", "hits", "sunk"):
                object.__setattr__(self, name, integer(getattr(self, name)))

    @classmethod
    def parse(cls, text: str, *, rules: Rules = RUSSIAN, marks: str | None = None) -> "Chart":
        """Read a grid. `marks`, such as `~=unknown,.=miss`, says what is not plain."""
        from seabattle.rules.written_chart import written_chart

        require(text, str)
        require(rules, Rules)
        require(marks or "", str)
        return cls(*written_chart(text, rules, marks).fields)

    def after(self, cell: Cell, result: Result, ship: Ship | None = None) -> "Chart":
        """The chart with one more shot on it. A sinking among ships that may touch needs `ship`."""
        self.require_unshot(cell)
        misses, hits, sunk, wrecks = self.misses, self.hits, self.sunk, self.wrecks
        match member(Result, result):
            case Result.MISS:
                misses |= cell.mask
            case Result.HIT:
                hits |= cell.mask
            case Result.SUNK if self.rules.touching:
                wreck = self._wreck(cell, ship)
                hits, sunk, wrecks = hits & ~wreck.mask, sunk | wreck.mask, wrecks | {wreck}
            case Result.SUNK:
                decks = group_at(cell.mask, hits | cell.mask)
                hits, sunk = hits & ~decks, sunk | decks
        return Chart(misses, hits, sunk, self.rules, wrecks)

    def _wreck(self, cell: Cell, ship: Ship | None) -> Ship:
        if ship is None:
            raise BadShipError("Ships may touch here, so a sinking must name the sunk ship.")
        require(ship, Ship)
        if ship.mask & ~self.hits != cell.mask:
            raise BadShipError("A shot at {cell} cannot sink {ship}.", cell=cell, ship=ship)
        return ship

    def require_unshot(self, cell: Cell) -> None:
        self.rules.require_on_board(cell)
        if cell.mask & self.shot:
            raise AlreadyShotError("{cell} has been shot already. Choose another cell.", cell=cell)

    @property
    def shot(self) -> int:
        """The mask of every cell that has been fired at."""
        return self.misses | self.hits | self.sunk

    @property
    def unknown(self) -> int:
        """The mask of the cells that are neither fired at nor next to a sunk ship."""
        return self.rules.board & ~self.shot & ~self.rules.zone(self.sunk)

    def unknown_cells(self) -> list[Cell]:
        """List the cells that are neither fired at nor next to a sunk ship, in reading order."""
        return list(cells_in(self.unknown))

    @property
    def sunk_ships(self) -> list[int]:
        """The mask of each sunk ship."""
        return sorted(ship.mask for ship in self.wrecks) or list(groups(self.sunk))

    @property
    def afloat(self) -> tuple[int, ...]:
        """The lengths of the ships not yet sunk, longest first."""
        return self.rules.lengths_left(ship.bit_count() for ship in self.sunk_ships)

    def rows(self, decks: int = 0) -> tuple[str, ...]:
        """The board's rows of marks. The unhit cells of the mask `decks` are shown as ships."""
        layers = (
            (self.sunk, Mark.SUNK),
            (self.hits, Mark.HIT),
            (self.misses, Mark.MISS),
            (integer(decks), Mark.DECK),
            (self.rules.zone(self.sunk), Mark.CLEARED),
            (BOARD, Mark.UNKNOWN),
        )
        marks = (next(m for mask, m in layers if mask & cell.mask) for cell in self.rules.cells)
        return tuple(in_rows("".join(marks)))

    def __str__(self) -> str:
        """Draw the rows. Where ships may touch, a last line names the sunk ships."""
        wrecks = " ".join(map(str, sorted(self.wrecks)))
        return "\n".join([*self.rows(), f"Sunk: {wrecks}"] if wrecks else self.rows())

    def __repr__(self) -> str:
        """Draw the rows inside a call of `parse`."""
        rules = "" if self.rules == RUSSIAN else f", rules={self.rules!r}"
        return f'Chart.parse("""\n{self}\n"""{rules})'
