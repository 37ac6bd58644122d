"""When each player was last here, and when the host was serving.

These facts change every few seconds and only the latest ones matter, so they are kept out of the
save file, in a folder beside it. The server writes one file there, and the commands write another.
A file that is lost or damaged counts as empty. That can only delay the abandoning of a game, since
the record of the host's serving is lost with it.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from threading import get_native_id
from typing import NamedTuple
from uuid import UUID

from seabattle.games.presence import Sighting
from seabattle.hosting.register import Ticket
from seabattle.rules.events import Player
from seabattle.store.database import Store
from seabattle.store.errors import BadEventError
from seabattle.store.json_values import stored_time, timestamp

RENEWAL, LEASE = timedelta(seconds=2), timedelta(seconds=6)
"""Whoever is here says so after each `RENEWAL`, and is believed for one `LEASE`."""
FAIR_CHANCE = timedelta(hours=1)
"""How long the host must have served during a player's absence before the absence counts."""


def now() -> datetime:
    return datetime.now(UTC)


class Visit(NamedTuple):
    """The latest sign of one player."""

    last_seen: datetime
    connected_until: datetime | None = None


class Span(NamedTuple):
    """A stretch of time in which the host served without a break."""

    start: datetime
    end: datetime


@dataclass(frozen=True, slots=True)
class Attendance:
    """The visits to the seats, and the latest spans of the host's serving, the oldest first."""

    visits: tuple[Mapping[Ticket, Visit], ...] = ()
    """What the server has seen, and what the commands have."""
    served: tuple[Span, ...] = ()

    def sighting(self, seat: Ticket) -> Sighting:
        visits, moment = [seen[seat] for seen in self.visits if seat in seen], now()
        return Sighting(
            any(visit.connected_until and moment < visit.connected_until for visit in visits),
            max((visit.last_seen for visit in visits), default=None),
        )

    @property
    def is_serving(self) -> bool:
        return bool(self.served) and now() < self.served[-1].end + LEASE

    def fair_from(self, since: datetime) -> datetime:
        """Tell when a player who has been away since then will have had a fair chance to return.

        If that is still to come, it assumes that the host serves from now on.
        """
        needed = FAIR_CHANCE
        for start, end in self.served:
            if (start := max(start, since)) + needed <= end:
                return start + needed
            needed -= max(end - start, timedelta())
        return max(self.served[-1].end if self.is_serving else now(), since) + needed


class VisitorsBook:
    """One file of visits, with what it held when it was last read or written."""

    def __init__(self, store: Store, name: str) -> None:
        path = store.path.resolve()
        self._path = path.with_name(f"{path.name}.presence") / name
        self._text = b""
        self.visits: Mapping[Ticket, Visit] = {}
        self.served: tuple[Span, ...] = ()

    @classmethod
    def of_server(cls, store: Store) -> "VisitorsBook":
        return cls(store, "server.json")

    @classmethod
    def of_terminal(cls, store: Store) -> "VisitorsBook":
        return cls(store, "terminal.json")

    def read(self) -> None:
        """Take in what other processes have written. It is cheap if they have written nothing."""
        with suppress(OSError, BadEventError, AttributeError, LookupError, TypeError, ValueError):
            if (text := self._path.read_bytes()) == self._text:
                return
            self._text, content = text, json.loads(text)
            visits = {
                Ticket(UUID(series), Player(seat)): Visit(
                    stored_time(seen), None if until is None else stored_time(until)
                )
                for series, seat, seen, until in content["visits"]
            }
            self.served = tuple(Span(*map(stored_time, span)) for span in content["served"])
            self.visits = visits

    def write(self, visits: Mapping[Ticket, Visit], *, serving: bool = False) -> None:
        """Add these visits. If the file cannot be written, the game goes on without it."""
        self.read()
        self.visits = {**self.visits, **visits}
        if serving:
            self.served = _until_now(self.served)
        content = {
            "visits": [
                [str(series), seat, *(at and timestamp(at) for at in visit)]
                for (series, seat), visit in self.visits.items()
            ],
            "served": [list(map(timestamp, span)) for span in self.served],
        }
        with suppress(OSError):
            self._replace(text := json.dumps(content).encode())
            self._text = text

    def _replace(self, text: bytes) -> None:
        """Replace the file in one step, so that nobody reads half of it."""
        self._path.parent.mkdir(0o700, exist_ok=True)
        draft = self._path.with_suffix(f".{get_native_id()}")
        try:
            draft.write_bytes(text)
            draft.replace(self._path)
        finally:
            draft.unlink(missing_ok=True)


class FrontDesk:
    """How a command reads the attendance, and signs in its own user."""

    def __init__(self, store: Store) -> None:
        self._server = VisitorsBook.of_server(store)
        self._terminal = VisitorsBook.of_terminal(store)

    def attendance(self) -> Attendance:
        self._server.read()
        self._terminal.read()
        return Attendance((self._server.visits, self._terminal.visits), self._server.served)

    def sign_in(self, seat: Ticket, *, staying: bool = False) -> None:
        """Record that this player is here. One who is `staying` must sign in again and again."""
        self._terminal.read()
        moment, last = now(), self._terminal.visits.get(seat)
        until = last.connected_until if last else None
        if not staying:  # Another terminal may still be on the game, so its lease is kept.
            self._terminal.write({seat: Visit(moment, until)})
        elif not (until and moment + LEASE - RENEWAL < until <= moment + LEASE):
            self._terminal.write({seat: Visit(moment, moment + LEASE)})

    def copy(self, series: UUID, players: Mapping[Player, Sighting]) -> None:
        """Keep what the host of a joined game has said of its players, for when it is away."""
        self._terminal.write(
            {
                Ticket(series, player): Visit(last_seen, now() + LEASE if connected else None)
                for player, (connected, last_seen) in players.items()
                if last_seen
            }
        )


def _until_now(served: tuple[Span, ...]) -> tuple[Span, ...]:
    """Add this moment to the spans, and drop those that are too old to matter.

    A gap longer than a lease begins a new span, so the hours that a laptop sleeps are left out.
    """
    moment = now()
    spans = [span for span in served if span.end <= moment]  # The clock may have been set back.
    start = spans.pop().start if spans and moment < spans[-1].end + LEASE else moment
    spans.append(Span(start, moment))
    while sum((end - start for start, end in spans[1:]), timedelta()) >= FAIR_CHANCE:
        del spans[0]
    return tuple(spans)
