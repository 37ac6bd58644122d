"""A draft: moves that are made in memory, and then saved together or not at all."""

from datetime import UTC, datetime

from seabattle.games.saved_game import Saved, add_game, require_continued
from seabattle.rules.cells import naming_cells_in
from seabattle.rules.commands import Command
from seabattle.rules.decide import advance
from seabattle.rules.events import Event, GameStarted, Mode
from seabattle.rules.game import Game
from seabattle.store.codec import Record, to_row
from seabattle.store.database import Store


class Draft:
    """A game together with the events that have been decided for it and are not saved yet.

    It starts from the first event of a new game, or from a saved game as it was read.
    """

    def __init__(self, start: GameStarted | Saved) -> None:
        self._base = start if isinstance(start, Saved) else None
        self.game = start.game if isinstance(start, Saved) else Game.start(start)
        self.records = [] if isinstance(start, Saved) else [Record(datetime.now(UTC), start)]

    def play(self, command: Command) -> list[Event]:
        """Decide a command, and add the events that it causes to the draft."""
        with naming_cells_in(self.game.setup.letters):
            self.game, events = advance(self.game, command)
        now = datetime.now(UTC)
        self.records += [Record(now, event) for event in events]
        return events

    def save(self, store: Store) -> Saved:
        """Append the new events in one transaction, and give the game as it is now saved.

        If the saved game has moved on meanwhile, this refuses and does not try again, since a
        second try could fire for the opponent. A new game becomes the current one, unless it is a
        contest game.
        """
        rows = [to_row(record) for record in self.records]
        if base := self._base:
            if rows:
                with store.writing() as log:
                    require_continued(store, base, log.rows(base.id))
                    log.append(base.id, base.version, rows)
            return Saved(base.id, (*base.records, *self.records), self.game)
        with store.writing() as log:
            game_id = add_game(log, self.game.setup, rows)
            if self.game.setup.mode is not Mode.CONTEST:
                log.choose(game_id)
        return Saved(game_id, tuple(self.records), self.game)
