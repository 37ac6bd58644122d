"""What all screens share: the title, the footer, and a word for a window that is too small."""

from collections.abc import Callable
from dataclasses import dataclass

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.containers import Container
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Static

from seabattle.errors import SeaBattleError
from seabattle.play.session import Session
from seabattle.rules.ruleset import Rules
from seabattle.text.language import _
from seabattle.text.refusals import refusal_text
from seabattle.tui import palette
from seabattle.tui.layout import SMALLEST, is_cramped
from seabattle.tui.threads import in_thread
from seabattle.tui.widgets.footer import KeysFooter


class BaseScreen(Screen[None], inherit_bindings=False):
    """The application calls `redraw` after every key, so an action only changes the state."""

    @dataclass
    class GameChosen(Message):
        session: Session

    rules: Rules | None = None
    """Those that the help should tell."""

    def __init__(self, heading: str = "") -> None:
        super().__init__()
        self.heading = heading
        self._entering = False

    def body(self) -> ComposeResult:
        yield from ()

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        yield Container(*self.body(), id="body")
        yield Container(KeysFooter(), id="foot")
        yield Static(id="cramped")

    def on_mount(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        self.set_class(is_cramped(self.app.size), "cramped")
        notice = _(
            "The window is {size}. The game needs {needed}: enlarge it, "
            "or quit with Ctrl+Q and run “sb play --plain”."
        )
        sizes = {"size": "{}×{}".format(*self.app.size), "needed": "{}×{}".format(*SMALLEST)}
        self.write("#cramped", Text(notice.format(**sizes)))
        title = Text.assemble((_("SEA BATTLE"), palette.ACCENT), "  ", self.heading)
        self.write("#title", title, fixed_size=True)
        self.refresh_bindings()

    def write(self, selector: str, text: Text, *, fixed_size: bool = False) -> None:
        """Change a piece of text, and spare the screen a new layout where possible: it is slow."""
        for widget in self.query(selector).results(Static):
            if widget.content != text:
                widget.update(text, layout=not fixed_size)

    def complain(self, error: SeaBattleError) -> None:
        self.write("#remark", Text(refusal_text(error, advise=False), palette.BAD))

    def enter_game(self, fetch: Callable[[], Session]) -> None:
        """Start or load a game and open it: once, however often the key is pressed meanwhile."""
        if not self._entering:
            self._entering = True
            self._fetch_game(fetch)

    @work
    async def _fetch_game(self, fetch: Callable[[], Session]) -> None:
        try:
            self.post_message(self.GameChosen(await in_thread(fetch)))
        except SeaBattleError as error:
            self._entering = False
            self.complain(error)
