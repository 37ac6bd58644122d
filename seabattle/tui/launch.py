"""Running the application, and the words that it leaves on the terminal."""

import sys
import traceback
from pathlib import Path

from seabattle.games.saved import Saved
from seabattle.rules.events import Player
from seabattle.store.database import Store
from seabattle.text.language import _
from seabattle.tui.app import SeaBattleApp

_CRASHED = 1
_FRAMES_TOLD = 6


def play_full_screen(
    store: Store, saved: Saved | None, viewer: Player | None, *, paused: bool
) -> int:
    """Play a game, or with None open the menu. Gives the exit status."""

    def opening(app: SeaBattleApp) -> None:
        if saved:
            app.open_game(saved, paused=paused)
        else:
            app.open_menu()

    app = SeaBattleApp(store, viewer, opening)
    status = _run(app)
    if status == 0 and (page := app.game_page):
        print(_farewell(page.session.saved, viewer))
    return status


def watch_game(store: Store, saved: Saved, viewer: Player | None, until: int | None) -> int:
    """Step through a game, from event `until` or else from its first shot."""
    status = _run(SeaBattleApp(store, viewer, lambda app: app.open_replay(saved, until)))
    if status == 0:
        print(_("Game {game}: “sb replay {game} --watch” shows it again.").format(game=saved.id))
    return status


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
    """The error's kind and place. Its message is left out, since it could name a ship."""
    frames = traceback.extract_tb(error.__traceback__)[-_FRAMES_TOLD:]
    words = _(
        "The game stopped on an error of its own ({error}). Every move made is saved: "
        "“sb play” goes on, and so does “sb play --plain”."
    )
    places = (f"  {Path(frame.filename).name}:{frame.lineno} {frame.name}" for frame in frames)
    return "\n".join([words.format(error=type(error).__name__), *places])


def _farewell(saved: Saved, seat: Player | None) -> str:
    view = saved.view()
    if view.ending:
        over = _("Game {game} is over. See “sb review {game}” or “sb replay {game} --watch”.")
        return over.format(game=saved.id)
    player = f" --player {seat}" if seat and len(view.setup.humans) > 1 else ""
    return _("Game {game} is saved. Continue with “{command}”.").format(
        game=saved.id, command=f"sb play --game {saved.id}{player}"
    )
