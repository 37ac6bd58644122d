"""Writing games as JSON Lines: a line that names the format, then each game's events."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import TextIO
from uuid import UUID

from seabattle.contest.tournaments.plans import TournamentPlan
from seabattle.errors import IllegalMoveError
from seabattle.games.saved import Damaged, Saved, joined_ids, load_each
from seabattle.hosting.register import read_register
from seabattle.rules.events import Player
from seabattle.store.codec import Json, to_json, to_line
from seabattle.store.database import Store
from seabattle.store.errors import DamagedError
from seabattle.store.log import Log

HEADER: Json = {"format": "seabattle", "version": 1}


@dataclass(frozen=True, slots=True)
class Seat:
    """Ours in a game that was joined from here. With no player, we only watched."""

    game: UUID
    player: Player | None


@dataclass(frozen=True, slots=True)
class Extras:
    """What is no event of a game. It goes into the first line, so that all others are events."""

    tournaments: tuple[TournamentPlan, ...] = ()
    excluded: tuple[UUID, ...] = ()
    seats: tuple[Seat, ...] = ()


def own_extras(log: Log) -> Extras:
    """Which games count as ours. That goes with a whole save file, not with a game for a friend."""
    with suppress(DamagedError):  # The games must be rescued even so.
        seats = tuple(Seat(*each) for each in log.seats().items())
        return Extras(excluded=tuple(sorted(log.excluded())), seats=seats)
    return Extras()


def require_finished(ids: list[int]) -> None:
    """Refuse to export these unfinished games, if there are any."""
    if ids:
        raise IllegalMoveError(
            "An export would give away the hidden ships of an unfinished game (id {games}). "
            "Add --reveal to export anyway, or use --all --finished for the finished games only.",
            code="unfinished",
            games=[*ids[:10], "…"] if ids[10:] else ids,
        )


def unfinished_ids(store: Store) -> list[int]:
    with store.reading() as log:
        return log.unfinished()


def withheld_ids(store: Store) -> set[int]:
    """The hosted and the joined games that are not over. No export shows a guest's ships."""
    with store.reading() as log:
        hosted = read_register(log).games
        served = {each for each in log.unfinished() if log.uuid(each) in hosted}
    return served | joined_ids(store, elsewhere=True)


def withheld(game_id: int) -> IllegalMoveError:
    return IllegalMoveError(
        "Game {game} is played on two machines, and cannot be exported until it is over.",
        code="unfinished",
        game=game_id,
    )


def export_games(store: Store, ids: Iterable[int], stream: TextIO, extras: Extras) -> list[int]:
    """Write these games whole, secrets included. Gives the ids of those too damaged to write."""
    damaged = []
    header = HEADER | {key: value for key, value in to_json(extras).items() if value}
    stream.write(json.dumps(header) + "\n")
    for game in load_each(store, ids):
        if isinstance(game, Damaged):
            damaged.append(game.id)
        else:
            stream.write("".join(json.dumps(line) + "\n" for line in export_lines(game)))
    return damaged


def export_lines(saved: Saved) -> list[Json]:
    lines = [to_line(saved.id, seq, record) for seq, record in enumerate(saved.records, 1)]
    if saved.game.ending:  # The computer needs it no more, and it tells of other games.
        lines[0].pop("memory", None)
    return lines
