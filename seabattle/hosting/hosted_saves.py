"""The save file as a front end sees it, with the games that are played on two machines.

Every command opens its game through this module. To keep start-up quick, it imports the rest of
the package only when a game needs it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from seabattle.errors import Phrase
from seabattle.games.saved_game import Damaged, ElsewhereError, Saved, joined_ids, load_each
from seabattle.games.saves import Saves
from seabattle.games.session import Session, snapshot_of
from seabattle.games.snapshot import Snapshot
from seabattle.hosting import HOSTING_STREAM
from seabattle.rules.events import Player
from seabattle.store.errors import DamagedError
from seabattle.store.log import Log

if TYPE_CHECKING:
    from seabattle.hosting.attendance import FrontDesk
    from seabattle.hosting.links import Link


class HostedSaves(Saves):
    """`Saves` that can also open a game which is hosted here, or was joined from here."""

    def join(self, link: "Link") -> Session:
        """Make the latest game of a host's link the current one."""
        from seabattle.hosting.guest.guest_session import join

        return join(self.store, link)

    def catch_up(self, *, if_current: bool = False) -> None:
        """Bring the record of the games on two machines up to date, before they are counted.

        The hosts of the joined games are briefly asked for news. With `if_current`, they are asked
        only if the current game is a joined one, so that a local game never waits for a host.
        """
        with self.store.reading() as log:
            has_hosted = log.notes.length(HOSTING_STREAM)
        if has_hosted:
            from seabattle.hosting.host_session import note_class_seats

            note_class_seats(self.store)
        elsewhere = joined_ids(self.store, elsewhere=True)
        if elsewhere and (not if_current or self.current_id() in elsewhere):
            from seabattle.hosting.guest.guest_session import catch_up_all

            catch_up_all(self.store)

    def unfinished_id(self) -> int | None:
        game_id = super().unfinished_id()
        if game_id and game_id in joined_ids(self.store):  # It may have been abandoned here alone.
            game = self._last_seen(game_id)
            return None if isinstance(game, Snapshot) and game.view.ending else game_id
        return game_id

    def snapshots(self, ids: Iterable[int]) -> Iterator[Snapshot | Damaged]:
        """Give these games one at a time. A joined game is given as it was last seen."""
        joined, seating = joined_ids(self.store), None
        for game_id in ids:
            if game_id in joined:
                yield self._last_seen(game_id)
                continue
            for game in load_each(self.store, [game_id]):
                if isinstance(game, Damaged):
                    yield game
                elif game.game.setup.hosted:
                    from seabattle.hosting.host_session import Seating

                    seating = seating or Seating.load(self.store)
                    seat = seating.seat(game, asked=self._seat is Player.ONE)
                    presence = seating.presence(self.store, game, seat, self._desk.attendance())
                    yield replace(snapshot_of(game, seat), presence=presence)
                else:
                    yield snapshot_of(game, self._seat_in(game))

    @cached_property
    def _desk(self) -> "FrontDesk":
        from seabattle.hosting.attendance import FrontDesk

        return FrontDesk(self.store)

    def _last_seen(self, game_id: int) -> Snapshot | Damaged:
        from seabattle.hosting.absence import as_remembered
        from seabattle.hosting.guest.notebook import read_joined

        try:
            return as_remembered(read_joined(self.store, game_id).seen, self._desk.attendance())
        except DamagedError as error:
            return Damaged(game_id, error)

    def _joined(self, game_id: int) -> Session:
        from seabattle.hosting.guest.guest_session import open_joined

        return open_joined(self.store, game_id)

    def _open(self, game_id: int | None) -> Session:
        try:
            return super()._open(game_id)
        except ElsewhereError as error:
            return self._joined(error.game)

    def _session(self, saved: Saved) -> Session:
        if not saved.game.setup.hosted:
            return super()._session(saved)
        if saved.id in joined_ids(self.store):
            return self._joined(saved.id)
        from seabattle.hosting.host_session import HostedSession

        return HostedSession(self.store, saved, asked=self._seat is Player.ONE)


def damaged_hosting_notes(log: Log) -> list[Phrase]:
    """Read every note of hosting for `sb verify`, and name those that are damaged."""
    from seabattle.hosting.guest.notebook import check_notes
    from seabattle.hosting.register import read_register

    read_register(log)
    check_notes(log)
    return list(log.notes.damaged.values())
