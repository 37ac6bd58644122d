"""The application: how it starts and stops, and how it goes from one screen to another."""

import asyncio
import os
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import monotonic
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.worker import WorkerFailed

from seabattle.coach.review import Recall
from seabattle.games.saves import Saves
from seabattle.games.session import Session
from seabattle.games.snapshot import Snapshot
from seabattle.hosting.links import Link
from seabattle.rules.events import Player
from seabattle.text.language import N_, _
from seabattle.text.reports import farewell
from seabattle.tui.keys import Bindings, bind
from seabattle.tui.layout import is_cramped
from seabattle.tui.live_game import LiveGame, Pace, Situation
from seabattle.tui.palette import THEME
from seabattle.tui.screens.base_screen import BaseScreen
from seabattle.tui.screens.battle_screen import BattleScreen
from seabattle.tui.screens.boards_screen import BoardsScreen
from seabattle.tui.screens.dialogs import InvitationScreen
from seabattle.tui.screens.game_screens import (
    FinishedScreen,
    GameScreen,
    HandOverScreen,
    SpectatingScreen,
    WaitingScreen,
)
from seabattle.tui.screens.menu_screens import MenuScreen
from seabattle.tui.screens.placing_screen import PlacingScreen
from seabattle.tui.screens.reader_screens import HelpScreen
from seabattle.tui.screens.review_screen import ReviewScreen
from seabattle.tui.terminal import TerminalDriver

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
    """The Textual application. It holds the keys that work on every screen."""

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
        """`opening` puts up the first screen. Without `saves` the application has no menu."""
        # Without colour Textual would paint in greys, unless it is told to keep the terminal's own.
        super().__init__(TerminalDriver, ansi_color=bool(os.environ.get("NO_COLOR")))
        self.game: LiveGame | None = None
        """The game that was opened last."""
        self.failure: BaseException | None = None
        self._saves, self._opening, self._invite = saves, opening, invite
        self._pace = pace or Pace()
        self._last_enter: float | None = monotonic()  # An Enter has started the program.
        self.register_theme(THEME)
        self.theme = THEME.name
        self.animation_level = "none"

    def get_key_display(self, binding: Binding) -> str:
        named = _LABELS | {"space": _("Space")}
        return binding.key_display or named.get(binding.key, binding.key.title())

    def on_load(self) -> None:
        # Left alone, these signals would end the process with the terminal still in our mode.
        for name in ("SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM"):
            with suppress(AttributeError, RuntimeError):  # On Windows, or off the main thread.
                if signal.getsignal(number := getattr(signal, name)) is not signal.SIG_IGN:
                    stop = partial(self.exit, return_code=128 + number)
                    asyncio.get_running_loop().add_signal_handler(number, stop)

    def on_mount(self) -> None:
        self._opening(self)

    def on_key(self, event: events.Key) -> None:
        """Pass a key to the screen, and note whether it is an Enter that came too soon.

        Typing is handled here, where bindings are, so that keys act in the order in which they
        came.
        """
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
        """Close every open screen, and show this one."""
        while len(self.screen_stack) > _FIRST_SCREEN:
            self.pop_screen()
        if len(self.screen_stack) == _FIRST_SCREEN:
            self.switch_screen(screen)
        else:
            self.push_screen(screen)

    def _handle_exception(self, error: Exception) -> None:
        """Stop without Textual's report of a crash, whose local variables would show the fleets."""
        self.failure = self.failure or (error.error if isinstance(error, WorkerFailed) else error)
        self.panic()


_CRASHED = 1
_FRAMES_TOLD = 6


def play_full_screen(
    saves: Saves, session: Session | None, *, paused: bool = False, invite: Invite | None = None
) -> int:
    """Play a game, or open the menu if there is no session. Return the exit status.

    For each game that is opened, `invite` is asked for the link by which a guest joins it.
    """

    def opening(app: SeaBattleApp) -> None:
        if session:
            app.open_game(session, paused=paused)
        else:
            app.action_menu()

    app = SeaBattleApp(saves, opening, invite=invite)
    status = _run(app)
    if status == 0 and app.game:
        print(app.game.trouble or farewell(app.game.session.snapshot))
    return status


def watch_game(
    game: Snapshot, until: int | None = None, *, review: bool = False, recall: Recall | None = None
) -> int:
    """Step through a game, from event `until` or from its first shot. Return the exit status."""
    screen = partial(ReviewScreen, game, until, review=review, recall=recall)
    return _run(SeaBattleApp(None, lambda app: app.push_screen(screen())))


def _run(app: SeaBattleApp) -> int:
    try:
        app.run()
    except Exception as error:
        app.failure = app.failure or error
    if app.failure:
        print(_crash_report(app.failure), file=sys.stderr)
        return _CRASHED
    return app.return_code or 0


def _crash_report(error: BaseException) -> str:
    """Return the error's kind and place. Its message is left out, since it could name a ship."""
    frames = traceback.extract_tb(error.__traceback__)[-_FRAMES_TOLD:]
    words = _(
        "The game stopped on an error of its own ({error}). Every move made is saved: "
        "“sb play” goes on, and so does “sb play --plain”."
    )
    places = (f"  {Path(frame.filename).name}:{frame.lineno} {frame.name}" for frame in frames)
    return "\n".join([words.format(error=type(error).__name__), *places])
