"""The state of a game, and `evolve`: how one event changes it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import reduce

from seabattle.rules.chart import Chart
from seabattle.rules.events import (
    Abandoned,
    Clocked,
    Event,
    FleetConfirmed,
    Forfeited,
    GameEnded,
    GameStarted,
    HintTaken,
    Named,
    PlayedOn,
    Player,
    Seat,
    ShipPlaced,
    ShipRemoved,
    Shot,
    Surrendered,
    Warned,
)
from seabattle.rules.ruleset import Turns
from seabattle.rules.ships import Ship


class Phase(StrEnum):
    PLACING = "placing"
    BATTLE = "battle"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Board:
    """One player's half of the game."""

    chart: Chart
    """What the opponent has found out about this board."""
    ships: tuple[Ship, ...] = ()
    confirmed: bool = False
    shots_taken: int = 0
    """How many times the opponent has fired here."""

    @property
    def decks(self) -> int:
        return sum(ship.mask for ship in self.ships)


@dataclass(frozen=True, slots=True)
class Game:
    """The state of a game after some of its events. It holds both fleets, so no screen gets it."""

    setup: GameStarted
    boards: tuple[Board, Board]
    turn: Player | None = None
    fired: int = 0
    """How many shots that player has fired in this turn."""
    ending: GameEnded | None = None

    @classmethod
    def start(cls, setup: GameStarted) -> "Game":
        empty = Board(Chart(rules=setup.rules))
        return cls(setup, (empty, empty))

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

    @property
    def has_shots(self) -> bool:
        """Whether anybody has fired yet."""
        return any(board.shots_taken for board in self.boards)

    @property
    def shots_left(self) -> int | None:
        """How many shots remain in the salvo that is being fired, or None if there is no salvo."""
        if self.setup.rules.turns is Turns.SALVO and self.turn in self.setup.defenders:
            return len(self.board(self.turn).chart.afloat) - self.fired
        return None


def evolve(game: Game, event: Event) -> Game:
    """Give the state of the game after one more event.

    It checks nothing, because `decide` has checked the move already.
    """
    match event:
        case Shot(player, cell, result, turn, sunk):
            old = game.board(player.other)
            chart = old.chart if cell.mask & old.chart.shot else old.chart.after(cell, result, sunk)
            new = Board(chart, old.ships, old.confirmed, old.shots_taken + 1)
            return _with(game, player.other, new, turn, game.fired + 1 if turn is player else 0)
        case ShipPlaced(player, ship):
            old = game.board(player)
            return _with(game, player, Board(old.chart, (*old.ships, ship)))
        case ShipRemoved(player, ship):
            old = game.board(player)
            kept = tuple(other for other in old.ships if other != ship)
            return _with(game, player, Board(old.chart, kept))
        case FleetConfirmed(player):
            turn = game.setup.first if game.placing == (player,) else None
            return _with(game, player, replace(game.board(player), confirmed=True), turn)
        case Named(player, name):
            one, two = (Seat(name) if each is player else game.setup.seat(each) for each in Player)
            return replace(game, setup=replace(game.setup, seats=(one, two)))
        case GameEnded():
            return replace(game, turn=None, ending=event)
        case (
            GameStarted()
            | HintTaken()
            | Surrendered()
            | Abandoned()
            | Warned()
            | Clocked()
            | PlayedOn()
            | Forfeited()
        ):
            return game  # These matter to the move log alone.


def replay(setup: GameStarted, events: Iterable[Event]) -> Game:
    """Rebuild the state of a game from its events."""
    return reduce(evolve, events, Game.start(setup))


def _with(
    game: Game, player: Player, board: Board, turn: Player | None = None, fired: int = 0
) -> Game:
    boards = (board, game.boards[1]) if player is Player.ONE else (game.boards[0], board)
    return Game(game.setup, boards, turn, fired)
