"""Showing a game between computers: shot by shot on a terminal, all at once in a pipe."""

import time
from contextlib import suppress

from seabattle.cli.output import on_terminal, painter
from seabattle.cli.results import print_game
from seabattle.games.saved import Saved
from seabattle.rules.events import Shot
from seabattle.text.language import _
from seabattle.text.reports import report

SECONDS_A_SHOT = 0.15


def show_computers_play(saved: Saved, since: int) -> None:
    """The shots after that version. They are saved already, so skipping them loses nothing."""
    shots = [event for event in saved.events[since:] if isinstance(event, Shot)]
    if shots and on_terminal():
        with suppress(KeyboardInterrupt):
            _animate(saved, since)
        shots = shots[-1:]
    print_game(saved, None, as_json=False, news=shots)


def _animate(saved: Saved, since: int) -> None:
    from rich.live import Live
    from rich.text import Text

    with Live(auto_refresh=False, transient=True) as screen:
        for event, view in list(zip(saved.events, saved.views(), strict=True))[since:]:
            if isinstance(event, Shot) and view.turn:
                lines = [*report(saved.id, view, [event], painter()), _("Ctrl+C skips to the end.")]
                screen.update(Text.from_ansi("\n".join(lines)), refresh=True)
                time.sleep(SECONDS_A_SHOT)
