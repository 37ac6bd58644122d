"""Notes: events that belong to no game. Each lies in a named stream, which only grows."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, func, insert, select

from seabattle.store.codec import from_json, timestamp
from seabattle.store.errors import BadEventError, ConflictError, DamagedError
from seabattle.store.schema import notes

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Note:
    """Its type, its version and the keys of its data are promises, as an event's are."""

    type: str
    data: dict[str, Any]
    version: int = 1
    at: datetime = field(default_factory=lambda: datetime.now(UTC))


class Notes:
    """The streams, as one transaction sees them."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def read(self, stream: str) -> list[Note]:
        """A stream's notes, oldest first. One that was never written to is empty."""
        return self._read(notes.c.stream == stream).get(stream, [])

    def read_as(self, stream: str, kind: type[_T]) -> list[tuple[str, _T]]:
        """Each note's type, and its data as a dataclass of this kind."""
        found = []
        for seq, note in enumerate(self.read(stream), 1):
            try:
                found.append((note.type, from_json(kind, note.data)))
            except BadEventError:
                raise _damaged(stream, seq) from None
        return found

    def read_all(self, prefix: str) -> dict[str, list[Note]]:
        """The streams whose names begin so, each with its notes."""
        return self._read(_begins(prefix))

    def last(self, stream: str) -> Note | None:
        query = select(notes).where(notes.c.stream == stream).order_by(notes.c.seq.desc())
        row = self._connection.execute(query.limit(1)).first()
        return _note(row) if row else None

    def streams(self, prefix: str = "") -> list[str]:
        """The names that begin so, in the order of the alphabet."""
        query = select(notes.c.stream).distinct().where(_begins(prefix)).order_by(notes.c.stream)
        return list(self._connection.scalars(query))

    def append(self, stream: str, new: Sequence[Note], *, after: int | None = None) -> None:
        """Add notes to a stream.

        If they were decided from an earlier reading, `after` is the number of notes read then,
        and a stream that has changed since is a conflict.
        """
        query = select(func.max(notes.c.seq)).where(notes.c.stream == stream)
        length = self._connection.scalar(query) or 0
        if after not in (None, length):
            raise ConflictError(
                "Another command has changed the save file meanwhile, so this change was not made. "
                "Try again."
            )
        if rows := [_row(stream, seq, note) for seq, note in enumerate(new, length + 1)]:
            self._connection.execute(insert(notes), rows)

    def _read(self, condition: ColumnElement[bool]) -> dict[str, list[Note]]:
        found: dict[str, list[Note]] = {}
        query = select(notes).where(condition).order_by(notes.c.stream, notes.c.seq)
        for row in self._connection.execute(query):
            found.setdefault(row.stream, []).append(_note(row))
        return found


def _begins(prefix: str) -> ColumnElement[bool]:
    # Unlike LIKE, a range uses the key and heeds the case of letters.
    return notes.c.stream.between(prefix, prefix + "\U0010ffff")


def _row(stream: str, seq: int, note: Note) -> dict[str, object]:
    return {
        "stream": stream,
        "seq": seq,
        "type": note.type,
        "version": note.version,
        "at": timestamp(note.at.astimezone(UTC)),
        "data": json.dumps(note.data),
    }


def _note(row: Any) -> Note:
    try:
        return Note(row.type, {**json.loads(row.data)}, row.version, datetime.fromisoformat(row.at))
    except (TypeError, ValueError, RecursionError):
        raise _damaged(row.stream, row.seq) from None


def _damaged(stream: str, seq: int) -> DamagedError:
    return DamagedError(
        "The save file is damaged: note {seq} of “{stream}” cannot be read.", seq=seq, stream=stream
    )
