"""A tournament's plan as it is saved.

A plan is a list of editions, each whole in itself. The first is in the table of tournaments, and
every amendment appends another to the tournament's stream of notes.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from uuid import UUID

from seabattle.contest.tournaments.editions import Edition
from seabattle.errors import SeaBattleError
from seabattle.store.database import Store
from seabattle.store.errors import DamagedError
from seabattle.store.json_values import from_json, to_json
from seabattle.store.log import Log, TournamentRow
from seabattle.store.notes import Note

_AMENDED = "amended"


class NoTournamentError(SeaBattleError):
    code = "no_tournament"


@dataclass(frozen=True, slots=True)
class TournamentPlan:
    uuid: UUID
    editions: tuple[Edition, ...]
    id: int = field(default=0, compare=False)
    """Its number in the save file that it was read from."""

    @property
    def latest(self) -> Edition:
        return self.editions[-1]

    def numberings(self) -> Iterator[tuple[int, Edition]]:
        """The editions that change the schedule, each after how many game numbers it begins.

        Each numbers all its games anew, so that a number always means one game of two versions.
        """
        used, last = 0, None
        for edition in self.editions:
            if (now := (edition.versions, edition.games)) != last or edition.annulled:
                yield used, edition
                used, last = used + edition.size, now

    @property
    def is_sound(self) -> bool:
        return bool(self.editions) and all(edition.is_sound for edition in self.editions)


@dataclass(frozen=True, slots=True)
class DamagedPlan:
    id: int
    folder: str
    error: DamagedError


def read_plans(log: Log) -> list[TournamentPlan | DamagedPlan]:
    """Oldest first."""
    return [_read(log, row) for row in log.tournaments()]


def load_plan(store: Store, number: int | None) -> TournamentPlan:
    """The tournament of this number, or the one that was last begun."""
    with store.reading() as log:
        plans = {plan.id: plan for plan in read_plans(log)}
    if not plans:
        raise NoTournamentError(
            "There is no tournament in the save file. “sb tournament DIR” plays one.",
        )
    plan = plans.get(max(plans) if number is None else number)
    if plan is None:
        raise NoTournamentError(
            "There is no tournament {number}. The last is {last}.",
            number=number,
            last=max(plans),
        )
    if isinstance(plan, DamagedPlan):
        raise plan.error
    return plan


def find_plan(log: Log, uuid: UUID) -> TournamentPlan | DamagedPlan | None:
    return next((_read(log, row) for row in log.tournaments(uuid)), None)


def add_plan(log: Log, uuid: UUID, first: Edition) -> TournamentPlan:
    folder = first.folder.encode(errors="backslashreplace").decode()
    return TournamentPlan(
        uuid, (first,), log.add_tournament(uuid, folder, json.dumps(to_json(first)))
    )


def amend_plan(log: Log, plan: TournamentPlan, edition: Edition) -> TournamentPlan:
    note = Note(_AMENDED, to_json(edition))
    log.notes.append(_stream(plan.uuid), [note], after=len(plan.editions) - 1)
    return TournamentPlan(plan.uuid, (*plan.editions, edition), plan.id)


def _stream(uuid: UUID) -> str:
    return f"tournament/{uuid}"


def _read(log: Log, row: TournamentRow) -> TournamentPlan | DamagedPlan:
    try:
        uuid = UUID(row.uuid)
        notes = log.notes.read(_stream(uuid))
        editions = (_first_edition(row), *(from_json(Edition, note.data) for note in notes))
    except (SeaBattleError, ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return _damaged(row, row.folder)
    plan = TournamentPlan(uuid, editions, row.id)
    if (
        not plan.is_sound
        or any((note.type, note.version) != (_AMENDED, 1) for note in notes)
        or log.has_fixtures_past(uuid, sum(edition.size for _, edition in plan.numberings()))
    ):
        return _damaged(row, plan.latest.folder)
    return plan


def _first_edition(row: TournamentRow) -> Edition:
    data = json.loads(row.plan)
    if "settings" in data:  # As version 1.0 wrote it.
        entrants = [{"key": key, "digest": digest} for key, digest in data["entrants"].items()]
        terms = data["settings"]
        data = {"folder": row.folder, "entrants": entrants, "games": terms.pop("games")}
        data |= {"terms": terms, "takes_zips": False}
    return from_json(Edition, data)


def _damaged(row: TournamentRow, folder: str) -> DamagedPlan:
    error = DamagedError(
        "The plan of tournament {number} is damaged. Its games can still be replayed, "
        "and “sb tournament --fresh” starts it anew.",
        code="damaged_tournament",
        number=row.id,
    )
    return DamagedPlan(row.id, folder, error)
