"""Running the application, and the words that it leaves on the terminal."""

import sys
import traceback
from pathlib import Path

from seabattle.games.saves import Saves
from seabattle.games.session import Session
from seabattle.games.snapshot import Snapshot
from seabattle.text.language import _
from seabattle.text.reports import farewell
from seabattle.tui.app import Invite, SeaBattleApp
from seabattle.tui.screens.review import ReviewScreen

_CRASHED = 1
_FRAMES_TOLD = 6


def play_full_screen(
    saves: Saves, session: Session | None, *, paused: bool = False, invite: Invite | None = None
) -> int:
    """Play a game, or with None open the menu. Gives the exit status.

    `invite` is asked, for each game that is opened, for the link by which a guest joins it.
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


def watch_game(game: Snapshot, until: int | None = None, *, review: bool = False) -> int:
    """Step through a game, from event `until` or else from its first shot."""
    return _run(
        SeaBattleApp(None, lambda app: app.push_screen(ReviewScreen(game, until, review=review)))
    )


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
