"""What the screens of an open game share, and those on which nobody places ships or fires."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar, TypeVar

from rich.text import Text
from textual import work
from textual.message import Message

from seabattle.errors import SeaBattleError
from seabattle.games.session import Session
from seabattle.games.snapshot import Snapshot
from seabattle.hosting.words import ended_alone_line, has_deserter, presence_lines
from seabattle.rules.events import Player, Reason
from seabattle.rules.view import View
from seabattle.text.computer_memory import noticed_lines
from seabattle.text.language import N_, _, ngettext
from seabattle.text.move_log import ending_text
from seabattle.text.refusals import refusal_text
from seabattle.text.reports import WHAT_A_SHAME, heading, state_lines
from seabattle.tui import palette
from seabattle.tui.keys import Bindings, bind
from seabattle.tui.live_game import LiveGame
from seabattle.tui.picture import Panel, Picture, Tone, badge, news_line, overview, short_name
from seabattle.tui.screens.base_screen import in_thread
from seabattle.tui.screens.boards_screen import BoardsScreen, PlaybackScreen
from seabattle.tui.screens.dialogs import InvitationScreen, NameQuestion, Question
from seabattle.tui.screens.reader_screens import ReaderScreen
from seabattle.tui.screens.review_screen import ReviewScreen

T = TypeVar("T")

HOSTED_KEYS = [
    bind("n", "invite", N_("Link")),
    bind("w", "give_name", N_("Name")),
    bind("v", "abandon", N_("Abandon")),
]
_SECONDS_TO_READ = 15


class GameScreen(BoardsScreen):
    """A screen of an open game. It makes moves, and watches for moves that are made elsewhere."""

    class Outdated(Message):
        """Tells the application that the game now needs another screen."""

    def __init__(self, game: LiveGame) -> None:
        super().__init__(heading(game.shown), game.shown.setup.rules, game.shown.setup.letters)
        self.game, self._situation = game, game.situation
        self._elsewhere = ""
        """What was last found wrong with the save file or the host."""
        self._people = ""
        """What was last drawn of the other players' presence."""

    @property
    def outdated(self) -> bool:
        return self.game.situation is not self._situation

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        game = self.game.shown
        offered = {
            "invite": self.game.link,
            "give_name": game.setup.hosted and game.view.viewer,
            "abandon": game.setup.hosted and (game.view.viewer or self._may_abandon),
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

    @property
    def _may_abandon(self) -> bool:
        return bool((presence := self.game.session.snapshot.presence) and presence.may_abandon)

    def action_abandon(self) -> None:
        session = self.game.session

        def abandon() -> str:
            """Abandon the game, and give what is to be said. A refusal is too long for a remark."""
            alone = session.away
            try:
                session.abandon()
            except SeaBattleError as error:
                return refusal_text(error, advise=False)
            return ended_alone_line() if alone else ""

        def tell(words: str) -> None:
            self.game.follow()
            self.game.catch_up()
            if words:
                self.app.notify(words, timeout=_SECONDS_TO_READ, markup=False)

        text = _("Abandon the game? It ends with no winner, and the ships are revealed.")
        self.ask(text, _("Abandon"), _("Play on"), partial(self.call, abandon, tell))

    def footnotes(self) -> list[Text]:
        game = self._snapshot_of_people()
        if not game.setup.hosted:
            return []
        self._people = _people_of(game)
        calls = has_deserter(game) or (game.presence and game.presence.rematch_offered)
        return [Text(self._people, palette.ACCENT if calls else palette.FAINT)]

    def _snapshot_of_people(self) -> Snapshot:
        """Give the latest snapshot, but with no offer of a rematch until the end has been shown."""
        game = self.game.session.snapshot
        if game.presence and not self.game.shown.view.ending:
            return replace(game, presence=replace(game.presence, rematch_offered=False))
        return game

    def call(self, slow: Callable[[], T], done: Callable[[T], object]) -> None:
        if self.busy:
            self.ignore_input()
        super().call(slow, done)

    def ignore_input(self) -> None:
        if self.busy:
            self.complaint = _("That was not done, because your last move was still on its way.")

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
        """Ask a question, and do the action if the answer is yes."""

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
        moved, people = game.follow(), _people_of(self._snapshot_of_people())
        if moved or self._elsewhere != before or people != self._people:
            self.redraw()
        # After a move, close the invitation, which has been used, and a question to a player
        # whose turn may be over.
        above, turn_may_pass = self.app.screen, game.shown.shared or game.latest.view.ending
        used = (InvitationScreen, Question) if turn_may_pass else InvitationScreen
        if moved and isinstance(above, used):
            self.app.pop_screen()


def _people_of(game: Snapshot) -> str:
    """Tell in one line who else is at a hosted game, beginning with what calls for an answer."""
    lines = presence_lines(game, partial(short_name, game.view))
    if game.presence and game.presence.rematch_offered:
        lines.insert(0, lines.pop())
    return " ".join([*lines, *([_("V abandons the game.")] if has_deserter(game) else [])])


def _news_of(session: Session) -> str:
    if session.away and not session.snapshot.view.ending:
        return _("Waiting for the host, which does not answer. The game will go on by itself.")
    return ""


class HandOverScreen(GameScreen):
    """The screen on which the keyboard changes hands. It holds only what both players know."""

    # The key is not Enter, as one Enter too many would uncover the other player's fleet.
    BINDINGS: ClassVar[Bindings] = [bind("space", "take_over", N_("Show my fleet"))]

    def picture(self) -> Picture:
        game = self.game.shown
        assert game.mover
        who, other = (short_name(game.view, each) for each in (game.mover, game.mover.other))
        call = Text(_("{who}, take the keyboard and press Space.").format(who=who), palette.ACCENT)
        warning = _("Both fleets are hidden. {other}, please look away.").format(other=other)
        prose = [
            Text(_("Next to play:")),
            Text(),
            badge(who, palette.ACCENT),
            Text(),
            Text(warning, palette.FAINT),
        ]
        picture = overview(game, [Text(), call, self.remark()], Tone.URGENT)
        return replace(picture, panel=Panel(_("Hand-over"), prose))

    def action_take_over(self) -> None:
        self.game.looking = self.game.shown.mover


class WaitingScreen(GameScreen):
    """The screen of a player whose opponent is placing ships, or of a hosted game's watcher."""

    BINDINGS: ClassVar[Bindings] = [*HOSTED_KEYS]

    def picture(self) -> Picture:
        game = self.game.shown
        assert game.mover
        state = Text(" ".join(state_lines(game)), palette.STRONG)
        return overview(game, [news_line(game), state, self.remark(self.joining_tip(game.mover))])


class SpectatingScreen(PlaybackScreen, GameScreen):
    """The screen of a game between two computers."""

    BINDINGS: ClassVar[Bindings] = [bind("right,enter", "step", N_("One shot"))]

    def __init__(self, game: LiveGame) -> None:
        super().__init__(game)
        self.running = not (game.paused or game.shown.last_shots)

    def picture(self) -> Picture:
        game = self.game.shown
        return overview(game, [news_line(game), self.playback_line(), self.remark()])

    def delay(self) -> float | None:
        return None if self.busy else super().delay()

    def beat(self) -> None:
        if self.complaint:  # A full disk will not mend by trying again and again.
            self.running = False
        else:
            self.move(self.game.session.step)

    def action_step(self) -> None:
        self.running = False
        if not self.busy:  # The key may be held down.
            self.move(self.game.session.step)


class FinishedScreen(GameScreen):
    """The end of a game: who won, and the keys for a rematch and a review."""

    BINDINGS: ClassVar[Bindings] = [
        bind("n", "rematch", N_("Rematch")),
        bind("v", "watch(True)", N_("Review")),
        bind("w", "watch(False)", N_("Watch again")),
        bind("m", "habits", N_("Your habits")),
    ]

    def picture(self) -> Picture:
        game, view = self.game.shown, self.game.shown.view
        assert view.ending
        if view.viewer is None or view.ending.winner is None:
            verdict, tone = badge(_("Game over"), palette.ACCENT), Tone.URGENT
        elif view.viewer is view.ending.winner:
            verdict, tone = badge(_("Victory!"), palette.GOOD), Tone.GOOD
        else:
            gave_up = view.ending.reason is Reason.SURRENDER
            verdict, tone = badge(_("Defeat"), palette.BAD), Tone.BAD
            verdict.append(f" {_(WHAT_A_SHAME)}" if gave_up else "")
        verdict.append(
            " " + ending_text(view.ending, view.setup, view.viewer) + ".", palette.STRONG
        )
        picture = overview(game, [news_line(game), verdict, self.remark(_score(view))], tone)
        if not game.noticed:
            return picture
        return replace(picture, panel=Panel(_("Your habits"), [self._noticed(1)]))

    def _noticed(self, most: int | None = None) -> Text:
        return Text(" ".join(noticed_lines(self.game.shown.noticed[:most], self.letters)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        game = self.game.shown
        if not {"rematch": game.can_rematch, "habits": game.noticed}.get(action, True):
            return False
        return super().check_action(action, parameters)

    def action_habits(self) -> None:
        self.app.push_screen(ReaderScreen(_("Your habits"), self._noticed()))

    def action_rematch(self) -> None:
        self.enter_game(self.game.session.rematch)

    def action_watch(self, review: bool) -> None:
        recall = self.game.session.recollection
        self.app.push_screen(ReviewScreen(self.game.shown, review=review, recall=recall))


def _score(view: View) -> Text:
    parts = []
    for owner in reversed(view.setup.defenders):
        board = view.boards[owner]
        hits, shots = (board.chart.hits | board.chart.sunk).bit_count(), board.shots_taken
        line = ngettext(
            "{who}: {shots} shot, {hits} on target.",
            "{who}: {shots} shots, {hits} on target.",
            shots,
        )
        parts.append(line.format(who=short_name(view, owner.other), shots=shots, hits=hits))
    return Text("  ".join(parts), palette.FAINT)
