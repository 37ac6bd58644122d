"""A whole legal fleet, and the two ways to write one down: a grid or a list of ships."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from seabattle.errors import BadFileError, IllegalFleetError, Phrase, integer, require
from seabattle.rules.cells import (
    SIZE,
    Cell,
    Letters,
    cells_in,
    excerpt,
    groups,
    in_rows,
    letter_of,
    naming_cells_in,
)
from seabattle.rules.chart import Chart, Result
from seabattle.rules.grids import Marks, read_grids
from seabattle.rules.placement import faults, refuse_faults
from seabattle.rules.ruleset import RUSSIAN, Rules
from seabattle.rules.ships import Ship, ship_at, ship_over, split_ships

_FLEET_MARKS = Marks({"0": "0.·_~oOоО*-–—", "1": "1SsXxХх×#"})
_BULLET_OR_COMMENT = re.compile(r"^\s*(?:[0-9]{1,2}[.)]|[-*•])\s|#.*|^```.*|[\ufeff\u200b\x1a]")


@dataclass(frozen=True, init=False)
class Fleet:
    """The ships of a rule set, longest first. An illegal fleet cannot be made."""

    ships: tuple[Ship, ...]
    rules: Rules = field(repr=False)

    def __init__(self, ships: Iterable[Ship], rules: Rules = RUSSIAN) -> None:
        require(ships, Iterable)
        require(rules, Rules)
        listed = list(ships)
        for ship in listed:
            require(ship, Ship)
        listed.sort(key=lambda ship: (-ship.length, ship.bow.index))
        refuse_faults(_all_faults(listed, rules))
        vars(self).update(ships=tuple(listed), rules=rules)

    @classmethod
    def parse(
        cls, text: str, letters: Letters | str = Letters.EN, *, rules: Rules = RUSSIAN
    ) -> "Fleet":
        """Read a grid or a list of ships. `letters` serves for a list that mixes alphabets."""
        if re.fullmatch(f"[01]{{{SIZE * SIZE}}}", text.strip()):
            return cls.over(int(text.strip()[::-1], 2))
        if grids := read_grids(text, _FLEET_MARKS):
            return _whole_fleet_among([int(grid[::-1], 2) for grid in grids])
        return _listed_fleet(text, Letters(letters), rules)

    @classmethod
    def over(cls, decks: int, rules: Rules = RUSSIAN) -> "Fleet":
        """The fleet whose decks are the cells of this mask."""
        found = {group: ship_over(group) for group in groups(integer(decks))}
        ships = [ship for ship in found.values() if ship]
        if bent := [group for group, ship in found.items() if not ship]:
            shapes = (
                Phrase("the cells {cells} make no straight ship", cells=cells_in(group))
                for group in bent
            )
            refuse_faults(chain(shapes, _all_faults(ships, rules)))
        return cls(ships, rules)

    @cached_property
    def mask(self) -> int:
        return sum(ship.mask for ship in self.ships)

    def grid(self) -> str:
        """A line of `0` and `1` for each row, as the contest wants them."""
        digits = "".join("1" if cell.mask & self.mask else "0" for cell in self.rules.cells)
        return "\n".join(in_rows(digits))

    def answer(self, chart: Chart, cell: Cell) -> Result:
        """The result of a shot at this fleet, after the shots on the chart."""
        require(chart, Chart)
        return answer(self.ships, chart, cell)

    def ship_at(self, cell: Cell) -> Ship | None:
        require(cell, Cell)
        return ship_at(self.ships, cell)

    def __str__(self) -> str:
        return " ".join(map(str, self.ships))


def answer(ships: Iterable[Ship], chart: Chart, cell: Cell) -> Result:
    chart.require_unshot(cell)
    if ship := ship_at(ships, cell):
        return Result.HIT if ship.mask & ~(chart.hits | cell.mask) else Result.SUNK
    return Result.MISS


def _all_faults(ships: Sequence[Ship], rules: Rules) -> Iterator[Phrase]:
    if missing := rules.lengths_left(ship.length for ship in ships):
        yield Phrase("ships are missing (lengths {lengths})", lengths=missing)
    yield from faults(ships, rules)


def _whole_fleet_among(boards: list[int]) -> Fleet:
    fleets, refusals = set(), []
    for decks in sorted(boards, key=int.bit_count, reverse=True):
        try:
            fleets.add(Fleet.over(decks))
        except IllegalFleetError as refusal:
            refusals.append(refusal)
    if len(fleets) > 1:
        raise BadFileError("Both boards hold a whole fleet. Keep only the one you mean.")
    if not fleets:
        raise refusals[0]
    return fleets.pop()


def _listed_fleet(text: str, fallback: Letters, rules: Rules) -> Fleet:
    ends: list[tuple[str, str]] = []
    for number, line in enumerate(text.splitlines(), 1):
        found = split_ships(_BULLET_OR_COMMENT.sub("", line))
        if found is None and ends:  # Before the first ship, such a line is a title.
            raise BadFileError(
                "Line {line} is not a list of ships: “{text}”.",
                line=number,
                text=excerpt(line.strip()),
            )
        ends += found or []
        if len(ends) > 3 * len(RUSSIAN.ships):
            raise IllegalFleetError("The list has far more than a fleet's ten ships.")
    if not ends:
        raise BadFileError(
            "This is no fleet: it needs a grid of 10 rows of 10 marks (0 and 1, or . and S), "
            "or a list of ships such as A1-A4 C1."
        )
    used = {letter_of(end) for pair in ends for end in pair}
    fitting = [each for each in Letters if None not in map(each.column, used)]
    letters = fitting[0] if fitting else fallback
    with naming_cells_in(letters):
        return Fleet([Ship(Cell.parse(a, letters), Cell.parse(b, letters)) for a, b in ends], rules)
