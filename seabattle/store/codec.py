"""Events to and from JSON. The save file, `--json` and exports all use this one form."""

import json
from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, fields, is_dataclass
from datetime import UTC, datetime
from enum import Enum
from functools import cache, lru_cache
from types import UnionType
from typing import Any, NamedTuple, TypeVar, cast, get_args, get_origin, get_type_hints
from uuid import UUID

from seabattle.errors import SeaBattleError
from seabattle.rules import events
from seabattle.rules.cells import Cell
from seabattle.rules.events import Event
from seabattle.rules.ships import Ship
from seabattle.store.errors import BadEventError

TYPES: dict[type[Event], tuple[str, int]] = {
    events.GameStarted: ("game_started", 1),
    events.Named: ("named", 1),
    events.ShipPlaced: ("ship_placed", 1),
    events.ShipRemoved: ("ship_removed", 1),
    events.FleetConfirmed: ("fleet_confirmed", 1),
    events.Shot: ("shot", 1),
    events.HintTaken: ("hint_taken", 1),
    events.Surrendered: ("surrendered", 1),
    events.Warned: ("warned", 1),
    events.Clocked: ("clocked", 1),
    events.Forfeited: ("forfeited", 1),
    events.GameEnded: ("game_ended", 1),
}
"""Each event's stored name and version. These and the field names are promises; class names not."""

_CLASSES = {stored: kind for kind, stored in TYPES.items()}
_SPARSE = ("ship", "by_hand", "no_memory", "remembered", "memory", "series", "folder", "sandboxed")
"""The fields that are left out where they have nothing to say."""
# What every platform can show in local time.
_EARLIEST, _LATEST = datetime(1971, 1, 1, tzinfo=UTC), datetime(3000, 1, 1, tzinfo=UTC)

Json = dict[str, Any]
_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Record:
    """An event and its time."""

    at: datetime
    event: Event


class Row(NamedTuple):
    """A record as the save file holds it."""

    type: str
    version: int
    at: str
    data: str


def to_row(record: Record) -> Row:
    event = record.event
    is_unique = isinstance(event, events.GameStarted)
    data = json.dumps(_plain(event)) if is_unique else _event_data(event)
    return Row(*TYPES[type(event)], timestamp(record.at), data)


def from_row(row: Row) -> Record:
    return Record(stored_time(row.at), stored_event(row.type, row.version, row.data))


def to_line(game: int, seq: int, record: Record) -> Json:
    """The form of one line of `replay --json` or of an export."""
    content: Json = _plain(record.event)
    return line_head(game, seq, record.at, type(record.event)) | content


def line_head(game: int, seq: int, at: datetime, kind: type[Event]) -> Json:
    name, version = TYPES[kind]
    return {"game": game, "seq": seq, "at": timestamp(at), "type": name, "version": version}


def from_line(line: Json) -> Record:
    data = {key: line[key] for key in line.keys() - {"game", "seq", "at", "type", "version"}}
    return Record(
        stored_time(line.get("at")), _event(line.get("type"), line.get("version", 1), data)
    )


def to_json(value: Any) -> Json:
    """Any dataclass whose fields are of the kinds that events have, or times, or plain tables."""
    data: Json = _plain(value)
    return data


def from_json(kind: type[_T], data: object) -> _T:
    """The value that `to_json` was given. Raises `BadEventError` for anything else."""
    try:
        value: _T = _reader(cast(Any, kind))(data)
    except TypeError:
        raise _bad_field("data") from None
    return value


def timestamp(at: datetime) -> str:
    return at.isoformat(timespec="microseconds").replace("+00:00", "Z")


def stored_time(text: Any) -> datetime:
    try:
        at = datetime.fromisoformat(text)
    except (TypeError, ValueError):
        raise _bad_field("at") from None
    if at.tzinfo is None or not _EARLIEST <= at < _LATEST:
        raise _bad_field("at")
    return at.astimezone(UTC)


# All games together have only a few thousand different events, so most are converted once.
@lru_cache(maxsize=4096)
def _event_data(event: Event) -> str:
    return json.dumps(_plain(event))


@lru_cache(maxsize=4096)
def stored_event(name: str, version: int, data: str) -> Event:
    try:
        content = json.loads(data)
    except (TypeError, ValueError, RecursionError):
        raise _bad_field("data") from None
    return _event(name, version, content)


def _plain(value: Any) -> Any:
    match value:
        case Enum():
            return value.value
        case None | str() | int() | float() | dict():
            return value
        case datetime():
            return timestamp(value)
        case Cell() | Ship() | UUID():
            return str(value)
        case tuple():
            return [_plain(item) for item in value]
    parts = {field.name: getattr(value, field.name) for field in fields(value)}
    return {name: _plain(part) for name, part in parts.items() if part or name not in _SPARSE}


def _event(name: object, version: object, data: object) -> Event:
    kind: Any = (
        _CLASSES.get((name, version)) if type(name) is str and type(version) is int else None
    )
    if kind is None:
        raise BadEventError("its type or version is unknown; a newer sb may have written it")
    event: Event = from_json(kind, data)
    return event


def _bad_field(name: str) -> BadEventError:
    return BadEventError("its field “{name}” is missing, unknown or wrong", name=name[:40])


_Reader = Callable[[Any], Any]


@cache
def _reader(kind: Any) -> _Reader:
    """A function from JSON to a value of exactly this type, made from the type's annotations."""
    parsers: Mapping[Any, _Reader] = {Cell: Cell.parse, Ship: Ship.parse, UUID: UUID}
    if kind in parsers:
        parse = lru_cache(maxsize=1024)(parsers[kind])
        return lambda value: parse(_exactly(str, value))
    if kind is datetime:
        return stored_time
    if get_origin(kind) is dict:
        return lambda value: _exactly(dict, value)
    if isinstance(kind, UnionType):  # Always `X | None`.
        read = _reader(get_args(kind)[0])
        return lambda value: None if value is None else read(value)
    if get_args(kind)[1:] == (...,):
        read = _reader(get_args(kind)[0])
        return lambda value: tuple(map(read, _exactly(list, value)))
    if get_origin(kind) is tuple:
        readers = [_reader(part) for part in get_args(kind)]
        return lambda value: tuple(
            read(item) for read, item in zip(readers, _exactly(list, value), strict=True)
        )
    if is_dataclass(kind):
        return _dataclass_reader(kind)
    if issubclass(kind, Enum):
        return lambda value: kind(_exactly(int if issubclass(kind, int) else str, value))
    return lambda value: _exactly(kind, value)


def _dataclass_reader(kind: Any) -> _Reader:
    readers = {name: _reader(hint) for name, hint in get_type_hints(kind).items()}
    required = {field.name for field in fields(kind) if field.default is MISSING}

    def read(data: Any) -> Any:
        if missing := required - _exactly(dict, data).keys():
            raise _bad_field(min(missing))
        values = {}
        for name, value in data.items():
            try:
                values[name] = readers[name](value)
            except (KeyError, TypeError, ValueError, SeaBattleError):
                raise _bad_field(name) from None
        return kind(**values)

    return read


def _exactly(kind: type, value: Any) -> Any:
    if type(value) is not kind:  # Unlike isinstance, this does not take True for 1.
        raise TypeError(kind)
    return value
