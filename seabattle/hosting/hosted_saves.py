"""The save file as a front end sees it, with the games that are played on two machines.

Every command opens its game through this class, so the rest of the package is loaded only when a
game needs it.
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from seabattle.games.saved import Damaged, ElsewhereError, Saved, joined_ids
from seabattle.games.saves import Saves
from seabattle.games.session import Session
from seabattle.games.snapshot import Snapshot
from seabattle.rules.events import Player
from seabattle.store.errors import DamagedError

if TYPE_CHECKING:
    from seabattle.hosting.links import Link


class HostedSaves(Saves):
    """`Saves` that can also open a game which is hosted here, or was joined from here."""

    def join(self, link: "Link") -> Session:
        """Make the latest game of a host's link the current one."""
        from seabattle.hosting.guest.guest_session import join

        return join(self.store, link)

    def catch_up(self, *, if_current: bool = False) -> None:
        """Ask the hosts of the joined games for news, briefly, and bring home those that ended.

        With `if_current`, somebody who has gone on to a local game does not wait for any host.
        """
        elsewhere = joined_ids(self.store, elsewhere=True)
        if elsewhere and (not if_current or self.current_id() in elsewhere):
            from seabattle.hosting.guest.guest_session import catch_up_all

            catch_up_all(self.store)

    def snapshots(self, ids: Iterable[int]) -> Iterator[Snapshot | Damaged]:
        """A joined game is given as it was last seen."""
        joined = joined_ids(self.store)
        for game_id in ids:
            if game_id in joined:
                yield self._last_seen(game_id)
            else:
                yield from super().snapshots([game_id])

    def _last_seen(self, game_id: int) -> Snapshot | Damaged:
        try:
            return self._joined(game_id).snapshot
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

        return HostedSession(self.store, saved)

    def _seat_in(self, saved: Saved) -> Player | None:
        return Player.ONE if saved.game.setup.hosted else super()._seat_in(saved)
