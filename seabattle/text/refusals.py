"""Errors in the user's language and the game's alphabet."""

from seabattle.errors import Phrase, SeaBattleError
from seabattle.rules.cells import Cell, Letters
from seabattle.rules.ships import Ship
from seabattle.text.language import _
from seabattle.text.safe import inert


def phrase_text(phrase: Phrase, letters: Letters | str = Letters.EN) -> str:
    def spell(value: object) -> str:
        return value.name(letters) if isinstance(value, Cell | Ship) else inert(str(value))

    return phrase.fill(_, spell)


def refusal_text(error: SeaBattleError, letters: Letters = Letters.EN) -> str:
    return phrase_text(error.phrase, error.letters or letters)
