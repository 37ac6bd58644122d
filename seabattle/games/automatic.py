"""The moves that nobody types: the computer's shots, and ships that are placed for a player.

Each random generator is derived from the game's seed, the player and the purpose. So a game goes
the same way however its moves are spread over commands.
"""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from seabattle.games.draft import Draft
from seabattle.rules.commands import Fire
from seabattle.rules.events import GameStarted, Player
from seabattle.rules.fleet import Fleet, uniform_fleet
from seabattle.rules.placement import completion, uniform_ships
from seabattle.rules.ruleset import Rules
from seabattle.rules.ships import Ship

if TYPE_CHECKING:
    from seabattle.ai.past_games import PastGame
    from seabattle.ai.players import Computer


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
