"""The application: the way from page to page, and what happens on a crash."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from signal import SIGTERM
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.worker import WorkerFailed

from seabattle.play.saves import Saves
from seabattle.play.session import Session
from seabattle.play.snapshot import Snapshot
from seabattle.tui.pace import Pace
from seabattle.tui.palette import THEME
from seabattle.tui.scenes.replaying import Replaying
from seabattle.tui.screens.game import GamePage
from seabattle.tui.screens.help import HelpPage
from seabattle.tui.screens.menu import MenuPage
from seabattle.tui.screens.page import Page
from seabattle.tui.screens.review import ReviewPage
from seabattle.tui.screens.stage import Stage

_FIRST_PAGE = 2
"""The depth of the stack of screens with one page open: Textual keeps a blank one below."""


class SeaBattleApp(App[None], inherit_bindings=False):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    # Some terminals report the Cyrillic letter of a key even with Ctrl held.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+q,ctrl+c,ctrl+й,ctrl+с", "quit", priority=True)
    ]

    def __init__(
        self,
        saves: Saves | None,
        opening: Callable[["SeaBattleApp"], None],
        pace: Pace | None = None,
    ) -> None:
        # Without colour Textual would paint in greys, unless it is told to keep the terminal's own.
        super().__init__(ansi_color=bool(os.environ.get("NO_COLOR")))
        self._saves = saves
        self.pace = pace or Pace()
        self.game_page: GamePage | None = None
        """The game that was opened last."""
        self.failure: BaseException | None = None
        self._opening = opening
        self.register_theme(THEME)
        self.theme = THEME.name
        self.animation_level = "none"

    def on_mount(self) -> None:
        # Left alone, this signal would end the process with the terminal still in our mode.
        with suppress(NotImplementedError, RuntimeError):  # On Windows, or off the main thread.
            stop = partial(self.exit, return_code=128 + SIGTERM)
            asyncio.get_running_loop().add_signal_handler(SIGTERM, stop)
        self._opening(self)

    def open_menu(self) -> None:
        self._turn_to(MenuPage())

    def open_game(self, session: Session, *, paused: bool = False) -> None:
        self.game_page = GamePage(session, paused=paused)
        self._turn_to(self.game_page)

    def open_replay(self, saved: Snapshot, until: int | None = None) -> None:
        self.push_screen(Stage(saved, Replaying(saved, until)))

    def open_review(self, saved: Snapshot) -> None:
        self.push_screen(ReviewPage(saved))

    def open_help(self) -> None:
        self.push_screen(HelpPage())

    def go_back(self) -> None:
        if len(self.screen_stack) > _FIRST_PAGE:
            self.pop_screen()
        else:
            self.exit()

    def _turn_to(self, page: Page) -> None:
        """Leave every open page for this one."""
        while len(self.screen_stack) > _FIRST_PAGE:
            self.pop_screen()
        if len(self.screen_stack) == _FIRST_PAGE:
            self.switch_screen(page)
        else:
            self.push_screen(page)

    @property
    def saves(self) -> Saves:
        assert self._saves
        return self._saves

    def _handle_exception(self, error: Exception) -> None:
        """Stop without Textual's own report, which prints local variables, and so the fleets."""
        self.failure = self.failure or (error.error if isinstance(error, WorkerFailed) else error)
        self.panic()
