"""Standings: projections of the saved games, which hold nothing of their own."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from seabattle.contest.results.efficiency import Needed, hiding, shooting
from seabattle.contest.results.fair_play import Finding, findings
from seabattle.contest.results.outcomes import Outcome, SideResult
from seabattle.contest.results.ratings import Rating, ratings
from seabattle.contest.tournaments.editions import Entrant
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
