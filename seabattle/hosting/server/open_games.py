"""The hosted games that somebody is at, kept in step with the save file.

One thread does all the work on the file, so the event loop never waits for the disk. The requests
that have gathered meanwhile share its next transaction: a hundred moves at once cost one commit.
Commands in other processes write to the same file, which is why it is also polled.
"""

import asyncio
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from uuid import UUID
from weakref import WeakValueDictionary

from seabattle.games.saved import Saved
from seabattle.hosting.register import Round, Ticket, load_register
from seabattle.hosting.rounds import next_round
from seabattle.hosting.server.batch import Batch, TableRequest
from seabattle.hosting.wire import bad_link
from seabattle.rules.events import Player
from seabattle.store.database import Store

POLL = 0.1
"""Seconds between two looks at the save file."""


class Bell:
    def __init__(self) -> None:
        self._event = asyncio.Event()

    async def wait(self, seconds: float) -> bool:
        """Whether it rang within that time."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                return await self._event.wait()
        return False

    def ring(self) -> None:
        self._event.set()
        self._event = asyncio.Event()


@dataclass(eq=False)
class Table:
    """One round of a series. It stays in memory only while a request or a stream holds it."""

    series: UUID
    number: int
    saved: Saved
    """It is on the disk."""
    told: dict[object, str] = field(default_factory=dict)
    """The news of `saved` that has been worded lately."""
    changed: Bell = field(default_factory=Bell)


class Tables:
    def __init__(self, store: Store) -> None:
        self.register = load_register(store)
        self.closing = self.closed = False
        """Between the two comes a last look at the save file, so that no news is left untold."""
        self._store = store
        self._worker = ThreadPoolExecutor(1)
        self._open: WeakValueDictionary[UUID, Table] = WeakValueDictionary()
        self._waiting: dict[TableRequest, asyncio.Future[Table]] = {}
        self._requested, self._polled = Bell(), Bell()

    async def ticket(self, secret: str) -> Ticket:
        """A guess costs the save file nothing: a link that is just made is found by a poll."""
        for _poll in range(2):  # The one under way may have begun before the link was made.
            if not self.register.ticket(secret):
                await self._polled.wait(1)
        if ticket := self.register.ticket(secret):
            return ticket
        raise bad_link()

    def rounds(self, table: Table) -> list[Round]:
        return self.register.rounds(table.series)

    async def serve(self, request: TableRequest) -> Table:
        self._waiting[request] = asyncio.get_running_loop().create_future()
        self._requested.ring()
        return await self._waiting[request]

    async def rematch(self, table: Table, player: Player) -> None:
        run = asyncio.get_running_loop().run_in_executor
        await run(self._worker, next_round, self._store, table.saved, player)

    async def run(self) -> None:
        """Serve the requests and poll, for as long as the server runs."""
        while True:
            if not self._waiting:
                await self._requested.wait(POLL)
            waiting, self._waiting = self._waiting, {}
            last = self.closing
            await self._serve_together(waiting)
            if last:
                self.closed = True
                self._ring_all()
            self._polled.ring()

    async def _serve_together(self, waiting: dict[TableRequest, asyncio.Future[Table]]) -> None:
        batch = Batch(self._store, self.register, {g: t.saved for g, t in self._open.items()})
        run = asyncio.get_running_loop().run_in_executor
        outcomes: Mapping[TableRequest, UUID | Exception]
        try:
            outcomes = await run(self._worker, batch.run, list(waiting))
        except Exception as error:  # Nothing was saved, and the save file's trouble may pass.
            outcomes = dict.fromkeys(waiting, error)
        else:
            self._publish(batch)
        for request, outcome in outcomes.items():
            if waiting[request].cancelled():
                continue
            if isinstance(outcome, Exception):
                waiting[request].set_exception(outcome)
            else:
                waiting[request].set_result(self._table(batch.games[outcome]))

    def _publish(self, batch: Batch) -> None:
        if batch.register is not self.register:  # A rematch, or a link that was replaced.
            self.register = batch.register
            self._ring_all()
        for game, table in list(self._open.items()):
            saved = batch.games.get(game, table.saved)
            if saved is not table.saved:
                table.saved, table.told = saved, {}
                table.changed.ring()

    def _ring_all(self) -> None:
        for table in list(self._open.values()):
            table.changed.ring()

    def _table(self, saved: Saved) -> Table:
        setup = saved.game.setup
        assert setup.series
        games = [each.game for each in self.register.rounds(setup.series)]
        return self._open.setdefault(
            setup.uuid, Table(setup.series, games.index(setup.uuid) + 1, saved)
        )
