"""Watching how an opponent shoots, so as to hide where it comes late.

A cell's *lateness* in a game is how far the search had got when the cell was fired at, from -0.5
(first) to 0.5 (last). Two things may foretell it: which cell it is, and how open the water is
around it. Each is trusted only as far as it has held from game to game. A shooter who learns from
our fleets keeps changing its order, so it is trusted in neither, and gets the safe plan.
"""

from collections.abc import Sequence
from math import exp, sqrt
from operator import mul
from random import Random
from typing import NamedTuple

from seabattle.ai.berths import AREA, members
from seabattle.ai.hiding import Plan, hide, lay_out, safe_plan
from seabattle.ai.past_games import PastGame
from seabattle.rules.cells import Cell
from seabattle.rules.fleet import Fleet
from seabattle.rules.ruleset import Rules

_GREED = 35
"""A berth that is later by the whole search is `e` to this power times likelier."""
_FADING = 0.85
"""What a game counts for, beside the one after it."""
_DOUBT = 0.3
"""So much of the cells' forecasts, in squares, is taken to have failed before any is checked."""
_CAUTION = 1.5
"""A liking for open water counts as far as it exceeds this many of its standard deviations."""
_CONTRARINESS, _FORGETTING = 0.35, 0.6
"""How hard to lean against our own last fleets, and how fast a learner is taken to forget them."""
_FEWEST_SHOTS = 0.1
"""A game tells nothing until this part of the board has been fired at."""
_TRIES = 5


class _Search(NamedTuple):
    """The opponent's search of one of our fleets."""

    delay: float
    """How much later it came to a cell of the water, for each open cell around it."""
    lateness: list[float]
    """Of each cell, less what `delay` explains."""
    openness: float
    """How many more open cells were around our singles than around most of the water."""


def hide_from(past: Sequence[PastGame], rng: Random, rules: Rules) -> Fleet:
    """A fleet for the opponent of these games, and if the rules allow, not one that it has seen."""
    plan, seen = plan_against(past, rules), {game.own for game in past}
    for _try in range(_TRIES):
        fleet = lay_out(rng, plan, rules) if plan else hide(rng, rules)
        if fleet not in seen:
            break
    return fleet


def plan_against(past: Sequence[PastGame], rules: Rules) -> Plan | None:
    """How to hide from the shooter of these games. None if they show too little of its shooting."""
    searches = [_search(own, shots) for own, shots in searched(past)]
    if not searches:
        return None
    if delay := _steady([search.delay for search in searches]):
        openness = _GREED * delay
    else:  # It has caught on, and will look first where our singles have lately been.
        lately = (search.openness * _FORGETTING**age for age, search in enumerate(searches[::-1]))
        openness = -_CONTRARINESS * sum(lately)
    safe = safe_plan(rules)
    pulls = (a + _GREED * b for a, b in zip(safe.pulls, _forecast(searches), strict=True))
    return Plan(safe.thrift, exp(openness), tuple(pulls))


def searched(past: Sequence[PastGame]) -> list[tuple[Fleet, tuple[Cell, ...]]]:
    """Our fleet and the shots at it, in each game that went on long enough to tell anything."""
    return [
        (game.own, game.shots)
        for game in past
        if game.own and len(game.shots) > _FEWEST_SHOTS * len(game.own.rules.cells)
    ]


def _steady(delays: list[float]) -> float:
    """Their mean, moved toward zero by as much as they vary."""
    weights = [_FADING**age for age in reversed(range(len(delays)))]
    mean = sum(map(mul, delays, weights)) / sum(weights)
    squares = ((delay - mean) ** 2 for delay in delays)
    margin = _CAUTION * sqrt(sum(map(mul, squares, weights)) / sum(weights))
    return mean - max(-margin, min(margin, mean))


def _forecast(searches: list[_Search]) -> list[float]:
    """Each cell's mean lateness, scaled down by how badly such means foretold the next game."""
    means, foretold, borne_out = [0.0] * AREA, 0.0, 0.0
    for count, (_, lateness, _) in enumerate(searches, 1):
        foretold = _FADING * foretold + sum(map(mul, means, means))
        borne_out = _FADING * borne_out + sum(map(mul, means, lateness))
        means = [mean + (late - mean) / count for mean, late in zip(means, lateness, strict=True)]
    trust = max(0, min(1, borne_out / (foretold + _DOUBT)))
    return [trust**2 * mean for mean in means]


def _search(own: Fleet, shots: Sequence[Cell]) -> _Search:
    rules, lateness = own.rules, lateness_in(own, shots)
    water = rules.board & ~rules.zone(sum(ship.mask for ship in own.ships if ship.length > 1))
    around = {cell: (rules.zone(1 << cell) & water).bit_count() for cell in members(water)}
    singles = [around[ship.bow.index] for ship in own.ships if ship.length == 1]
    if not singles or len(set(around.values())) == 1:
        return _Search(0, lateness, 0)
    usual = sum(around.values()) / len(around)
    extra = {cell: count - usual for cell, count in around.items()}
    delay = sum(x * lateness[cell] for cell, x in extra.items()) / sum(
        x * x for x in extra.values()
    )
    for cell, x in extra.items():
        lateness[cell] -= delay * x
    return _Search(delay, lateness, sum(singles) / len(singles) - usual)


def lateness_in(own: Fleet, shots: Sequence[Cell]) -> list[float]:
    """For each `cell.index`, its lateness in this search of our fleet.

    Shots that finish a wounded ship are no part of the search. A cell that the search never came
    to, as it was cleared or the game ended, is put halfway through what remained (Kaplan-Meier).
    """
    rules, lateness = own.rules, [0.0] * AREA
    waiting, hits, remaining = rules.board, 0, 1.0
    for cell in shots:
        if not cell.mask & waiting:
            continue
        if not hits:
            step = remaining / waiting.bit_count()
            lateness[cell.index] = 0.5 - remaining + step / 2
            waiting, remaining = waiting ^ cell.mask, remaining - step
        passed = cell.mask
        if ship := own.ship_at(cell):
            hits |= cell.mask
            if not ship.mask & ~hits:
                hits, passed = hits ^ ship.mask, rules.zone(ship.mask)
        for index in members(passed & waiting):
            lateness[index] = 0.5 - remaining / 2
        waiting &= ~passed
    for index in members(waiting):
        lateness[index] = 0.5 - remaining / 2
    return lateness
