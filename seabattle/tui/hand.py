"""The ship in hand while a fleet is placed: its length, its direction, and where it would go."""

from collections.abc import Callable

from seabattle.errors import BadShipError, IllegalFleetError, SeaBattleError
from seabattle.notation import DASHES
from seabattle.rules.cells import Cell, Letters
from seabattle.rules.placement import check_partial
from seabattle.rules.ships import Ship
from seabattle.rules.view import SeenBoard
from seabattle.text.refusals import refusal_text
from seabattle.tui.aim import Aim


class Hand:
    def __init__(self, letters: Letters, board: Callable[[], SeenBoard]) -> None:
        """`board` gives the player's board as it stands."""
        self._board, self._rules = board, board().chart.rules
        self.aim = Aim(letters, self._rules.size)
        self._upright = False
        self._wanted = 0
        """The length that the player chose; while none such is left, the longest is taken."""
        self._typed_end: Cell | None = None
        """The first half of a ship typed as `A1-A4`."""
        self.aim.point(Cell(0, 0))
        self.find_room()

    @property
    def placed(self) -> tuple[Ship, ...]:
        return self._board().ships or ()

    @property
    def decks(self) -> int:
        return sum(ship.mask for ship in self.placed)

    @property
    def empty(self) -> bool:
        return not self._board().unplaced

    def proposal(self) -> tuple[Ship, str]:
        """The ship that Enter would place, and what is wrong with it."""
        ship = self._ship_at(self.aim.cell)
        try:
            if self._typed_end and self.aim.typed and not self.aim.fault:
                ship = Ship(self._typed_end, self.aim.cell)
            check_partial([*self.placed, ship], self._rules)
        except (BadShipError, IllegalFleetError) as error:
            return ship, refusal_text(error, self.aim.letters, advise=False)
        return ship, ""

    def type(self, character: str) -> None:
        if not self.aim.typed:
            self._typed_end = None
        if character in DASHES and self.aim.typed and not self.aim.fault:
            self._typed_end = self.aim.cell
        else:
            self.aim.type(character)

    def paste(self, text: str) -> None:
        """A cell, or one ship by its ends."""
        self._typed_end = None
        try:
            ship = Ship.parse(text, self.aim.letters)
            self._rules.require_on_board(ship.stern)
        except SeaBattleError:
            self.aim.paste(text)
        else:
            self._typed_end = ship.bow if ship.length > 1 else None
            self.aim.paste(ship.stern.name(self.aim.letters))

    def rotate(self) -> None:
        self._upright, self._typed_end = not self._upright, None

    def next_length(self) -> None:
        unplaced = self._board().unplaced
        self._wanted = next((each for each in unplaced if each < self._length), unplaced[0])

    def pick_up(self, ship: Ship) -> None:
        self.aim.point(ship.bow)
        self._wanted, self._upright = ship.length, ship.bow.y != ship.stern.y

    def find_room(self) -> None:
        """Move on to free water, so that the next ship does not start out as a fault."""
        cells, start = self._rules.cells, self._rules.index(self.aim.cell)
        taken = self._rules.zone(self.decks)
        for cell in () if self.empty else cells[start:] + cells[:start]:
            if not self._ship_at(cell).mask & taken:
                self.aim.point(cell)
                return

    @property
    def _length(self) -> int:
        unplaced = self._board().unplaced
        return self._wanted if self._wanted in unplaced else unplaced[0]

    def _ship_at(self, cell: Cell) -> Ship:
        """The ship in hand, slid back onto the board if it would stick out."""
        reach, last = self._length - 1, self._rules.size - 1
        dx, dy = (0, reach) if self._upright else (reach, 0)
        bow = Cell(min(cell.x, last - dx), min(cell.y, last - dy))
        return Ship(bow, Cell(bow.x + dx, bow.y + dy))
