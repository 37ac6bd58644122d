"""A game on paper: the coach keeps the chart of shots that are fired somewhere else."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from seabattle.coach.advice import Advice
from seabattle.coach.hint_words import ship_name
from seabattle.errors import (
    BadShipError,
    IllegalMoveError,
    ImpossibleChartError,
    Phrase,
    SeaBattleError,
)
from seabattle.notation.labels import Labels
from seabattle.notation.shots import read_call
from seabattle.rules.cells import Cell, Letters
from seabattle.rules.chart import Chart, Result
from seabattle.rules.ships import Ship, positions
from seabattle.store.json_values import Json

Advisor = Callable[[Chart], Advice]


class PaperGame:
    """A chart that grows by one typed shot at a time, with a hint before each shot."""

    def __init__(
        self, chart: Chart, labels: Labels, advisor: Advisor, *, any_alphabet: bool
    ) -> None:
        """With `any_alphabet`, the labels follow the alphabet in which the shots are typed."""
        self.chart, self.labels = chart, labels
        self._advisor, self._any_alphabet = advisor, any_alphabet
        self._hints = [advisor(chart)]
        """The hint before each shot. Each holds its chart, so undoing a shot is dropping one."""

    @property
    def advice(self) -> Advice:
        return self._hints[-1]

    def shoot(self, line: str) -> None:
        """Note a shot such as `e5 miss`. A result with no cell is for the advised cell."""
        labels = self._labels_for(line)
        with naming_cells_as(labels):
            call = read_call(line)
            cell = Cell(*labels.read(call.cell)) if call.cell else self.advice.cell
            ends = [Cell(*labels.read(end)) for end in call.ends]
            self.chart.require_unshot(cell)
            if call.result == Result.SUNK and self.chart.rules.touching:
                ship = Ship(ends[0], ends[-1]) if ends else _sunk_at(cell, self.chart)
                chart = self.chart.after(cell, Result.SUNK, ship)
            else:
                chart = self.chart.after(cell, Result(call.result))
            try:
                self._hints += [self._advisor(chart)] if chart.afloat else []
            except ImpossibleChartError:
                raise ImpossibleChartError(
                    "No fleet could give that answer at {cell}, so it was not noted. "
                    "Check it, or take back an earlier shot with “undo”.",
                    cell=cell,
                ) from None
        self.chart, self.labels = chart, labels

    def undo(self) -> None:
        if len(self._hints) == 1:
            raise IllegalMoveError("There is no shot to take back.")
        self._hints.pop()
        self.chart = self.advice.chart

    def _labels_for(self, line: str) -> Labels:
        """Return the labels to read a line by. One that is wholly in one alphabet may choose it."""
        latin = {char.isascii() for char in line if char.isalpha()}
        if not self._any_alphabet or len(latin) != 1 or not read_call(line).cell:
            return self.labels
        return Labels.usual(Letters.EN if latin.pop() else Letters.RU, self.chart.rules.size)


def _sunk_at(cell: Cell, chart: Chart) -> Ship:
    """Return the ship that a shot at the cell has sunk, under rules where ships may touch.

    If it could be any of several, the user is asked to name it.
    """
    ships = [
        ship
        for length in sorted(set(chart.afloat))
        for ship in positions(length, chart.rules.size)
        if ship.mask & ~chart.hits == cell.mask
    ]
    if len(ships) > 1:
        raise BadShipError(
            "The sunk ship could be any of {ships}. Name it too, as in “{cell} sunk {ship}”.",
            ships=ships,
            cell=cell,
            ship=ships[-1],
        )
    if not ships:
        raise ImpossibleChartError("A shot at {cell} can sink no ship that is afloat.", cell=cell)
    return ships[0]


@contextmanager
def naming_cells_as(labels: Labels) -> Iterator[None]:
    """Make the refusals raised inside name their cells as the user's paper does."""

    def named(value: object) -> object:
        match value:
            case Cell(x, y):
                return labels.name(x, y)
            case Ship():
                return ship_name(value, labels)
            case Phrase():
                value.values = {key: named(each) for key, each in value.values.items()}
            case [*items]:
                return list(map(named, items))
        return value

    try:
        yield
    except SeaBattleError as error:
        error.letters = labels.letters
        if not labels.letters:
            named(error.phrase)
        raise


def paper_json(game: PaperGame) -> Json:
    chart = game.chart
    return {"game": None, "chart": chart.rows(), "text": str(chart), "afloat": chart.afloat}
