"""Reading an export's games one at a time, each checked against the rules and the limits."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from seabattle.errors import BadFileError
from seabattle.games.exporting import HEADER
from seabattle.games.saved_game import NoGameError, Saved
from seabattle.games.upgrades import upgraded
from seabattle.notation.files import lines_of, naming_file, opened
from seabattle.rules.audit import BrokenRecordError, audit
from seabattle.rules.events import NAME_LIMIT
from seabattle.store.codec import Record, from_line
from seabattle.store.errors import BadEventError
from seabattle.store.json_values import Json

SIZE_LIMIT = 2**30
"""The largest export that is read. It holds about 50,000 games."""
LINE_LIMIT = 2**16
HEADER_LIMIT = 2**24
"""The longest first line. It is larger than the others because it holds the tournaments."""
EVENT_LIMIT = 50_000
"""The most events in one game, which is held in memory while it is checked."""
_TEXT_LIMITS = {"name": NAME_LIMIT, "folder": NAME_LIMIT, "warning": 255, "detail": 255}
_COUNTS = range(2**53)  # What every JSON reader keeps exactly.

Advance = Callable[[int], None]
OnHeader = Callable[[int, Json], None]
"""It is given the number and the content of each line that begins an export."""


def read_games(
    stream: BinaryIO,
    encoding: str | None = None,
    advance: Advance = lambda size: None,
    on_header: OnHeader = lambda number, header: None,
) -> Iterator[Saved]:
    """Read an export's games, under the ids that the file gives them.

    `advance` is told the number of characters in each line that is read.
    """
    lines = _measured(_sure_lines(stream, encoding), advance)
    return _games(_event_lines(lines, on_header))


def open_game(path: Path, game_id: int | None = None, encoding: str | None = None) -> Saved:
    """Read the game with this id from an export, or its only game. Nothing is imported."""
    ids, found = [], None
    with opened(path, SIZE_LIMIT) as (stream, _size), naming_file(path):
        for found in read_games(stream, encoding):
            if found.id == game_id:
                return found
            ids.append(found.id)
            if game_id is None and len(ids) > 10:
                break
    if found is None:
        raise NoGameError("{path} holds no game.", path=path)
    if game_id is None and len(ids) == 1:
        return found
    raise NoGameError(
        "Choose one of the games in {path} with --game: {games}.",
        path=path,
        games=[*ids[:10], "…"] if ids[10:] else ids,
    )


def _sure_lines(stream: BinaryIO, encoding: str | None) -> Iterator[str]:
    """Give the lines of an export, and refuse one that a guessed encoding may have spoilt.

    The rules cannot tell that a name is garbled, and it would be saved for good. So a guess is
    believed only if all that it gives beyond ASCII is Russian letters.
    """
    doubts: list[str] = []
    for number, line in enumerate(lines_of(stream, HEADER_LIMIT, encoding, doubts.append), 1):
        if doubts and re.search("[^\0-\x7fА-яЁё]", line):
            raise BadFileError(
                "Line {line} has letters whose encoding is not clear. "
                "Name it with --encoding, such as cp1251 or cp866.",
                line=number,
            )
        doubts.clear()
        yield line


def _measured(lines: Iterable[str], advance: Advance) -> Iterator[str]:
    size = 0
    for line in lines:
        size += len(line)
        if size > SIZE_LIMIT:  # A pipe cannot be refused by its size beforehand.
            raise BadFileError("The input is past the size limit.", code="file_too_large")
        advance(len(line))
        yield line


def _games(lines: Iterable[tuple[int, Json]]) -> Iterator[Saved]:
    records: list[Record] = []
    numbers: list[int] = []
    label = None
    for number, line in lines:
        seq = line.get("seq")
        if seq == 1 and records:
            yield _audited(label, records, numbers)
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
            _require_within_limits(line)
        except BadEventError as error:
            raise BadFileError(
                "Line {line} is not an event: {fault}.", line=number, fault=error.phrase
            ) from None
        numbers.append(number)
    if records:
        yield _audited(label, records, numbers)


def _audited(label: object, records: list[Record], numbers: list[int]) -> Saved:
    records = upgraded(records)
    try:
        game = audit([record.event for record in records])
    except BrokenRecordError as error:
        raise BadFileError(
            "Line {line} is in a game that cannot be replayed: {fault}.",
            line=numbers[error.seq - 1],
            fault=error.phrase,
        ) from None
    return Saved(label if type(label) is int else 1, tuple(records), game)


def _require_within_limits(line: Json) -> None:
    """Refuse a number or a text that would not fit the save file or another export."""
    parts = [line, *line.get("seats", ()), line.get("fixture") or {}]
    for name, value in (field for part in parts for field in part.items()):
        if type(value) is int and name != "seed" and value not in _COUNTS:
            raise BadEventError("its number “{name}” is negative or too large", name=name)
        if type(value) is str and len(value) > (limit := _TEXT_LIMITS.get(name, LINE_LIMIT)):
            raise BadEventError(
                "its field “{name}” is longer than {limit} characters", name=name, limit=limit
            )
    if len(json.dumps(line)) > LINE_LIMIT - 500:  # An export may spell it a little longer.
        raise BadEventError("it is too long")


def _event_lines(lines: Iterable[str], on_header: OnHeader) -> Iterator[tuple[int, Json]]:
    """Give each event with the number of its line. Exports joined end to end read as one."""
    headed = False
    for number, text in enumerate(lines, 1):
        if len(text) >= (HEADER_LIMIT if '"format"' in text[:100] else LINE_LIMIT):
            raise BadFileError("Line {line} is too long for an export.", line=number)
        if not text.strip(" \t\r\n\x1a"):
            continue
        try:
            line = json.loads(text)
        except (ValueError, RecursionError):
            line = None
        if isinstance(line, dict) and line.get("format") == HEADER["format"]:
            _check_version(number, line.get("version"))
            on_header(number, line)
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


def _check_version(number: int, version: object) -> None:
    if type(version) is not int:
        raise BadFileError(
            "Line {line}: the version must be a whole number, with no quotes. "
            "Another program may have changed the file, so export it again.",
            line=number,
        )
    if version != HEADER["version"]:
        raise BadFileError(
            "This export's format version is unknown. If a newer sb wrote it, upgrade sb.",
            code="newer_file",
        )
