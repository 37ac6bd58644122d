"""Carrying tournaments' plans in an export, and checking them for `sb verify`."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from uuid import UUID

from seabattle.contest.tournaments.plans import TournamentPlan
from seabattle.contest.tournaments.saved_plans import (
    add_plan,
    amend_plan,
    edition_from,
    find_plan,
    load_plan,
    read_plan,
)
from seabattle.contest.tournaments.schedule import Schedule, load_schedule, read_schedule
from seabattle.errors import BadFileError, Phrase
from seabattle.games.importing import DivergenceError
from seabattle.store import pass_over
from seabattle.store.database import Store
from seabattle.store.errors import BadEventError, DamagedError
from seabattle.store.json_values import Json, from_json, to_json
from seabattle.store.log import Log

_KEY = "tournaments"


def one_tournament(store: Store, number: int) -> tuple[list[int], Json]:
    """Give the ids of a tournament's games, and its part of an export's header."""
    schedule = load_schedule(store, load_plan(store, number))
    return sorted(schedule.ids.values()), {_KEY: [_exported(schedule)]}


def all_tournaments(log: Log) -> Json:
    """Give the part of an export's header that holds every readable plan, and name the others."""
    schedules, faults = _survey(log)
    for fault in faults.values():
        pass_over(fault)
    return {_KEY: list(map(_exported, schedules))}


def damaged_tournaments(log: Log) -> list[Phrase]:
    """Give a sentence for each plan that cannot be read, or does not fit its games."""
    return [fault.phrase for fault in _survey(log)[1].values()]


def _survey(log: Log) -> tuple[list[Schedule], dict[int, DamagedError]]:
    """Read every tournament. What is wrong with one is given by its number."""
    schedules, faults = [], {}
    for row in log.tournaments():
        try:
            schedules.append(schedule := read_schedule(log, read_plan(log, row)))
        except DamagedError as error:
            faults[row.id] = error
        else:
            if schedule.strays and schedule.plan.is_whole:
                faults[row.id] = DamagedError(
                    "The plan of tournament {number} is damaged: it has no place for game {game}.",
                    code="damaged_tournament",
                    number=row.id,
                    game=schedule.strays[0],
                )
    return schedules, faults


def _exported(schedule: Schedule) -> Json:
    """Give a plan as JSON.

    If some games have no place in it, an edition is marked as lost, so that `import` takes them.
    """
    plan = schedule.plan
    if schedule.strays and plan.is_whole:
        plan = replace(plan, editions=(*plan.editions, None))
    exported: Json = to_json(plan)
    return exported


def tournaments_in(headers: Mapping[int, Json]) -> list[TournamentPlan]:
    """Read the plans in an export's headers, which are given by the numbers of their lines."""
    found: list[TournamentPlan] = []
    for number, header in headers.items():
        try:
            found += map(_imported, header.get(_KEY, []))
        except (BadEventError, LookupError, TypeError, ValueError):
            raise BadFileError(
                "Line {line}: a tournament's plan is damaged.", line=number
            ) from None
    return found


def _imported(data: Json) -> TournamentPlan:
    editions = tuple(map(edition_from, data["editions"]))
    if not any(editions) or editions.count(None) != list(data["editions"]).count(None):
        raise ValueError(data["uuid"])
    return TournamentPlan(from_json(UUID, data["uuid"]), editions)


@contextmanager
def merging_tournaments(log: Log, plans: Sequence[TournamentPlan]) -> Iterator[list[int]]:
    """Save these plans, and give their numbers. Their games are to be imported inside the block."""
    faults_before = _survey(log)[1]
    yield [_merge_plan(log, plan) for plan in plans]
    if _survey(log)[1].keys() - faults_before:
        raise DivergenceError(
            "A tournament's plan has no place for one of its games. "
            "Export the whole tournament, with --tournament or --all."
        )


def _merge_plan(log: Log, theirs: TournamentPlan) -> int:
    if not (ours := find_plan(log, theirs.uuid)):
        return add_plan(log, theirs).id
    shared = zip(ours.editions, theirs.editions, strict=False)
    if any(one and other and one != other for one, other in shared):
        raise DivergenceError(
            "Tournament {number} was amended in one way here and in another in the file. "
            "Import the file into another save file, with --db.",
            number=ours.id,
        )
    return amend_plan(log, ours, *theirs.editions[len(ours.editions) :]).id
