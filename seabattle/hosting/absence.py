"""Who is at a hosted game, and when a player's absence lets the other abandon it.

A game may be abandoned before its first shot, or when the opponent has had the move and has been
away for a day. The day goes by the clock, so that a host need not leave a laptop on all night. But
nobody can come back while the host is stopped, so the host must also have served for an hour of the
absence (`FAIR_CHANCE`).
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from seabattle.errors import IllegalMoveError
from seabattle.games.presence import Presence, Sighting
from seabattle.games.saved_game import Saved
from seabattle.games.snapshot import Entry, Snapshot
from seabattle.hosting import attendance as clock
from seabattle.hosting.attendance import Attendance
from seabattle.hosting.register import Ticket
from seabattle.rules.events import GameStarted, Player, Shot
from seabattle.store.codec import Record

DAY = timedelta(days=1)


def sightings(
    setup: GameStarted, records: Sequence[Record | Entry], attendance: Attendance
) -> dict[Player, Sighting]:
    """Tell who is connected, and when each player was last seen. A move is a sighting too."""
    found = {}
    for player in Player:
        connected, seen = attendance.sighting(Ticket(setup.series or setup.uuid, player))
        moves = (r.at for r in reversed(records) if getattr(r.event, "player", None) is player)
        last_seen = max(filter(None, (seen, next(moves, None))), default=None)
        found[player] = Sighting(connected, last_seen and last_seen.replace(microsecond=0))
    return found


def _away_since(saved: Saved, attendance: Attendance) -> datetime:
    """Tell since when the player on turn has had the move and has not been seen."""
    assert saved.game.turn
    shot_at = next(each.at for each in reversed(saved.records) if isinstance(each.event, Shot))
    seen = sightings(saved.game.setup, saved.records, attendance)[saved.game.turn].last_seen
    return max(shot_at, seen or shot_at)


def presence_in(
    saved: Saved, viewer: Player | None, attendance: Attendance, offer: Player | None = None
) -> Presence:
    """Give the presence in a game that is hosted here, as this player or the host sees it.

    `offer` is the player who waits in the rematch, if one does.
    """
    players, turn = sightings(saved.game.setup, saved.records, attendance), saved.game.turn
    if saved.game.ending:
        return Presence(players, rematch_offered=offer not in (None, viewer))
    if not (turn and saved.game.has_shots):
        return Presence(players, may_abandon=True)
    if turn is viewer or players[turn].connected:
        return Presence(players)
    since = _away_since(saved, attendance)
    return _allowing(players, max(since + DAY, attendance.fair_from(since)))


def as_remembered(game: Snapshot, attendance: Attendance) -> Snapshot:
    """Give a joined game with its presence as the host last told it."""
    return replace(game, presence=Presence(sightings(game.setup, game.entries, attendance)))


def without_host(game: Snapshot, attendance: Attendance) -> Presence:
    """Give the presence in a joined game whose host does not answer.

    The guest can neither move nor give up, so after a day they may abandon it whoever is on turn.
    """
    known = sightings(game.setup, game.entries, attendance)
    players = {player: Sighting(False, seen.last_seen) for player, seen in known.items()}
    if game.view.ending or not game.view.viewer:
        return Presence(players)
    times = (game.entries[-1].at, *(seen.last_seen for seen in known.values()))
    return _allowing(players, max(filter(None, times)) + DAY)


def _allowing(players: Mapping[Player, Sighting], allowed_from: datetime) -> Presence:
    if allowed_from <= clock.now():
        return Presence(players, may_abandon=True)
    return Presence(players, abandon_from=_next_minute(allowed_from))


def require_absence(saved: Saved, viewer: Player | None, attendance: Attendance) -> None:
    """Refuse to abandon an unfinished game, unless the terms allow it."""
    presence = presence_in(saved, viewer, attendance)
    if presence.may_abandon or saved.game.ending:
        return
    if (
        presence.abandon_from
        and not attendance.is_serving
        and attendance.fair_from(_away_since(saved, attendance)) > clock.now()
    ):
        raise IllegalMoveError(
            "The opponent must have a day to come back, and the host must run for at least an hour "
            "of it. If “sb host --game {game}” runs from now on and they stay away, the game can "
            "be abandoned from {time}.",
            code="not_abandoned",
            game=saved.id,
            time=time_with_zone(presence.abandon_from),
        )
    raise too_early(presence.abandon_from, own_move=saved.game.turn is viewer)


def too_early(allowed_from: datetime | None, *, own_move: bool = False) -> IllegalMoveError:
    """Make the refusal `not_abandoned`. With no time given, the day cannot have begun yet."""
    time = time_with_zone(allowed_from or _next_minute(clock.now() + DAY))
    if own_move:
        return IllegalMoveError(
            "It is your move. A game can be abandoned once the opponent has had the move and has "
            "been away for a day: from {time} at the earliest.",
            code="not_abandoned",
            time=time,
        )
    return IllegalMoveError(
        "The opponent has not had a day to come back yet. If they stay away, the game can be "
        "abandoned from {time}.",
        code="not_abandoned",
        time=time,
    )


def _next_minute(at: datetime) -> datetime:
    return (at + timedelta(minutes=1, microseconds=-1)).replace(second=0, microsecond=0)


def time_with_zone(at: datetime) -> str:
    """Write a local time with its zone, since the reader may be a guest in another one."""
    day_and_time = at.astimezone().isoformat(" ", "minutes")
    return f"{day_and_time[:16]} UTC{day_and_time[16:].removesuffix('+00:00')}"
