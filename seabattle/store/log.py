"""The queries of the save file. A `Log` lives for one transaction.

Where a query looks inside an event, its caller names the type and the fields.
"""

import hashlib
import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple
from uuid import UUID

from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    LargeBinary,
    case,
    cast,
    func,
    insert,
    or_,
    select,
)
from sqlalchemy.exc import IntegrityError

from seabattle.store.codec import Row
from seabattle.store.errors import ConflictError
from seabattle.store.json_values import to_json
from seabattle.store.notes import Notes
from seabattle.store.schema import choices, events, games, guards, metadata, tournaments

_IDS = range(2**63)
_AT_ONCE = 200


class TournamentRow(NamedTuple):
    """A row of the table of tournaments. The contest says what its plan means."""

    id: int
    uuid: str
    folder: str
    plan: str
    """The tournament as it began, in JSON."""


class GameRow(NamedTuple):
    """A game's entry in the index, by which it is found without reading its events."""

    uuid: UUID
    contest: bool
    tournament: UUID | None = None
    fixture: int | None = None


class ShortRows(NamedTuple):
    """A game's rows in short, for going over thousands of games at once."""

    uuid: str
    length: int
    last_at: str
    counts: tuple[int, ...]
    """How many events were counted for each of the values that the caller named."""
    others: list[str]
    """The type, version and data of each event that was not counted, with spaces between them."""


