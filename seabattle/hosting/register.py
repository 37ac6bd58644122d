"""The host's register: which games this save file serves, and which links open them.

A *series* is a game and its rematches, each of which is a *round*. They share three links: one for
each seat and one to watch. The register is rebuilt from one stream of notes. It holds only a digest
of each link's secret, so reading the save file does not give anybody a link.
"""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from hashlib import sha256
from itertools import pairwise
from typing import NamedTuple
from uuid import UUID

from seabattle.games.outlines import Outline, outlines
from seabattle.hosting import HOSTING_STREAM
from seabattle.rules.events import Player
from seabattle.store import pass_over
from seabattle.store.database import Store
from seabattle.store.errors import BadEventError, DamagedError
from seabattle.store.json_values import from_json, to_json
from seabattle.store.log import Log
from seabattle.store.notes import Note

_SPARSE = {"sparse": True}
_GAMES_AT_ONCE = 500


class HostRole(StrEnum):
    """The part that the host takes in a series."""

    PLAYS = "plays"
    """The host holds seat 1."""
    SERVES = "serves"
    """The host may take seat 1, or may give its link to somebody else."""
    WATCHES = "watches"
    """The series is one of a class, in which the host holds no seat."""


class Ticket(NamedTuple):
    """What a link gives: one seat in every round of one series."""

    series: UUID
    seat: Player | None
    """None for the link that only watches."""


class Round(NamedTuple):
    """One game of a series."""

    game: UUID
    starter: Player | None
    """The player who asked for it, if it is a rematch."""


@dataclass(frozen=True, slots=True)
class _HostStarted:
    port: int
    bases: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _GameHosted:
    series: UUID
    seat: Player | None
    """The player who asked for this game, if it is a rematch."""
    game: UUID
    role: HostRole | None = field(default=None, metadata=_SPARSE)
    """Only a first round has it, and not if version 1.1 wrote the note."""


@dataclass(frozen=True, slots=True)
class _LinkMade:
    series: UUID
    seat: Player | None
    sha256: str


@dataclass(frozen=True, slots=True)
class _LinkReplaced:
    series: UUID
    seat: Player | None
    sha256: str
    copy: int = 0
    """1 or 2. The note is written twice, so that it holds even if one row is damaged."""


@dataclass(frozen=True, slots=True)
class _LostNote:
    """It stands in the place of a note that is damaged or missing."""

    kind: type | None
    """The class of the note's data, if its type can still be read."""


_Fact = _HostStarted | _GameHosted | _LinkMade | _LinkReplaced
_KINDS: dict[str, type[_Fact]] = {
    "host_started": _HostStarted,
    "game_hosted": _GameHosted,
    "link_made": _LinkMade,
    "link_replaced": _LinkReplaced,
}


class Register:
    """What the stream of notes says at one moment."""

    def __init__(self, log: Log) -> None:
        self.last = log.notes.last(HOSTING_STREAM)
        self.port: int | None = None
        """The port of the last host to start."""
        self.bases: Sequence[str] = ()
        """The addresses with which that host's links begin, the likeliest to work first."""
        facts = _read_facts(log)
        self.roles = _roles(facts)
        """The host's role in each series that this save file serves."""
        self._digests = _live_digests(facts)
        self._tickets = {each: ticket for ticket, all_ in self._digests.items() for each in all_}
        self._rounds: dict[UUID, list[Round]] = defaultdict(list)
        for fact in facts:
            match fact:
                case _HostStarted(port, bases):
                    self.port, self.bases = port, bases
                case _GameHosted(series, starter, game):
                    self._rounds[series].append(Round(game, starter))
        if _LostNote(_GameHosted) in facts or _LostNote(None) in facts:
            self._recover_rounds(log)

    def ticket(self, secret: str) -> Ticket | None:
        """What the link with this secret gives. None if it is unknown or was replaced."""
        return self._tickets.get(digest(secret))

    def digests(self, ticket: Ticket) -> list[str]:
        """The digests of the working links that give this ticket."""
        return self._digests.get(ticket, [])

    def rounds(self, series: UUID) -> list[Round]:
        return self._rounds.get(series, [])

    def round_after(self, series: UUID, game: UUID) -> Round | None:
        """The rematch of this game, if it has been started."""
        pairs = pairwise(self.rounds(series))
        return next((later for earlier, later in pairs if earlier.game == game), None)

    def _recover_rounds(self, log: Log) -> None:
        """Put back the rounds whose notes are lost. A game's first event names its series."""
        known = {each.game: each for rounds in self._rounds.values() for each in rounds}
        ids = sorted(log.ids(contest=False))
        found: dict[int, Outline] = {}
        for start in range(0, len(ids), _GAMES_AT_ONCE):
            found |= outlines(log, ids[start : start + _GAMES_AT_ONCE])
        for _id, game in sorted(found.items()):
            if game.uuid not in known and (series := game.setup.series) in self.roles:
                assert series
                self._rounds[series].append(Round(game.uuid, None))
                self._rounds[series].sort(key=lambda each: log.find(each.game) or 0)


