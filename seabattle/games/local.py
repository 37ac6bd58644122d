"""A session on a game in this machine's save file."""

from dataclasses import replace
from operator import attrgetter

from seabattle.games.moves import Move, make_move
from seabattle.games.saved_game import Saved, current_id, load, refreshed
from seabattle.games.session import Session
from seabattle.games.snapshot import Entry, Snapshot
from seabattle.games.starting import new_game, rematch_options
from seabattle.rules.events import Player
from seabattle.rules.view import view
from seabattle.store.database import Store


def snapshot_of(saved: Saved, seat: Player | None = None) -> Snapshot:
    """Give a saved game as the person in this seat may see it.

    This is the only way from a whole game, with its secrets, to something that a front end may
    hold.
    """
    entries = (Entry(seq, each.at, each.event) for seq, each in enumerate(saved.records, 1))
    return Snapshot.through(saved.id, view(saved.game, seat), entries)


_pairing = attrgetter("mode", "seats", "rules")


class LocalSession(Session):
    """A session on a game whose events are in this machine's save file."""

    def __init__(self, store: Store, saved: Saved, seat: Player | None = None) -> None:
        super().__init__(snapshot_of(saved, seat))
        self._store, self._saved, self._seat = store, saved, seat

    def look(self, player: Player) -> Snapshot:
        self._require_seat(player)
        return snapshot_of(self._saved, player)

    def _rematch(self, *, manual: bool) -> Session:
        setup = self._saved.game.setup
        if self.snapshot.seat:
            newest = load(self._store, current_id(self._store) or self._saved.id)
            alike = _pairing(newest.game.setup) == _pairing(setup)
            if newest.id > self._saved.id and alike and not newest.game.ending:
                return LocalSession(self._store, newest, self._seat)
        started = new_game(self._store, rematch_options(setup, manual=manual))
        return LocalSession(self._store, started, self._seat)

    def _make(self, move: Move) -> Snapshot:
        return self._keep(make_move(self._store, self._saved, move))

    def _fetch(self) -> Snapshot:
        return self._keep(refreshed(self._store, self._saved))

    def _keep(self, saved: Saved) -> Snapshot:
        unchanged, self._saved = saved is self._saved, saved
        if unchanged:
            return self.snapshot
        snapshot, setup = snapshot_of(saved, self._seat), saved.game.setup
        if not (saved.game.ending and setup.remembered):
            return snapshot
        from seabattle.games.noticing import noticed_in  # Only a game's last move needs it.

        name = setup.seat(Player.ONE).name
        return replace(snapshot, noticed=noticed_in(self._store, name, setup.rules))
