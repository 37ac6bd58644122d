"""The hosted games that somebody is playing or watching, kept in step with the save file.

One thread does all the work on the file, so the event loop never waits for the disk. The requests
that gather meanwhile share the thread's next transaction, so a hundred moves at once cost one
commit. Commands in other processes write to the same file, so the thread also polls it.
"""

import asyncio
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from uuid import UUID
from weakref import WeakValueDictionary

from seabattle.errors import SeaBattleError
from seabattle.games.moves import PersonMove, draft_move
from seabattle.games.presence import Presence
from seabattle.games.saved_game import Saved, rebuild
from seabattle.hosting.absence import presence_in, require_absence
from seabattle.hosting.attendance import Attendance
from seabattle.hosting.errors import bad_link
from seabattle.hosting.register import Register, Round, Ticket, load_register, read_register
from seabattle.hosting.rounds import draft_hosted_move, next_round, offer_in, rematch_in_question
from seabattle.hosting.server.visitors import Visitors
from seabattle.rules.commands import Abandon
from seabattle.rules.events import Player
from seabattle.store.codec import to_row
from seabattle.store.database import Store
from seabattle.store.errors import SaveFileError, replaced
from seabattle.store.json_values import timestamp
from seabattle.store.log import Log

POLL = 0.1
"""The seconds between two looks at the save file."""


@dataclass(eq=False)
class GameRequest:
    """What one request wants: a link's game as the save file has it now, perhaps after a move."""

    secret: str
    number: int | None
    """The number of the round. None means the latest."""
    move: PersonMove | None = None
    after: int = 0
    dry_run: bool = False
    attendance: Attendance = field(default_factory=Attendance)
    """Who was at the game when the request came."""
    work: float = 0
    """The processor time that the request has taken, in seconds."""


class _Batch:
    """One transaction, which serves the waiting requests and looks at each open game.

    Its `register` and `games` may be used only if `run` has returned, which is after the commit.
    """

    def __init__(self, store: Store, register: Register, known: Mapping[UUID, Saved]) -> None:
        self.register = register
        self.games = dict(known)
        self.offers: dict[UUID, tuple[Saved, Player | None]] = {}
        """For a finished game, its rematch and the player who waits there for the other."""
        self._store = store

    def run(self, requests: Sequence[GameRequest]) -> dict[GameRequest, UUID | SeaBattleError]:
        """Serve the requests, and give for each its game or its refusal."""
        writes = any(request.move and not request.dry_run for request in requests)
        outcomes: dict[GameRequest, UUID | SeaBattleError] = {}
        with self._store.writing() if writes else self._store.reading() as log:
            self.register = read_register(log, self.register)
            self._catch_up(log)
            for request in requests:
                began = time.thread_time()
                try:
                    outcomes[request] = self._serve(log, request)
                except SeaBattleError as error:
                    outcomes[request] = error
                request.work = time.thread_time() - began
            self._find_offers(log)
        return outcomes

    def _find_offers(self, log: Log) -> None:
        for game, saved in list(self.games.items()):
            setup = saved.game.setup
            if saved.game.ending and (rematch := rematch_in_question(self.register, setup)):
                with suppress(SaveFileError):
                    following = self._game(log, rematch.game)
                    self.offers[game] = following, offer_in(rematch, following)

    def _catch_up(self, log: Log) -> None:
        """Read again each game that another process has changed.

        The time of the last event is compared too, which shows if the whole file was replaced.
        """
        last = log.last_events([saved.id for saved in self.games.values()])
        for game, saved in list(self.games.items()):
            if last.get(saved.id) != (saved.version, timestamp(saved.records[-1].at)):
                del self.games[game]
                with suppress(SaveFileError):
                    self._game(log, game)

    def _game(self, log: Log, game: UUID) -> Saved:
        if game not in self.games:
            if (game_id := log.find(game)) is None:
                raise replaced(self._store.path)
            self.games[game] = rebuild(game_id, log.rows(game_id))
        return self.games[game]

    def _serve(self, log: Log, request: GameRequest) -> UUID:
        if not (ticket := self.register.ticket(request.secret)):
            raise bad_link()
        rounds = self.register.rounds(ticket.series)
        number = len(rounds) if request.number is None else request.number
        if not 1 <= number <= len(rounds):
            raise SeaBattleError("This link has no such round.", code="no_round")
        saved = self._game(log, game := rounds[number - 1].game)
        if isinstance(request.move, Abandon):
            require_absence(saved, ticket.seat, request.attendance)
        if request.move and request.dry_run:
            draft_move(saved, request.move)
        elif (
            request.move
            and (draft := draft_hosted_move(saved, request.move, request.after)).records
        ):
            log.append(saved.id, saved.version, [to_row(record) for record in draft.records])
            self.games[game] = Saved(saved.id, (*saved.records, *draft.records), draft.game)
        return game


