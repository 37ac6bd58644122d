"""Questions. Each covers only the foot of the screen, so the boards stay in sight."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, Static

from seabattle.games.saves import NAME_LIMIT
from seabattle.text.language import N_, _
from seabattle.tui import palette
from seabattle.tui.keys import Bindings, bind
from seabattle.tui.widgets.controls import Choice, KeysFooter


class Question(ModalScreen[bool], inherit_bindings=False):
    """The harmless answer, no, is the one chosen at first."""

    AUTO_FOCUS = "Choice"
    BINDINGS: ClassVar[Bindings] = [
        bind("enter", "answer", N_("Answer")),
        bind("escape,n", "dismiss(False)", N_("Cancel")),
        bind("left,right,tab", "switch"),
        bind("ctrl+q", "app.quit", N_("Quit")),
        # No Russian letter agrees: Д is a column, and Н, on the key of Y, begins the word for “no”.
        Binding("y,Y", "dismiss(True)", show=False),
        Binding("н,Н", "dismiss(False)", show=False),
    ]

    def __init__(self, text: str, yes: str, no: str) -> None:
        super().__init__()
        self._text, self._answer = text, Choice({True: yes, False: no}, False)

    def compose(self) -> ComposeResult:
        return _asking(self._text, self._answer)

    def action_switch(self) -> None:
        self._answer.action_shift(1)

    def action_answer(self) -> None:
        if self.is_active:
            self.dismiss(self._answer.value)

    def on_choice_clicked(self) -> None:
        self.action_answer()


class NameQuestion(ModalScreen[str], inherit_bindings=False):
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[Bindings] = [
        bind("escape", "dismiss", N_("Cancel")),
        bind("ctrl+q", "app.quit", N_("Quit")),
    ]

    def compose(self) -> ComposeResult:
        field = Input(max_length=NAME_LIMIT, compact=True)
        return _asking(_("Type your name and press Enter."), field)

    def on_input_submitted(self, message: Input.Submitted) -> None:
        if self.is_active:
            self.dismiss(message.value.strip())


def _asking(text: str, answer: Widget) -> ComposeResult:
    asked = Vertical(Static(Text(text, palette.ACCENT)), answer, id="question")
    yield Container(asked, id="asking")
    yield Container(KeysFooter(), id="foot")
