"""Turning an event that an older version saved into today's form, as it is read.

The save file itself is never rewritten. A field that an old event lacks takes its default, and
needs nothing here. A field whose value must be worked out is a case below, which may use the game's
earlier events.
"""

from collections.abc import Iterable
from dataclasses import replace

from seabattle.rules.chart import Result
from seabattle.rules.events import Player, ShipPlaced, Shot
from seabattle.rules.ships import Ship, ship_at
from seabattle.store.codec import Record


def upgraded(records: Iterable[Record]) -> list[Record]:
    """Give one game's records, in order, in today's form."""
    placed: dict[Player, list[Ship]] = {player: [] for player in Player}
    found = []
    for record in records:
        match record.event:
            case ShipPlaced(player, ship):
                placed[player].append(ship)
            case Shot(player, cell, Result.SUNK, turn, None):  # It did not name the sunk ship.
                # Any other ship that was placed on this cell had been taken back before the last.
                sunk = ship_at(reversed(placed[player.other]), cell)
                record = replace(record, event=Shot(player, cell, Result.SUNK, turn, sunk))
        found.append(record)
    return found
