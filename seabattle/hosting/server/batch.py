"""One transaction of the server: the requests that have gathered, and a look at each open game."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID

from seabattle.errors import SeaBattleError
from seabattle.games.moves import PersonMove, draft_move
from seabattle.games.saved import Saved, rebuild
from seabattle.hosting.register import Register, read_register
from seabattle.hosting.rounds import draft_hosted_move
from seabattle.hosting.wire import bad_link
from seabattle.store.codec import to_row
from seabattle.store.database import Store
from seabattle.store.errors import SaveFileError, replaced
from seabattle.store.json_values import timestamp
from seabattle.store.log import Log


@dataclass(eq=False)
class TableRequest:
    """What one request wants: a link's game as the save file has it now, perhaps after a move."""

    secret: str
    number: int | None
    """None is the latest round."""
    move: PersonMove | None = None
    after: int = 0
    dry_run: bool = False
    work: float = 0
    """The seconds of the processor that it has taken."""


class Batch:
    """What it has found and done counts only if `run` returns, which is after the commit."""

    def __init__(self, store: Store, register: Register, known: Mapping[UUID, Saved]) -> None:
        self.register = register
        self.games = dict(known)
        self._store = store

    def run(self, requests: Sequence[TableRequest]) -> dict[TableRequest, UUID | SeaBattleError]:
        """Gives the game of each request, or why it is refused."""
        writes = any(request.move and not request.dry_run for request in requests)
        outcomes: dict[TableRequest, UUID | SeaBattleError] = {}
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
        return outcomes

    def _catch_up(self, log: Log) -> None:
        """A game's last event has a time to the microsecond, so it tells another file too."""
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

    def _serve(self, log: Log, request: TableRequest) -> UUID:
        if not (ticket := self.register.ticket(request.secret)):
            raise bad_link()
        rounds = self.register.rounds(ticket.series)
        number = len(rounds) if request.number is None else request.number
        if not 1 <= number <= len(rounds):
            raise SeaBattleError("This link has no such round.", code="no_round")
        saved = self._game(log, game := rounds[number - 1].game)
        if request.move and request.dry_run:
            draft_move(saved, request.move)
        elif (
            request.move
            and (draft := draft_hosted_move(saved, request.move, request.after)).records
        ):
            log.append(saved.id, saved.version, [to_row(record) for record in draft.records])
            self.games[game] = Saved(saved.id, (*saved.records, *draft.records), draft.game)
        return game