def _read_facts(log: Log) -> list[_Fact | _LostNote]:
    """Read the stream in order. Each note that is damaged or missing is named."""
    notes, types = log.notes.read(HOSTING_STREAM), log.notes.types(HOSTING_STREAM)
    facts: dict[int, _Fact | _LostNote] = {}
    for note in notes:
        with suppress(KeyError, BadEventError):
            facts[note.seq] = from_json(_KINDS[note.type], note.data)
    present = sorted({0, *types, log.notes.length(HOSTING_STREAM) + 1})
    # The two ends of a gap in the numbers stand for the whole gap, however long it is.
    missing = {seq for a, b in pairwise(present) if b > a + 1 for seq in (a + 1, b - 1)}
    for seq in sorted((types.keys() | missing) - facts.keys()):
        log.notes.pass_over(HOSTING_STREAM, seq)
        facts[seq] = _LostNote(_KINDS.get(types.get(seq, "")))
    return [facts[seq] for seq in sorted(facts)]


def _roles(facts: Sequence[_Fact | _LostNote]) -> dict[UUID, HostRole]:
    """The host's role in each series.

    Version 1.1 did not note the role, so it is told from the order of the notes. A single game's
    links are made straight after its first round, while a class has all its first rounds before
    any link. The same order tells the role when a first round's note is damaged.
    """
    roles: dict[UUID, HostRole] = {}
    hosted: list[UUID] = []
    previous: UUID | _LostNote | None = None
    for fact in facts:
        match fact:
            case _GameHosted(series, _, game, role) if game == series:
                hosted.append(previous := series)
                if role:
                    roles[series] = role
            case _LostNote(kind) if kind in (_GameHosted, None):
                previous = fact
            case _LinkMade(series):
                if previous == series:
                    roles.setdefault(series, HostRole.PLAYS)
                elif isinstance(previous, _LostNote) and series not in hosted:
                    roles.setdefault(series, HostRole.SERVES)
                roles.setdefault(series, HostRole.WATCHES)
                previous = None
    return dict.fromkeys(hosted, HostRole.WATCHES) | roles


def _live_digests(facts: Sequence[_Fact | _LostNote]) -> dict[Ticket, list[str]]:
    """The digests of the links that work.

    A lost note may have replaced any earlier link. Unless its type or its other copy shows
    otherwise, all the earlier links stop, since a replaced link must never work again.
    """
    digests: dict[Ticket, list[str]] = defaultdict(list)
    copies = [0, *(fact.copy if isinstance(fact, _LinkReplaced) else 0 for fact in facts), 0]
    for before, fact, after in zip(copies, facts, copies[2:], strict=False):
        match fact:
            case _LinkMade(series, seat, made):
                digests[Ticket(series, seat)].append(made)
            case _LinkReplaced(series, seat, made):
                digests[Ticket(series, seat)] = [made]
            case _LostNote(kind) if kind in (_LinkReplaced, None) and before != 1 and after != 2:
                if digests:
                    pass_over(_links_stopped())
                digests.clear()
    return digests


def _links_stopped() -> DamagedError:
    return DamagedError(
        "A damaged note may have replaced a link, so the links made before it no longer work. "
        "“sb links ID” gives new ones."
    )


def read_register(log: Log, known: Register | None = None) -> Register:
    """Read the register. If no note was added since `known` was read, give that same object."""
    return known if known and known.last == log.notes.last(HOSTING_STREAM) else Register(log)


def load_register(store: Store) -> Register:
    with store.reading() as log:
        return Register(log)


def note_round(log: Log, series: UUID, added: Round, role: HostRole | None = None) -> None:
    """Record a new round. A first round comes with the host's role."""
    _append(log, [_GameHosted(series, added.starter, added.game, role)])


def note_address(store: Store, port: int, bases: Sequence[str]) -> None:
    """Record where the host listens, unless that is as it was last time."""
    with store.writing() as log:
        known = Register(log)
        if (known.port, known.bases) != (port, tuple(bases)):
            _append(log, [_HostStarted(port, tuple(bases))])


def note_link(log: Log, ticket: Ticket, secret: str, *, replacing: bool) -> None:
    """Record a new link. With `replacing`, the ticket's other links stop working."""
    if replacing:
        _append(log, [_LinkReplaced(*ticket, digest(secret), copy) for copy in (1, 2)])
    else:
        _append(log, [_LinkMade(*ticket, digest(secret))])


def _append(log: Log, facts: Sequence[_Fact]) -> None:
    names = {kind: name for name, kind in _KINDS.items()}
    log.notes.append(HOSTING_STREAM, [Note(names[type(fact)], to_json(fact)) for fact in facts])


def digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
