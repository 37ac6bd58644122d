"""Running the application, and the words that it leaves on the terminal."""

import sys
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from seabattle.play.saves import Saves
from seabattle.play.session import Session
from seabattle.play.snapshot import Snapshot
from seabattle.text.language import _
from seabattle.text.reports import farewell
from seabattle.tui.app import SeaBattleApp

_CRASHED = 1
_FRAMES_TOLD = 6


@dataclass(frozen=True, slots=True)
class Invitation:
    link: str
    qr: Sequence[str] = ()


def play_full_screen(
    saves: Saves,
    session: Session | None,
    *,
    paused: bool = False,
    invite: Callable[[Snapshot], Invitation | None] | None = None,
) -> int:
    """Play a game, or with None open the menu. Gives the exit status."""

    def opening(app: SeaBattleApp) -> None:
        if session:
            app.open_game(session, paused=paused)
        else:
            app.open_menu()

    app = SeaBattleApp(saves, opening)
    status = _run(app)
    if status == 0 and (page := app.game_page):
        print(page.session.trouble or farewell(page.session.play.snapshot))
    return status


def watch_game(saved: Snapshot, until: int | None = None) -> int:
    """Step through a game, from event `until` or else from its first shot."""
    status = _run(SeaBattleApp(None, lambda app: app.open_replay(saved, until)))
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
