"""The prompt loop: one typed line a move, over the same use cases as the single commands."""

import time
from contextlib import suppress

from seabattle.cli.keyboard import Keyboard, curtain
from seabattle.cli.moves import read_fleet
from seabattle.cli.options import home_expanded
from seabattle.cli.output import note, painter, say
from seabattle.cli.results import print_game
from seabattle.cli.spectating import step_through
from seabattle.errors import SeaBattleError
from seabattle.games import moves
from seabattle.games.moves import Placement
from seabattle.games.saved import Saved, refreshed
from seabattle.rules.cells import Cell
from seabattle.rules.events import Event, Mode, Player, Reason
from seabattle.rules.ships import parse_ships
from seabattle.store.database import Store
from seabattle.store.errors import ConflictError, SaveFileError
from seabattle.text import prompts
from seabattle.text.boards import boards_lines, own_board_lines
from seabattle.text.language import _, classic
from seabattle.text.names import player_name
from seabattle.text.prompts import Word
from seabattle.text.refusals import refusal_text
from seabattle.text.reports import (
    ENTER_CELL,
    GAME_STARTED,
    WHAT_A_SHAME,
    YOU_WIN,
    last_shots,
    report,
)


def prompt_loop(
    store: Store, saved: Saved, viewer: Player | None, encoding: str | None, *, stepwise: bool
) -> None:
    """Play until the game ends, the input ends, or the user quits."""
    if saved.game.ending:
        print_game(saved, viewer, as_json=False)
    elif saved.game.setup.mode is Mode.CVC:
        step_through(store, saved, stepwise=stepwise)
    else:
        (SoloLoop if saved.game.setup.mode is Mode.SOLO else Loop)(
            store, saved, viewer, encoding
        ).run()


