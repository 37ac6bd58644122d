"""Showing a game between computers: shot by shot on a terminal, all at once in a pipe."""

import re
import time
from contextlib import suppress

from seabattle.cli.keyboard import Keyboard
from seabattle.cli.output import note, on_terminal, painter, say
from seabattle.cli.results import print_game
from seabattle.games.moves import step
from seabattle.games.saved import Saved, refreshed
from seabattle.rules.events import Shot
from seabattle.store.database import Store
from seabattle.text.language import _
from seabattle.text.prompts import Word, farewell, split_word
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


def step_through(store: Store, saved: Saved, *, stepwise: bool) -> None:
    """The prompt loop of a game between computers."""
    if stepwise:
        try:
            saved = _step_by_hand(store, saved)
        except EOFError:
            note(farewell(saved.id))
            return
    if not saved.game.ending:
        show_computers_play(step(store, saved, None), since=saved.version)


def _step_by_hand(store: Store, saved: Saved) -> Saved:
    """Step until the game ends or the user asks for all the rest."""
    keyboard = Keyboard()
    say(*report(saved.id, saved.view(), [], painter()))
    while not saved.game.ending:
        say(_("Press Enter for the next shot (or a number of shots, all, quit):"))
        word, rest = split_word(keyboard.read())
        saved = refreshed(store, saved)
        if word is Word.QUIT:
            raise EOFError
        if word is Word.ALL:
            break
        if word is None and re.fullmatch("([1-9][0-9]{0,3})?", rest):
            version, saved = saved.version, step(store, saved, int(rest or 1))
            say("", *report(saved.id, saved.view(), saved.events[version:], painter()))
    return saved


def _animate(saved: Saved, since: int) -> None:
    from rich.live import Live
    from rich.text import Text

    with Live(auto_refresh=False, transient=True) as screen:
        for event, view in list(zip(saved.events, saved.views(), strict=True))[since:]:
            if isinstance(event, Shot) and view.turn:
                lines = [*report(saved.id, view, [event], painter()), _("Ctrl+C skips to the end.")]
                screen.update(Text.from_ansi("\n".join(lines)), refresh=True)
                time.sleep(SECONDS_A_SHOT)
