"""Which screen or prompt loop a game gets, and the loops of solo play and of a hosted game."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import typer

from seabattle.cli.loop import Loop
from seabattle.cli.output import is_interactive, painter, say
from seabattle.cli.results import print_game
from seabattle.cli.spectating import step_through
from seabattle.errors import SeaBattleError
from seabattle.games.saves import Saves
from seabattle.games.session import HostAwayError, Session
from seabattle.games.snapshot import Action, Entry
from seabattle.rules.events import Mode, Player, Reason
from seabattle.rules.view import HiddenShip, SeenEvent
from seabattle.text import prompts
from seabattle.text.boards import player_board_lines
from seabattle.text.brief import is_brief
from seabattle.text.language import _, classic
from seabattle.text.prompts import Word
from seabattle.text.refusals import refusal_text
from seabattle.text.reports import (
    ENTER_CELL,
    GAME_STARTED,
    WHAT_A_SHAME,
    YOU_WIN,
    news_lines,
)


def takes_full_screen(*, plain: bool) -> bool:
    return is_interactive() and not (plain or is_brief())


def play_interactively(
    saves: Saves,
    session: Session | None,
    encoding: str | None = None,
    *,
    plain: bool,
    stepwise: bool = False,
    **screen_options: Any,
) -> None:
    """With no session, in the full screen's menu."""
    if session and not takes_full_screen(plain=plain):
        _prompt_loop(session, encoding, stepwise=stepwise)
        return
    from seabattle.tui.launch import play_full_screen  # Textual is slow to load.

    raise typer.Exit(play_full_screen(saves, session, **screen_options))


def _prompt_loop(session: Session, encoding: str | None, *, stepwise: bool) -> None:
    """Play until the game ends, the input ends, or the user quits."""
    with suppress(HostAwayError):  # The loop waits for it.
        session.catch_up()
    match session.snapshot.action:
        case Action.NONE:
            print_game(session.snapshot)
        case Action.STEP:
            step_through(session, stepwise=stepwise)
        case _ if session.snapshot.setup.hosted:
            HostedLoop(session, encoding).run()
        case _:
            is_classic = session.snapshot.setup.mode is Mode.SOLO and not is_brief()
            (SoloLoop if is_classic else Loop)(session, encoding).run()


class SoloLoop(Loop):
    """The dialogue of the first assignment: the board, a fixed prompt, and nothing else."""

    def greet(self) -> None:
        say(*self._board([]), "", classic(GAME_STARTED))

    def tell(self, news: Sequence[SeenEvent]) -> None:
        ending = self.game.view.ending
        if ending and ending.reason is Reason.SURRENDER:
            say(classic(WHAT_A_SHAME), "", *self._board(news))
        else:
            say("", *self._board(news), "", *([classic(YOU_WIN)] if ending else []))

    def prompt(self, player: Player) -> str:
        return classic(ENTER_CELL)

    def _board(self, news: Sequence[SeenEvent]) -> list[str]:
        return player_board_lines(self.game.view, Player.TWO, painter(), news)


class HostedLoop(Loop):
    """The other player may act at any moment, and the host may come and go."""

    _away = False

    def run(self) -> None:
        super().run()
        while self.keyboard.is_terminal and self.game.view.ending and self._takes_rematch():
            super().run()

    def _takes_rematch(self) -> bool:
        """Asking also keeps a host serving, until the guest has the end of the game."""
        say(_("Type “rematch” to play again, or “quit”:"))
        offered = False
        with suppress(EOFError):
            while (word := prompts.split_word(self.keyboard.poll() or "")[0]) is not Word.QUIT:
                if word is Word.REMATCH:
                    try:
                        self.session = self.session.rematch()
                    except SeaBattleError as error:
                        say(refusal_text(error))
                    else:
                        return True
                self.session.refresh()
                if self.session.rematch_offered and not offered:
                    say(_("A rematch is offered."))
                    offered = True
        return False

    def _ask(self, player: Player) -> None:
        say(self.prompt(player))
        while (line := self.keyboard.poll()) is None:
            news = self.session.refresh()
            if self.game.action not in (Action.PLACE, Action.FIRE):
                self._announce(news)
                return
            self._tell_of_host(away=self.session.away)
            # No boards, which would push away what is being typed.
            told = [entry.event for entry in news if not isinstance(entry.event, HiddenShip)]
            for text in news_lines(told, self.game.view):
                say(text)
        self._obey(line, player)

    def _announce(self, news: Sequence[Entry]) -> None:
        self._tell_of_host(away=self.session.away)
        super()._announce(news)

    def _tell_of_host(self, *, away: bool) -> None:
        if away != self._away:
            say(_("Waiting for the host…") if away else _("The host is back."))
        self._away = away

    def _move(self, word: Word | None, rest: str, player: Player) -> list[Entry]:
        """A move waits for the host. The snapshot stays as it is, so the move is played once."""
        if not self.game.view.viewer:
            self.tell([])
            return []
        while True:
            try:
                if word is Word.NAME:
                    return self.session.give_name(rest)
                return super()._move(word, rest, player)
            except HostAwayError:
                self._tell_of_host(away=True)
                typed = self.keyboard.poll() if self.keyboard.is_terminal else None
                if prompts.split_word(typed or "")[0] is Word.QUIT:
                    raise EOFError from None
