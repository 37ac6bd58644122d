"""What one viewer may know of a game: a `View` of its state, and its events with no secret."""

from dataclasses import dataclass, replace

from seabattle.rules.chart import Chart
from seabattle.rules.decide import require_human
from seabattle.rules.events import (
    Event,
    GameEnded,
    GameStarted,
    Mode,
    Player,
    SecretEvent,
    ShipPlaced,
    ShipRemoved,
)
from seabattle.rules.game import Game, Phase
from seabattle.rules.ships import Ship


@dataclass(frozen=True, slots=True)
class SeenBoard:
    """One player's board as the viewer sees it."""

    chart: Chart
    ships: tuple[Ship, ...] | None
    """The fleet on this board, or None while it is a secret from the viewer."""
    unplaced: tuple[int, ...]
    """The lengths of the ships still to be placed."""
    shots_taken: int

    @property
    def rows(self) -> tuple[str, ...]:
        return self.chart.rows(sum(ship.mask for ship in self.ships or ()))


@dataclass(frozen=True, slots=True)
class View:
    """The state of a game without anything that the viewer may not know."""

    setup: GameStarted
    """The first event, without the computer's memory.

    Until the game ends it has no seed either, since the fleets can be worked out from the seed.
    """
    viewer: Player | None
    phase: Phase
    turn: Player | None
    shots_left: int | None
    placing: tuple[Player, ...]
    ending: GameEnded | None
    boards: dict[Player, SeenBoard]


@dataclass(frozen=True, slots=True)
class HiddenShip:
    """What the viewer gets in place of a `ShipPlaced` or a `ShipRemoved` of a secret fleet.

    The event stays hidden even after its ship is sunk, because the order of placing would tell
    where the other ships are.
    """

    player: Player
    removed: bool = False


SeenEvent = Event | HiddenShip


def view(game: Game, viewer: Player | None = None, *, revealed: bool = False) -> View:
    """Give the game as one person may see it. With no viewer, it shows what all its people may see.

    `revealed` shows every ship. It is for the earlier states of a game that has since ended.
    """
    setup = game.setup
    if viewer:
        require_human(setup, viewer)
    elif len(setup.humans) == 1:
        viewer = setup.humans[0]
    all_open = revealed or game.ending is not None or setup.mode is Mode.CVC

    def seen(player: Player) -> SeenBoard:
        board = game.board(player)
        unplaced = setup.rules.lengths_left(ship.length for ship in board.ships)
        return SeenBoard(
            board.chart,
            board.ships if all_open or player is viewer else None,
            unplaced if player in game.placing else (),
            board.shots_taken,
        )

    return View(
        replace(setup, seed=setup.seed if game.ending else None, memory=None),
        viewer,
        game.phase,
        game.turn,
        game.shots_left,
        game.placing,
        game.ending,
        {player: seen(player) for player in Player},
    )


def redacted(event: SeenEvent, view: View) -> SeenEvent:
    """Give the event as the holder of this view may know it."""
    if not isinstance(event, SecretEvent):
        return event
    match event:
        case GameStarted():
            return replace(view.setup, seats=event.seats)  # The view has the latest names.
        case ShipPlaced(player) | ShipRemoved(player):
            hidden = HiddenShip(player, removed=isinstance(event, ShipRemoved))
            return hidden if view.boards[player].ships is None else event
