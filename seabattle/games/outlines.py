"""Games in outline, for going over thousands at once: every event is read except the shots.

Nothing here checks a game against the rules. That takes a replay, which is forty times slower.
"""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from seabattle.rules.events import Event, GameStarted, Player, Shot
from seabattle.store.codec import stored_event
from seabattle.store.errors import BadEventError
from seabattle.store.json_values import stored_time
from seabattle.store.log import Log, ShortRows

_SHOTS = (Shot.STORED_AS[0], "$.player", [player.value for player in Player])
_PARTICULARS = {"$.uuid": str(UUID(int=0)), "$.seed": None, "$.memory": None, "$.remembered": 0}


class Outline(NamedTuple):
    """What can be said of a game without replaying it."""

    uuid: UUID
    setup: GameStarted
    """The first event, without its UUID, its seed and the computer's memory."""
    events: list[Event]
    """All the events but the shots, in no promised order."""
    shots: tuple[int, ...]
    """How many shots each player fired."""
    last_at: datetime


def outlines(log: Log, ids: Collection[int]) -> dict[int, Outline]:
    """The outlines of these games. A game that is plainly damaged is left out."""
    found = {}
    for game, rows in log.short_rows(ids, _SHOTS, _PARTICULARS).items():
        with suppress(BadEventError, ValueError):
            found[game] = _outline(rows)
    return found


def _outline(rows: ShortRows) -> Outline:
    events = list(map(_event, rows.others))
    (setup,) = (event for event in events if type(event) is GameStarted)
    if len(events) + sum(rows.counts) != rows.length:
        raise ValueError(rows.length)
    return Outline(UUID(rows.uuid), setup, events, rows.counts, stored_time(rows.last_at))


@lru_cache(maxsize=4096)
def _event(line: str) -> Event:
    name, version, data = line.split(" ", 2)
    return stored_event(name, int(version), data)
