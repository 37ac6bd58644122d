"""Playing in a terminal without the full screen, with one typed line for each move."""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import typer

from seabattle.cli.game_output import print_game
from seabattle.cli.keyboard import Keyboard, curtain
from seabattle.cli.options import home_expanded
from seabattle.cli.output import is_interactive, note, on_terminal, painter, say
from seabattle.cli.typed import read_fleet
from seabattle.errors import RussianLetterError, SeaBattleError
from seabattle.games.saves import Saves
from seabattle.games.session import Placement, Session
from seabattle.games.snapshot import Action, Entry, Snapshot
from seabattle.hosting.errors import HostAwayError
from seabattle.rules.cells import Cell
from seabattle.rules.events import GameStarted, Mode, Player, Reason, Shot
from seabattle.rules.ships import parse_ships
from seabattle.rules.view import HiddenShip, SeenEvent
from seabattle.store.errors import ConflictError, SaveFileError
from seabattle.text import prompts
from seabattle.text.boards import boards_lines, player_board_lines
from seabattle.text.brief import fleet_lines, is_brief
from seabattle.text.language import _, classic
from seabattle.text.naming import player_name
from seabattle.text.prompts import Word, split_word
from seabattle.text.questions import answer_lines, is_question
from seabattle.text.refusals import refusal_text
from seabattle.text.reports import (
    ENTER_CELL,
    GAME_STARTED,
    WHAT_A_SHAME,
    YOU_WIN,
    farewell,
    news_lines,
    report,
)


