"""The link by which a guest joins a hosted game, and its QR code."""

from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widgets import Static

from seabattle.hosting.links import Link
from seabattle.hosting.words import qr_lines
from seabattle.text.language import N_, _
from seabattle.tui import palette
from seabattle.tui.keys import Bindings, bind
from seabattle.tui.screens.base import BaseScreen
from seabattle.tui.widgets.controls import Scroll

_PRINT = Style(color="#ffffff", bgcolor="#000000")


class InvitationScreen(BaseScreen):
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