class Log:
    """The games, the tournaments and the notes, as one transaction sees them."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.notes = Notes(connection)

    def rows(self, game: int) -> dict[int, Row]:
        """A game's events in order, by their numbers."""
        if game not in _IDS:
            return {}
        query = select(events.c.seq, *(events.c[name] for name in Row._fields))
        found = self._connection.execute(query.where(events.c.game == game).order_by(events.c.seq))
        return {row[0]: Row(*row[1:]) for row in found}

    def fingerprints(self, ids: Sequence[int]) -> dict[int, str]:
        """A hash of all the rows of each of these games, which is far quicker than reading them."""
        columns = (func.quote(events.c[name]) for name in ("seq", *Row._fields))
        line = func.printf("%s," * (1 + len(Row._fields)), *columns)
        query = select(events.c.game, cast(func.group_concat(line), LargeBinary))
        found = self._connection.execute(query.where(events.c.game.in_(ids)).group_by("game"))
        return {game: hashlib.sha256(rows).hexdigest() for game, rows in found}

    def version(self, game: int) -> int:
        """The number of a game's last event."""
        return self._number(select(func.max(events.c.seq)).where(events.c.game == game)) or 0

    def last_events(self, ids: Sequence[int]) -> dict[int, tuple[int, str]]:
        """The number and the time of the last event of each of these games."""
        query = select(games.c.id, _of_last_event(events.c.seq), _of_last_event(events.c.at))
        found = self._connection.execute(query.where(games.c.id.in_(ids)))
        return {game: (seq, at) for game, seq, at in found}

    def has(self, game: int) -> bool:
        query = select(games.c.id).where(games.c.id == game)
        return game in _IDS and self._number(query) is not None

    def find(self, uuid: UUID) -> int | None:
        return self._number(select(games.c.id).where(games.c.uuid == str(uuid)))

    def uuid(self, game: int) -> UUID | None:
        query = select(games.c.uuid).where(games.c.id == game)
        return UUID(self._connection.scalar(query)) if self.has(game) else None

    def ids(
        self,
        *,
        contest: bool = True,
        among: Collection[UUID] | None = None,
        without: Collection[UUID] = (),
        limit: int | None = None,
        by_time: bool = False,
    ) -> list[int]:
        """The ids of the games, the highest first. With `by_time`, the last one played is first."""
        order = [_of_last_event(events.c.at).desc()] if by_time else []
        query = select(games.c.id).order_by(*order, games.c.id.desc())
        if not contest:
            query = query.where(games.c.contest.is_(False))
        if among is not None:
            query = query.where(games.c.uuid.in_(list(map(str, among))))
        if without:
            query = query.where(games.c.uuid.not_in(list(map(str, without))))
        return list(self._connection.scalars(query.limit(limit and min(limit, _IDS[-1]))))

    def not_ending_with(self, last_type: str) -> list[int]:
        """The ids of the games whose last event is of another type."""
        query = select(games.c.id).where(_of_last_event(events.c.type) != last_type)
        return list(self._connection.scalars(query.order_by(games.c.id)))

    def matching(
        self, ids: Sequence[int], first: Mapping[str, Sequence[object]], last_type: str
    ) -> Iterator[int]:
        """Those of these games, in the same order, that begin and end as described.

        `first` gives, for some JSON paths in the first event, the values that each may have.
        No game is replayed, so a damaged one may be among those found.
        """
        data = case((func.json_valid(events.c.data), events.c.data))
        query = select(games.c.id).join(events).where(events.c.seq == 1)
        query = query.where(_of_last_event(events.c.type) == last_type)
        for path, values in first.items():
            # Each value goes through JSON, since the driver would refuse a lone surrogate.
            wanted = (func.json_extract(json.dumps(value), "$") for value in values)
            found = func.json_extract(data, path)
            query = query.where(or_(*map(found.is_not_distinct_from, wanted)))
        for start in range(0, len(ids), _AT_ONCE):
            some = ids[start : start + _AT_ONCE]
            matches = set(self._connection.scalars(query.where(games.c.id.in_(some))))
            yield from filter(matches.__contains__, some)

    def short_rows(
        self,
        ids: Collection[int],
        counted: tuple[str, str, Sequence[object]],
        blanked: Mapping[str, object],
    ) -> dict[int, ShortRows]:
        """These games in short. SQLite counts the commonest events, which are then not read.

        `counted` is the type of those events, a JSON path in them, and the values to count there.
        `blanked` gives new values for some paths of the first event. With what is particular to one
        game gone, many games have the same first event, and the caller need read it only once.
        """
        kind, path, values = counted
        is_counted, value = events.c.type == kind, func.json_extract(events.c.data, path)
        first = func.json_replace(events.c.data, *chain.from_iterable(blanked.items()))
        data = case((events.c.seq == 1, first), else_=events.c.data)
        line = func.printf("%s %s %s", events.c.type, events.c.version, data)
        query = select(
            games.c.id,
            games.c.uuid,
            func.max(events.c.seq),
            _of_last_event(events.c.at),
            func.group_concat(line, "\n").filter(~is_counted),
            *(func.count().filter(is_counted, value == each) for each in values),
        )
        query = query.join(events).where(games.c.id.in_(ids)).group_by(games.c.id)
        return {
            game: ShortRows(uuid, length, at, tuple(counts), (others or "").split("\n"))
            for game, uuid, length, at, others, *counts in self._connection.execute(query)
        }

    def current(self) -> int | None:
        """The id of the current game, if one was ever chosen."""
        return self._number(select(choices.c.game).order_by(choices.c.id.desc()).limit(1))

    def choose(self, game: int) -> None:
        if self.current() != game:
            self._connection.execute(insert(choices).values(game=game))

    def add(self, index: GameRow, rows: Sequence[Row]) -> int:
        """Save a new game with these rows, and give its id."""
        entry = to_json(index)
        try:
            game = self._connection.execute(insert(games), entry).lastrowid
        except IntegrityError:
            raise ConflictError("This tournament game has been played and saved already.") from None
        if rows:  # A game that is played elsewhere has none until it is over.
            self.append(game, 0, rows)
        return game

    def append(self, game: int, version: int, rows: Sequence[Row]) -> None:
        """Add events after event number `version`.

        If another process has added one first, the table's key refuses these, and so does this
        call.
        """
        numbered = [
            {"game": game, "seq": seq, **row._asdict()} for seq, row in enumerate(rows, version + 1)
        ]
        try:
            self._connection.execute(insert(events), numbered)
        except IntegrityError:
            raise ConflictError(
                "Game {game} has moved on meanwhile, so this move was not made. "
                "Look at it with “sb show”.",
                game=game,
            ) from None

    def tournaments(self, uuid: UUID | None = None) -> list[TournamentRow]:
        """The tournaments, oldest first. With a UUID, only the one that has it."""
        # The driver would fail the whole query on one row that is not UTF-8.
        texts = (cast(tournaments.c[name], LargeBinary) for name in TournamentRow._fields[1:])
        query = select(tournaments.c.id, *texts).order_by(tournaments.c.id)
        if uuid:
            query = query.where(tournaments.c.uuid == str(uuid))
        return [
            TournamentRow(number, *(text.decode(errors="replace") for text in row))
            for number, *row in self._connection.execute(query)
        ]

    def add_tournament(self, uuid: UUID, folder: str, plan: str) -> int:
        entry = {"uuid": str(uuid), "folder": folder, "plan": plan}
        return self._connection.execute(insert(tournaments), entry).lastrowid

    def fixtures(self, tournament: UUID) -> dict[int, int]:
        """The ids of a tournament's saved games, by their numbers in its schedule."""
        query = select(games.c.fixture, games.c.id).where(games.c.tournament == str(tournament))
        return {row.fixture: row.id for row in self._connection.execute(query)}

    def first_events(self, tournament: UUID) -> dict[int, bytes]:
        """The data of the first event of each of a tournament's games, by the games' ids."""
        query = select(games.c.id, cast(events.c.data, LargeBinary)).join(events)
        query = query.where(games.c.tournament == str(tournament), events.c.seq == 1)
        return {row[0]: row[1] for row in self._connection.execute(query)}

    def structural_faults(self) -> list[str]:
        """Run SQLite's own checks, and give what they find in its words."""
        ask = self._connection.exec_driver_sql
        faults = [fault for fault in ask("PRAGMA integrity_check(10)").scalars() if fault != "ok"]
        orphans = set(ask("PRAGMA foreign_key_check").scalars())
        return faults + [f"FOREIGN KEY constraint failed: {table}" for table in sorted(orphans)]

    def missing_guards(self) -> list[str]:
        """The names of the triggers that should keep the tables append-only, and are gone."""
        names = set(self._connection.exec_driver_sql("SELECT name FROM sqlite_master").scalars())
        wanted = {guard for table in names & metadata.tables.keys() for guard in guards(table)}
        return sorted(wanted - names)

    def _number(self, query: Executable) -> int | None:
        found: int | None = self._connection.scalar(query)
        return found


def _of_last_event(column: ColumnElement[Any]) -> ColumnElement[Any]:
    """That column of a game's last event, for use in a query over the games."""
    own = select(column).where(events.c.game == games.c.id).correlate(games)
    return own.order_by(events.c.seq.desc()).limit(1).scalar_subquery()
