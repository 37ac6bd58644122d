"""Small screens that open over a game: a question, a name to type, and the guest's link.

A question covers only the foot of the screen, so the boards stay in sight.
"""

from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, HorizontalGroup, Vertical
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, Static

from seabattle.games.saves import NAME_LIMIT
from seabattle.hosting.links import Link
from seabattle.hosting.words import qr_lines
from seabattle.text.language import N_, _
from seabattle.tui import palette
from seabattle.tui.keys import Bindings, bind
from seabattle.tui.screens.base_screen import BaseScreen
from seabattle.tui.widgets.controls import Choice, KeysFooter, Scroll


class Question(ModalScreen[bool], inherit_bindings=False):
    """A question to answer yes or no. The harmless answer, no, is chosen at first."""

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
    """A field in which the player of a hosted game types a name."""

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


_PRINT = Style(color="#ffffff", bgcolor="#000000")


class InvitationScreen(BaseScreen):
    """The link by which a guest joins a hosted game, and its QR code."""

    BINDINGS: ClassVar[Bindings] = [
        bind("enter,n", "dismiss", N_("To the game")),
        bind("c", "copy", N_("Copy the link")),
    ]

    def __init__(self, link: Link) -> None:
        super().__init__(_("Invite the other player"))
        self._link = link

    def body(self) -> ComposeResult:
        words = [
            _("The other player opens this link in a browser, or runs “sb join” with it."),
            _("A phone can scan the code."),
            _("To select the link with the mouse, hold Shift."),
        ]
        code = Text("\n").join(Text(line, _PRINT) for line in qr_lines(self._link))
        yield Scroll(
            Static(Text(self._link.url, palette.ACCENT), id="link"),
            HorizontalGroup(Static(code, id="code"), Static(Text("\n\n".join(words)), id="words")),
        )

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._link.url)
        self.notify(_("The link is copied, if this terminal allows that."))
