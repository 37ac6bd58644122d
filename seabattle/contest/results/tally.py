"""A saved tournament's results. They need the save file alone, and none of the bots' folders."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from seabattle.contest.results.outcomes import Outcome, outcome_of
from seabattle.contest.results.standings import Standing, standings
from seabattle.contest.tournaments.amendments import Amendment, amendment
from seabattle.contest.tournaments.editions import Entrant
from seabattle.contest.tournaments.plans import TournamentPlan
from seabattle.contest.tournaments.schedule import Pairing, Schedule
from seabattle.games.saved import Damaged, load_each
from seabattle.store.database import Store


@dataclass(frozen=True, slots=True)
class ContestTally:
    """How far a tournament has got."""

    plan: TournamentPlan
    schedule: Schedule
    ids: Mapping[int, int]
    """Every game ever played in it, by its number."""
    counting: Mapping[int, Pairing]
    """The games that count, by their ids."""


@dataclass(frozen=True, slots=True)
class Results:
    tally: ContestTally
    entrants: Sequence[Entrant]
    outcomes: Sequence[Outcome]
    rows: Sequence[Standing]
    damaged: Sequence[Damaged]

    @property
    def plan(self) -> TournamentPlan:
        return self.tally.plan

    @property
    def sandboxed(self) -> bool:
        return bool(self.plan.latest.terms.get("sandbox"))

    @property
    def amendments(self) -> list[Amendment]:
        found = (amendment(old, new) for old, new in pairwise(self.plan.editions))
        return [each for each in found if not each.is_empty]

    def annulled_ids(self, change: Amendment) -> list[int]:
        ids = self.tally.ids
        return [ids[number] for number in change.annulled if number in ids]


def tally_of(store: Store, plan: TournamentPlan) -> ContestTally:
    with store.reading() as log:
        ids = log.fixtures(plan.uuid)
    schedule = Schedule(plan)
    return ContestTally(plan, schedule, ids, schedule.counting(ids))


def results_of(store: Store, tally: ContestTally, ids: Iterable[int]) -> Results:
    """`ids` are those of `tally.counting`: the caller can watch them being taken."""
    outcomes, damaged = [], []
    for game in load_each(store, ids):
        if isinstance(game, Damaged):
            damaged.append(game)
        else:
            outcomes.append(outcome_of(game, tally.counting[game.id].entrants))
    entrants = _named(tally.schedule.entrants, outcomes)
    return Results(tally, entrants, outcomes, standings(entrants, outcomes), damaged)


def _named(entrants: Sequence[Entrant], outcomes: Sequence[Outcome]) -> list[Entrant]:
    """Where the plan has no name for an entrant, its games have."""
    seated = {
        side.entrant: outcome.setup.seat(player).name
        for outcome in outcomes
        for player, side in outcome.sides.items()
    }
    return [replace(each, name=each.name or seated.get(at)) for at, each in enumerate(entrants)]
