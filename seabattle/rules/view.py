"""What one viewer may see of a game. Everything shown to a user is made from a `View`."""

from dataclasses import dataclass, replace

from seabattle.rules.chart import Chart
from seabattle.rules.decide import require_human
from seabattle.rules.events import (
    Event,
    GameEnded,
    GameStarted,
    Mode,
    Player,
    ShipPlaced,
    ShipRemoved,
)
from seabattle.rules.game import Game, Phase
from seabattle.rules.ships import Ship


@dataclass(frozen=True, slots=True)
class SeenBoard:
    """One player's board as the viewer sees them."""

    chart: Chart
    ships: tuple[Ship, ...] | None
    """None while the fleet is a secret from the viewer."""
    unplaced: tuple[int, ...]
    """The lengths of the ships still to be placed."""
    shots_taken: int

    @property
    def rows(self) -> tuple[str, ...]:
        return self.chart.rows(sum(ship.mask for ship in self.ships or ()))


@dataclass(frozen=True, slots=True)
class View:
    setup: GameStarted
    """Without its seed until the game ends, since the seed gives the fleets away."""
    viewer: Player | None
    phase: Phase
    turn: Player | None
    placing: tuple[Player, ...]
    ending: GameEnded | None
    boards: dict[Player, SeenBoard]

    def hides(self, event: Event) -> bool:
        """Whether the event's ship or seed is still a secret from the viewer."""
        match event:
            case GameStarted():
                return self.ending is None
            case ShipPlaced(player, ship):
                board = self.boards[player]
                return board.ships is None and bool(ship.mask & ~board.chart.sunk)
            case ShipRemoved(player):
                return self.boards[player].ships is None
        return False


def view(game: Game, viewer: Player | None = None, *, revealed: bool = False) -> View:
    """The game as a human player sees it; with no viewer, as all its humans together may.

    `revealed` is for the earlier states of a game that has since ended.
    """
    setup = game.setup
    if viewer:
        require_human(setup, viewer)
    elif len(setup.humans) == 1:
        viewer = setup.humans[0]
    all_open = revealed or game.ending is not None or setup.mode is Mode.CVC

    def seen(player: Player) -> SeenBoard:
        board = game.board(player)
        placed = (ship.length for ship in board.ships)
        return SeenBoard(
            board.chart,
            board.ships if all_open or player is viewer else None,
            setup.rules.lengths_left(placed) if player in setup.defenders else (),
            board.shots_taken,
        )

    return View(
        replace(setup, seed=setup.seed if game.ending else None, memory=None),
        viewer,
        game.phase,
        game.turn,
        game.placing,
        game.ending,
        {player: seen(player) for player in Player},
    )
