"""The application: the way from screen to screen, the keys that all have, and a crash."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.driver import Driver
from textual.worker import WorkerFailed

from seabattle.games.saves import Saves
from seabattle.games.session import Session
from seabattle.games.snapshot import Snapshot
from seabattle.hosting.links import Link
from seabattle.rules.events import Player
from seabattle.text.language import N_, _
from seabattle.tui.keys import Bindings, bind
from seabattle.tui.layout import is_cramped
from seabattle.tui.live import LiveGame, Pace, Situation
from seabattle.tui.palette import THEME
from seabattle.tui.screens.base import BaseScreen
from seabattle.tui.screens.battle import BattleScreen
from seabattle.tui.screens.boards import BoardsScreen
from seabattle.tui.screens.finished import FinishedScreen
from seabattle.tui.screens.game import GameScreen
from seabattle.tui.screens.help import HelpScreen
from seabattle.tui.screens.invitation import InvitationScreen
from seabattle.tui.screens.menu import MenuScreen
from seabattle.tui.screens.placing import PlacingScreen
from seabattle.tui.screens.waiting import HandOverScreen, SpectatingScreen, WaitingScreen

Invite = Callable[[Snapshot], Link | None]

_GAME_SCREENS: dict[Situation, type[GameScreen]] = {
    Situation.HAND_OVER: HandOverScreen,
    Situation.PLACING: PlacingScreen,
    Situation.WAITING: WaitingScreen,
    Situation.BATTLE: BattleScreen,
    Situation.SPECTATING: SpectatingScreen,
    Situation.FINISHED: FinishedScreen,
}
_FIRST_SCREEN = 2
"""The depth of the stack with one screen open: Textual keeps a blank one below."""
_LABELS = {"escape": "Esc", "question_mark": "?", "right": "→"}


class SeaBattleApp(App[None], inherit_bindings=False):
    CSS_PATH = "app.tcss"
    AUTO_FOCUS = None
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[Bindings] = [
        bind("question_mark,f1", "help", N_("Help")),
        bind("escape", "menu", N_("Menu")),
        bind("escape", "leave", N_("Back")),
        bind("ctrl+q,ctrl+c", "quit", N_("Quit"), priority=True),
        bind("ctrl+z", "suspend_process", priority=True),
        bind("q", "quit"),
    ]

    def __init__(
        self,
        saves: Saves | None,
        opening: Callable[["SeaBattleApp"], object],
        pace: Pace | None = None,
        invite: Invite | None = None,
    ) -> None:
        """Without `saves` there is no menu."""
        # Without colour Textual would paint in greys, unless it is told to keep the terminal's own.
        super().__init__(ansi_color=bool(os.environ.get("NO_COLOR")))
        self.game: LiveGame | None = None
        """The one that was opened last."""
        self.failure: BaseException | None = None
        self._saves, self._opening, self._invite = saves, opening, invite
        self._pace = pace or Pace()
        self._last_enter: float | None = monotonic()  # An Enter has started the program.
        self.register_theme(THEME)
        self.theme = THEME.name
        self.animation_level = "none"

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            from textual.drivers import win32

            from seabattle.tui.parser import QuietParser

            win32.XTermParser = QuietParser  # This driver has no other place for a parser.
            return super().get_driver_class()
        from seabattle.tui.driver import UnixDriver

        return UnixDriver

    def get_key_display(self, binding: Binding) -> str:
        named = _LABELS | {"space": _("Space")}
        return binding.key_display or named.get(binding.key, binding.key.title())

    def on_load(self) -> None:
        # Left alone, these would end the process with the terminal still in our mode.
        for name in ("SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM"):
            with suppress(AttributeError, RuntimeError):  # On Windows, or off the main thread.
                if signal.getsignal(number := getattr(signal, name)) is not signal.SIG_IGN:
                    stop = partial(self.exit, return_code=128 + number)
                    asyncio.get_running_loop().add_signal_handler(number, stop)

    def on_mount(self) -> None:
        self._opening(self)

    def on_key(self, event: events.Key) -> None:
        """Typing is handled here, as bindings are, so that keys act in the order they came in."""
        previous, self._last_enter = self._last_enter, event.time if event.key == "enter" else None
        soon = previous is not None and event.time - previous < self._pace.bounce
        self._pass_on(event, bounced=soon and event.key == "enter")

    def on_paste(self, event: events.Paste) -> None:
        self._last_enter = None
        self._pass_on(event, bounced=False)

    def _pass_on(self, event: events.Key | events.Paste, *, bounced: bool) -> None:
        screen = self.screen
        if is_cramped(self.size) or (
            isinstance(screen, BoardsScreen) and screen.intercept(event, bounced=bounced)
        ):
            event.prevent_default()
        if isinstance(screen, BaseScreen):
            self.call_next(screen.redraw)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return {
            "help": not isinstance(self.screen, HelpScreen),
            "menu": isinstance(self.screen, GameScreen),
            "leave": not isinstance(self.screen, MenuScreen),
        }.get(action, True)

    def action_help(self) -> None:
        if isinstance(self.screen, BaseScreen):
            self.push_screen(HelpScreen(self.screen.rules))

    def action_menu(self) -> None:
        assert self._saves
        self._turn_to(MenuScreen(self._saves))

    def action_leave(self) -> None:
        if len(self.screen_stack) > _FIRST_SCREEN:
            self.pop_screen()
        else:
            self.exit()

    def open_game(self, session: Session, *, paused: bool = False) -> None:
        game = session.snapshot
        link = self._invite(game) if self._invite and not game.view.ending else None
        first, self.game = not self.game, LiveGame(session, self._pace, link, paused=paused)
        self._show_game(self.game)
        guest_came = any(getattr(event, "player", None) is Player.TWO for event in game.events)
        if link and first and not guest_came:
            self.push_screen(InvitationScreen(link))

    def on_base_screen_game_chosen(self, message: BaseScreen.GameChosen) -> None:
        self.open_game(message.session)

    def on_game_screen_outdated(self) -> None:
        if isinstance(screen := self.screen, GameScreen) and screen.outdated:
            self._show_game(screen.game)

    def _show_game(self, game: LiveGame) -> None:
        self._turn_to(_GAME_SCREENS[game.situation](game))

    def _turn_to(self, screen: BaseScreen) -> None:
        """Leave every open screen for this one."""
        while len(self.screen_stack) > _FIRST_SCREEN:
            self.pop_screen()
        if len(self.screen_stack) == _FIRST_SCREEN:
            self.switch_screen(screen)
        else:
            self.push_screen(screen)

    def _handle_exception(self, error: Exception) -> None:
        """Stop without Textual's own report, which prints local variables, and so the fleets."""
        self.failure = self.failure or (error.error if isinstance(error, WorkerFailed) else error)
        self.panic()
