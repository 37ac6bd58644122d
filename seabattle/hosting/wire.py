"""What a host and a guest agree on: the shape of a link, and a move as the body of a request."""

from typing import Any

from seabattle.errors import SeaBattleError, excerpt
from seabattle.games.moves import Arrange, PersonMove, Placement
from seabattle.rules.cells import Cell
from seabattle.rules.commands import Fire, GiveName, Surrender, TakeHint
from seabattle.rules.events import Player
from seabattle.rules.ships import Ship
from seabattle.store.json_values import Json

PROTOCOL_HEADER, PROTOCOL = "Sb-Protocol", "1"
"""The number changes only if a guest of an older version could no longer follow."""
LINK_PATH = "/g/"
HEARTBEAT = 2.0
"""The seconds of silence after which a stream shows that it is alive."""

_FLAGS = ("clear", "undo", "auto", "confirm")
MOVE_FIELDS: dict[str, dict[str, type]] = {
    "place": dict.fromkeys((*_FLAGS, "dry_run"), bool) | {"remove": list, "ships": list},
    "fire": {"cell": str},
    "hint": {"cell": str},
    "name": {"name": str},
    "surrender": {},
}
"""The route of each move, and what its body may hold."""


def move_request(move: PersonMove) -> tuple[str, Json]:
    """The move's route and body."""
    match move:
        case Arrange(_, changes):
            return "place", {flag: getattr(changes, flag) for flag in _FLAGS} | {
                "remove": [str(cell) for cell in changes.remove],
                "ships": [str(ship) for ship in changes.ships],
            }
        case Fire(_, cell):
            return "fire", {"cell": str(cell)}
        case TakeHint(_, cell):
            return "hint", {"cell": str(cell)}
        case GiveName(_, name):
            return "name", {"name": name}
        case Surrender():
            return "surrender", {}


def requested_move(route: str, body: Json, player: Player) -> PersonMove:
    for key, value in body.items():
        if type(value) is not MOVE_FIELDS[route].get(key):
            raise bad_field(key)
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
    raise bad_field(*MOVE_FIELDS[route])


def bad_field(name: str) -> SeaBattleError:
    return SeaBattleError(
        "The request's “{name}” is missing, unknown or wrong.",
        code="bad_request",
        name=excerpt(name),
    )


def bad_link() -> SeaBattleError:
    return SeaBattleError(
        "The host does not know this link. It may be cut short, or it may have been replaced: "
        "ask for it again.",
        code="bad_link",
    )


def other_version() -> SeaBattleError:
    return SeaBattleError(
        "The host and the guest run versions of sb that cannot play each other. "
        "Update the older one. A browser can open the link as it is.",
        code="other_version",
    )


def _texts(body: Json, key: str) -> list[Any]:
    if not all(isinstance(each, str) for each in body.get(key, [])):
        raise bad_field(key)
    return list(body.get(key, []))
