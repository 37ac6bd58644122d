"""Which saved games count as the user's own: those that are not excluded, and the seat in each.

Both are projections of streams of notes. They decide what the list, the statistics and the
computer's memory take in.
"""

from dataclasses import dataclass
from uuid import UUID

from seabattle.games.saved_game import joined_here
from seabattle.rules.events import Player
from seabattle.store.json_values import to_json
from seabattle.store.log import Log
from seabattle.store.notes import Note

_EXCLUSIONS, _EXCLUDED, _INCLUDED = "exclusions", "game_excluded", "game_included"
_SEATS, _SEAT_TAKEN = "seats", "seat_taken"


@dataclass(frozen=True, slots=True)
class _Exclusion:
    game: UUID


@dataclass(frozen=True, slots=True)
class OwnSeat:
    """The user's seat in a game on two machines. With no player, the user only watched."""

    game: UUID
    player: Player | None


def excluded(log: Log) -> set[UUID]:
    """The games that are left out of the list, the statistics and the computer's memory."""
    notes = log.notes.read_as(_EXCLUSIONS, _Exclusion, (_EXCLUDED, _INCLUDED))
    latest = {about.game: kind for kind, about in notes}
    return {game for game, kind in latest.items() if kind == _EXCLUDED}


def exclude(log: Log, game: UUID, *, undo: bool = False) -> bool:
    """Leave a game out, or with `undo` take it back. Tells whether that changed anything."""
    if changed := (game in excluded(log)) == undo:
        note = Note(_INCLUDED if undo else _EXCLUDED, to_json(_Exclusion(game)))
        log.notes.append(_EXCLUSIONS, [note])
    return changed


def seats(log: Log) -> dict[UUID, Player | None]:
    """The user's seat in each game where it need not be seat 1. None means only watching.

    If the note of a joined game's seat is lost, the game is nobody's. To take seat 1 for it could
    turn a win into a loss.
    """
    joined = filter(None, map(log.uuid, joined_here(log)))
    noted = log.notes.read_as(_SEATS, OwnSeat, [_SEAT_TAKEN])
    return dict.fromkeys(joined) | {seat.game: seat.player for _kind, seat in noted}


def note_seat(log: Log, game: UUID, player: Player | None) -> None:
    log.notes.append(_SEATS, [Note(_SEAT_TAKEN, to_json(OwnSeat(game, player)))])
