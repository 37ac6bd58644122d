"""The host's own seat in a game that this save file serves, and the session from that seat."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID

from seabattle.errors import SeaBattleError
from seabattle.games import own_games
from seabattle.games.moves import Move, Step
from seabattle.games.saved_game import Saved, choose, refreshed
from seabattle.games.session import LocalSession, Session, snapshot_of
from seabattle.games.snapshot import Snapshot
from seabattle.hosting.register import HostRole, Register, read_register
from seabattle.hosting.rounds import draft_hosted_move, next_round
from seabattle.rules.events import GameStarted, Player, ShipPlaced
from seabattle.store.database import Store
from seabattle.store.errors import ConflictError
from seabattle.store.log import Log


@dataclass(frozen=True, slots=True)
class Seating:
    """What a save file knows of its owner's seats in games on two machines."""

    register: Register
    noted: Mapping[UUID, Player | None]

    @classmethod
    def load(cls, store: Store) -> "Seating":
        with store.reading() as log:
            return cls(read_register(log), own_games.seats(log))

    def role(self, setup: GameStarted) -> HostRole | None:
        """The host's role in this game. None if this save file does not serve it."""
        return self.register.roles.get(setup.series or setup.uuid)

    def seat(self, saved: Saved, *, asked: bool = False) -> Player | None:
        """The seat from which the owner sees this game. None is the watcher's view.

        A host who only serves may have given link 1 away. So a fleet that came by that link is
        shown only if the host has `asked` for seat 1, or has made a move from this save file.
        """
        setup = saved.game.setup
        role = self.role(setup)
        if role is HostRole.WATCHES:
            return None
        if saved.game.ending:  # Nothing is secret now, so it is the seat that statistics count.
            return self.noted.get(setup.uuid, Player.ONE)
        if role is HostRole.SERVES and not (asked or self.noted.get(setup.uuid)):
            placed = any(isinstance(e, ShipPlaced) and e.player is Player.ONE for e in saved.events)
            return None if placed else Player.ONE
        return Player.ONE if role else None


def note_class_seats(store: Store) -> None:
    """Note that the host only watches each game of a class, wherever that note is missing.

    The statistics and exports go by these notes. Version 1.1 wrote none, and one may be damaged.
    """
    seating = Seating.load(store)
    classes = (s for s, role in seating.register.roles.items() if role is HostRole.WATCHES)
    games = [each.game for series in classes for each in seating.register.rounds(series)]

    def write(log: Log) -> None:
        for game in missing:
            own_games.note_seat(log, game, None)

    if missing := [game for game in games if game not in seating.noted]:
        store.cache(write, patient=True)


class HostedSession(LocalSession):
    """The host's session on a game that guests may be changing at the same moment."""

    def __init__(self, store: Store, saved: Saved, *, asked: bool = False) -> None:
        """`asked` says that the user has named seat 1."""
        self._seating, self._asked = Seating.load(store), asked
        super().__init__(store, saved, self._seating.seat(saved, asked=asked))
        self._register, self._role = self._seating.register, self._seating.role(saved.game.setup)

    def _actor(self, player: Player | None) -> Player:
        if not (self._seat or self.snapshot.view.ending):
            if self._role is not HostRole.SERVES:
                raise self._no_seat()
            self._asked, self._seat = True, Player.ONE  # To make a move is to ask for the seat.
            self.snapshot = snapshot_of(self._saved, self._seat)
        return super()._actor(player)

    def _rematch(self, *, manual: bool) -> Session:
        if not (started := next_round(self._store, self._saved, self._seat)):
            raise self._no_seat()
        choose(self._store, started.id)
        return HostedSession(self._store, started, asked=self._asked)

    def _make(self, move: Move) -> Snapshot:
        if isinstance(move, Step):
            return super()._make(move)
        while True:
            latest = refreshed(self._store, self._saved)
            draft = draft_hosted_move(latest, move, self._saved.version)
            with suppress(ConflictError):  # The guest has moved in that moment, so decide again.
                saved = draft.save(self._store)
                self._take_seat()
                return self._keep(saved)

    def _take_seat(self) -> None:
        """Remember that a host who only served has made a move, and so holds seat 1."""
        game = self._saved.game.setup.uuid
        if self._role is HostRole.SERVES and not self._seating.noted.get(game):
            self._store.cache(lambda log: own_games.note_seat(log, game, Player.ONE), patient=True)
            self._seating, self._asked = Seating.load(self._store), True

    def _keep(self, saved: Saved) -> Snapshot:
        if self._role is HostRole.SERVES and saved is not self._saved:
            self._seating = Seating.load(self._store)  # Another terminal may have taken the seat.
            self._seat = self._seating.seat(saved, asked=self._asked)
        return super()._keep(saved)

    def _fetch(self) -> Snapshot:
        snapshot, setup = super()._fetch(), self.snapshot.setup
        if snapshot.view.ending and setup.series:
            with self._store.reading() as log:
                self._register = read_register(log, self._register)
            started = self._register.round_after(setup.series, setup.uuid)
            self.rematch_offered = started is not None and started.starter is not self._seat
        return snapshot

    def _no_seat(self) -> SeaBattleError:
        return SeaBattleError(
            "You hold no seat in game {game}, and can only watch it. "
            "Its players move by their links.",
            code="watching",
            game=self._saved.id,
        )
