"""Events as rows of the save file, and as lines of an export or of `--json`.

Each event says its own stored name, and its fields follow from its annotations. So nothing here
changes when an event is added.
"""

import json
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple, get_args

from seabattle.rules.events import Event
from seabattle.store.errors import BadEventError
from seabattle.store.json_values import Json, bad_field, from_json, stored_time, timestamp, to_json

EVENT_TYPES = {kind.STORED_AS: kind for kind in get_args(Event)}
"""The class of each event, by its stored name and version."""


@dataclass(frozen=True, slots=True)
class Record:
    """An event, with the time at which it happened."""

    at: datetime
    event: Event


class Row(NamedTuple):
    """A record as the save file holds it. `data` is the event's fields in JSON."""

    type: str
    version: int
    at: str
    data: str


def to_row(record: Record) -> Row:
    event = record.event
    return Row(*event.STORED_AS, timestamp(record.at), json.dumps(to_json(event)))


def from_row(row: Row) -> Record:
    return Record(stored_time(row.at), stored_event(row.type, row.version, row.data))


def to_line(game: int, seq: int, record: Record) -> Json:
    """Give a record as one line of `replay --json` or of an export."""
    content: Json = to_json(record.event)
    return line_head(game, seq, record.at, type(record.event)) | content


def line_head(game: int, seq: int, at: datetime, kind: type[Event]) -> Json:
    """Give the keys that the line of every event has."""
    name, version = kind.STORED_AS
    return {"game": game, "seq": seq, "at": timestamp(at), "type": name, "version": version}


def from_line(line: Json) -> Record:
    data = {key: line[key] for key in line.keys() - {"game", "seq", "at", "type", "version"}}
    return Record(
        stored_time(line.get("at")), _event(line.get("type"), line.get("version", 1), data)
    )


# All games together have only a few thousand different events, so most are read only once.
@lru_cache(maxsize=4096)
def stored_event(name: str, version: int, data: str) -> Event:
    """Read the event of a row."""
    try:
        content = json.loads(data)
    except (TypeError, ValueError, RecursionError):
        raise bad_field("data") from None
    return _event(name, version, content)


def _event(name: object, version: object, data: object) -> Event:
    kind: Any = (
        EVENT_TYPES.get((name, version)) if type(name) is str and type(version) is int else None
    )
    if kind is None:
        raise BadEventError("its type or version is unknown; a newer sb may have written it")
    event: Event = from_json(kind, data)
    return event
