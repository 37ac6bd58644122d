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

from seabattle.games.saved import Saved
from seabattle.rules.events import Player
from seabattle.store.database import Store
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
        store: Store,
        seat: Player | None,
        opening: Callable[["SeaBattleApp"], None],
        pace: Pace | None = None,
    ) -> None:
        # Without colour Textual would paint in greys, unless it is told to keep the terminal's own.
        super().__init__(ansi_color=bool(os.environ.get("NO_COLOR")))
        self.store = store
        self.seat = seat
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

    def open_game(self, saved: Saved, *, paused: bool = False) -> None:
        self.game_page = GamePage(self.store, saved, self._seat_in(saved), paused=paused)
        self._turn_to(self.game_page)

    def open_replay(self, saved: Saved, until: int | None = None) -> None:
        self.push_screen(Stage(saved, Replaying(saved, self._seat_in(saved), until)))

    def open_review(self, saved: Saved) -> None:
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

    def _seat_in(self, saved: Saved) -> Player | None:
        """`--player` holds for each game that has a person in that seat."""
        return self.seat if self.seat in saved.view().setup.humans else None

    def _handle_exception(self, error: Exception) -> None:
        """Stop without Textual's own report, which prints local variables, and so the fleets."""
        self.failure = self.failure or (error.error if isinstance(error, WorkerFailed) else error)
        self.panic()
