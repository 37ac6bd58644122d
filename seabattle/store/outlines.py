"""Games in outline, for going over thousands at once: SQLite counts the shots, and gives the rest.

Nothing here checks a game against the rules. That takes a replay, which is forty times slower.
"""

from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple
from uuid import UUID

from sqlalchemy import Connection, text

from seabattle.rules.events import Event, GameStarted
from seabattle.store.codec import stored_event, stored_time
from seabattle.store.errors import BadEventError

# What is particular to one game is taken out of its first event, so that the codec, which
# remembers what it has read, reads each different event only once.
_QUERY = text("""
SELECT games.id, games.uuid, max(seq),
    (SELECT at FROM events WHERE game = games.id ORDER BY seq DESC LIMIT 1),
    count(*) FILTER (WHERE type = 'shot' AND data GLOB '{"player": 1,*'),
    count(*) FILTER (WHERE type = 'shot' AND data GLOB '{"player": 2,*'),
    group_concat(
        type || ' ' || version || ' ' || CASE seq WHEN 1 THEN json_replace(
            json_remove(data, '$.seed', '$.memory', '$.remembered'), '$.uuid', :nobody
        ) ELSE data END,
        char(10)
    ) FILTER (WHERE type != 'shot')
FROM games LEFT JOIN events ON game = games.id
WHERE NOT contest AND games.id BETWEEN :first AND :last
GROUP BY games.id
""")


class Outline(NamedTuple):
    uuid: UUID
    setup: GameStarted
    """Without its UUID, its seed and the computer's memory."""
    events: list[Event]
    """All but the shots, in no promised order."""
    shots: tuple[int, int]
    """How many each player fired."""
    last_at: datetime


def outlines(connection: Connection, first: int, last: int) -> Iterator[tuple[int, Outline | None]]:
    """The games with these ids and those between, but for contests. A damaged one may be None."""
    values = {"first": first, "last": last, "nobody": str(UUID(int=0))}
    for game, *row in connection.execute(_QUERY, values).all():
        try:
            yield game, _outline(*row)
        except (BadEventError, ValueError):
            yield game, None


def _outline(uuid: str, length: int, at: Any, one: int, two: int, rest: str | None) -> Outline:
    events = list(map(_event, (rest or "").split("\n")))
    (setup,) = (event for event in events if type(event) is GameStarted)
    if len(events) + one + two != length:
        raise ValueError(length)
    return Outline(UUID(uuid), setup, events, (one, two), stored_time(at))


@lru_cache(maxsize=4096)
def _event(line: str) -> Event:
    name, version, data = line.split(" ", 2)
    return stored_event(name, int(version), data)
