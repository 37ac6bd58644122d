"""Pages of text to scroll through: the help, and the review of a game."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from seabattle.text.language import _
from seabattle.tui.keys import Key
from seabattle.tui.screens.page import Page


class Reader(Page):
    AUTO_FOCUS = "VerticalScroll"

    def __init__(self, heading: str, text: Text) -> None:
        super().__init__()
        self._heading, self._text = heading, text

    def heading(self) -> str:
        return self._heading

    def body(self) -> ComposeResult:
        yield VerticalScroll(Static(self._text, id="text"))

    def shortcuts(self) -> list[Key]:
        return [Key("↑↓ PgUp/PgDn", None, _("Scroll")), self.way_out(), *super().shortcuts()]
