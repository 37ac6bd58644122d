"""The standings of a match or a tournament.

They are worked out from the saved games each time, and need none of the bots' folders.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from statistics import fmean

from seabattle.ai.sparring import Mean
from seabattle.contest.results.efficiency import hiding, shooting
from seabattle.contest.results.fair_play import Finding, findings
from seabattle.contest.results.outcomes import Outcome, SideResult, outcome_of
from seabattle.contest.results.ratings import Rating, ratings
from seabattle.contest.tournaments.plans import Amendment, Entrant, TournamentPlan
from seabattle.contest.tournaments.schedule import Schedule
from seabattle.games.saved_game import Damaged, load_each
from seabattle.rules.events import Reason
from seabattle.store.database import Store


@dataclass(frozen=True, slots=True)
class Standing:
    """One entrant's row of the standings."""

    place: int
    """Entrants with equal wins share a place."""
    index: int
    """Its place in the list of entrants."""
    entrant: Entrant
    games: int
    wins: int
    losses: int
    forfeits: Counter[Reason]
    findings: Sequence[Finding]
    mean_shots: float | None
    """Its mean number of shots in the games in which it sank the whole fleet."""
    shooting: Mean | None
    """The shots that it needs to sink a fleet, with its lost games counted too."""
    hiding: Mean | None
    """The shots that a standard shooter needs to sink its fleets."""
    slowest_ms: int
    rating: Rating
    beat: Sequence[int]
    """Its wins over each entrant, in the order of the list of entrants."""


def standings(entrants: Sequence[Entrant], outcomes: Sequence[Outcome]) -> list[Standing]:
    """Give a row for each entrant, the best first: by wins, and then by rating."""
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
class TournamentResults:
    """Everything that a tournament's report shows."""

    schedule: Schedule
    outcomes: Sequence[Outcome]
    rows: Sequence[Standing]
    damaged: Sequence[Damaged]

    @property
    def plan(self) -> TournamentPlan:
        return self.schedule.plan

    @property
    def entrants(self) -> Sequence[Entrant]:
        return self.schedule.entrants

    def annulled_ids(self, change: Amendment) -> list[int]:
        ids = self.schedule.ids
        return [ids[number] for number in change.annulled if number in ids]


def results_of(store: Store, schedule: Schedule, ids: Iterable[int]) -> TournamentResults:
    """Load the games that count, and sum them up.

    `ids` are those of `schedule.counting`. The caller passes them so that it can show progress.
    """
    outcomes, damaged = [], []
    for game in load_each(store, chain(ids, schedule.unreadable)):
        if isinstance(game, Damaged):
            damaged.append(game)
        elif counted := schedule.counting.get(game.id):
            outcome = outcome_of(game, counted.entrants)
            setup = replace(outcome.setup, sandboxed=counted.sandboxed)
            outcomes.append(replace(outcome, setup=setup))
    return TournamentResults(schedule, outcomes, standings(schedule.entrants, outcomes), damaged)
