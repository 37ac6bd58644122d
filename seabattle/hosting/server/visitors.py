"""What the server sees of the players: their requests, their streams, and who has got the end.

An open stream proves little, because a phone that loses its network closes nothing, and a proxy
hides that even from TCP. Only a request proves that somebody is there. So the server ends the
streams of a seat that has made no request for a while, and a live guest opens a new one.
"""

import asyncio
import math
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from functools import partial
from uuid import UUID

from seabattle.games.saved_game import Saved
from seabattle.hosting import attendance as clock
from seabattle.hosting.attendance import LEASE, RENEWAL, Attendance, Visit, VisitorsBook
from seabattle.hosting.register import Ticket
from seabattle.rules.events import Player
from seabattle.store.database import Store

SILENCE = timedelta(seconds=30)
"""A seat's streams are ended when it has made no request for this long."""
_RECORDING = 0.2
"""The seconds between two looks for something new to record."""


class Visitors:
    """The players who have come by their links since the server started."""

    def __init__(self, store: Store) -> None:
        self.leaving = False
        """Whether the host is about to stop, and wants proof that the guests have got the end."""
        self.last_seen: dict[Ticket, datetime] = {}
        self.have_end: set[tuple[UUID, Player | None]] = set()
        """The finished games with the seats that are known to have been told so."""
        self._book, self._terminal = VisitorsBook.of_server(store), VisitorsBook.of_terminal(store)
        self._terminal.read()
        self._book.read()
        self._streams: Counter[Ticket] = Counter()
        self._expected_until: dict[Ticket, datetime] = {}
        self._unrecorded: set[Ticket] = set()

    def attendance(self, series: UUID) -> Attendance:
        """Give the attendance at a series as it is now, without reading the disk."""
        by_link = self._book.visits
        seats = [Ticket(series, player) for player in Player]
        earlier = {seat: Visit(by_link[seat].last_seen) for seat in seats if seat in by_link}
        live = {seat: self._visit(seat) for seat in seats if seat in self.last_seen}
        return Attendance((earlier | live, self._terminal.visits), self._book.served)

    def see(self, seat: Ticket) -> None:
        if not seat.seat:
            return
        # A connected player's next renewal is soon enough, and spares the disk a write per move.
        if not self._streams[seat]:
            self._unrecorded.add(seat)
        self.last_seen[seat] = clock.now()

    def expect(self, seat: Ticket) -> None:
        """Count a player as connected for a moment, because their next request is due."""
        self._expected_until[seat] = clock.now() + LEASE

    def told(self, seat: Ticket, saved: Saved) -> None:
        """Note that this state of the game has reached the seat."""
        if saved.game.ending:
            self.have_end.add((saved.game.setup.uuid, seat.seat))

    def stream_opened(self, seat: Ticket) -> None:
        self.see(seat)
        self._streams[seat] += 1

    def stream_closed(self, seat: Ticket, last_sent: Saved | None, *, by_guest: bool) -> None:
        self._streams[seat] -= 1
        if not by_guest:
            self.expect(seat)
            return
        self.see(seat)
        if last_sent:
            self.told(seat, last_sent)

    def wants_proof(self, seat: Ticket, saved: Saved) -> bool:
        """Tell whether to end this seat's stream, so that its guest has to ask again."""
        if seat not in self.last_seen:
            return False
        has_end = (saved.game.setup.uuid, seat.seat) in self.have_end
        is_silent = clock.now() > self.last_seen[seat] + SILENCE
        return is_silent or bool(self.leaving and saved.game.ending and not has_end)

    async def record(self) -> None:
        """Share what is seen here with the other commands, and theirs with us, until cancelled."""
        loop, renewed = asyncio.get_running_loop(), -math.inf
        write = partial(self._book.write, serving=True)
        with ThreadPoolExecutor(1) as disk:
            try:
                while True:
                    if is_due := loop.time() - renewed >= RENEWAL.total_seconds():
                        renewed = loop.time()
                        self._unrecorded.update(self.last_seen)  # This renews their leases.
                    if is_due or self._unrecorded:
                        visits = {seat: self._visit(seat) for seat in self._unrecorded}
                        self._unrecorded.clear()
                        await loop.run_in_executor(disk, write, visits)
                    await loop.run_in_executor(disk, self._terminal.read)
                    await asyncio.sleep(_RECORDING)
            finally:
                disk.submit(write, {seat: Visit(at) for seat, at in self.last_seen.items()})

    def _visit(self, seat: Ticket) -> Visit:
        seen, until = self.last_seen[seat], self._expected_until.get(seat)
        if self._streams[seat]:
            until = min(clock.now(), seen + SILENCE) + LEASE
        return Visit(seen, until)
