"""The host's register: the rounds of each series of hosted games, and the links that open them.

It is a projection of one stream of notes. It holds only a digest of each link's secret, so the
save file lets nobody in.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from hashlib import sha256
from itertools import pairwise
from secrets import token_hex
from typing import Any, NamedTuple
from uuid import UUID

from seabattle.rules.events import Player
from seabattle.store.database import Store
from seabattle.store.log import Log
from seabattle.store.notes import Note
from seabattle.store.secrets import read_secret, write_secret

STREAM = "hosting"
_SECRET_BYTES = 16


class Ticket(NamedTuple):
    """What a link gives."""

    series: UUID
    seat: Player | None
    """None only watches."""


class Round(NamedTuple):
    game: UUID
    starter: Player | None
    """Who asked for it, if it is a rematch."""


class Register:
    def __init__(self, notes: Sequence[Note] = ()) -> None:
        self.last = notes[-1] if notes else None
        self._rounds: dict[UUID, list[Round]] = defaultdict(list)
        self._digests: dict[Ticket, list[str]] = defaultdict(list)
        self.port: int | None = None
        self.bases: list[str] = []
        """How the links of the last host to start begin, the likeliest first."""
        for note in notes:
            self._take(note.type, **note.data)
        self._tickets = {each: ticket for ticket, all_ in self._digests.items() for each in all_}

    def ticket(self, secret: str) -> Ticket | None:
        return self._tickets.get(_digest(secret))

    def digests(self, ticket: Ticket) -> list[str]:
        return self._digests.get(ticket, [])

    def rounds(self, series: UUID) -> list[Round]:
        return self._rounds.get(series, [])

    def round_after(self, series: UUID, game: UUID) -> Round | None:
        pairs = pairwise(self.rounds(series))
        return next((later for earlier, later in pairs if earlier.game == game), None)

    def _take(self, kind: str, /, **data: Any) -> None:
        if kind == "host_started":
            self.port, self.bases = data["port"], data["bases"]
            return
        series, seat = UUID(data["series"]), data["seat"] and Player(data["seat"])
        if kind == "game_hosted":
            self._rounds[series].append(Round(UUID(data["game"]), seat))
        elif kind == "link_made":
            self._digests[Ticket(series, seat)].append(data["sha256"])
        elif kind == "link_replaced":
            self._digests[Ticket(series, seat)] = [data["sha256"]]


def read_register(log: Log, known: Register | None = None) -> Register:
    """`known` itself, if nothing has been added since."""
    if known and known.last == log.notes.last(STREAM):
        return known
    return Register(log.notes.read(STREAM))


def load_register(store: Store) -> Register:
    with store.reading() as log:
        return read_register(log)


def note_round(log: Log, series: UUID, added: Round) -> None:
    data = {"series": str(series), "seat": added.starter, "game": str(added.game)}
    log.notes.append(STREAM, [Note("game_hosted", data)])


def note_address(store: Store, port: int, bases: list[str]) -> None:
    with store.writing() as log:
        known = read_register(log)
        if (known.port, known.bases) != (port, bases):
            log.notes.append(STREAM, [Note("host_started", {"port": port, "bases": bases})])


def secrets_of(
    store: Store, series: UUID, replaced: Collection[Player | None] = ()
) -> dict[Player | None, str]:
    """The secret of each seat's link, and of the one that watches. Any that is missing is made.

    A link whose secret is no longer on this disk goes on working, until its seat is `replaced`.
    """
    found = {}
    with store.writing() as log:
        known = read_register(log)
        for seat in (*Player, None):
            digests = [] if seat in replaced else known.digests(Ticket(series, seat))
            kept = next(filter(None, (read_secret(store, each) for each in digests)), None)
            found[seat] = secret = kept or token_hex(_SECRET_BYTES)
            if not kept:
                write_secret(store, _digest(secret), secret)
                data = {"series": str(series), "seat": seat, "sha256": _digest(secret)}
                kind = "link_replaced" if seat in replaced else "link_made"
                log.notes.append(STREAM, [Note(kind, data)])
    return found


def _digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
