"""The state of a game, and `evolve`: how one event changes it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import reduce

from seabattle.rules.chart import Chart
from seabattle.rules.events import (
    Event,
    FleetConfirmed,
    GameEnded,
    GameStarted,
    Player,
    ShipPlaced,
    ShipRemoved,
    Shot,
)
from seabattle.rules.ships import Ship


class Phase(StrEnum):
    PLACING = "placing"
    BATTLE = "battle"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Waters:
    """One player's half of the game."""

    ships: tuple[Ship, ...] = ()
    confirmed: bool = False
    chart: Chart = Chart()  # noqa: RUF009 - a chart is immutable
    """What the opponent has found out about these waters."""
    shots_taken: int = 0
    """How many times the opponent has fired here."""

    @property
    def decks(self) -> int:
        return sum(ship.mask for ship in self.ships)


@dataclass(frozen=True, slots=True)
class Game:
    """`Game(setup)` is a game that has just started."""

    setup: GameStarted
    sides: tuple[Waters, Waters] = (Waters(), Waters())
    turn: Player | None = None
    ending: GameEnded | None = None

    def waters(self, player: Player) -> Waters:
        return self.sides[player - 1]

    @property
    def placing(self) -> tuple[Player, ...]:
        """The players whose fleets are not yet confirmed."""
        return tuple(each for each in self.setup.defenders if not self.waters(each).confirmed)

    @property
    def phase(self) -> Phase:
        if self.ending:
            return Phase.OVER
        return Phase.BATTLE if self.turn or not self.placing else Phase.PLACING


def evolve(game: Game, event: Event) -> Game:
    """The game after the event. It judges nothing: that was done when the event was decided."""
    match event:
        case Shot(player, cell, result, turn):
            old = game.waters(player.other)
            chart = old.chart if cell.mask & old.chart.shot else old.chart.after(cell, result)
            new = Waters(old.ships, old.confirmed, chart, old.shots_taken + 1)
            return _with(game, player.other, new, turn)
        case ShipPlaced(player, ship):
            return _with(game, player, Waters((*game.waters(player).ships, ship)))
        case ShipRemoved(player, ship):
            kept = tuple(other for other in game.waters(player).ships if other != ship)
            return _with(game, player, Waters(kept))
        case FleetConfirmed(player):
            turn = game.setup.first if game.placing == (player,) else None
            return _with(game, player, Waters(game.waters(player).ships, confirmed=True), turn)
        case GameEnded():
            return replace(game, turn=None, ending=event)
    return game  # The other events matter to the protocol alone.


def replay(setup: GameStarted, events: Iterable[Event]) -> Game:
    return reduce(evolve, events, Game(setup))


def _with(game: Game, player: Player, waters: Waters, turn: Player | None = None) -> Game:
    sides = (waters, game.sides[1]) if player is Player.ONE else (game.sides[0], waters)
    return Game(game.setup, sides, turn)
