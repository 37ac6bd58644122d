"""Importing an export: all of its games, or none.

Checking is the slow part, so `check` does it under no lock, into a temporary file. `merge` then
writes that in one transaction. Neither holds more than one game in memory.
"""

import marshal
from dataclasses import dataclass, field
from typing import IO, BinaryIO

from seabattle.errors import SeaBattleError
from seabattle.games.export_file import Advance, read_games
from seabattle.games.saved import rebuild
from seabattle.rules.events import GameStarted
from seabattle.store.codec import Row, from_row, to_row
from seabattle.store.database import Store
from seabattle.store.errors import ConflictError
from seabattle.store.log import Log


class DivergenceError(SeaBattleError):
    code = "diverged"


@dataclass(slots=True)
class Imported:
    """The ids that the file's games have in this save file."""

    added: list[int] = field(default_factory=list)
    continued: list[int] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)


def check(stream: BinaryIO, encoding: str | None, spool: IO[bytes], advance: Advance) -> int:
    """Check every game into the spool, and count them. `advance` is told the characters read."""
    count = 0
    for saved in read_games(stream, encoding, advance):
        marshal.dump([tuple(to_row(record)) for record in saved.records], spool)
        count += 1
    return count


def merge(store: Store, spool: IO[bytes], advance: Advance) -> Imported:
    """Save the games that `check` has passed. `advance` is told of each."""
    imported = Imported()
    end = spool.tell()
    spool.seek(0)
    with store.writing() as log:
        while spool.tell() < end:
            _merge_game(log, [Row(*row) for row in marshal.load(spool)], imported)
            advance(1)
    return imported


def _merge_game(log: Log, rows: list[Row], imported: Imported) -> None:
    setup = from_row(rows[0]).event
    assert isinstance(setup, GameStarted)
    if (game_id := log.find(setup.uuid)) is None:
        try:
            imported.added.append(log.add(setup, rows))
        except ConflictError:
            raise DivergenceError(
                "Another game is saved in the tournament slot of the game {uuid}. "
                "Import the file into another save file, with --db.",
                uuid=setup.uuid,
            ) from None
        return
    ours = rebuild(game_id, log.rows(game_id))
    for seq, (event, row) in enumerate(zip(ours.events, rows, strict=False), 1):
        if event != from_row(row).event:
            raise DivergenceError(
                "The file and saved game {game} are one game that went two ways at event {seq}. "
                "Import the file into another save file, with --db.",
                game=game_id,
                seq=seq,
            )
    if more := rows[ours.version :]:
        log.append(game_id, ours.version, more)
    (imported.continued if more else imported.skipped).append(game_id)
