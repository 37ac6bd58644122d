"""The hosted games that somebody is at, kept in step with the save file.

One thread does all the work on the file, so the server's requests never wait for each other's locks
and its event loop never waits for the disk. Commands in other processes write to the same file,
which is why it is also polled.
"""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import TypeVar
from uuid import UUID
from weakref import WeakValueDictionary

from seabattle.errors import SeaBattleError
from seabattle.games.hosting import hosted_move, next_round
from seabattle.games.moves import PersonMove, draft_move
from seabattle.games.register import Register, Round, Ticket, read_register
from seabattle.games.saved import Saved, load, refreshed
from seabattle.play.wire import bad_link
from seabattle.rules.events import Player
from seabattle.store.database import Store
from seabattle.store.errors import ConflictError, SaveFileError, replaced

POLL = 0.1
"""Seconds between two looks at the save file."""

_Result = TypeVar("_Result")


@dataclass(eq=False)
class Table:
    """One round of a series. It stays in memory only while a request or a stream holds it."""

    series: UUID
    number: int
    saved: Saved
    lost: bool = False
    """The save file no longer holds the game as it was read."""
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    def wake(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()


class Tables:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._worker = ThreadPoolExecutor(1)
        self._open: WeakValueDictionary[UUID, Table] = WeakValueDictionary()
        self._polled = asyncio.Event()
        self.closing = False
        with store.reading() as log:
            self.register: Register = read_register(log)

    async def ticket(self, secret: str) -> Ticket:
        """A guess costs the save file nothing: a new link is found by the next poll."""
        for _poll in range(2):  # The one under way may have begun before the link was made.
            if self.register.ticket(secret):
                break
            await self._polled.wait()
        if ticket := self.register.ticket(secret):
            return ticket
        raise bad_link()

    def rounds(self, table: Table) -> list[Round]:
        return self.register.rounds(table.series)

    async def find(self, secret: str, number: int | None) -> Table:
        """That round of the link's series, or the latest, as the save file has it now."""
        table = await self._run(lambda: self._find(secret, number))
        table.wake()  # If this has caught up with another process, the poll will see no change.
        return table

    async def move(self, table: Table, move: PersonMove, after: int) -> None:
        def work() -> None:
            with self._watching_for_loss(table):
                table.saved = hosted_move(self._store, table.saved, move, after)

        await self._run(work)
        table.wake()

    async def try_move(self, table: Table, move: PersonMove) -> None:
        await self._run(lambda: draft_move(table.saved, move))

    async def rematch(self, table: Table, player: Player) -> None:
        await self._run(lambda: next_round(self._store, table.saved, player))

    async def poll(self) -> None:
        """Wake the streams of each game that has changed, for as long as the server runs."""
        register = self.register
        while True:
            await asyncio.sleep(POLL)
            with suppress(SaveFileError):  # Requests tell of it, and it may pass.
                for table in await self._run(lambda: self._catch_up(*self._open.values())):
                    table.wake()
            # The register tells of a rematch, and of a link that was replaced.
            if self.closing or register is not self.register:
                register = self.register
                for table in await self._run(lambda: list(self._open.values())):
                    table.wake()
            self._polled.set()
            self._polled = asyncio.Event()

    async def _run(self, work: Callable[[], _Result]) -> _Result:
        return await asyncio.get_running_loop().run_in_executor(self._worker, work)

    def _find(self, secret: str, number: int | None) -> Table:
        with self._store.reading() as log:
            self.register = read_register(log, self.register)
            if not (ticket := self.register.ticket(secret)):
                raise bad_link()
            rounds = self.register.rounds(ticket.series)
            number = len(rounds) if number is None else number
            if not 1 <= number <= len(rounds):
                raise SeaBattleError("This link has no such round.", code="no_round")
            game = rounds[number - 1].game
            table = self._open.get(game)
            if table and log.version(table.saved.id) == table.saved.version:
                return table
            game_id = log.find(game)
        if game_id is None:
            raise replaced(self._store.path)
        if not table:
            table = self._open[game] = Table(ticket.series, number, load(self._store, game_id))
        with self._watching_for_loss(table):
            table.saved = refreshed(self._store, table.saved)
        return table

    def _catch_up(self, *tables: Table) -> list[Table]:
        with self._store.reading() as log:
            self.register = read_register(log, self.register)
            stale = [each for each in tables if log.version(each.saved.id) != each.saved.version]
        for table in stale:
            with suppress(SaveFileError), self._watching_for_loss(table):
                table.saved = refreshed(self._store, table.saved)
        return stale

    @contextmanager
    def _watching_for_loss(self, table: Table) -> Iterator[None]:
        """After a failure of the save file, the next request reads the game anew."""
        try:
            yield
        except SaveFileError as error:
            if not isinstance(error, ConflictError):
                table.lost = True
                self._open.pop(table.saved.game.setup.uuid, None)
            raise
