"""The host's own seat in a game that this save file serves, and the session from that seat."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from uuid import UUID

from seabattle.errors import SeaBattleError
from seabattle.games import own_games
from seabattle.games.draft import Draft
from seabattle.games.moves import Move, PersonMove, Step, draft_move
from seabattle.games.presence import Presence
from seabattle.games.saved_game import Saved, choose, load, refreshed
from seabattle.games.session import LocalSession, Session, snapshot_of
from seabattle.games.snapshot import Snapshot
from seabattle.hosting.absence import presence_in, require_absence
from seabattle.hosting.attendance import Attendance, FrontDesk
from seabattle.hosting.register import HostRole, Register, Ticket, read_register
from seabattle.hosting.rounds import draft_hosted_move, next_round, offer_in, rematch_in_question
from seabattle.rules.commands import Abandon
from seabattle.rules.events import GameStarted, Player, ShipPlaced
from seabattle.store.database import Store
from seabattle.store.errors import ConflictError, DamagedError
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

    def holds_seat(self, setup: GameStarted) -> bool:
        """Tell whether the owner is known to play seat 1, rather than to have given it away."""
        role = self.role(setup)
        return role is HostRole.PLAYS or bool(
            role is HostRole.SERVES and self.noted.get(setup.uuid)
        )

    def is_of_class(self, setup: GameStarted) -> bool:
        """Tell whether the game is one of a class that is hosted here, or was added to one."""
        role, only_watches = self.role(setup), self.noted.get(setup.uuid, Player.ONE) is None
        return role is HostRole.WATCHES or (role is HostRole.SERVES and only_watches)

    def presence(
        self, store: Store, saved: Saved, seat: Player | None, attendance: Attendance
    ) -> Presence | None:
        """Give who is at a game, as the host sees it. None if this save file does not serve it."""
        setup, offer = saved.game.setup, None
        if not self.role(setup):
            return None
        if saved.game.ending and (rematch := rematch_in_question(self.register, setup)):
            with store.reading() as log:
                game_id = log.find(rematch.game)
            with suppress(DamagedError):
                offer = offer_in(rematch, load(store, game_id)) if game_id else None
        found = presence_in(saved, seat, attendance, offer)
        if self.is_of_class(setup) and not saved.game.ending:
            return Presence(found.players, may_abandon=True)
        return found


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
        self._role, self._desk = self._seating.role(saved.game.setup), FrontDesk(store)
        self.snapshot = self._keep(saved)

    def catch_up(self) -> None:
        with self._lock:
            self._sign_in(staying=False)
            self.snapshot = self._keep(self._saved)

    def _sign_in(self, *, staying: bool) -> None:
        setup = self._saved.game.setup
        if setup.series and self._own_seat:
            self._desk.sign_in(Ticket(setup.series, self._own_seat), staying=staying)

    @property
    def _own_seat(self) -> Player | None:
        """The host's seat, unless the host may only be looking at a seat that was given away."""
        is_claimed = self._asked or self._seating.holds_seat(self._saved.game.setup)
        return self._seat if self._role and is_claimed else None

    def _abandoner(self) -> Player | None:
        if not self._role:
            raise self._no_seat()
        return None if self._seating.is_of_class(self._saved.game.setup) else self._own_seat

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
            draft = self._draft(latest, move)
            with suppress(ConflictError):  # The guest has moved in that moment, so decide again.
                saved = draft.save(self._store)
                if move.player:
                    self._take_seat()
                return self._keep(saved)

    def _draft(self, latest: Saved, move: PersonMove) -> Draft:
        if not isinstance(move, Abandon):
            return draft_hosted_move(latest, move, self._saved.version)
        if not self._seating.is_of_class(latest.game.setup):
            require_absence(latest, move.player, self._desk.attendance())
        return draft_move(latest, move)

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
        if saved.game.ending:  # The other player may have asked for a rematch.
            with self._store.reading() as log:
                register = read_register(log, self._seating.register)
            self._seating = replace(self._seating, register=register)
        presence = self._seating.presence(self._store, saved, self._seat, self._desk.attendance())
        return replace(super()._keep(saved), presence=presence)

    def _fetch(self) -> Snapshot:
        self._sign_in(staying=True)
        return super()._fetch()

    def _no_seat(self) -> SeaBattleError:
        return SeaBattleError(
            "You hold no seat in game {game}, and can only watch it. "
            "Its players move by their links.",
            code="watching",
            game=self._saved.id,
        )
