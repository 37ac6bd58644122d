"""Writing games as JSON Lines: a line that names the format, then each game's events."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TextIO
from uuid import UUID

from seabattle.errors import IllegalMoveError
from seabattle.games import own_games
from seabattle.games.own_games import OwnSeat
from seabattle.games.saved_game import Damaged, Saved, joined_ids, load_each, unfinished_ids
from seabattle.store.codec import to_line
from seabattle.store.database import Store
from seabattle.store.json_values import Json, to_json
from seabattle.store.log import Log

HEADER: Json = {"format": "seabattle", "version": 1}


@dataclass(frozen=True, slots=True)
class OwnMarks:
    """Which games count as the user's own. An export of a whole save file has it in its header."""

    excluded: tuple[UUID, ...] = ()
    seats: tuple[OwnSeat, ...] = ()


def own_marks(log: Log) -> Json:
    """The keys that `OwnMarks` gives a header."""
    seats = tuple(OwnSeat(*each) for each in own_games.seats(log).items())
    marks: Json = to_json(OwnMarks(tuple(sorted(own_games.excluded(log))), seats))
    return marks


def require_finished(ids: list[int]) -> None:
    """Refuse the export if this list of unfinished games is not empty."""
    if ids:
        raise IllegalMoveError(
            "An export would give away the hidden ships of an unfinished game (id {games}). "
            "Add --reveal to export anyway, or use --all --finished for the finished games only.",
            code="unfinished",
            games=[*ids[:10], "…"] if ids[10:] else ids,
        )


def withheld_ids(store: Store) -> set[int]:
    """The games on two machines that are not over. No export shows the ships of a guest."""
    unfinished = load_each(store, unfinished_ids(store))
    hosted = {each.id for each in unfinished if isinstance(each, Saved) and each.game.setup.hosted}
    return hosted | joined_ids(store, elsewhere=True)


def withheld(game_id: int) -> IllegalMoveError:
    """Make the refusal to export a game that is still being played on two machines."""
    return IllegalMoveError(
        "Game {game} is played on two machines, and cannot be exported until its host has "
        "ended it.",
        code="unfinished",
        game=game_id,
    )


def export_games(store: Store, ids: Iterable[int], stream: TextIO, extras: Json) -> list[int]:
    """Write these games whole, secrets included. Gives the ids of those too damaged to write.

    `extras` is whatever is no event of a game. It goes into the header.
    """
    damaged = []
    header = HEADER | {key: value for key, value in extras.items() if value}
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
