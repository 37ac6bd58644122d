"""A screen of an open game. It makes moves, and watches for those made elsewhere."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from rich.text import Text
from textual import work
from textual.message import Message

from seabattle.errors import SeaBattleError
from seabattle.games.session import Session
from seabattle.rules.events import Player
from seabattle.text.language import N_, _
from seabattle.text.refusals import refusal_text
from seabattle.text.reports import heading
from seabattle.tui import palette
from seabattle.tui.keys import bind
from seabattle.tui.live import LiveGame
from seabattle.tui.news import short_name
from seabattle.tui.screens.base import in_thread
from seabattle.tui.screens.boards import BoardsScreen
from seabattle.tui.screens.invitation import InvitationScreen
from seabattle.tui.screens.question import NameQuestion, Question

T = TypeVar("T")

HOSTED_KEYS = [bind("n", "invite", N_("Link")), bind("w", "give_name", N_("Name"))]


class GameScreen(BoardsScreen):
    class Outdated(Message):
        """The game has come to a point that another screen is for."""

    def __init__(self, game: LiveGame) -> None:
        super().__init__(heading(game.shown), game.shown.setup.rules, game.shown.setup.letters)
        self.game, self._situation = game, game.situation
        self._elsewhere = ""
        """What was last found wrong with the save file or the host, or an offer of a rematch."""

    @property
    def outdated(self) -> bool:
        return self.game.situation is not self._situation

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        game = self.game.shown
        offered = {
            "invite": self.game.link,
            "give_name": game.setup.hosted and game.view.viewer,
        }
        if self.outdated or not offered.get(action, True):
            return False
        return super().check_action(action, parameters)

    def action_invite(self) -> None:
        assert self.game.link
        self.app.push_screen(InvitationScreen(self.game.link))

    def action_give_name(self) -> None:
        def answered(name: str | None) -> None:
            if name:
                self.move(partial(self.game.session.give_name, name))

        self.app.push_screen(NameQuestion(), answered)

    def on_mount(self) -> None:
        self._watch_for_moves()

    def redraw(self) -> None:
        if not self.outdated:
            self.heading = heading(self.game.shown)  # A guest may have given a name.
            super().redraw()
        elif self.is_active:
            self.post_message(self.Outdated())

    def delay(self) -> float | None:
        return self.game.pace.shot if self.game.behind else None

    def beat(self) -> None:
        self.game.advance()

    def remark(self, usual: str | Text = "") -> Text:
        return super().remark(Text(self._elsewhere, palette.ACCENT) if self._elsewhere else usual)

    def complain(self, error: SeaBattleError) -> None:
        super().complain(error)
        if error.code == "conflict":
            self.complaint = _("The game has moved on in another terminal, so that was not done.")

    def joining_tip(self, player: Player) -> str:
        if self.game.link:
            return _("N shows the link for the other player.")
        if self.game.shown.setup.hosted:
            return ""
        text = _("The other player joins with “sb play --game {game} --player {player}”.")
        return text.format(game=self.game.shown.id, player=player)

    def ask(self, text: str, yes: str, no: str, action: Callable[[], object]) -> None:
        def answered(agreed: bool | None) -> None:
            if agreed:
                action()
                self.redraw()

        self.app.push_screen(Question(text, yes, no), answered)

    def move(self, make: Callable[[], T], done: Callable[[T], object] | None = None) -> None:
        """Make a move through the session, and show it."""

        def made(outcome: T) -> None:
            self.game.follow()
            if done and not self.outdated:
                done(outcome)

        self.call(make, made)

    @work
    async def _watch_for_moves(self) -> None:
        while self.game.latest.setup.hosted or not self.game.latest.view.ending:
            await asyncio.sleep(self.game.pace.poll)
            if not self.busy:
                await self._look_for_moves()

    async def _look_for_moves(self) -> None:
        before, game = self._elsewhere, self.game
        try:
            await in_thread(game.session.refresh)
            game.trouble = ""
        except SeaBattleError as error:
            game.trouble = refusal_text(error, advise=False)
        self._elsewhere = game.trouble or _news_of(game.session)
        if self._elsewhere != before:
            self.complaint = ""
        if (moved := game.follow()) or self._elsewhere != before:
            self.redraw()
        # A link has been used by now, and a question may be for somebody whose turn is over.
        above, turn_may_pass = self.app.screen, game.shown.shared or game.latest.view.ending
        used = (InvitationScreen, Question) if turn_may_pass else InvitationScreen
        if moved and isinstance(above, used):
            self.app.pop_screen()


def _news_of(session: Session) -> str:
    view = session.snapshot.view
    if session.rematch_offered and view.viewer:
        return _("{who} wants a rematch.").format(who=short_name(view, view.viewer.other))
    if session.away and not view.ending:
        return _("Waiting for the host, which does not answer. The game will go on by itself.")
    return ""
