"""A screen of text to scroll through."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from seabattle.tui.screens.base import BaseScreen
from seabattle.tui.widgets.lists import Scroll


class ReaderScreen(BaseScreen):
    AUTO_FOCUS = "Scroll"

    def __init__(self, heading: str, text: Text) -> None:
        super().__init__(heading)
        self._text = text

    def body(self) -> ComposeResult:
        yield Scroll(Static(self._text, id="text"))
        yield Static(id="remark")
