"""How well an entrant shoots and hides, measured in shots for a whole fleet.

A lost game stops early, so the referee lets the loser play on until it has sunk the fleet too.

Hiding cannot be read from the games, since every bot meets other shooters. So one shooter of ours
sinks everybody's fleets afresh.
"""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from seabattle.ai.quick_shooter import shots_to_sink
from seabattle.ai.sparring import Mean
from seabattle.contest.results.memo import Memo
from seabattle.contest.results.outcomes import SideResult
from seabattle.rules.fleet import Fleet

_MOST_FLEETS = 200
_GAMES_ON_A_FLEET = 2


def shooting(games: Sequence[tuple[SideResult, SideResult]]) -> Mean | None:
    """Measure a bot's shots for a fleet. Each game is given as its side and its opponent's.

    Games that ended in a forfeit are left out. If the bot has lost a game in which it did not play
    on, then so are all the games in which nobody did: its wins alone would flatter it.
    """
    is_whole = all(own.whole for own, foe in games if foe.sank_fleet)
    shots = [own.whole for own, foe in games if own.whole and (is_whole or foe.whole)]
    return Mean.of(shots) if shots else None


def hiding(sides: Sequence[SideResult], memo: Memo) -> Mean | None:
    """Measure the shots that the plain shooter needs to sink a bot's fleets."""
    placed = [side.decks for side in sides if side.decks][:_MOST_FLEETS]

    def measure() -> Mean:
        rng, games = Random(0), range(_GAMES_ON_A_FLEET)
        fleets = map(Fleet.over, placed)
        return Mean.of([fmean(shots_to_sink(fleet, rng) for _ in games) for fleet in fleets])

    return memo.recall("hiding", placed, Mean, measure) if placed else None
