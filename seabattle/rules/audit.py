"""Checking a record of events against the rules, by deciding every move again."""

from collections.abc import Sequence
from itertools import takewhile
from typing import assert_never

from seabattle.errors import SeaBattleError
from seabattle.rules.commands import (
    Abandon,
    Command,
    Confirm,
    Fire,
    Forfeit,
    GiveName,
    Place,
    Remark,
    Remove,
    Surrender,
    TakeHint,
)
from seabattle.rules.decide import advance
from seabattle.rules.events import (
    Abandoned,
    Clocked,
    Event,
    FleetConfirmed,
    Forfeited,
    GameEnded,
    GameStarted,
    HintTaken,
    Mode,
    Named,
    PlayedOn,
    Player,
    ShipPlaced,
    ShipRemoved,
    Shot,
    Surrendered,
    Warned,
)
from seabattle.rules.game import Game
from seabattle.rules.ruleset import RUSSIAN


class BrokenRecordError(SeaBattleError):
    """The events do not make a legal game.

    The message names no ship, because the game may still be going on.
    """

    code = "broken_record"
    seq = 1
    """The number of the event at fault."""


def audit(events: Sequence[Event]) -> Game:
    """Replay the events, refusing any that the rules would not have produced."""
    if not events or not isinstance(events[0], GameStarted) or not _is_playable(events[0]):
        raise _broken(1)
    game = Game.start(events[0])
    at = 1
    while at < len(events):
        command = command_behind(events, at)
        try:
            game, expected = advance(game, command) if command else (game, [])
        except SeaBattleError:
            expected = []
        if not expected or list(events[at : at + len(expected)]) != expected:
            raise _broken(at + 1)
        at += len(expected)
    if not _is_at_rest(game):
        raise _broken(len(events), cut_short=True)
    return game


def _broken(seq: int, *, cut_short: bool = False) -> BrokenRecordError:
    if cut_short:
        error = BrokenRecordError("it stops in the middle of a move, at event {seq}", seq=seq)
    else:
        error = BrokenRecordError("event {seq} breaks the rules", seq=seq)
    error.seq = seq
    return error


def command_behind(events: Sequence[Event], at: int) -> Command | None:
    """The command that causes the event at this place. None for an event that begins no move."""
    match event := events[at]:
        case Shot(player, cell):
            return Fire(player, cell)
        case ShipPlaced(player, _, by_hand):
            # One command for the run of ships spares a search for room after each of them.
            run = takewhile(lambda e: _placer(e) == (player, by_hand), events[at:])
            return Place(player, tuple(e.ship for e in run if isinstance(e, ShipPlaced)), by_hand)
        case ShipRemoved(player, ship):
            return Remove(player, ship.bow)
        case FleetConfirmed(player):
            return Confirm(player)
        case HintTaken(player, cell):
            return TakeHint(player, cell)
        case Surrendered(player):
            return Surrender(player)
        case Abandoned(player):
            return Abandon(player)
        case Named(player, name):
            return GiveName(player, name)
        case Warned() | Clocked() | PlayedOn():
            return Remark(event)
        case Forfeited():
            return Forfeit(tuple(e for e in events[at : at + 2] if isinstance(e, Forfeited)))
        case GameStarted() | GameEnded():
            return None
    assert_never(event)


def _placer(event: Event) -> tuple[Player, bool] | None:
    return (event.player, event.by_hand) if isinstance(event, ShipPlaced) else None


def _is_playable(setup: GameStarted) -> bool:
    """Tell whether `sb` could have started a game with this first event."""
    if setup.hosted and setup.mode is not Mode.HVH:
        return False
    if setup.mode is Mode.CONTEST:
        return setup.rules == RUSSIAN
    computers = {Mode.HVC: [Player.TWO], Mode.CVC: list(Player)}.get(setup.mode, [])
    return (
        [player for player in Player if setup.seat(player).level] == computers
        and (setup.mode is not Mode.SOLO or setup.first is Player.ONE)
        and setup.seed is not None
        and not setup.repeats_miss
        and setup.fixture is None
    )


def _is_at_rest(game: Game) -> bool:
    """Tell whether a saved game may stop here: it has ended, or it waits for a person.

    A move is saved together with the computer's answer, and a referee saves only whole games. A
    game between two computers may stop after any shot.
    """
    if game.ending or (game.setup.mode is Mode.CVC and game.turn):
        return True
    awaited = game.placing or (game.turn,)
    return all(player in game.setup.humans for player in awaited)
