"""Turning dataclasses into JSON and back, by their fields and annotations alone.

The save file, exports and `--json` all use this one form.
"""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from datetime import UTC, datetime
from enum import Enum
from functools import cache, lru_cache
from pathlib import PurePath
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints
from uuid import UUID

from seabattle.errors import SeaBattleError
from seabattle.rules.cells import Cell
from seabattle.rules.ships import Ship
from seabattle.store.errors import BadEventError

Json = dict[str, Any]
_T = TypeVar("_T")

# Every system can show the times between these two in its local time.
_EARLIEST, _LATEST = datetime(1971, 1, 1, tzinfo=UTC), datetime(3000, 1, 1, tzinfo=UTC)


def to_json(value: Any) -> Any:
    """Give the value as the dictionaries, lists, strings and numbers that `json.dumps` takes.

    A dataclass or a named tuple becomes an object of its fields. A field that has `sparse` in its
    metadata is left out while it is empty.
    """
    match value:
        case Enum():
            return value.value
        case None | str() | int() | float():
            return value
        case datetime():
            return timestamp(value)
        case Cell() | Ship() | UUID() | PurePath():
            return str(value)
        case Mapping():
            return {to_json(key): to_json(item) for key, item in value.items()}
        case tuple() if hasattr(value, "_fields"):
            return fields_of(value, *value._fields)
        case [*items]:
            return [to_json(item) for item in items]
    kept = (f.name for f in fields(value) if not f.metadata.get("sparse") or getattr(value, f.name))
    return fields_of(value, *kept)


def fields_of(value: object, *names: str) -> Json:
    """Give these attributes of the value, which may be properties, as a JSON object."""
    return {name: to_json(getattr(value, name)) for name in names}


def from_json(kind: type[_T], data: object) -> _T:
    """Read back the value that `to_json` was given. Anything else raises `BadEventError`."""
    try:
        value: _T = _reader(cast(Any, kind))(data)
    except (TypeError, ValueError):
        raise bad_field("data") from None
    return value


def timestamp(at: datetime) -> str:
    """Write a UTC time in ISO 8601. Such texts sort in the order of their times."""
    return at.isoformat(timespec="microseconds").replace("+00:00", "Z")


def stored_time(text: Any) -> datetime:
    """Read a time that `timestamp` wrote."""
    try:
        at = datetime.fromisoformat(text)
    except (TypeError, ValueError):
        raise bad_field("at") from None
    if at.tzinfo is None or not _EARLIEST <= at < _LATEST:
        raise bad_field("at")
    return at.astimezone(UTC)


def bad_field(name: str) -> BadEventError:
    """The refusal of a field. It quotes no value, since a value may be a hidden ship."""
    return BadEventError("its field “{name}” is missing, unknown or wrong", name=name[:40])


_Reader = Callable[[Any], Any]


@cache
def _reader(kind: Any) -> _Reader:
    """Make the function that reads a value of exactly this type, from the type's annotations."""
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
            raise bad_field(min(missing))
        values = {}
        for name, value in data.items():
            try:
                values[name] = readers[name](value)
            except (KeyError, TypeError, ValueError, SeaBattleError):
                raise bad_field(name) from None
        return kind(**values)

    return read


def _exactly(kind: type, value: Any) -> Any:
    if type(value) is not kind:  # Unlike isinstance, this does not take True for 1.
        raise TypeError(kind)
    return value
