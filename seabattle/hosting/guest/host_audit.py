"""Checking a hosted game by the rules, as far as one who cannot see every fleet can.

Whatever needs no secret is decided again, as in `rules/audit.py`. An answer from a hidden fleet
can only be possible or not; whether it was true comes out at the end, with the whole game.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from seabattle.rules.audit import audit, command_behind
from seabattle.rules.chart import Result
from seabattle.rules.commands import Fire
from seabattle.rules.decide import decide, keeps_turn
from seabattle.rules.events import (
    NAME_LIMIT,
    Event,
    FleetConfirmed,
    GameStarted,
    Player,
    ShipPlaced,
    ShipRemoved,
    Shot,
)
from seabattle.rules.game import Game, evolve
from seabattle.rules.view import HiddenShip, SeenEvent


class ImpossibleError(ValueError):
    """No game by the rules gives these events."""


def require(condition: object) -> None:
    if not condition:
        raise ImpossibleError


def checked_start(event: SeenEvent) -> GameStarted:
    """Without the seed, as a view of a game in play has it."""
    if not isinstance(event, GameStarted):
        raise ImpossibleError
    audit([replace(event, seed=0)])
    require(event.hosted and event.memory is None)
    require(all(len(seat.name or "") <= NAME_LIMIT for seat in event.seats))
    return replace(event, seed=None)


def checked_in_play(events: Sequence[SeenEvent], seat: Player | None) -> Game:
    """The unfinished game that this seat has seen, with no ships in a hidden fleet."""
    game = Game.start(checked_start(events[0]))
    hidden: Counter[Player] = Counter()
    fleet = len(game.setup.rules.ships)
    for event in events[1:]:
        match event:
            case HiddenShip(player, removed):
                hidden[player] += -1 if removed else 1
                require(player is not seat and player in game.placing)
                require(0 <= hidden[player] <= fleet)
                continue
            case FleetConfirmed(player) if player is not seat:
                require(player in game.placing and hidden[player] == fleet)
            case Shot(player) if player.other is not seat:
                _check_answer(game, event)
            case ShipPlaced(player) | ShipRemoved(player) if player is not seat:
                raise ImpossibleError
            case _:
                _decide_again(game, event)
        game = evolve(game, event)
    return game


def _decide_again(game: Game, event: Event) -> None:
    command = command_behind([event], 0)
    require(command and decide(command, game) == [event])


def _check_answer(game: Game, shot: Shot) -> None:
    decide(Fire(shot.player, shot.cell), game)  # The turn and the cell need no secret.
    require((shot.turn is shot.player) == keeps_turn(game, shot.result) and shot.turn)
    before = game.board(shot.player.other).chart
    after = before.after(shot.cell, shot.result, shot.ship)
    require((shot.ship is not None) == (shot.result is Result.SUNK))
    if shot.ship:
        require(after.sunk ^ before.sunk == shot.ship.mask and shot.ship.length in before.afloat)
    require(0 < sum(after.afloat) - after.hits.bit_count() <= after.unknown.bit_count())
