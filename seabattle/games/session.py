"""A session: one viewer's hold on one game, through which a front end makes its moves."""

from abc import ABC, abstractmethod
from dataclasses import replace
from operator import attrgetter
from threading import RLock
from typing import TYPE_CHECKING

from seabattle.errors import IllegalMoveError
from seabattle.games.moves import Arrange, Move, Placement, Step, draft_move
from seabattle.games.saved_game import Saved, current_id, load, refreshed
from seabattle.games.snapshot import Entry, Snapshot
from seabattle.games.starting import new_game, rematch_options
from seabattle.rules.cells import Cell
from seabattle.rules.chart import Chart
from seabattle.rules.commands import Abandon, Fire, GiveName, Surrender, TakeHint
from seabattle.rules.decide import require_battle, require_hosted, require_unfinished
from seabattle.rules.events import Player
from seabattle.rules.view import view
from seabattle.store.database import Store

if TYPE_CHECKING:
    from seabattle.games.memory import Recollection

__all__ = ["Placement", "Session"]


class Session(ABC):
    """One viewer's hold on one game, wherever that game is kept.

    `snapshot` is the game as it was last read. A move is made in that state, and is refused if the
    game has moved on since. Each move gives back the entries that it caused, with the computer's
    answer among them.

    A move is the viewer's. Where two people share the session, it is `player`'s, or else that of
    the player on turn. Any thread may call.
    """

    away = False
    """True while the game's host does not answer. `refresh` goes on trying."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._lock = RLock()

    def place(self, changes: Placement, player: Player | None = None) -> list[Entry]:
        return self._play(Arrange(self._actor(player), changes))

    def fire(self, cell: Cell, player: Player | None = None) -> list[Entry]:
        return self._play(Fire(self._actor(player), cell))

    def surrender(self, player: Player | None = None) -> list[Entry]:
        return self._play(Surrender(self._actor(player)))

    def abandon(self) -> list[Entry]:
        """End a hosted game with no winner, or refuse and tell from when that will be allowed."""
        require_unfinished(self.snapshot.view.ending)
        require_hosted(self.snapshot.setup)
        return self._play(Abandon(self._abandoner()))

    def give_name(self, name: str) -> list[Entry]:
        """Give the viewer a name in a hosted game."""
        return self._play(GiveName(self._actor(None), name))

    def step(self, shots: int | None = 1) -> list[Entry]:
        """Play the next shots of a game between computers. With None, play all that remain."""
        return self._play(Step(shots))

    def enemy_chart(self, player: Player | None = None) -> Chart:
        """What the player knows of the enemy's board. It is refused outside the battle."""
        with self._lock:
            player, seen = self._actor(player), self.snapshot.view
        require_battle(seen.placing)
        return seen.boards[player.other].chart

    def note_hint(self, cell: Cell, player: Player | None = None) -> list[Entry]:
        """Record that the player was advised to fire at this cell."""
        return self._play(TakeHint(self._actor(player), cell))

    def refresh(self) -> list[Entry]:
        """Read what has happened elsewhere since the snapshot. It is cheap enough to call often."""
        with self._lock:
            return self._adopt(self._fetch())

    def catch_up(self) -> None:
        """Bring a session that was just opened up to date. A local game is up to date already."""
        return

    def look_around(self) -> None:
        """Find out who is still at a finished game, which `catch_up` may not wait for."""
        return

    def look(self, player: Player) -> Snapshot:
        """Give the game as this player sees it. Only the session's own people may look."""
        self._require_seat(player)
        return self.snapshot

    def recollection(self) -> "Recollection | None":
        """What the computer remembered of the person's fleet, or None if it remembered no game."""
        return None

    def rematch(self, *, manual: bool | None = None) -> "Session":
        """Start a game with the same players and rules, or join it if the opponent already has.

        Unless `manual` says otherwise, the ships are placed by hand if they were in this game.
        """
        if not self.snapshot.view.ending:
            raise IllegalMoveError("Finish this game before a rematch.", code="unfinished")
        if not self.snapshot.can_rematch:
            raise IllegalMoveError("Bots play again with “sb match”.")
        return self._rematch(manual=self.snapshot.setup.manual if manual is None else manual)

    @abstractmethod
    def _rematch(self, *, manual: bool) -> "Session":
        """Start the next game, or find it."""

    @abstractmethod
    def _make(self, move: Move) -> Snapshot:
        """Save the move, and give the game after it."""

    @abstractmethod
    def _fetch(self) -> Snapshot:
        """Give the game as it stands now."""

    def _play(self, move: Move) -> list[Entry]:
        with self._lock:
            return self._adopt(self._make(move))

    def _adopt(self, snapshot: Snapshot) -> list[Entry]:
        before, self.snapshot = self.snapshot, snapshot
        return snapshot.since(before.version)

    def _actor(self, player: Player | None) -> Player:
        snapshot = self.snapshot
        require_unfinished(snapshot.view.ending)
        if not snapshot.setup.humans:
            raise IllegalMoveError(
                "Only computers play this game. “sb step” makes their next shot.", code="not_human"
            )
        actor = player or snapshot.view.viewer or snapshot.mover
        assert actor
        self._require_seat(actor)
        return actor

    def _abandoner(self) -> Player | None:
        return self._actor(None)

    def _require_seat(self, player: Player) -> None:
        if not self.snapshot.shared and player is not self.snapshot.view.viewer:
            raise IllegalMoveError(
                "Player {player}'s seat is not yours.", code="not_your_seat", player=player
            )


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

    def recollection(self) -> "Recollection | None":
        if not self._saved.game.setup.remembered:
            return None
        from seabattle.games.memory import recollection_in  # It loads the computer's tables.

        return recollection_in(self._store, self._saved)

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
        return self._keep(draft_move(self._saved, move).save(self._store))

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
