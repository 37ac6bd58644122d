"""What all screens share: the title, the footer, slow calls, and the notice of a small window."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Thread
from typing import TypeVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.containers import Container
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Static

from seabattle.errors import SeaBattleError
from seabattle.games.session import Session
from seabattle.rules.ruleset import Rules
from seabattle.text.language import _
from seabattle.text.refusals import refusal_text
from seabattle.tui import palette
from seabattle.tui.layout import SMALLEST, is_cramped
from seabattle.tui.widgets.controls import KeysFooter

T = TypeVar("T")


async def in_thread(call: Callable[[], T]) -> T:
    """Make a slow call in a thread, which does not delay quitting as `asyncio.to_thread` would.

    The call may be waiting for a locked file or an absent host. A move that is cut short is saved
    whole or not at all.
    """
    outcome: Future[T] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(call())
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(outcome)


class BaseScreen(Screen[None], inherit_bindings=False):
    """A screen with a title and a footer.

    The application calls `redraw` after every key, so an action only has to change the state.
    """

    @dataclass
    class GameChosen(Message):
        """Asks the application to open this game."""

        session: Session

    rules: Rules | None = None
    """The rules that the help explains when it is opened from this screen."""
    _leaving = False

    def __init__(self, heading: str = "") -> None:
        super().__init__()
        self.heading = heading
        self.busy = False
        """Whether a `call` is under way."""

    def body(self) -> ComposeResult:
        """Yield the widgets between the title and the footer."""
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

    @contextmanager
    def complaining(self) -> Iterator[None]:
        """Show a refusal that is raised inside on the screen, and go on."""
        try:
            yield
        except SeaBattleError as error:
            self.complain(error)

    def call(self, slow: Callable[[], T], done: Callable[[T], object]) -> None:
        """Call `slow` in the background, and give its result to `done`.

        If a call is under way already, this one is dropped: calls are never queued.
        """
        if not self.busy:
            self.busy = True
            self._call(slow, done)

    async def after_call(self) -> None:
        """Run after each `call` has returned or been refused. A screen may override it."""

    @work
    async def _call(self, slow: Callable[[], T], done: Callable[[T], object]) -> None:
        with self.complaining():
            done(await in_thread(slow))
        if not self._leaving:
            self.busy = False
            await self.after_call()
            self.redraw()

    def enter_game(self, fetch: Callable[[], Session]) -> None:
        """Start or load a game and open it: once, however often the key is pressed meanwhile."""

        def leave(session: Session) -> None:
            self._leaving = self.post_message(self.GameChosen(session))

        self.call(fetch, leave)
