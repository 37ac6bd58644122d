"""Standings: projections of the saved games, which hold nothing of their own."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean

from seabattle.contest.results.efficiency import Needed, hiding, shooting
from seabattle.contest.results.fair_play import Finding, findings
from seabattle.contest.results.outcomes import Outcome, SideResult, outcome_of
from seabattle.contest.results.ratings import Rating, ratings
from seabattle.contest.tournaments.amendments import Amendment, amendment
from seabattle.contest.tournaments.editions import Entrant
from seabattle.contest.tournaments.saved_plans import TournamentPlan
from seabattle.contest.tournaments.schedule import Pairing, Schedule
from seabattle.games.saved import Damaged, load_each
from seabattle.rules.events import Reason
from seabattle.store.database import Store


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    """Entrants with as many wins share one."""
    index: int
    """Its place in the list of entrants."""
    entrant: Entrant
    games: int
    wins: int
    losses: int
    forfeits: Counter[Reason]
    findings: Sequence[Finding]
    mean_shots: float | None
    """Over the games in which it sank the whole fleet."""
    shooting: Needed | None
    """What it needs for a fleet, in lost games too."""
    hiding: Needed | None
    """What one and the same shooter needs for its fleets."""
    slowest_ms: int
    rating: Rating
    beat: Sequence[int]
    """Its wins over each entrant."""


def standings(entrants: Sequence[Entrant], outcomes: Sequence[Outcome]) -> list[Standing]:
    """Best first: by wins, then by rating."""
    wins = [[0] * len(entrants) for _ in entrants]
    played: list[list[SideResult]] = [[] for _ in entrants]
    for outcome in outcomes:
        winner = outcome.ending.winner and outcome.sides[outcome.ending.winner]
        for own, foe in outcome.attacks:
            wins[own.entrant][foe.entrant] += own is winner
            played[own.entrant].append(own)
    totals, rated, found = list(map(sum, wins)), ratings(wins), findings(entrants, outcomes)

    def standing(index: int, sides: list[SideResult]) -> Standing:
        shots = [side.shots for side in sides if side.sank_fleet]
        return Standing(
            place=1 + sum(total > totals[index] for total in totals),
            index=index,
            entrant=entrants[index],
            games=len(sides),
            wins=totals[index],
            losses=sum(row[index] for row in wins),
            forfeits=Counter(side.forfeit.reason for side in sides if side.forfeit),
            findings=found[index],
            mean_shots=fmean(shots) if shots else None,
            shooting=shooting(sides),
            hiding=hiding(sides),
            slowest_ms=max((side.slowest_ms for side in sides), default=0),
            rating=rated[index],
            beat=wins[index],
        )

    rows = [standing(index, sides) for index, sides in enumerate(played)]
    return sorted(rows, key=lambda row: (row.place, -row.rating.elo, row.index))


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