class Loop:
    """The prompt loop: it asks for a line, makes the move, and tells what happened."""

    def __init__(self, session: Session, encoding: str | None) -> None:
        self.session = session
        self.keyboard = Keyboard(encoding)
        self._alone: Player | None = None
        """The one of two people at this keyboard who has the screen to themselves."""

    @property
    def setup(self) -> GameStarted:
        return self.session.snapshot.setup

    @property
    def game(self) -> Snapshot:
        return self.session.look(self._alone) if self._alone else self.session.snapshot

    def run(self) -> None:
        self.greet()
        try:
            while player := self.game.mover:
                self._take_turn(player)
        except EOFError:
            note(farewell(self.game))
        except KeyboardInterrupt:
            note(farewell(self.game))
            raise

    def greet(self) -> None:
        say("", *report(self.game, None, painter()))

    def tell(self, news: Sequence[SeenEvent]) -> None:
        say("", *report(self.game, news, painter()))

    def prompt(self, player: Player) -> str:
        if self.game.action is Action.PLACE:
            return prompts.placing_prompt(self.game.view, player)
        return prompts.firing_prompt(self.setup, player)

    def help_lines(self, *, placing: bool) -> list[str]:
        return prompts.loop_help(self.setup, placing=placing)

    def _take_turn(self, mover: Player) -> None:
        if self.game.action is Action.WAIT:
            self._wait(mover.other)
        elif self.game.action is Action.PLACE and self.game.shared:
            self._place_in_private(mover)
        else:
            self._ask(mover)

    def _ask(self, player: Player) -> None:
        say(self.prompt(player))
        self._obey(self.keyboard.read(), player)

    def _wait(self, player: Player) -> None:
        """Watch the game until the other player has moved."""
        say(_("Waiting for {who}…").format(who=player_name(self.setup, player.other)))
        line = None
        while self.game.action is Action.WAIT:
            if line is not None:  # A script's next move keeps until its turn.
                time.sleep(0.2)
            elif (line := self.keyboard.poll()) is not None and (
                self.keyboard.is_terminal or prompts.split_word(line)[0] is Word.QUIT
            ):
                self._obey(line, player)
                line = None
            self._announce(self.session.refresh())
        if line is not None and self.game.mover:
            self._obey(line, player)

    def _place_in_private(self, player: Player) -> None:
        with curtain() as drawn:
            say(self._look_away(player))
            self._alone = player if drawn else None
            try:
                while self.session.look(player).action is Action.PLACE:
                    self._ask(player)
            finally:
                self._alone = None
        if drawn:
            self.tell([])

    def _look_away(self, player: Player) -> str:
        return _("This is for {who} alone. {other}, look away.").format(
            who=player_name(self.setup, player), other=player_name(self.setup, player.other)
        )

    def _announce(self, news: Sequence[Entry]) -> None:
        if news:
            self.tell(self.game.events[news[0].seq - 1 :])

    def _obey(self, line: str, player: Player) -> None:
        word, rest = prompts.split_word(line)
        if word is Word.QUIT:
            raise EOFError
        try:
            # The game may have moved on while the line was typed. The move is still this player's.
            self._announce(self.session.refresh())
            if self.game.mover:
                self._announce(self._move(word, rest, player))
        except SeaBattleError as error:
            if isinstance(error, SaveFileError) and not isinstance(error, ConflictError):
                raise
            advise = isinstance(error, RussianLetterError)  # Other advice is for single commands.
            say(refusal_text(self.keyboard.explained(error), self.setup.letters, advise=advise))

    def _move(self, word: Word | None, rest: str, player: Player) -> list[Entry]:
        placing = self.session.look(player).action is Action.PLACE
        match word:
            case Word.SURRENDER:
                return self.session.surrender(player)
            case Word.HINT:
                self._hint(player)
            case Word.FLEET if self.session.snapshot.shared and not placing:
                self._peek(player)
            case Word.FLEET if is_brief():
                say(*fleet_lines(self.game.view))
            case Word.SHOW | Word.FLEET:
                self.tell([])
            case None if is_question(rest):
                say(*answer_lines(rest, self.game))
            case None if not placing:
                cell = Cell.parse(rest, self.setup.letters, size=self.setup.rules.size)
                return self.session.fire(cell, player)
            case None | Word.AUTO | Word.REMOVE | Word.UNDO | Word.FILE if placing:
                return self.session.place(self._placement(word, rest), player)
            case _:
                say(*self.help_lines(placing=placing))
        return []

    def _placement(self, word: Word | None, rest: str) -> Placement:
        letters, rules = self.setup.letters, self.setup.rules
        match word:
            case Word.AUTO:
                return Placement(auto=True)
            case Word.UNDO:
                return Placement(undo=True)
            case Word.REMOVE:
                cells = [ship.bow for ship in parse_ships(rest, letters, rules.size)]
                return Placement(remove=cells, confirm=False)
            case Word.FILE:
                fleet = read_fleet(
                    home_expanded(rest.strip("\"'")), letters, rules, self.keyboard.encoding
                )
                return Placement(clear=True, ships=fleet.ships)
        ships = parse_ships(rest, letters, rules.size)
        if advice := prompts.singles_advice(ships, letters, rules):
            say(advice)
        return Placement(ships=ships)

    def _hint(self, player: Player) -> None:
        from seabattle.coach.advice import take_hint  # It loads the computer's tables.
        from seabattle.coach.hint_words import hint_lines

        say(*hint_lines(take_hint(self.session, player), self.setup.letters, painter()))

    def _peek(self, player: Player) -> None:
        with curtain() as drawn:
            if not drawn:
                say(_("To see your ships, run “sb show --player {player}”.").format(player=player))
                return
            say(self._look_away(player), _("Press Enter to see your ships."))
            self.keyboard.read()
            own = self.session.look(player).view
            say(*fleet_lines(own) if is_brief() else boards_lines(own, painter()))
            say(_("Press Enter to hide them."))
            self.keyboard.read()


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
    """Play in the full screen or in a prompt loop. With no session, open the screen's menu."""
    if session and not takes_full_screen(plain=plain):
        _prompt_loop(session, encoding, stepwise=stepwise)
        return
    from seabattle.tui.application import play_full_screen  # Textual is slow to load.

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
    """The prompt loop of the first assignment, which prints only the board and a fixed prompt."""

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
    """The loop of a game on two machines, where the other side may move or leave at any time."""

    _away = False
    _people: object = None
    """Who was connected, and what they offered, when that was last told."""

    def run(self) -> None:
        super().run()
        while self.keyboard.is_terminal and self.game.view.ending and self._takes_rematch():
            super().run()

    def greet(self) -> None:
        super().greet()
        self._tell_of_people(always=True)

    def tell(self, news: Sequence[SeenEvent]) -> None:
        super().tell(news)
        self._tell_of_people(always=not news)

    def help_lines(self, *, placing: bool) -> list[str]:
        return [
            *super().help_lines(placing=placing),
            _("name TEXT    give your name"),
            _("abandon      end the game with no winner, if the opponent has gone"),
        ]

    def _wait(self, player: Player) -> None:
        if self.game.view.viewer:
            super()._wait(player)
            return
        # A watcher's turn never comes, so a script's lines cannot be kept for it.
        if (line := self.keyboard.poll()) is not None:
            self._obey(line, player)
        self._announce(self.session.refresh())

    def _takes_rematch(self) -> bool:
        """Ask whether to play again. Meanwhile a host still serves, so the guest sees the end."""
        say(_("Type “rematch” to play again, or “quit”:"))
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
                self._tell_of_people()
        return False

    def _ask(self, player: Player) -> None:
        say(self.prompt(player))
        while (line := self.keyboard.poll()) is None:
            news = self.session.refresh()
            if self.game.action not in (Action.PLACE, Action.FIRE):
                self._announce(news)
                return
            self._tell_of_host(away=self.session.away)
            self._tell_of_people()
            # The boards are not drawn, because they would push away what is being typed.
            told = [entry.event for entry in news if not isinstance(entry.event, HiddenShip)]
            for text in news_lines(told, self.game.view):
                say(text)
        self._obey(line, player)

    def _announce(self, news: Sequence[Entry]) -> None:
        self._tell_of_host(away=self.session.away)
        super()._announce(news)
        self._tell_of_people()

    def _tell_of_people(self, *, always: bool = False) -> None:
        """Tell when the opponent comes or goes, offers a rematch, or has been away for a day."""
        from seabattle.hosting.words import has_deserter, presence_lines

        game = self.game
        if not (presence := game.presence):
            return
        others = (seen for who, seen in presence.players.items() if who is not game.view.viewer)
        here = [(seen.connected, seen.last_seen is None) for seen in others]
        people = here, presence.rematch_offered, has_deserter(game)
        if always or people != self._people:
            way_out = _("Type “abandon” to end the game with no winner.")
            for line in [*presence_lines(game), *([way_out] if has_deserter(game) else [])]:
                say(line)
        self._people = people

    def _tell_of_host(self, *, away: bool) -> None:
        if away != self._away:
            say(_("Waiting for the host…") if away else _("The host is back."))
        self._away = away

    def _move(self, word: Word | None, rest: str, player: Player) -> list[Entry]:
        """Make a move, and send it again while the host is away. The host plays it only once."""
        if word is Word.ABANDON:
            return self.session.abandon()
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


SECONDS_A_SHOT = 0.15


def show_computers_play(game: Snapshot, since: int) -> None:
    """Show the shots after that version one by one.

    They are saved already, so a user who skips them loses nothing.
    """
    shots = [event for event in game.events[since:] if isinstance(event, Shot)]
    if shots and on_terminal() and not is_brief():
        with suppress(KeyboardInterrupt):
            _animate(game, since)
        shots = shots[-1:]
    print_game(game, news=shots)


def step_through(session: Session, *, stepwise: bool) -> None:
    """Play a game between computers, either to its end or one step for each typed line."""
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
