"""Notes: events that belong to no game. Each lies in a named stream, which only grows.

A note that cannot be read costs only itself. It is passed over and named, and the rest are read.
"""

import json
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, TypeVar

from sqlalchemy import Connection, Integer, LargeBinary, cast, func, insert, select

from seabattle.errors import Phrase
from seabattle.store import pass_over
from seabattle.store.errors import BadEventError, ConflictError, DamagedError
from seabattle.store.json_values import from_json, stored_time, timestamp
from seabattle.store.schema import notes

_T = TypeVar("_T")

# Text is read as bytes, since the driver would fail the whole query on one row that is not UTF-8.
_ROWS = select(
    cast(notes.c.seq, Integer),
    *(cast(notes.c[name], LargeBinary) for name in ("type", "version", "at", "data")),
)


@dataclass(frozen=True, slots=True)
class Note:
    """One event of a stream. Its type, its version and the keys of its data must never change."""

    type: str
    data: dict[str, Any]
    version: int = 1
    at: datetime = field(default_factory=lambda: datetime.now(UTC))
    seq: int = field(default=0, compare=False)
    """Its number in the stream that it was read from."""


class Notes:
    """The streams, as one transaction sees them."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.damaged: dict[tuple[str, int], Phrase] = {}
        """The notes that this transaction has passed over, by their stream and number."""

    def read(self, stream: str) -> list[Note]:
        """A stream's sound notes, oldest first. A stream that was never written to is empty."""
        query = _ROWS.where(notes.c.stream == stream).order_by(notes.c.seq)
        found = (self._note(stream, row) for row in self._connection.execute(query))
        return list(filter(None, found))

    def read_as(self, stream: str, kind: type[_T], types: Collection[str]) -> list[tuple[str, _T]]:
        """Each note's type, with its data as a dataclass of this kind.

        A note whose type is not among `types`, or whose data does not fit, counts as damaged.
        """
        found = []
        for note in self.read(stream):
            with suppress(BadEventError):
                if note.type in types:
                    found.append((note.type, from_json(kind, note.data)))
                    continue
            self.pass_over(stream, note.seq)
        return found

    def last(self, stream: str) -> Note | None:
        """The newest sound note of a stream."""
        query = _ROWS.where(notes.c.stream == stream).order_by(notes.c.seq.desc())
        with self._connection.execute(query) as rows:
            return next(filter(None, (self._note(stream, row) for row in rows)), None)

    def types(self, stream: str) -> dict[int, str]:
        """The type of each note by its number, even of a note whose data cannot be read."""
        rows = self._connection.execute(_ROWS.where(notes.c.stream == stream))
        return {seq: kind.decode(errors="replace") for seq, kind, *_rest in rows}

    def length(self, stream: str) -> int:
        """The number of a stream's last note, whether or not that one is sound."""
        query = select(func.max(cast(notes.c.seq, Integer))).where(notes.c.stream == stream)
        return self._connection.scalar(query) or 0

    def pass_over(self, stream: str, seq: int) -> None:
        """Report a note as damaged. A reader calls this for a note that makes no sense to it."""
        damage = DamagedError(
            "The save file is damaged: note {seq} of “{stream}” cannot be read, and is left out.",
            seq=seq,
            stream=stream,
        )
        self.damaged[stream, seq] = damage.phrase
        pass_over(damage)

    def streams(self, prefix: str = "") -> list[str]:
        """The names of the streams that begin with the prefix, in the order of the alphabet."""
        # Unlike LIKE, a range uses the key and heeds the case of letters.
        begins = notes.c.stream.between(prefix, prefix + "\U0010ffff")
        query = select(cast(notes.c.stream, LargeBinary)).distinct().where(begins)
        return sorted(name.decode(errors="replace") for name in self._connection.scalars(query))

    def append(self, stream: str, new: Sequence[Note], *, after: int | None = None) -> None:
        """Add notes to a stream.

        If they were decided from an earlier reading, `after` is the stream's `length` then,
        and a stream that has changed since is a conflict.
        """
        length = self.length(stream)
        if after not in (None, length):
            raise ConflictError(
                "Another command has changed the save file meanwhile, so this change was not made. "
                "Try again."
            )
        if rows := [_row(stream, seq, note) for seq, note in enumerate(new, length + 1)]:
            self._connection.execute(insert(notes), rows)

    def _note(self, stream: str, row: Sequence[Any]) -> Note | None:
        seq, kind, version, at, data = row
        try:
            fields = {**json.loads(data.decode())}
            return Note(kind.decode(), fields, int(version), stored_time(at.decode()), seq)
        except (BadEventError, TypeError, ValueError, RecursionError):
            self.pass_over(stream, seq)
            return None


def _row(stream: str, seq: int, note: Note) -> dict[str, object]:
    return {
        "stream": stream,
        "seq": seq,
        "type": note.type,
        "version": note.version,
        "at": timestamp(note.at.astimezone(UTC)),
        "data": json.dumps(note.data),
    }
