"""Importing an export: all of its games, or none.

Checking is the slow part, so `check` does it under no lock, into a temporary file. `merge` then
writes that in one transaction. Neither holds more than one game in memory.
"""

import marshal
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import IO, BinaryIO, NamedTuple

from seabattle.contest.tournaments.plans import (
    DamagedPlan,
    TournamentPlan,
    add_plan,
    amend_plan,
    find_plan,
    read_plans,
)
from seabattle.errors import SeaBattleError
from seabattle.games.export_file import Advance, read_games
from seabattle.games.exporting import Extras
from seabattle.games.saved import JOINED, ElsewhereError, rebuild
from seabattle.rules.events import GameEnded, GameStarted
from seabattle.store.codec import Row, from_row, to_row
from seabattle.store.database import Store
from seabattle.store.errors import ConflictError
from seabattle.store.log import Log


class DivergenceError(SeaBattleError):
    code = "diverged"


@dataclass(slots=True)
class Imported:
    """The ids that the file's games and tournaments have in this save file."""

    added: list[int] = field(default_factory=list)
    continued: list[int] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)
    tournaments: list[int] = field(default_factory=list)


class Checked(NamedTuple):
    """What the file holds. The games themselves are in the spool."""

    games: int
    extras: list[Extras]


def check(stream: BinaryIO, encoding: str | None, spool: IO[bytes], advance: Advance) -> Checked:
    """Check every game into the spool. `advance` is told the characters read."""
    count, extras = 0, list[Extras]()
    for saved in read_games(stream, encoding, advance, extras.append):
        marshal.dump([tuple(to_row(record)) for record in saved.records], spool)
        count += 1
    return Checked(count, extras)


def merge(store: Store, spool: IO[bytes], extras: Sequence[Extras], advance: Advance) -> Imported:
    """Save what `check` has passed. `advance` is told of each game."""
    imported = Imported()
    end = spool.tell()
    spool.seek(0)
    with store.writing() as log:
        damaged = _damaged_plans(log)
        imported.tournaments = [
            _merge_plan(log, plan) for each in extras for plan in each.tournaments
        ]
        while spool.tell() < end:
            _merge_game(log, [Row(*row) for row in marshal.load(spool)], imported)
            advance(1)
        for each in extras:
            _mark_added(log, each, set(imported.added))
        if _damaged_plans(log) - damaged:
            raise DivergenceError(
                "A tournament's plan has no place for one of its games. "
                "Export the whole tournament, with --tournament or --all."
            )
    return imported


def _mark_added(log: Log, extras: Extras, added: set[int]) -> None:
    """About a game that was here already, our own choice holds."""
    for uuid in extras.excluded:
        if log.find(uuid) in added:
            log.exclude(uuid)
    for seat in extras.seats:
        if log.find(seat.game) in added:
            log.note_seat(seat.game, seat.player)


def _damaged_plans(log: Log) -> set[int]:
    return {plan.id for plan in read_plans(log) if isinstance(plan, DamagedPlan)}


def _merge_plan(log: Log, theirs: TournamentPlan) -> int:
    ours = find_plan(log, theirs.uuid) or add_plan(log, theirs.uuid, theirs.editions[0])
    if isinstance(ours, DamagedPlan):
        raise ours.error
    if any(one != other for one, other in zip(ours.editions, theirs.editions, strict=False)):
        raise DivergenceError(
            "Tournament {number} was amended in one way here and in another in the file. "
            "Import the file into another save file, with --db.",
            number=ours.id,
        )
    for edition in theirs.editions[len(ours.editions) :]:
        ours = amend_plan(log, ours, edition)
    return ours.id


def _bring_home(log: Log, game_id: int, setup: GameStarted, rows: list[Row]) -> None:
    """A joined game may also come from its host by an export, once it is over."""
    if not (setup.hosted and isinstance(from_row(rows[-1]).event, GameEnded)):
        raise ElsewhereError(game_id)
    log.append(game_id, 0, rows)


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
    if not log.version(game_id) and log.notes.last(f"{JOINED}{game_id}"):
        _bring_home(log, game_id, setup, rows)
        imported.continued.append(game_id)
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
