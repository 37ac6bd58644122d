"""`sb hint --paper`: advice after each shot of a game that is played somewhere else."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress

from seabattle.cli.keyboard import Keyboard
from seabattle.cli.output import note, note_json, painter, say, say_json
from seabattle.coach.hint_words import chart_lines, hint_lines, paper_help, ship_name
from seabattle.coach.hints import Hint
from seabattle.errors import (
    BadFileError,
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
from seabattle.text.language import _
from seabattle.text.prompts import Word, split_word
from seabattle.text.questions import chart_answer, is_question
from seabattle.text.refusals import refusal_text

Advisor = Callable[[Chart], Hint]


def print_hint(hint: Hint, labels: Labels, about: Mapping[str, object], *, as_json: bool) -> None:
    if not as_json:
        say(*hint_lines(hint, labels, painter()))
        return
    best = [
        {"cell": str(cell), "label": labels.name(cell.x, cell.y), "chance": hint.at(cell)}
        for cell in hint.best
    ]
    found = {"exact": hint.exact, "layouts": hint.layouts, "best": best}
    say_json({**about, **found, "chart": hint.chart.rows(), "chances": hint.chances})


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


class PaperLoop:
    def __init__(self, chart: Chart, labels: Labels, advisor: Advisor, *, as_json: bool) -> None:
        self.labels = labels
        self.advisor = advisor
        self.as_json = as_json
        self.chart = chart
        self.hints = [advisor(chart)]
        """The hint before each shot. Each holds its chart, so undoing a shot is dropping one."""

    def run(self, keyboard: Keyboard, *, any_alphabet: bool) -> None:
        """Advise until the fleet is sunk or the input ends, and then print the chart."""
        self._help()
        self._advise()
        try:
            with suppress(EOFError):
                while self.chart.afloat:
                    try:
                        self._obey(keyboard.read(), any_alphabet=any_alphabet)
                    except BadFileError:
                        raise
                    except SeaBattleError as error:
                        self._refuse(keyboard.explained(error))
        finally:
            self._print_chart()

    def _obey(self, line: str, *, any_alphabet: bool) -> None:
        match split_word(line)[0]:
            case Word.QUIT:
                raise EOFError
            case Word.UNDO if len(self.hints) == 1:
                raise IllegalMoveError("There is no shot to take back.")
            case Word.UNDO:
                self.hints.pop()
                self.chart = self.hints[-1].chart
                self._advise()
            case Word.HINT | Word.SHOW:
                self._advise()
            case Word.HELP:
                self._help()
            case _ if is_question(line) and self.labels.letters and not self.as_json:
                say(chart_answer(line, self.chart, Letters(self.labels.letters)))
            case _ if line:
                self._shoot(line, self._alphabet_of(line) if any_alphabet else self.labels)

    def _alphabet_of(self, line: str) -> Labels:
        """With no labels given, a line that is wholly in one alphabet chooses it."""
        latin = {char.isascii() for char in line if char.isalpha()}
        if len(latin) != 1 or not read_call(line).cell:
            return self.labels
        return Labels.usual(Letters.EN if latin.pop() else Letters.RU, self.chart.rules.size)

    def _shoot(self, line: str, labels: Labels) -> None:
        with naming_cells_as(labels):
            call = read_call(line)
            cell = Cell(*labels.read(call.cell)) if call.cell else self.hints[-1].best[0]
            ends = [Cell(*labels.read(end)) for end in call.ends]
            self.chart.require_unshot(cell)
            if call.result == Result.SUNK and self.chart.rules.touching:
                ship = Ship(ends[0], ends[-1]) if ends else _sunk_at(cell, self.chart)
                chart = self.chart.after(cell, Result.SUNK, ship)
            else:
                chart = self.chart.after(cell, Result(call.result))
            try:
                self.hints += [self.advisor(chart)] if chart.afloat else []
            except ImpossibleChartError:
                raise ImpossibleChartError(
                    "No fleet could give that answer at {cell}, so it was not noted. "
                    "Check it, or take back an earlier shot with “undo”.",
                    cell=cell,
                ) from None
        self.chart, self.labels = chart, labels
        if chart.afloat:
            self._advise()

    def _advise(self) -> None:
        print_hint(self.hints[-1], self.labels, {"game": None}, as_json=self.as_json)

    def _help(self) -> None:
        if not self.as_json:
            say(*paper_help(self.labels))

    def _refuse(self, error: SeaBattleError) -> None:
        if self.as_json:
            note_json({"error": error.code, "message": str(error)})
        else:
            note(refusal_text(error))

    def _print_chart(self) -> None:
        if self.as_json:
            ending = {"chart": self.chart.rows(), "text": str(self.chart)}
            say_json({"game": None, **ending, "afloat": self.chart.afloat})
            return
        going_on = _("To go on later, save this chart and add --chart FILE to the same command:")
        heading = going_on if self.chart.afloat else _("All ships sunk")
        say("", heading, *chart_lines(self.chart, self.labels))


def _sunk_at(cell: Cell, chart: Chart) -> Ship:
    """Among ships that may touch, the only one that a shot at the cell can have sunk."""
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
