"""The moves of a saved game. Each takes the game as it was read, and gives it as it was saved."""

from collections.abc import Sequence
from dataclasses import dataclass

from seabattle.errors import IllegalMoveError
from seabattle.games.automatic import generator, let_computers_fire, rest_of_fleet
from seabattle.games.draft import Draft
from seabattle.games.saved import Saved
from seabattle.rules.cells import Cell
from seabattle.rules.chart import Chart
from seabattle.rules.commands import Confirm, Fire, Place, Remove, Surrender, TakeHint
from seabattle.rules.decide import placed_ships, require_battle, require_human, require_unfinished
from seabattle.rules.events import Mode, Player
from seabattle.rules.game import Game
from seabattle.rules.ruleset import RUSSIAN
from seabattle.rules.ships import Ship
from seabattle.store.database import Store


@dataclass(frozen=True, slots=True)
class Placement:
    """Changes to a fleet, made in the order of these fields."""

    clear: bool = False
    remove: Sequence[Cell] = ()
    ships: Sequence[Ship] = ()
    auto: bool = False
    confirm: bool = True
    """Confirm the fleet if it is whole by then."""


def actor(game: Game, player: Player | None = None) -> Player:
    """The person who acts: the one named, or else the one whom the game is waiting for."""
    require_unfinished(game.ending)
    if not game.setup.humans:
        raise IllegalMoveError(
            "Only computers play this game. “sb step” makes their next shot.", code="not_human"
        )
    player = player or game.turn or game.placing[0]
    require_human(game.setup, player)
    return player


def place(store: Store, saved: Saved, changes: Placement, player: Player | None = None) -> Saved:
    player = actor(saved.game, player)
    draft = Draft(saved)
    placed = placed_ships(saved.game, player)
    for cell in [ship.bow for ship in placed] if changes.clear else changes.remove:
        draft.play(Remove(player, cell))
    draft.play(Place(player, tuple(changes.ships)))
    if changes.auto:
        # Counting the player's own events makes each new try differ, whatever the other has done.
        tries = sum(getattr(event, "player", None) is player for event in saved.events)
        rng = generator(saved.game.setup.seed, player, "auto", tries)
        rest = rest_of_fleet(placed_ships(draft.game, player), rng, draft.game.setup.rules)
        draft.play(Place(player, tuple(rest)))
    if changes.confirm and len(placed_ships(draft.game, player)) == len(RUSSIAN.ships):
        draft.play(Confirm(player))
        let_computers_fire(draft)
    return draft.save(store)


def fire(store: Store, saved: Saved, cell: Cell, player: Player | None = None) -> Saved:
    """One shot, and the computer's answering shots."""
    draft = Draft(saved)
    draft.play(Fire(actor(saved.game, player), cell))
    let_computers_fire(draft)
    return draft.save(store)


def surrender(store: Store, saved: Saved, player: Player | None = None) -> Saved:
    draft = Draft(saved)
    draft.play(Surrender(actor(saved.game, player)))
    return draft.save(store)


def step(store: Store, saved: Saved, shots: int | None = 1) -> Saved:
    """The next shots of a game between computers; with None, all that remain."""
    require_unfinished(saved.game.ending)
    if saved.game.setup.mode is not Mode.CVC:
        raise IllegalMoveError(
            "Only a game between computers can be stepped. Use “sb fire”.", code="not_cvc"
        )
    draft = Draft(saved)
    let_computers_fire(draft, shots)
    return draft.save(store)


def chart_for_hint(saved: Saved, player: Player | None = None) -> Chart:
    """All that a hint for this player may be worked out from."""
    player = actor(saved.game, player)
    require_battle(saved.game.placing)
    return saved.game.board(player.other).chart


def record_hint(store: Store, saved: Saved, cell: Cell, player: Player | None = None) -> Saved:
    """Put a hint in the protocol. Do this before showing it."""
    draft = Draft(saved)
    draft.play(TakeHint(actor(saved.game, player), cell))
    return draft.save(store)
