"""Errors in the user's language and the game's alphabet."""

from seabattle.errors import (
    GameOverError,
    NotHumanError,
    NotPlacingError,
    Phrase,
    RussianLetterError,
    SeaBattleError,
    StillPlacingError,
)
from seabattle.rules.cells import Cell, Letters
from seabattle.rules.ships import Ship
from seabattle.text.escaping import inert
from seabattle.text.language import N_, _

_ADVICE: dict[type[SeaBattleError], str] = {
    GameOverError: N_("Start another with “sb new”."),
    NotHumanError: N_("Leave out --player and SB_PLAYER."),
    NotPlacingError: N_("To place your own, start a game with “sb new --manual”."),
    RussianLetterError: N_(
        "For Russian columns, start a game with “sb new --letters ru”. "
        "To have them in all new games, set the environment variable SB_LETTERS=ru."
    ),
    StillPlacingError: N_("Use “sb place”, or “sb place --auto” for the rest."),
}


def phrase_text(phrase: Phrase, letters: Letters | str = Letters.EN) -> str:
    def spell(value: object) -> str:
        return value.name(letters) if isinstance(value, Cell | Ship) else inert(str(value))

    return phrase.fill(_, spell)


def refusal_text(
    error: SeaBattleError, letters: Letters = Letters.EN, *, advise: bool = True
) -> str:
    """Tell an error, and with `advise` also the command that would help."""
    text = phrase_text(error.phrase, error.letters or letters)
    advice = _ADVICE.get(type(error))
    return f"{text} {_(advice)}" if advise and advice else text