class Loop:
    def __init__(
        self, store: Store, saved: Saved, viewer: Player | None, encoding: str | None
    ) -> None:
        self.store = store
        self.saved = saved
        self.viewer = viewer
        self.setup = saved.game.setup
        self.shared = self.setup.mode is Mode.HVH and viewer is None
        """Two people are looking at this screen."""
        self.keyboard = Keyboard(encoding)

    def run(self) -> None:
        self.greet()
        try:
            with suppress(EOFError):
                while not self.saved.game.ending:
                    self._take_turn()
        finally:
            if not self.saved.game.ending:
                note(prompts.farewell(self.saved.id))

    def greet(self) -> None:
        self.tell(last_shots(self.saved.events, self.saved.view(self.viewer)))

    def tell(self, news: list[Event]) -> None:
        say("", *report(self.saved.id, self.saved.view(self.viewer), news, painter()))

    def prompt(self, player: Player) -> str:
        if player in self.saved.game.placing:
            return prompts.placing_prompt(self.saved.view(), player)
        return prompts.firing_prompt(self.setup, player)

    def _awaited(self) -> tuple[Player, ...]:
        game = self.saved.game
        return (game.turn,) if game.turn else () if game.ending else game.placing

    def _take_turn(self) -> None:
        player = self.viewer or self._awaited()[0]
        if player not in self._awaited():
            self._wait(player)
        elif self.shared and player in self.saved.game.placing:
            self._place_in_private(player)
        else:
            self._ask(player)

    def _ask(self, player: Player) -> None:
        say(self.prompt(player))
        self._obey(self.keyboard.read(), player)

    def _wait(self, player: Player) -> None:
        """Watch the save file until the other terminal has moved."""
        say(_("Waiting for {who}…").format(who=player_name(self.setup, player.other)))
        line = None
        while not self.saved.game.ending and player not in self._awaited():
            if line is not None:  # A script's next move keeps until its turn.
                time.sleep(0.2)
            elif (line := self.keyboard.poll()) is not None and (
                self.keyboard.is_terminal or prompts.split_word(line)[0] is Word.QUIT
            ):
                self._obey(line, player)
                line = None
            self._advance(refreshed(self.store, self.saved))
        if line is not None and not self.saved.game.ending:
            self._obey(line, player)

    def _place_in_private(self, player: Player) -> None:
        with curtain() as drawn:
            say(self._look_away(player))
            self.viewer = player if drawn else None
            try:
                while player in self._awaited() and self.saved.game.turn is None:
                    self._ask(player)
            finally:
                self.viewer = None
        if drawn:
            self.tell([])

    def _look_away(self, player: Player) -> str:
        return _("This is for {who} alone. {other}, look away.").format(
            who=player_name(self.setup, player), other=player_name(self.setup, player.other)
        )

    def _advance(self, saved: Saved) -> None:
        news, self.saved = saved.events[self.saved.version :], saved
        if news:
            self.tell(news)

    def _obey(self, line: str, player: Player) -> None:
        word, rest = prompts.split_word(line)
        if word is Word.QUIT:
            raise EOFError
        try:
            # The game may have moved on while the line was typed. The move is still this player's.
            self._advance(refreshed(self.store, self.saved))
            if not self.saved.game.ending:
                self._advance(self._move(word, rest, player) or self.saved)
        except SeaBattleError as error:
            if isinstance(error, SaveFileError) and not isinstance(error, ConflictError):
                raise
            say(refusal_text(self.keyboard.explained(error), self.setup.letters))

    def _move(self, word: Word | None, rest: str, player: Player) -> Saved | None:
        placing = player in self.saved.game.placing
        match word:
            case Word.SURRENDER:
                return moves.surrender(self.store, self.saved, player)
            case Word.HINT:
                self._hint(player)
            case Word.FLEET if self.shared and not placing:
                self._peek(player)
            case Word.SHOW | Word.FLEET:
                self.tell([])
            case None if not placing:
                cell = Cell.parse(rest, self.setup.letters)
                return moves.fire(self.store, self.saved, cell, player)
            case None | Word.AUTO | Word.REMOVE | Word.UNDO | Word.FILE if placing:
                changes = self._placement(word, rest, player)
                return moves.place(self.store, self.saved, changes, player)
            case _:
                say(*prompts.loop_help(self.setup, placing=placing))
        return None

    def _placement(self, word: Word | None, rest: str, player: Player) -> Placement:
        letters = self.setup.letters
        match word:
            case Word.AUTO:
                return Placement(auto=True)
            case Word.UNDO:
                last = self.saved.game.board(player).ships[-1:]
                return Placement(remove=[ship.bow for ship in last])
            case Word.REMOVE:
                cells = [ship.bow for ship in parse_ships(rest, letters)]
                return Placement(remove=cells, confirm=False)
            case Word.FILE:
                fleet = read_fleet(
                    home_expanded(rest.strip("\"'")), letters, self.keyboard.encoding
                )
                return Placement(clear=True, ships=fleet.ships)
        return Placement(ships=parse_ships(rest, letters))

    def _hint(self, player: Player) -> None:
        from seabattle.analysis.hints import advise
        from seabattle.text.hints import hint_lines

        chart = moves.chart_for_hint(self.saved, player)
        hint = advise(chart)
        self.saved = moves.record_hint(self.store, self.saved, hint.best[0], player)
        say(*hint_lines(hint, self.setup.letters, painter()))

    def _peek(self, player: Player) -> None:
        with curtain() as drawn:
            if not drawn:
                say(_("To see your ships, run “sb show --player {player}”.").format(player=player))
                return
            say(self._look_away(player), _("Press Enter to see your ships."))
            self.keyboard.read()
            say(*boards_lines(self.saved.view(player), painter()), _("Press Enter to hide them."))
            self.keyboard.read()


class SoloLoop(Loop):
    """The dialogue of the first assignment: the board, a fixed prompt, and nothing else."""

    def greet(self) -> None:
        say(*self._board([]), "", classic(GAME_STARTED))

    def tell(self, news: list[Event]) -> None:
        ending = self.saved.game.ending
        if ending and ending.reason is Reason.SURRENDER:
            say(classic(WHAT_A_SHAME), "", *self._board(news))
        else:
            say("", *self._board(news), "", *([classic(YOU_WIN)] if ending else []))

    def prompt(self, player: Player) -> str:
        return classic(ENTER_CELL)

    def _board(self, news: list[Event]) -> list[str]:
        return own_board_lines(self.saved.view(), Player.TWO, painter(), news)
