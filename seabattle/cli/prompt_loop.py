"""The prompt loop: one typed line a move."""

import time
from collections.abc import Sequence

from seabattle.cli.keyboard import Keyboard, curtain
from seabattle.cli.moves import read_fleet
from seabattle.cli.options import home_expanded
from seabattle.cli.output import note, painter, say
from seabattle.errors import SeaBattleError
from seabattle.games.session import Placement, Session
from seabattle.games.snapshot import Action, Entry, Snapshot
from seabattle.rules.cells import Cell
from seabattle.rules.events import GameStarted, Player
from seabattle.rules.ships import parse_ships
from seabattle.rules.view import SeenEvent
from seabattle.store.errors import ConflictError, SaveFileError
from seabattle.text import prompts
from seabattle.text.boards import boards_lines
from seabattle.text.brief import fleet_lines, is_brief
from seabattle.text.language import _
from seabattle.text.names import player_name
from seabattle.text.prompts import Word
from seabattle.text.questions import answer_lines, is_question
from seabattle.text.refusals import refusal_text
from seabattle.text.reports import farewell, report


class Loop:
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
            say(refusal_text(self.keyboard.explained(error), self.setup.letters, advise=False))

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
                say(*prompts.loop_help(self.setup, placing=placing))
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
        from seabattle.coach.hint_words import hint_lines  # It loads the computer's tables.

        say(*hint_lines(self.session.hint(player), self.setup.letters, painter()))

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
