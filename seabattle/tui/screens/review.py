"""The review of a finished game."""

from rich.text import Text

from seabattle.games.saved import Saved
from seabattle.text.language import _
from seabattle.tui.screens.reader import Reader


class ReviewPage(Reader):
    def __init__(self, saved: Saved) -> None:
        super().__init__(_("Review of game {game}").format(game=saved.id), Text(_("One moment…")))
