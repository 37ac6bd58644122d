"""Who is at a game on two machines just now. This is no event, and the log does not hold it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from seabattle.rules.events import Player
from seabattle.store.json_values import Json, timestamp


class Sighting(NamedTuple):
    """Whether a player is connected, and when they were last seen. None means never."""

    connected: bool = False
    last_seen: datetime | None = None


@dataclass(frozen=True, slots=True)
class Presence:
    """What one viewer knows of the people in a hosted game, and what follows from it."""

    players: Mapping[Player, Sighting] = field(default_factory=dict)
    """It is empty if nothing is known of them, as with a host of an older version."""
    rematch_offered: bool = False
    """True if the other player has started the next game, and waits there for the viewer."""
    may_abandon: bool = False
    abandon_from: datetime | None = None
    """When the viewer will be allowed to abandon the game, if an absent opponent stays away."""

    def __hash__(self) -> int:
        return hash(tuple(self.players.values()))


def presence_json(presence: Presence | None) -> Json:
    """Give the keys that a hosted game has for its presence. If that is unknown, nobody is here."""
    known = presence or Presence()
    players = dict.fromkeys(Player, Sighting()) | dict(known.players)
    return {
        "presence": {
            player: {"connected": connected, "last_seen": last_seen and timestamp(last_seen)}
            for player, (connected, last_seen) in players.items()
        },
        "rematch_offered": known.rematch_offered,
    }
