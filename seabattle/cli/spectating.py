"""Showing a game between computers: shot by shot on a terminal, all at once in a pipe."""

import re
import time
from contextlib import suppress

from seabattle.cli.keyboard import Keyboard
from seabattle.cli.output import note, on_terminal, painter, say
from seabattle.cli.results import print_game
from seabattle.games.session import Session
from seabattle.games.snapshot import Action, Snapshot
from seabattle.rules.events import Shot
from seabattle.text.brief import is_brief
from seabattle.text.language import _
from seabattle.text.prompts import Word, split_word
from seabattle.text.reports import farewell, report

SECONDS_A_SHOT = 0.15


def show_computers_play(game: Snapshot, since: int) -> None:
    """The shots after that version. They are saved already, so skipping them loses nothing."""
    shots = [event for event in game.events[since:] if isinstance(event, Shot)]
    if shots and on_terminal() and not is_brief():
        with suppress(KeyboardInterrupt):
            _animate(game, since)
        shots = shots[-1:]
    print_game(game, news=shots)


def step_through(session: Session, *, stepwise: bool) -> None:
    """The prompt loop of a game between computers."""
    if stepwise:
        try:
            _step_by_hand(session)
        except EOFError:
            note(farewell(session.snapshot))
            return
    if session.snapshot.action is Action.STEP:
        since = session.snapshot.version
        session.step(None)
        show_computers_play(session.snapshot, since)


def _step_by_hand(session: Session) -> None:
    """Step until the game ends or the user asks for all the rest."""
    keyboard = Keyboard()
    say(*report(session.snapshot, [], painter()))
    while session.snapshot.action is Action.STEP:
        say(_("Press Enter for the next shot (or a number of shots, all, quit):"))
        word, rest = split_word(keyboard.read())
        session.refresh()
        if word is Word.QUIT:
            raise EOFError
        if word is Word.ALL:
            break
        if word is None and re.fullmatch("([1-9][0-9]{0,3})?", rest):
            news = [entry.event for entry in session.step(int(rest or 1))]
            say("", *report(session.snapshot, news, painter()))


def _animate(game: Snapshot, since: int) -> None:
    from rich.live import Live
    from rich.text import Text

    with Live(auto_refresh=False, transient=True) as screen:
        for entry in game.since(since):
            if isinstance(entry.event, Shot) and entry.event.turn:
                lines = report(game.until(entry.seq), [entry.event], painter())
                lines.append(_("Ctrl+C skips to the end."))
                screen.update(Text.from_ansi("\n".join(lines)), refresh=True)
                time.sleep(SECONDS_A_SHOT)