class Bell:
    """A signal that wakes whoever is waiting for it, and can then be rung again."""

    def __init__(self) -> None:
        self._event = asyncio.Event()

    async def wait(self, seconds: float) -> bool:
        """Wait for at most this long, and tell whether the bell rang."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                return await self._event.wait()
        return False

    def ring(self) -> None:
        self._event.set()
        self._event = asyncio.Event()


@dataclass(eq=False)
class OpenGame:
    """One round of a series. It stays in memory only while a request or a stream holds it."""

    series: UUID
    number: int
    saved: Saved
    """The game as the save file holds it. A move appears here only after its commit."""
    rematch: Saved | None = None
    """The next round, which is kept so that it need not be read again at each poll."""
    offer: Player | None = None
    """The player who waits in the next round for the other."""
    told: dict[object, str] = field(default_factory=dict)
    """A cache of the news of `saved`, by who asked and how."""
    changed: Bell = field(default_factory=Bell)


class OpenGames:
    """All the open games of a server, and the queue of the requests about them."""

    def __init__(self, store: Store) -> None:
        self.register = load_register(store)
        self.closing = self.closed = False
        """After `closing` is set, the file is polled once more, so that no news is left untold."""
        self.visitors = Visitors(store)
        self._store = store
        self._worker = ThreadPoolExecutor(1)
        self._open: WeakValueDictionary[UUID, OpenGame] = WeakValueDictionary()
        self._waiting: dict[GameRequest, asyncio.Future[OpenGame]] = {}
        self._requested, self._polled = Bell(), Bell()

    async def ticket(self, secret: str) -> Ticket:
        """Give what the link with this secret opens, or refuse it.

        An unknown link may have been made a moment ago, so it waits for the next poll. It causes
        no reading of its own, so guessing links puts no load on the save file.
        """
        for _poll in range(2):  # The poll under way may have begun before the link was made.
            if not self.register.ticket(secret):
                await self._polled.wait(1)
        if ticket := self.register.ticket(secret):
            return ticket
        raise bad_link()

    def rounds(self, opened: OpenGame) -> list[Round]:
        return self.register.rounds(opened.series)

    async def serve(self, request: GameRequest) -> OpenGame:
        """Queue a request for the next transaction, and wait for its outcome."""
        if not (ticket := self.register.ticket(request.secret)):
            raise bad_link()
        self.visitors.see(ticket)
        if isinstance(request.move, Abandon):
            request.attendance = self.visitors.attendance(ticket.series)
        self._waiting[request] = asyncio.get_running_loop().create_future()
        self._requested.ring()
        opened = await self._waiting[request]
        self.visitors.told(ticket, opened.saved)
        return opened

    def presence(self, opened: OpenGame, seat: Player | None) -> Presence:
        """Give who is at the game now, as the holder of a link sees it."""
        found = presence_in(
            opened.saved, seat, self.visitors.attendance(opened.series), opened.offer
        )
        return found if seat else Presence(found.players, found.rematch_offered)

    async def rematch(self, opened: OpenGame, player: Player) -> None:
        run = asyncio.get_running_loop().run_in_executor
        await run(self._worker, next_round, self._store, opened.saved, player)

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

    async def _serve_together(self, waiting: dict[GameRequest, asyncio.Future[OpenGame]]) -> None:
        rematches = (each.rematch for each in self._open.values() if each.rematch)
        known = {saved.game.setup.uuid: saved for saved in rematches}
        known |= {game: opened.saved for game, opened in self._open.items()}
        batch = _Batch(self._store, self.register, known)
        run = asyncio.get_running_loop().run_in_executor
        outcomes: Mapping[GameRequest, UUID | Exception]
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
                waiting[request].set_result(self._kept_open(batch, outcome))

    def _publish(self, batch: _Batch) -> None:
        """Take over what a committed batch has found, and wake the streams that it concerns."""
        if batch.register is not self.register:  # A rematch, or a link that was replaced.
            self.register = batch.register
            self._ring_all()
        for game, opened in list(self._open.items()):
            saved = batch.games.get(game, opened.saved)
            opened.rematch, opened.offer = batch.offers.get(game, (None, None))
            if saved is not opened.saved:
                opened.saved, opened.told = saved, {}
                opened.changed.ring()

    def _ring_all(self) -> None:
        for opened in list(self._open.values()):
            opened.changed.ring()

    def _kept_open(self, batch: _Batch, game: UUID) -> OpenGame:
        saved, offer = batch.games[game], batch.offers.get(game, (None, None))
        setup = saved.game.setup
        assert setup.series
        games = [each.game for each in self.register.rounds(setup.series)]
        return self._open.setdefault(
            game, OpenGame(setup.series, games.index(game) + 1, saved, *offer)
        )
