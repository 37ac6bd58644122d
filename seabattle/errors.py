"""The errors with which `sb` refuses something.

Each has a code for programs, which never changes, and a sentence for people, which is translated.
"""

from collections.abc import Callable
from enum import Enum
from operator import index
from typing import Any, TypeVar

_Choice = TypeVar("_Choice", bound=Enum)


class Phrase:
    """An English sentence kept apart from its values, so that it can be translated later."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def fill(
        self, translate: Callable[[str], str] = str, spell: Callable[[object], str] = str
    ) -> str:
        """Put the values into the sentence. A value may be another phrase, or a list of values."""

        def word(value: object) -> str:
            match value:
                case Phrase():
                    return value.fill(translate, spell)
                case Lines():
                    return "\n".join(f"  {word(line)}" for line in value)
                case [Phrase(), *_]:
                    return "; ".join(map(word, value))
                case [*items]:
                    return ", ".join(map(word, items))
            return spell(value)

        words = {name: word(value) for name, value in self.values.items()}
        return translate(self.template).format(**words)

    def within(self, place: object) -> "Phrase":
        """Give the same sentence with the name of the file that it is about in front."""
        return Phrase("{place}: {sentence}", place=place, sentence=self)


class Lines(list[Phrase]):
    """A list of phrases that are printed each on a line of its own, inside another phrase."""


class SeaBattleError(Exception):
    """The base class of every error with which this package refuses something."""

    code = "error"
    letters: str | None = None
    """The alphabet in which the user expects the cells to be named, where it is known."""

    def __init__(self, template: str, /, *, code: str | None = None, **values: object) -> None:
        super().__init__(template)
        self.phrase = Phrase(template, **values)
        self.code = code or self.code

    def __str__(self) -> str:
        return self.phrase.fill()


class BadArgumentError(SeaBattleError, TypeError, ValueError):
    """A call of the library was given a value of the wrong kind."""

    code = "bad_argument"


class BadRulesError(SeaBattleError, ValueError):
    """No game can be played by these rules."""

    code = "bad_rules"


class BadCellError(SeaBattleError, ValueError):
    """The text or the coordinates name no cell of the board."""

    code = "bad_cell"


class AmbiguousCellError(BadCellError):
    """The letter is from the other alphabet, and could mean more than one column."""

    code = "ambiguous_cell"


class RussianLetterError(AmbiguousCellError):
    """The letter is Russian, but the game's columns have Latin letters."""


class BadShipError(SeaBattleError, ValueError):
    """The text or the cells make no straight ship."""

    code = "bad_ship"


class BadFileError(SeaBattleError, ValueError):
    """A file, or a file's text, cannot be read as what it should hold."""

    code = "bad_file"


class IllegalFleetError(SeaBattleError, ValueError):
    """The ships could be read, but they break the rules of placement."""

    code = "bad_fleet"


class ImpossibleChartError(SeaBattleError, ValueError):
    """No legal fleet fits the chart."""

    code = "impossible_chart"


class TooManyFleetsError(SeaBattleError):
    """Counting the fleets that fit the chart would take too much memory."""

    code = "too_many_fleets"


class BadLevelError(SeaBattleError, ValueError):
    """There is no computer player of that name."""

    code = "bad_level"


class IllegalMoveError(SeaBattleError):
    """The move is not allowed at this point of the game."""

    code = "illegal_move"


class AlreadyShotError(IllegalMoveError):
    """The cell has been fired at before."""

    code = "already_shot"


class GameOverError(IllegalMoveError):
    """The game has ended."""

    code = "game_over"


class StillPlacingError(IllegalMoveError):
    """The battle has not begun."""

    code = "still_placing"


class NotPlacingError(IllegalMoveError):
    """The player's ships can no longer be moved."""

    code = "not_placing"


class NotHumanError(IllegalMoveError):
    """No person sits in that seat."""

    code = "not_human"


def excerpt(text: str, limit: int = 40) -> str:
    """Cut a user's text to the length that an error should quote."""
    return text if len(text) <= limit else text[: limit - 1] + "…"


def require(value: object, kind: type) -> None:
    """Raise `BadArgumentError` unless the value is of this type."""
    if not isinstance(value, kind):
        raise BadArgumentError(
            "{value} is not of the type {kind}.", value=excerpt(repr(value)), kind=kind.__name__
        )


def integer(value: Any, error: type[SeaBattleError] = BadArgumentError) -> int:
    """Turn any kind of integer into Python's own, since one of numpy's would overflow in a mask."""
    try:
        return int(index(value))
    except TypeError:
        raise error("{value} is not a whole number.", value=excerpt(repr(value))) from None


def member(kind: type[_Choice], value: object) -> _Choice:
    """Find the member of an enum that has this value, or raise `BadArgumentError`."""
    try:
        return kind(value)
    except ValueError:
        raise BadArgumentError(
            "{value} is not one of: {choices}.", value=excerpt(repr(value)), choices=list(kind)
        ) from None
