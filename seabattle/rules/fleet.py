"""A whole legal fleet."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from seabattle.errors import Phrase, integer, member, require
from seabattle.rules.cells import SIZE, Cell, Letters, in_rows
from seabattle.rules.chart import Chart, Result
from seabattle.rules.cutting import fleet_faults, fleet_over
from seabattle.rules.placement import refuse_faults, uniform_ships
from seabattle.rules.ruleset import RUSSIAN, Rules
from seabattle.rules.ships import Ship, ship_at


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
        refuse_faults(fleet_faults(listed, rules))
        vars(self).update(ships=tuple(listed), rules=rules)

    @classmethod
    def parse(
        cls,
        text: str,
        letters: Letters | str = Letters.EN,
        *,
        rules: Rules = RUSSIAN,
        on_choice: Callable[[Phrase], object] = str,
    ) -> "Fleet":
        """Read a grid or a list of ships. `letters` serves for a list that mixes alphabets.

        `on_choice` is told of all that had to be assumed, such as which number is the column.
        """
        require(text, str)
        require(rules, Rules)
        letters = member(Letters, letters)
        if len(digits := text.strip()) == len(rules.cells) == SIZE**2 and not digits.strip("01"):
            return cls.over(int(digits[::-1], 2), rules)  # The referee's and the benchmark's form.
        from seabattle.rules.written_fleet import written_fleet

        ships, choices = written_fleet(text, letters, rules)
        for choice in choices:
            on_choice(choice)
        return cls(ships, rules)

    @classmethod
    def random(cls, seed: int | str | None = None, *, rules: Rules = RUSSIAN) -> "Fleet":
        """Make a random fleet, with every legal fleet equally likely. One seed gives one fleet."""
        require(rules, Rules)
        rng = Random(seed if seed is None or isinstance(seed, str) else integer(seed))
        return cls(uniform_ships(rng, rules), rules)

    @classmethod
    def over(cls, decks: int, rules: Rules = RUSSIAN) -> "Fleet":
        """The fleet whose decks are the cells of this mask, if there is exactly one."""
        return cls(fleet_over(integer(decks), rules), rules)

    @cached_property
    def mask(self) -> int:
        return sum(ship.mask for ship in self.ships)

    def grid(self) -> str:
        """Draw the fleet as a line of `0` and `1` for each row, which is the contest's format."""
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


def uniform_fleet(rng: Random, rules: Rules = RUSSIAN) -> Fleet:
    """Make a random fleet, with every legal fleet equally likely."""
    return Fleet(uniform_ships(rng, rules), rules)


def answer(ships: Iterable[Ship], chart: Chart, cell: Cell) -> Result:
    """Give the result of a shot at these ships, after the shots that are on the chart."""
    chart.require_unshot(cell)
    if ship := ship_at(ships, cell):
        return Result.HIT if ship.mask & ~(chart.hits | cell.mask) else Result.SUNK
    return Result.MISS
