"""The review of a finished game."""

from rich.style import Style
from rich.text import Text

from seabattle.errors import SeaBattleError
from seabattle.play.snapshot import Snapshot
from seabattle.rules.view import HiddenShip
from seabattle.text.ink import Ink
from seabattle.text.language import _
from seabattle.text.refusals import refusal_text
from seabattle.tui import palette
from seabattle.tui.screens.reader import Reader

_STYLES = {Ink.STRONG: palette.ACCENT, Ink.HIT: palette.BAD, Ink.FAINT: palette.FAINT}


class ReviewPage(Reader):
    def __init__(self, saved: Snapshot) -> None:
        super().__init__(_("Review of game {game}").format(game=saved.id), Text(_("One moment…")))
        self._saved = saved

    def on_mount(self) -> None:
        self.attempt(self._review, lambda text: self.write("#text", text), self.complain)

    def complain(self, error: SeaBattleError) -> None:
        self.write("#text", Text(refusal_text(error), palette.BAD))

    def _review(self) -> Text:
        # These load numpy, which is slow.
        from seabattle.analysis.review import review
        from seabattle.text.review import review_lines

        found = review([each for each in self._saved.events if not isinstance(each, HiddenShip)])
        lines = review_lines(found, _paint)
        return Text.from_ansi("\n".join(lines))


def _paint(text: str, *inks: Ink) -> str:
    return sum((_STYLES.get(ink, Style()) for ink in inks), Style()).render(text)
