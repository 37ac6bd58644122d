"""A move in a saved game, together with the moves that nobody types.

Those are the computer's shots, and ships that are placed for a player. Each random generator is
derived from the game's seed, the player and the purpose. So a game goes the same way however its
moves are spread over commands.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import TYPE_CHECKING

from seabattle.errors import IllegalMoveError
from seabattle.games.draft import Draft
from seabattle.games.saved_game import Saved
from seabattle.rules.cells import Cell
from seabattle.rules.commands import (
    Abandon,
    Confirm,
    Fire,
    GiveName,
    Place,
    Remove,
    Surrender,
    TakeHint,
)
from seabattle.rules.decide import placed_ships, require_unfinished
from seabattle.rules.events import GameStarted, Mode, Player
from seabattle.rules.fleet import Fleet, uniform_fleet
from seabattle.rules.placement import completion, uniform_ships
from seabattle.rules.ruleset import Rules
from seabattle.rules.ships import Ship

if TYPE_CHECKING:
    from seabattle.ai.past_games import PastGame
    from seabattle.ai.players import Computer


@dataclass(frozen=True, slots=True)
class Placement:
    """Changes to a fleet, made in the order of these fields."""

    clear: bool = False
    undo: bool = False
    """Take back the ship that was placed last."""
    remove: Sequence[Cell] = ()
    ships: Sequence[Ship] = ()
    auto: bool = False
    confirm: bool = True
    """Confirm the fleet if it is whole by then."""


@dataclass(frozen=True, slots=True)
class Arrange:
    """A move that changes a player's fleet before the battle."""

    player: Player
    changes: Placement


@dataclass(frozen=True, slots=True)
class Step:
    """A move that plays the next shots of a game between computers. With None it plays them all."""

    shots: int | None


PersonMove = Abandon | Arrange | Fire | GiveName | Surrender | TakeHint
Move = PersonMove | Step


def draft_move(saved: Saved, move: Move) -> Draft:
    """Decide a move and the computer's answer, without saving them yet."""
    require_unfinished(saved.game.ending)
    draft = Draft(saved)
    match move:
        case Step() if saved.game.setup.mode is not Mode.CVC:
            raise IllegalMoveError(
                "Only a game between computers can be stepped. Use “sb fire”.", code="not_cvc"
            )
        case Step():
            pass
        case Arrange(player, changes):
            # Counting the player's own events makes each new try differ, whatever the other does.
            tries = sum(getattr(event, "player", None) is player for event in saved.events)
            _arrange(draft, player, changes, tries)
        case _:
            draft.play(move)
    let_computers_fire(draft, move.shots if isinstance(move, Step) else None)
    return draft


def _arrange(draft: Draft, player: Player, changes: Placement, tries: int) -> None:
    setup, placed = draft.game.setup, placed_ships(draft.game, player)
    lifted = placed if changes.clear else placed[-1:] if changes.undo else ()
    for cell in [*(ship.bow for ship in lifted), *changes.remove]:
        draft.play(Remove(player, cell))
    draft.play(Place(player, tuple(changes.ships), by_hand=True))
    if changes.auto:
        rng = generator(setup.seed, player, "auto", tries)
        rest = rest_of_fleet(placed_ships(draft.game, player), rng, setup.rules)
        draft.play(Place(player, tuple(rest)))
    if changes.confirm and len(placed_ships(draft.game, player)) == len(setup.rules.ships):
        draft.play(Confirm(player))


def generator(seed: int | None, *purpose: object) -> Random:
    """Make the random generator that a game uses for one purpose."""
    return Random("/".join(map(str, (seed, *purpose))))


def rest_of_fleet(ships: Sequence[Ship], rng: Random, rules: Rules) -> list[Ship]:
    """Choose random ships that complete a fleet. If it is empty, every fleet is equally likely."""
    return completion(ships, rng, rules) if ships else uniform_ships(rng, rules)


def automatic_fleet(setup: GameStarted, player: Player, past: tuple["PastGame", ...] = ()) -> Fleet:
    """Choose a whole fleet: the computer's own, or a random one for a person."""
    if computer := _computer(setup, player):
        return replace(computer, past=past).place()
    return uniform_fleet(generator(setup.seed, player, "fleet"), setup.rules)


def let_computers_fire(draft: Draft, limit: int | None = None) -> None:
    """Fire for the computers until a person is on turn, the game ends, or `limit` is reached."""
    fired = 0
    while (player := draft.game.turn) and fired != limit:
        if not (computer := _computer(draft.game.setup, player)):
            return
        draft.play(Fire(player, computer.aim(draft.game.board(player.other).chart)))
        fired += 1


def _computer(setup: GameStarted, player: Player) -> "Computer | None":
    if not (level := setup.seat(player).level):
        return None
    from seabattle.ai.players import computer

    fresh = computer(level, seed=f"{setup.seed}/{player}", rules=setup.rules)
    if setup.memory is None:
        return fresh
    from seabattle.ai.stored_memory import from_record

    return replace(fresh, memory=from_record(setup.memory, setup.rules))
