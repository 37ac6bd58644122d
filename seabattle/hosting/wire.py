"""What a host and a guest agree on: the shape of a link, and a move as the body of a request."""

from typing import Any

from seabattle.games.moves import Arrange, PersonMove, Placement
from seabattle.hosting.errors import bad_request
from seabattle.rules.cells import Cell
from seabattle.rules.commands import Abandon, Fire, GiveName, Surrender, TakeHint
from seabattle.rules.events import Player
from seabattle.rules.ships import Ship
from seabattle.store.json_values import Json, fields_of

PROTOCOL_HEADER, PROTOCOL = "Sb-Protocol", "1"
"""The protocol's number. It changes only if a guest of an older version could no longer play."""
LINK_PATH = "/g/"
SECRET = "[0-9A-Za-z]{1,128}"
PUNCTUATION = r"[\W_]*"
"""The pattern of what a chat leaves beside a link, such as the `).` that ends a sentence."""
HEARTBEAT = 2.0
"""After this many seconds with no news, a stream sends a message to show that it is alive."""

_FLAGS = ("clear", "undo", "auto", "confirm")
MOVE_FIELDS: dict[str, dict[str, type]] = {
    "place": dict.fromkeys((*_FLAGS, "dry_run"), bool) | {"remove": list, "ships": list},
    "fire": {"cell": str},
    "hint": {"cell": str},
    "name": {"name": str},
    "surrender": {},
    "abandon": {},
}
"""The route of each move, with the keys that its body may have and their types."""


def move_request(move: PersonMove) -> tuple[str, Json]:
    """Give the route and the body of the request that makes this move."""
    match move:
        case Arrange(_, changes):
            return "place", fields_of(changes, *_FLAGS, "remove", "ships")
        case Fire(_, cell):
            return "fire", {"cell": str(cell)}
        case TakeHint(_, cell):
            return "hint", {"cell": str(cell)}
        case GiveName(_, name):
            return "name", {"name": name}
        case Surrender():
            return "surrender", {}
        case Abandon():
            return "abandon", {}


def requested_move(route: str, body: Json, player: Player) -> PersonMove:
    """Read the move that a request asks for. It is the reverse of `move_request`."""
    for key, value in body.items():
        if type(value) is not MOVE_FIELDS[route].get(key):
            raise bad_request(key)
    match route, body:
        case "place", _:
            changes = Placement(
                remove=[Cell.parse(cell) for cell in _texts(body, "remove")],
                ships=[Ship.parse(ship) for ship in _texts(body, "ships")],
                **{flag: body.get(flag, False) for flag in _FLAGS},
            )
            return Arrange(player, changes)
        case "fire", {"cell": cell}:
            return Fire(player, Cell.parse(cell))
        case "hint", {"cell": cell}:
            return TakeHint(player, Cell.parse(cell))
        case "name", {"name": name}:
            return GiveName(player, name)
        case "surrender", _:
            return Surrender(player)
        case "abandon", _:
            return Abandon(player)
    raise bad_request(*MOVE_FIELDS[route])


def _texts(body: Json, key: str) -> list[Any]:
    if not all(isinstance(each, str) for each in body.get(key, [])):
        raise bad_request(key)
    return list(body.get(key, []))
