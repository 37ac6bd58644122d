"""Importing an export: all of its games, or none.

Checking is the slow part, so `check` does it under no lock, into a temporary file. `merge` then
writes that in one transaction. Neither holds more than one game in memory.
"""

import marshal
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import IO, BinaryIO

from seabattle.errors import BadFileError, SeaBattleError
from seabattle.games import own_games
from seabattle.games.export_file import Advance, read_games
from seabattle.games.exporting import OwnMarks
from seabattle.games.saved_game import JOINED, ElsewhereError, add_game, rebuild
from seabattle.rules.events import GameEnded, GameStarted, Player, Reason
from seabattle.store.codec import Row, from_row, to_row
from seabattle.store.errors import BadEventError, ConflictError
from seabattle.store.json_values import Json, from_json
from seabattle.store.log import Log


class DivergenceError(SeaBattleError):
    """The file and the save file hold two versions of one game or tournament that disagree."""

    code = "diverged"


@dataclass(slots=True)
class Imported:
    """What has become of the file's games. Each is given by its id in this save file."""

    added: list[int] = field(default_factory=list)
    continued: list[int] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)
    records: dict[str, list[int]] = field(default_factory=dict)
    """The added and continued games by the person whose record they join; "" has no name."""


@dataclass(slots=True)
class Checked:
    """What the file holds. The games themselves are in the spool."""

    games: int = 0
    headers: dict[int, Json] = field(default_factory=dict)
    """By the numbers of their lines. Exports that were joined end to end have one each."""
    marks: list[OwnMarks] = field(default_factory=list)


def check(stream: BinaryIO, encoding: str | None, spool: IO[bytes], advance: Advance) -> Checked:
    """Check every game, and write it to the spool. `advance` is told the characters read."""
    found = Checked()

    def take_header(number: int, header: Json) -> None:
        found.headers[number] = header
        try:
            marks = {key.name: header.get(key.name, []) for key in fields(OwnMarks)}
            found.marks.append(from_json(OwnMarks, marks))
        except BadEventError:
            raise BadFileError("Line {line}: a list of games is damaged.", line=number) from None

    for saved in read_games(stream, encoding, advance, take_header):
        setup, ending = saved.game.setup, saved.game.ending
        counted = () if ending and ending.reason is Reason.ABANDONED else setup.humans
        people = [setup.seat(player).name or "" for player in counted]
        marshal.dump(([tuple(to_row(record)) for record in saved.records], people), spool)
        found.games += 1
    return found


def merge(log: Log, spool: IO[bytes], checked: Checked, advance: Advance) -> Imported:
    """Save what `check` has passed. `advance` is told of each game."""
    imported, people = Imported(), {}
    spool.seek(0)
    for _number in range(checked.games):
        rows, names = marshal.load(spool)
        people[_merge_game(log, [Row(*row) for row in rows], imported)] = names
        advance(1)
    for marks in checked.marks:
        _mark_added(log, marks, set(imported.added))
    changed = sorted({*imported.added, *imported.continued})
    imported.records = _records(log, {game: people[game] for game in changed if people[game]})
    return imported


def _mark_added(log: Log, marks: OwnMarks, added: set[int]) -> None:
    """Apply the file's exclusions and seats to its new games. For the others, ours stay."""
    for uuid in marks.excluded:
        if log.find(uuid) in added:
            own_games.exclude(log, uuid)
    for seat in marks.seats:
        if log.find(seat.game) in added:
            own_games.note_seat(log, seat.game, seat.player)


def _records(log: Log, people: Mapping[int, Sequence[str]]) -> dict[str, list[int]]:
    """Sort games by the people who played them. One with no name counts only in our own seat."""
    excluded, seats, found = own_games.excluded(log), own_games.seats(log), defaultdict(list)
    for game, names in people.items():
        if (uuid := log.uuid(game)) and uuid not in excluded:
            ours = seats.get(uuid, Player.ONE)
            for name in {name for seat, name in enumerate(names, 1) if name or seat == ours}:
                found[name].append(game)
    return dict(sorted(found.items()))


def _bring_home(log: Log, game_id: int, setup: GameStarted, rows: list[Row]) -> None:
    """Fill in the events of a joined game from an export that its host made after the end."""
    if not (setup.hosted and isinstance(from_row(rows[-1]).event, GameEnded)):
        raise ElsewhereError(game_id)
    log.append(game_id, 0, rows)


def _merge_game(log: Log, rows: list[Row], imported: Imported) -> int:
    """Add a game, or the rest of one that is here already, and give its id."""
    setup = from_row(rows[0]).event
    assert isinstance(setup, GameStarted)
    if (game_id := log.find(setup.uuid)) is None:
        try:
            imported.added.append(add_game(log, setup, rows))
        except ConflictError:
            raise DivergenceError(
                "Another game is saved in the tournament slot of the game {uuid}. "
                "Import the file into another save file, with --db.",
                uuid=setup.uuid,
            ) from None
        return imported.added[-1]
    if not log.version(game_id) and log.notes.length(f"{JOINED}{game_id}"):
        _bring_home(log, game_id, setup, rows)
        imported.continued.append(game_id)
        return game_id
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
    return game_id
