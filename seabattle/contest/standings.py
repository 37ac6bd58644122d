"""Standings: projections of the saved games, which hold nothing of their own."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from seabattle.contest.efficiency import Needed, efficiency
from seabattle.contest.findings import Finding, findings
from seabattle.contest.outcomes import Outcome, SideResult
from seabattle.contest.ratings import Rating, ratings
from seabattle.games.editions import Entrant
from seabattle.rules.events import Reason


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
    """What its opponents need for its fleets."""
    slowest_ms: int
    rating: Rating
    beat: Sequence[int]
    """Its wins over each entrant."""


class _Played(NamedTuple):
    own: SideResult
    sank_fleet: bool


def standings(entrants: Sequence[Entrant], outcomes: Sequence[Outcome]) -> list[Standing]:
    """Best first: by wins, then by rating."""
    wins = [[0] * len(entrants) for _ in entrants]
    played: list[list[_Played]] = [[] for _ in entrants]
    for outcome in outcomes:
        winner = outcome.ending.winner and outcome.sides[outcome.ending.winner]
        for own, foe in outcome.attacks:
            wins[own.entrant][foe.entrant] += own is winner
            sank_fleet = own is winner and outcome.ending.reason is Reason.FLEET_SUNK
            played[own.entrant].append(_Played(own, sank_fleet))
    totals, rated, found = list(map(sum, wins)), ratings(wins), findings(entrants, outcomes)
    shooting, hiding = efficiency(outcomes)

    def standing(index: int, games: list[_Played]) -> Standing:
        shots = [each.own.shots for each in games if each.sank_fleet]
        return Standing(
            place=1 + sum(total > totals[index] for total in totals),
            index=index,
            entrant=entrants[index],
            games=len(games),
            wins=totals[index],
            losses=sum(row[index] for row in wins),
            forfeits=Counter(each.own.forfeit.reason for each in games if each.own.forfeit),
            findings=found[index],
            mean_shots=fmean(shots) if shots else None,
            shooting=shooting.get(index),
            hiding=hiding.get(index),
            slowest_ms=max((each.own.slowest_ms for each in games), default=0),
            rating=rated[index],
            beat=wins[index],
        )

    rows = [standing(index, games) for index, games in enumerate(played)]
    return sorted(rows, key=lambda row: (row.place, -row.rating.elo, row.index))
