"""The move log, which the assignment calls the protocol: each event as a sentence."""

from collections.abc import Callable
from typing import assert_never

from seabattle.games.snapshot import Entry
from seabattle.rules.chart import Result
from seabattle.rules.events import (
    Abandoned,
    Clocked,
    FleetConfirmed,
    Forfeited,
    GameEnded,
    GameStarted,
    HintTaken,
    Mode,
    Named,
    PlayedOn,
    Player,
    Reason,
    ShipPlaced,
    ShipRemoved,
    Shot,
    Surrendered,
    Warned,
)
from seabattle.rules.ruleset import RUSSIAN
from seabattle.rules.view import HiddenShip, SeenEvent, View
from seabattle.text.escaping import inert
from seabattle.text.ink import Ink, Paint, plain
from seabattle.text.language import _
from seabattle.text.naming import (
    cell_name,
    local_time,
    pairing,
    player_name,
    reason_name,
    result_name,
)
from seabattle.text.rulebook import rules_name

_RESULT_INKS = {Result.MISS: Ink.WATER, Result.HIT: Ink.HIT, Result.SUNK: Ink.SUNK}

RulingText = Callable[[Warned | Clocked | PlayedOn | Forfeited, str], str]
"""A function that tells a referee's event about the named bot. The contest has those words."""


def protocol_line(
    entry: Entry, view: View, paint: Paint = plain, rulings: RulingText | None = None
) -> str:
    """Give one line of the move log: the event's number, its time and its sentence."""
    stamp = paint(f"{entry.seq:>3}  {local_time(entry.at)}", Ink.FAINT)
    return f"{stamp}  {event_text(entry.event, view, paint, rulings)}"


def event_text(
    event: SeenEvent, view: View, paint: Paint = plain, rulings: RulingText | None = None
) -> str:
    """Tell an event in a sentence. Without `rulings`, a referee's event is only named."""
    if isinstance(event, GameStarted | Abandoned | GameEnded):
        return _milestone_text(event, view)
    who, letters = player_name(view.setup, event.player), view.setup.letters
    match event:
        case Shot():
            return _shot_text(event, view.setup, paint)
        case ShipPlaced(ship=ship):
            return _("{who} places {ship}").format(who=who, ship=ship.name(letters))
        case ShipRemoved(ship=ship):
            return _("{who} takes back {ship}").format(who=who, ship=ship.name(letters))
        case HiddenShip(removed=removed):
            return (_("{who} takes a ship back") if removed else _("{who} places a ship")).format(
                who=who
            )
        case Named(player, name):
            return _("Player {number} takes the name {name}").format(
                number=player, name=inert(name)
            )
        case FleetConfirmed():
            return _("{who} is ready").format(who=who)
        case HintTaken(cell=cell):
            return _("{who} takes a hint: {cell}").format(who=who, cell=cell.name(letters))
        case Surrendered():
            return _("{who} surrenders").format(who=who)
        case Warned() | Clocked() | PlayedOn() | Forfeited():
            return rulings(event, who) if rulings else f"{who}: {event.STORED_AS[0]}"
    assert_never(event)


def ending_text(ending: GameEnded, setup: GameStarted, reader: Player | None = None) -> str:
    """Tell how the game ended. A `reader` who has lost is called “you”, and not “the enemy”."""
    if ending.reason is Reason.ABANDONED:
        return _("The game was abandoned, and has no winner")
    if ending.winner is None:
        return _("The game is void: neither side has a legal fleet")
    who = player_name(setup, ending.winner)
    match ending.reason:
        case Reason.FLEET_SUNK if reader is ending.winner.other:
            return _("{who} wins: your whole fleet is sunk").format(who=who)
        case Reason.SURRENDER if reader is ending.winner.other:
            return _("{who} wins by surrender: you gave up").format(who=who)
        case Reason.FLEET_SUNK:
            return _("{who} wins: the whole enemy fleet is sunk").format(who=who)
        case Reason.SURRENDER:
            return _("{who} wins by surrender").format(who=who)
    forfeit = _("{who} wins by the opponent's forfeit: {reason}")
    return forfeit.format(who=who, reason=reason_name(ending.reason))


def _milestone_text(event: GameStarted | Abandoned | GameEnded, view: View) -> str:
    """Tell one of the events that begin or end a game, which need not be any player's."""
    if isinstance(event, GameStarted):
        return _start_text(view)
    if isinstance(event, GameEnded):
        return ending_text(event, view.setup, view.viewer if view.setup.hosted else None)
    if not event.player:
        return _("The host abandons the game")
    return _("{who} abandons the game").format(who=player_name(view.setup, event.player))


def _start_text(view: View) -> str:
    setup = view.setup
    parts = [_("New game: {pairing}").format(pairing=pairing(setup))]
    if setup.rules != RUSSIAN:
        parts.append(rules_name(setup.rules))
    if setup.mode is not Mode.SOLO:
        parts.append(_("{who} starts").format(who=player_name(setup, setup.first)))
    if setup.seed is not None:
        parts.append(_("seed {seed}").format(seed=setup.seed))
    return "; ".join(parts)


def _shot_text(shot: Shot, setup: GameStarted, paint: Paint) -> str:
    text = _("{who} fires at {cell}: {result}").format(
        who=player_name(setup, shot.player),
        cell=cell_name(setup, shot.cell),
        result=paint(result_name(shot.result), _RESULT_INKS[shot.result]),
    )
    # Among ships that touch, the marks alone do not say which one has gone down.
    return (
        f"{text} ({shot.ship.name(setup.letters)})" if shot.ship and setup.rules.touching else text
    )
