"""Reading and writing tournaments' plans in the save file.

The first edition is a row in the table of tournaments, and each later one is a note in the
tournament's stream. A row that cannot be read is named and left out, and the other editions hold.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from uuid import UUID

from seabattle.contest.tournaments.old_plans import upgraded_edition
from seabattle.contest.tournaments.plans import Edition, TournamentPlan
from seabattle.errors import SeaBattleError
from seabattle.store import pass_over
from seabattle.store.database import Store
from seabattle.store.errors import BadEventError, DamagedError
from seabattle.store.json_values import from_json, to_json
from seabattle.store.log import Log, TournamentRow
from seabattle.store.notes import Note

_AMENDED = "amended"
_LOST = "lost"
"""It is saved in the place of an edition that was already lost when its plan was imported."""


class NoTournamentError(SeaBattleError):
    code = "no_tournament"


def damaged_plan(number: int) -> DamagedError:
    return DamagedError(
        "The plan of tournament {number} is damaged. Its games can still be replayed, "
        "and “sb tournament --fresh” starts it anew.",
        code="damaged_tournament",
        number=number,
    )


def find_plan(log: Log, uuid: UUID) -> TournamentPlan | None:
    return next((read_plan(log, row) for row in log.tournaments(uuid)), None)


def newest_plans(log: Log, folder: str) -> Iterator[TournamentPlan]:
    """Give the plans, the newest first. A damaged one is refused only if it is this folder's."""
    for row in reversed(log.tournaments()):
        try:
            yield read_plan(log, row)
        except DamagedError:
            if row.folder == folder:
                raise


def load_plan(store: Store, number: int | None) -> TournamentPlan:
    """Read the tournament of this number, or the one that was begun last."""
    with store.reading() as log:
        rows = {row.id: row for row in log.tournaments()}
        if not rows:
            raise NoTournamentError(
                "There is no tournament in the save file. “sb tournament DIR” plays one.",
            )
        if (row := rows.get(max(rows) if number is None else number)) is None:
            raise NoTournamentError(
                "There is no tournament {number}. The last is {last}.",
                number=number,
                last=max(rows),
            )
        return read_plan(log, row)


def add_plan(log: Log, plan: TournamentPlan) -> TournamentPlan:
    """Save a new plan, and give it back with its number."""
    first, *later = plan.editions
    folder = plan.readable[0].folder.encode(errors="backslashreplace").decode()
    number = log.add_tournament(plan.uuid, folder, json.dumps(to_json(first or _LOST)))
    return amend_plan(log, TournamentPlan(plan.uuid, (first,), number), *later)


def amend_plan(log: Log, plan: TournamentPlan, *editions: Edition | None) -> TournamentPlan:
    """Append editions to a plan that was read in this transaction."""
    notes = [Note(_AMENDED, to_json(each)) if each else Note(_LOST, {}) for each in editions]
    log.notes.append(_stream(plan.uuid), notes)
    return replace(plan, editions=(*plan.editions, *editions))


def edition_from(data: object, folder: str = "") -> Edition | None:
    """Read an edition from the JSON of any release. Give None if it is damaged."""
    with suppress(BadEventError):
        edition = from_json(Edition, upgraded_edition(data, folder))
        return edition if edition.is_sound else None
    return None


def _stream(uuid: UUID) -> str:
    return f"tournament/{uuid}"


def read_plan(log: Log, row: TournamentRow) -> TournamentPlan:
    """Read a tournament's plan. Refuse it if none of its editions can be read."""
    try:
        uuid = UUID(row.uuid)
    except ValueError:
        raise damaged_plan(row.id) from None
    data = None
    with suppress(ValueError, TypeError, RecursionError):
        data = json.loads(row.plan)
    editions = (edition_from(data, row.folder), *_later_editions(log, _stream(uuid)))
    if not any(editions):
        raise damaged_plan(row.id)
    if not editions[0] and data != _LOST:
        lost = DamagedError(
            "The save file is damaged: the first plan of tournament {number} cannot be read, "
            "and is left out.",
            number=row.id,
        )
        log.notes.damaged[_stream(uuid), 0] = lost.phrase
        pass_over(lost)
    return TournamentPlan(uuid, editions, row.id)


def _later_editions(log: Log, stream: str) -> list[Edition | None]:
    editions: list[Edition | None] = []
    seq = 0
    for note in log.notes.read(stream):
        if note.seq != seq + 1:  # The notes in between could not be read.
            editions.append(None)
        seq, is_amendment = note.seq, (note.type, note.version) == (_AMENDED, 1)
        editions.append(edition_from(note.data) if is_amendment else None)
        if not editions[-1] and note.type != _LOST:
            log.notes.pass_over(stream, seq)
    return editions if seq == log.notes.length(stream) else [*editions, None]
