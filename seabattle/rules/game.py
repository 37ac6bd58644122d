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
class Board:
    """One player's half of the game."""

    ships: tuple[Ship, ...] = ()
    confirmed: bool = False
    chart: Chart = Chart()  # noqa: RUF009 - a chart is immutable
    """What the opponent has found out about this board."""
    shots_taken: int = 0
    """How many times the opponent has fired here."""

    @property
    def decks(self) -> int:
        return sum(ship.mask for ship in self.ships)


@dataclass(frozen=True, slots=True)
class Game:
    """`Game(setup)` is a game that has just started."""

    setup: GameStarted
    boards: tuple[Board, Board] = (Board(), Board())
    turn: Player | None = None
    ending: GameEnded | None = None

    def board(self, player: Player) -> Board:
        return self.boards[player - 1]

    @property
    def placing(self) -> tuple[Player, ...]:
        """The players whose fleets are not yet confirmed."""
        return tuple(each for each in self.setup.defenders if not self.board(each).confirmed)

    @property
    def phase(self) -> Phase:
        if self.ending:
            return Phase.OVER
        return Phase.BATTLE if self.turn or not self.placing else Phase.PLACING


def evolve(game: Game, event: Event) -> Game:
    """The game after the event. It judges nothing: that was done when the event was decided."""
    match event:
        case Shot(player, cell, result, turn):
            old = game.board(player.other)
            chart = old.chart if cell.mask & old.chart.shot else old.chart.after(cell, result)
            new = Board(old.ships, old.confirmed, chart, old.shots_taken + 1)
            return _with(game, player.other, new, turn)
        case ShipPlaced(player, ship):
            return _with(game, player, Board((*game.board(player).ships, ship)))
        case ShipRemoved(player, ship):
            kept = tuple(other for other in game.board(player).ships if other != ship)
            return _with(game, player, Board(kept))
        case FleetConfirmed(player):
            turn = game.setup.first if game.placing == (player,) else None
            return _with(game, player, Board(game.board(player).ships, confirmed=True), turn)
        case GameEnded():
            return replace(game, turn=None, ending=event)
    return game  # The other events matter to the protocol alone.


def replay(setup: GameStarted, events: Iterable[Event]) -> Game:
    return reduce(evolve, events, Game(setup))


def _with(game: Game, player: Player, board: Board, turn: Player | None = None) -> Game:
    boards = (board, game.boards[1]) if player is Player.ONE else (game.boards[0], board)
    return Game(game.setup, boards, turn)
