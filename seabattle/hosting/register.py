"""The host's register: the rounds of each series of hosted games, and the links that open them.

It is a projection of one stream of notes. It holds only a digest of each link's secret, so the
save file lets nobody in.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import pairwise
from secrets import token_hex
from typing import NamedTuple
from uuid import UUID

from seabattle.hosting.secrets import read_secret, write_secret
from seabattle.rules.events import Player
from seabattle.store.database import Store
from seabattle.store.log import Log
from seabattle.store.notes import Note

STREAM = "hosting"
_TYPES = ("host_started", "game_hosted", "link_made", "link_replaced")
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


@dataclass(frozen=True, slots=True)
class _Facts:
    """The data of a note. Each type has some of these."""

    series: UUID | None = None
    seat: Player | None = None
    game: UUID | None = None
    sha256: str = ""
    port: int | None = None
    bases: tuple[str, ...] = ()


class Register:
    def __init__(self, notes: Sequence[tuple[str, _Facts]] = (), last: Note | None = None) -> None:
        self.last = last
        self.port: int | None = None
        self.bases: Sequence[str] = ()
        """How the links of the last host to start begin, the likeliest first."""
        self._rounds: dict[UUID, list[Round]] = defaultdict(list)
        self._digests: dict[Ticket, list[str]] = defaultdict(list)
        for kind, facts in notes:
            self._take(kind, facts)
        self._tickets = {each: ticket for ticket, all_ in self._digests.items() for each in all_}

    @property
    def games(self) -> set[UUID]:
        return {each.game for rounds in self._rounds.values() for each in rounds}

    def ticket(self, secret: str) -> Ticket | None:
        return self._tickets.get(digest(secret))

    def digests(self, ticket: Ticket) -> list[str]:
        return self._digests.get(ticket, [])

    def rounds(self, series: UUID) -> list[Round]:
        return self._rounds.get(series, [])

    def round_after(self, series: UUID, game: UUID) -> Round | None:
        pairs = pairwise(self.rounds(series))
        return next((later for earlier, later in pairs if earlier.game == game), None)

    def _take(self, kind: str, facts: _Facts) -> None:
        match kind, facts.series, facts.game:
            case "host_started", _, _:
                self.port, self.bases = facts.port, facts.bases
            case "game_hosted", UUID() as series, UUID() as game:
                self._rounds[series].append(Round(game, facts.seat))
            case "link_made", UUID() as series, _:
                self._digests[Ticket(series, facts.seat)].append(facts.sha256)
            case "link_replaced", UUID() as series, _:
                self._digests[Ticket(series, facts.seat)] = [facts.sha256]


def read_register(log: Log, known: Register | None = None) -> Register:
    """`known` itself, if nothing has been added since."""
    last = log.notes.last(STREAM)
    if known and known.last == last:
        return known
    return Register(log.notes.read_as(STREAM, _Facts, _TYPES), last)


def load_register(store: Store) -> Register:
    with store.reading() as log:
        return read_register(log)


def note_round(log: Log, series: UUID, added: Round) -> None:
    data = {"series": str(series), "seat": added.starter, "game": str(added.game)}
    log.notes.append(STREAM, [Note("game_hosted", data)])


def note_address(store: Store, port: int, bases: list[str]) -> None:
    with store.writing() as log:
        known = read_register(log)
        if (known.port, list(known.bases)) != (port, bases):
            log.notes.append(STREAM, [Note("host_started", {"port": port, "bases": bases})])


def secrets_of(
    store: Store, tickets: Sequence[Ticket], replaced: Collection[Player | None] = ()
) -> list[str]:
    """The secret of each ticket's link. Any that is missing is made.

    A link whose secret is no longer on this disk goes on working, until its seat is `replaced`.
    """
    known, secrets, notes = load_register(store), [], []
    for ticket in tickets:
        digests = [] if ticket.seat in replaced else known.digests(ticket)
        if not (secret := next(filter(None, (read_secret(store, each) for each in digests)), None)):
            secret = token_hex(_SECRET_BYTES)
            write_secret(store, digest(secret), secret)
            data = {"series": str(ticket.series), "seat": ticket.seat, "sha256": digest(secret)}
            notes.append(Note("link_replaced" if ticket.seat in replaced else "link_made", data))
        secrets.append(secret)
    if notes:
        with store.writing() as log:
            log.notes.append(STREAM, notes)
    return secrets


def digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
