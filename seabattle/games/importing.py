"""Reading an export: all of its games, or none.

Checking is the slow part, so `check` does it under no lock, into a temporary file. `merge` then
writes that in one transaction. Neither holds more than one game in memory.
"""

import json
import marshal
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import IO, BinaryIO

from seabattle.errors import BadFileError, SeaBattleError
from seabattle.games.exporting import HEADER
from seabattle.games.saved import rebuild
from seabattle.notation.files import lines_of
from seabattle.rules.audit import BrokenRecordError, audit
from seabattle.rules.events import GameStarted
from seabattle.store.codec import Json, Record, Row, from_line, from_row, to_row
from seabattle.store.database import Store
from seabattle.store.errors import BadEventError, ConflictError
from seabattle.store.log import Log
from seabattle.store.upgrades import upgraded

SIZE_LIMIT = 2**30
"""About 50,000 games. Thirty entrants at ten games a pair play 4,350."""
LINE_LIMIT = 2**16
EVENT_LIMIT = 50_000
"""Events in one game, which is held in memory while it is checked."""

Advance = Callable[[int], None]


class DivergenceError(SeaBattleError):
    code = "diverged"


@dataclass(slots=True)
class Imported:
    """The ids that the file's games have in this save file."""

    added: list[int] = field(default_factory=list)
    continued: list[int] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)


def check(stream: BinaryIO, spool: IO[bytes], advance: Advance) -> int:
    """Check every game into the spool, and count them. `advance` is told the characters read."""
    count = 0
    for records in _games(_measured(lines_of(stream, LINE_LIMIT), advance)):
        marshal.dump([tuple(to_row(record)) for record in records], spool)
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


def _measured(lines: Iterable[str], advance: Advance) -> Iterator[str]:
    size = 0
    for line in lines:
        size += len(line)
        if size > SIZE_LIMIT:  # A pipe cannot be refused by its size beforehand.
            raise BadFileError("The input is past the size limit.", code="file_too_large")
        advance(len(line))
        yield line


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


def _games(lines: Iterable[str]) -> Iterator[list[Record]]:
    """The file's games, each checked against the rules."""
    records: list[Record] = []
    numbers: list[int] = []
    label = None
    for number, line in _event_lines(lines):
        seq = line.get("seq")
        if seq == 1 and records:
            yield _audited(records, numbers)
            records, numbers = [], []
        if seq == 1:
            label = line.get("game")
        if type(seq) is not int or seq != len(records) + 1 or line.get("game") != label:
            raise BadFileError("Line {line}: an event is missing or out of order.", line=number)
        if seq > EVENT_LIMIT:
            raise BadFileError(
                "Line {line}: the game is past the limit of {limit} events.",
                line=number,
                limit=EVENT_LIMIT,
            )
        try:
            records.append(from_line(line))
        except BadEventError as error:
            raise BadFileError(
                "Line {line} is not an event: {fault}.", line=number, fault=error.phrase
            ) from None
        numbers.append(number)
    if records:
        yield _audited(records, numbers)


def _audited(records: list[Record], numbers: list[int]) -> list[Record]:
    records = upgraded(records)
    try:
        audit([record.event for record in records])
    except BrokenRecordError as error:
        raise BadFileError(
            "Line {line} is in a game that cannot be replayed: {fault}.",
            line=numbers[error.seq - 1],
            fault=error.phrase,
        ) from None
    return records


def _event_lines(lines: Iterable[str]) -> Iterator[tuple[int, Json]]:
    """Each event with its line number. Exports joined end to end read as one."""
    headed = False
    for number, text in enumerate(lines, 1):
        if len(text) >= LINE_LIMIT:
            raise BadFileError("Line {line} is too long for an export.", line=number)
        if not text.strip(" \t\r\n\x1a"):
            continue
        try:
            line = json.loads(text)
        except (ValueError, RecursionError):
            line = None
        if isinstance(line, dict) and line.get("format") == HEADER["format"]:
            _check_version(line.get("version"))
            headed = True
        elif not headed:
            break
        elif isinstance(line, dict):
            yield number, line
        else:
            raise BadFileError("Line {line} is not a whole JSON object.", line=number)
    if not headed:
        raise BadFileError(
            "This is not an export: its first line must be {header}, as “sb export” writes it.",
            header=json.dumps(HEADER),
        )


def _check_version(version: object) -> None:
    if type(version) is not int or version != HEADER["version"]:
        raise BadFileError(
            "This export's format version is unknown. If a newer sb wrote it, upgrade sb.",
            code="newer_file",
        )
