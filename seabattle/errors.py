"""Refusals. Each has a stable code for programs and a sentence for people."""

from collections.abc import Callable


class Phrase:
    """An English sentence kept apart from its values, so that it can be translated later."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def fill(
        self, translate: Callable[[str], str] = str, spell: Callable[[object], str] = str
    ) -> str:
        """The sentence in words. A value may be another phrase, or a list of values."""

        def word(value: object) -> str:
            match value:
                case Phrase():
                    return value.fill(translate, spell)
                case [Phrase(), *_]:
                    return "; ".join(map(word, value))
                case [*items]:
                    return ", ".join(map(word, items))
            return spell(value)

        words = {name: word(value) for name, value in self.values.items()}
        return translate(self.template).format(**words)

    def within(self, place: object) -> "Phrase":
        """The same sentence after the name of the file that it is about."""
        return Phrase("{place}: {sentence}", place=place, sentence=self)


class SeaBattleError(Exception):
    """The base of everything that this package refuses."""

    code = "error"
    letters: str | None = None
    """The alphabet in which the user expects the cells to be named, where it is known."""

    def __init__(self, template: str, /, *, code: str | None = None, **values: object) -> None:
        super().__init__(template)
        self.phrase = Phrase(template, **values)
        self.code = code or self.code

    def __str__(self) -> str:
        return self.phrase.fill()


class BadCellError(SeaBattleError, ValueError):
    """The text or the coordinates name no cell of the board."""

    code = "bad_cell"


class AmbiguousCellError(BadCellError):
    """The letter is from the other alphabet, and could mean more than one column."""

    code = "ambiguous_cell"


class BadShipError(SeaBattleError, ValueError):
    """The text or the cells make no straight ship."""

    code = "bad_ship"


class BadFileError(SeaBattleError, ValueError):
    """A file, or a file's text, cannot be read as what it should hold."""

    code = "bad_file"


class IllegalFleetError(SeaBattleError, ValueError):
    """The ships were understood, and break the rules of placement."""

    code = "bad_fleet"


class ImpossibleChartError(SeaBattleError, ValueError):
    """No legal fleet fits the chart."""

    code = "impossible_chart"


class BadLevelError(SeaBattleError, ValueError):
    """There is no computer player of that name."""

    code = "bad_level"


class IllegalMoveError(SeaBattleError):
    """The move is not allowed at this point of the game."""

    code = "illegal_move"


class AlreadyShotError(IllegalMoveError):
    """The cell has been fired at before."""

    code = "already_shot"
