"""Every query of the save file. A `Log` lives for one transaction."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from sqlalchemy import ColumnElement, Connection, Executable, case, func, insert, select
from sqlalchemy.exc import IntegrityError

from seabattle.rules.events import GameEnded, GameStarted, Mode, Player
from seabattle.rules.ruleset import RUSSIAN, Rules
from seabattle.store.codec import TYPES, Row, to_json
from seabattle.store.errors import ConflictError
from seabattle.store.notes import Note, Notes
from seabattle.store.outlines import Outline, outlines
from seabattle.store.schema import choices, events, games, guards, metadata, tournaments

_IDS = range(2**63)
_EXCLUSIONS, _SEATS = "exclusions", "seats"


class TournamentRow(NamedTuple):
    id: int
    uuid: str
    folder: str
    plan: str
    """JSON: the entrants, their hashes and the settings, as the tournament began."""


@dataclass(frozen=True, slots=True)
class _About:
    """The data of a note about a game."""

    game: UUID
    player: Player | None = None


class Log:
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

    def version(self, game: int) -> int:
        """The number of a game's last event."""
        return self._number(select(func.max(events.c.seq)).where(events.c.game == game)) or 0

    def last_events(self, ids: Sequence[int]) -> dict[int, tuple[int, str]]:
        """The number and the time of the last event of each of these games."""
        own = select(events).where(events.c.game == games.c.id).order_by(events.c.seq.desc())
        last = (own.with_only_columns(events.c[name]).limit(1) for name in ("seq", "at"))
        query = select(games.c.id, *(each.scalar_subquery() for each in last))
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
        self, *, contest: bool = True, excluded: bool | None = None, limit: int | None = None
    ) -> list[int]:
        """The games, newest first. `excluded` asks for only those that are, or are not."""
        query = select(games.c.id).order_by(games.c.id.desc())
        if not contest:
            query = query.where(games.c.contest.is_(False))
        if excluded is not None:
            query = query.where(self._is_excluded() == excluded)
        return list(self._connection.scalars(query.limit(limit and min(limit, _IDS[-1]))))

    def outlines(self, first: int, last: int) -> dict[int, Outline | None]:
        return dict(outlines(self._connection, first, last))

    def unfinished(self) -> list[int]:
        last = select(events.c.type).where(events.c.game == games.c.id)
        last_type = last.order_by(events.c.seq.desc()).limit(1).scalar_subquery()
        query = select(games.c.id).where(last_type != TYPES[GameEnded][0]).order_by(games.c.id)
        return list(self._connection.scalars(query))

    def finished(
        self, mode: Mode, name: str | None, limit: int | None = None, rules: Rules = RUSSIAN
    ) -> list[int]:
        """The newest games of this mode and rules with this name in seat 1, the last to end first.

        Excluded games are left out. None is replayed, so a damaged one may be among them.
        """
        first, last = events.alias(), events.alias()
        length = select(func.max(events.c.seq)).where(events.c.game == games.c.id).scalar_subquery()
        setup = case((func.json_valid(first.c.data), first.c.data))
        russian, wanted = (func.json(json.dumps(to_json(each))) for each in (RUSSIAN, rules))
        seated = func.json_extract(json.dumps(name), "$")  # The driver refuses a lone surrogate.
        query = (
            select(games.c.id, last.c.at)
            .join(first, (first.c.game == games.c.id) & (first.c.seq == 1))
            .join(last, (last.c.game == games.c.id) & (last.c.seq == length))
            .where(games.c.contest == (mode is Mode.CONTEST))
            .where(func.json_extract(setup, "$.mode") == mode.value)
            .where(func.json_extract(setup, "$.seats[0].name").is_not_distinct_from(seated))
            .where(func.coalesce(func.json_extract(setup, "$.rules"), russian) == wanted)
            .where(last.c.type == TYPES[GameEnded][0])
            .where(~self._is_excluded())
            .order_by(games.c.id.desc())  # By the index, so that the search stops at the limit.
        )
        found = self._connection.execute(query.limit(limit))
        return [game for game, _at in sorted(found, key=lambda row: str(row.at), reverse=True)]

    def excluded(self) -> set[UUID]:
        """The games that are left out of the list, the statistics and the computer's memory."""
        latest = {about.game: kind for kind, about in self.notes.read_as(_EXCLUSIONS, _About)}
        return {game for game, kind in latest.items() if kind == "game_excluded"}

    def exclude(self, game: UUID, *, undo: bool = False) -> bool:
        """Leave a game out, or take it back. Tells whether that changed anything."""
        if changed := (game in self.excluded()) == undo:
            kind = "game_included" if undo else "game_excluded"
            self.notes.append(_EXCLUSIONS, [Note(kind, {"game": str(game)})])
        return changed

    def seats(self) -> dict[UUID, Player | None]:
        """Our own seat in each game that was joined from here; None if we only watched."""
        return {about.game: about.player for _kind, about in self.notes.read_as(_SEATS, _About)}

    def note_seat(self, game: UUID, player: Player | None) -> None:
        self.notes.append(_SEATS, [Note("seat_taken", {"game": str(game), "player": player})])

    def current(self) -> int | None:
        return self._number(select(choices.c.game).order_by(choices.c.id.desc()).limit(1))

    def choose(self, game: int) -> None:
        if self.current() != game:
            self._connection.execute(insert(choices).values(game=game))

    def add(self, setup: GameStarted, rows: Sequence[Row]) -> int:
        """Save a new game, whose first row is `setup`, and give its id."""
        entry: dict[str, object] = {"uuid": str(setup.uuid), "contest": setup.mode is Mode.CONTEST}
        if fixture := setup.fixture:
            entry |= {"tournament": str(fixture.tournament), "fixture": fixture.number}
        try:
            game = self._connection.execute(insert(games), entry).lastrowid
        except IntegrityError:
            raise ConflictError("This tournament game has been played and saved already.") from None
        if rows:  # A joined game has none until it is over.
            self.append(game, 0, rows)
        return game

    def append(self, game: int, version: int, rows: Sequence[Row]) -> None:
        """Add events after event number `version`. The key (game, seq) lets only one writer."""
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
        """All of them, oldest first; or the one that has this UUID."""
        query = select(tournaments).order_by(tournaments.c.id)
        if uuid:
            query = query.where(tournaments.c.uuid == str(uuid))
        return [TournamentRow(*row) for row in self._connection.execute(query)]

    def add_tournament(self, uuid: UUID, folder: str, plan: str) -> int:
        entry = {"uuid": str(uuid), "folder": folder, "plan": plan}
        return self._connection.execute(insert(tournaments), entry).lastrowid

    def fixtures(self, tournament: UUID) -> dict[int, int]:
        """The ids of a tournament's saved games, by their numbers in its schedule."""
        query = select(games.c.fixture, games.c.id).where(games.c.tournament == str(tournament))
        return {row.fixture: row.id for row in self._connection.execute(query)}

    def has_fixtures_past(self, tournament: UUID, last: int) -> bool:
        """Whether the tournament has a game whose number is not from 1 to `last`."""
        query = select(games.c.id).where(games.c.tournament == str(tournament))
        return self._number(query.where(~games.c.fixture.between(1, last))) is not None

    def structural_faults(self) -> list[str]:
        """What SQLite's own checks find, in its words."""
        ask = self._connection.exec_driver_sql
        faults = [fault for fault in ask("PRAGMA integrity_check(10)").scalars() if fault != "ok"]
        orphans = set(ask("PRAGMA foreign_key_check").scalars())
        return faults + [f"FOREIGN KEY constraint failed: {table}" for table in sorted(orphans)]

    def missing_guards(self) -> list[str]:
        names = set(self._connection.exec_driver_sql("SELECT name FROM sqlite_master").scalars())
        wanted = {guard for table in names & metadata.tables.keys() for guard in guards(table)}
        return sorted(wanted - names)

    def _is_excluded(self) -> ColumnElement[bool]:
        return games.c.uuid.in_([str(game) for game in self.excluded()])

    def _number(self, query: Executable) -> int | None:
        found: int | None = self._connection.scalar(query)
        return found
