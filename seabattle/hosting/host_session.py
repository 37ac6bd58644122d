"""The host's own session on a game that this save file serves. It always holds seat 1."""

from contextlib import suppress

from seabattle.games.local import LocalSession
from seabattle.games.moves import Move, Step
from seabattle.games.saved import Saved, choose, refreshed
from seabattle.games.session import Session
from seabattle.games.snapshot import Snapshot
from seabattle.hosting.register import Register, read_register
from seabattle.hosting.rounds import draft_hosted_move, next_round
from seabattle.rules.events import Player
from seabattle.store.database import Store
from seabattle.store.errors import ConflictError


class HostedSession(LocalSession):
    def __init__(self, store: Store, saved: Saved) -> None:
        super().__init__(store, saved, Player.ONE)
        self._register = Register()

    def _rematch(self, *, manual: bool) -> Session:
        started = next_round(self._store, self._saved, Player.ONE)
        choose(self._store, started.id)
        return HostedSession(self._store, started)

    def _make(self, move: Move) -> Snapshot:
        if isinstance(move, Step):
            return super()._make(move)
        while True:
            draft = draft_hosted_move(
                refreshed(self._store, self._saved), move, self._saved.version
            )
            with suppress(ConflictError):  # The guest has moved in that moment.
                return self._keep(draft.save(self._store))

    def _fetch(self) -> Snapshot:
        snapshot, setup = super()._fetch(), self.snapshot.setup
        if snapshot.view.ending and setup.series:
            with self._store.reading() as log:
                self._register = read_register(log, self._register)
            started = self._register.round_after(setup.series, setup.uuid)
            self.rematch_offered = started is not None and started.starter is Player.TWO
        return snapshot
