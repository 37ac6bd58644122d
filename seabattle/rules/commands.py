"""What a player or a referee may ask for. `decide` turns a command into events, or refuses it."""

from dataclasses import dataclass

from seabattle.rules.cells import Cell
from seabattle.rules.events import Clocked, Forfeited, PlayedOn, Player, Warned
from seabattle.rules.ships import Ship


@dataclass(frozen=True, slots=True)
class GiveName:
    """Give a player of a hosted game a name."""

    player: Player
    name: str


@dataclass(frozen=True, slots=True)
class Place:
    """Put these ships on the player's board."""

    player: Player
    ships: tuple[Ship, ...]
    by_hand: bool = False


@dataclass(frozen=True, slots=True)
class Remove:
    """Take back the ship that covers this cell."""

    player: Player
    cell: Cell


@dataclass(frozen=True, slots=True)
class Confirm:
    """Declare the player's fleet complete."""

    player: Player


@dataclass(frozen=True, slots=True)
class Fire:
    """Fire at a cell of the opponent's board."""

    player: Player
    cell: Cell


@dataclass(frozen=True, slots=True)
class TakeHint:
    """Record that the player was advised to fire at this cell."""

    player: Player
    cell: Cell


@dataclass(frozen=True, slots=True)
class Surrender:
    """Give up the game."""

    player: Player


@dataclass(frozen=True, slots=True)
class Abandon:
    """End a hosted game with no winner. With no player, it is the host who holds no seat."""

    player: Player | None


@dataclass(frozen=True, slots=True)
class Remark:
    """The referee adds a line to the move log that changes nothing on the boards."""

    event: Warned | Clocked | PlayedOn


@dataclass(frozen=True, slots=True)
class Forfeit:
    """The referee stops the game against one bot, or against both while they place."""

    offences: tuple[Forfeited, ...]


Command = (
    GiveName | Place | Remove | Confirm | Fire | TakeHint | Surrender | Abandon | Remark | Forfeit
)
