"""How well an entrant shoots and hides, in shots for a whole fleet, with lost games counted.

A lost game stops early, so the loser's shooting is completed by an estimate. The chart at the end
tells how often a good shooter would still miss. Each bot misses so many times as often as a good
shooter does for the same progress, and is taken to go on at that pace.

Hiding cannot be read from the games, since every bot meets other shooters. So one shooter of ours
sinks everybody's fleets afresh.
"""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from seabattle.ai.quick_shooter import shots_to_sink
from seabattle.ai.sparring import Mean
from seabattle.contest.results.memo import Memo
from seabattle.contest.results.outcomes import MISS, MISSES_IN_ALL, SideResult
from seabattle.rules.fleet import Fleet

_PRIOR_MISSES = 5
"""Every bot is credited with this many misses at a good shooter's pace.

Otherwise the pace of a bot that has hardly fired would rest on a shot or two.
"""
_MOST_FLEETS = 200
_GAMES_ON_A_FLEET = 2


def shooting(sides: Sequence[SideResult]) -> Mean | None:
    """Estimate the shots that a bot needs for a fleet. Forfeited games are left out."""
    played = [side for side in sides if side.needed]
    misses = sum(side.results.count(MISS) for side in played)
    a_good_shooters = sum(MISSES_IN_ALL - side.misses_left for side in played)
    pace = (misses + _PRIOR_MISSES) / (a_good_shooters + _PRIOR_MISSES)
    shots = [side.needed + (pace - 1) * side.misses_left for side in sides if side.needed]
    return Mean.of(shots) if shots else None


def hiding(sides: Sequence[SideResult], memo: Memo) -> Mean | None:
    """Measure the shots that the plain shooter needs to sink a bot's fleets."""
    placed = [side.decks for side in sides if side.decks][:_MOST_FLEETS]

    def measure() -> Mean:
        rng, games = Random(0), range(_GAMES_ON_A_FLEET)
        fleets = map(Fleet.over, placed)
        return Mean.of([fmean(shots_to_sink(fleet, rng) for _ in games) for fleet in fleets])

    return memo.recall("hiding", placed, Mean, measure) if placed else None
