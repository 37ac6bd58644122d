"""Carrying tournaments' plans in an export, and checking them for `sb verify`."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from seabattle.contest.tournaments.saved_plans import (
    DamagedPlan,
    TournamentPlan,
    add_plan,
    amend_plan,
    find_plan,
    load_plan,
    read_plans,
)
from seabattle.errors import BadFileError, Phrase
from seabattle.games.importing import DivergenceError
from seabattle.store import pass_over
from seabattle.store.database import Store
from seabattle.store.errors import BadEventError
from seabattle.store.json_values import Json, from_json, to_json
from seabattle.store.log import Log

_KEY = "tournaments"


def one_tournament(store: Store, number: int) -> tuple[list[int], Json]:
    """The ids of a tournament's games, and its part of an export's header."""
    plan = load_plan(store, number)
    with store.reading() as log:
        return sorted(log.fixtures(plan.uuid).values()), {_KEY: to_json([plan])}


def all_tournaments(log: Log) -> Json:
    """The part of an export's header that holds every sound plan. The others are named."""
    for plan in read_plans(log):
        if isinstance(plan, DamagedPlan):
            pass_over(plan.error)
    return {_KEY: to_json([plan for plan in read_plans(log) if isinstance(plan, TournamentPlan)])}


def damaged_tournaments(log: Log) -> list[Phrase]:
    """A sentence for each plan that cannot be read."""
    return [plan.error.phrase for plan in read_plans(log) if isinstance(plan, DamagedPlan)]


def tournaments_in(headers: Mapping[int, Json]) -> list[TournamentPlan]:
    """The plans in an export's headers, which are given by the numbers of their lines."""
    found: list[TournamentPlan] = []
    for number, header in headers.items():
        try:
            plans = from_json(tuple[TournamentPlan, ...], header.get(_KEY, []))
        except BadEventError:
            plans = None
        if plans is None or not all(plan.is_sound for plan in plans):
            raise BadFileError("Line {line}: a tournament's plan is damaged.", line=number)
        found += plans
    return found


@contextmanager
def merging_tournaments(log: Log, plans: Sequence[TournamentPlan]) -> Iterator[list[int]]:
    """Save these plans, and give their numbers. Their games are to be imported inside."""
    damaged = _damaged_plans(log)
    yield [_merge_plan(log, plan) for plan in plans]
    if _damaged_plans(log) - damaged:
        raise DivergenceError(
            "A tournament's plan has no place for one of its games. "
            "Export the whole tournament, with --tournament or --all."
        )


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
