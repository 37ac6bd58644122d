"""Finding a bot whose hits the odds cannot explain.

The odds of a fair board are not enough, since an honest bot beats them: it can read an opponent's
habit, or remember a fleet that it has met. So there are two tests, and both allow for that.

- Next to no misses. Even a bot that remembers the fleet is taken to miss one shot in six.
- Too few shots against everybody. For each opponent, par is the least of what a fair fleet takes,
  what the other entrants needed, and what our `hard` needs on some of its fleets. A lead over par
  on one or two opponents may be skill, and never suffices.

An entrant may know a classmate's habit, but hardly everybody's. So `hard` plays half of its games
as a stranger, and half after studying that opponent's other fleets.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from math import exp, hypot, log, sqrt
from statistics import NormalDist, fmean, median
from typing import NamedTuple

from seabattle.ai.past import REMEMBERED, PastGame
from seabattle.ai.players import computer
from seabattle.rules.chart import Chart
from seabattle.rules.fleet import Fleet
from seabattle.rules.levels import Level
from seabattle.rules.ships import Ship

_DECKS = 20
_BEST_HIT_RATE = 5 / 6
_MARKED_RATE = 1e-5
"""Four games with no miss are less likely than this, and three are not."""

_FAIR = 55.5
"""The shots that the best play needs when every fleet is equally likely."""
_SUSPECT = 40
"""A cheat that misses every other shot needs so many, so a lower par tells nothing."""
_GAME_SPREAD = 6.5
_SKILL_SPREAD = 5.0
"""How far an honest bot's mean on one opponent may lie from par, as a standard deviation."""
_MOST_FROM_ONE = 2.0
_MARKED_LEAD = 3.2
"""These two are in standard deviations."""
_CONTROL_GAMES = 4

Ships = frozenset[Ship]


class Attack(NamedTuple):
    """One side's shooting in one game."""

    game: int
    shooter: int
    hider: int
    fleet: Ships
    shots: int
    hits: int
    needed: float | None


@dataclass(frozen=True, slots=True)
class Luck:
    games: list[int]
    shots: float
    """What the bot took for a fleet in those games."""
    expected: float
    """The fewest that an honest bot could be expected to take."""
    chance: float
    """That an honest bot would do as well: at most this."""


Control = Callable[[Ships, Sequence[Ships]], int]


def hard_needs(ships: Ships, seen: Sequence[Ships]) -> int:
    """The shots in which our strongest player sinks a fleet, having seen others of its owner's."""
    fleet, chart = Fleet(ships), Chart()
    past = [PastGame(chart, Fleet(each)) for each in seen[:REMEMBERED]]
    player = computer(Level.HARD, seed=fleet.mask, past=past)
    while chart.sunk != fleet.mask:
        cell = player.aim(chart)
        chart = chart.after(cell, fleet.answer(chart, cell))
    return chart.shot.bit_count()


def improbable_luck(attacks: Iterable[Attack], control: Control = hard_needs) -> dict[int, Luck]:
    """The marked shooters. The attacks come in the order of play."""
    blind = _blind(attacks)
    finished = _grouped((each for each in blind if each.needed), lambda each: each.hider)

    def by_others(shooter: int, hider: int) -> float:
        others = [e.needed for e in finished[hider] if e.needed and e.shooter != shooter]
        return min(_FAIR, median(others or [_FAIR]))

    @cache
    def by_hard(hider: int) -> float:
        fleets = list(dict.fromkeys(each.fleet for each in finished[hider]))
        tried, others = fleets[:_CONTROL_GAMES], fleets[_CONTROL_GAMES:]
        return fmean(control(each, others if at % 2 else []) for at, each in enumerate(tried))

    found = {}
    for shooter, own in _grouped(blind, lambda each: each.shooter).items():
        by_hider = _grouped((each for each in own if each.needed), lambda each: each.hider)
        pars = {hider: by_others(shooter, hider) for hider in by_hider}
        luck = _too_few_misses(own)
        if not luck and _too_few_shots(by_hider, pars):  # Only a suspect is worth `hard`'s time.
            luck = _too_few_shots(by_hider, {h: min(par, by_hard(h)) for h, par in pars.items()})
        if luck:
            found[shooter] = luck
    return found


def _blind(attacks: Iterable[Attack]) -> list[Attack]:
    """Without those on a fleet that the shooter has had to search for before, and may remember."""
    searched, blind = set(), []
    for attack in attacks:
        if attack.shots and (attack.shooter, attack.fleet) not in searched:
            blind.append(attack)
            if attack.hits < attack.shots:
                searched.add((attack.shooter, attack.fleet))
    return blind


def _grouped(attacks: Iterable[Attack], key: Callable[[Attack], int]) -> dict[int, list[Attack]]:
    groups = defaultdict(list)
    for attack in attacks:
        groups[key(attack)].append(attack)
    return groups


def _too_few_misses(attacks: Sequence[Attack]) -> Luck | None:
    shots, hits = sum(each.shots for each in attacks), sum(each.hits for each in attacks)
    if hits <= _BEST_HIT_RATE * shots:
        return None
    # Chernoff's bound on the binomial's tail, which is exact when there is no miss.
    counts = [(hits, _BEST_HIT_RATE), (shots - hits, 1 - _BEST_HIT_RATE)]
    chance = exp(-sum(count * log(count / shots / rate) for count, rate in counts if count))
    if chance > _MARKED_RATE:
        return None
    games = [each.game for each in attacks]
    return Luck(games, _DECKS * shots / hits, _DECKS / _BEST_HIT_RATE, chance)


def _too_few_shots(by_hider: dict[int, list[Attack]], pars: dict[int, float]) -> Luck | None:
    """Stouffer's weighted sum of the leads over par, one for each opponent."""
    weights = {hider: par - _SUSPECT for hider, par in pars.items() if par > _SUSPECT}
    if not weights:
        return None
    means = {hider: fmean(e.needed for e in by_hider[hider] if e.needed) for hider in weights}
    lead = 0.0
    for hider, weight in weights.items():
        spread = hypot(_SKILL_SPREAD, _GAME_SPREAD / sqrt(len(by_hider[hider])))
        lead += weight * min((pars[hider] - means[hider]) / spread, _MOST_FROM_ONE)
    lead /= hypot(*weights.values())
    if lead < _MARKED_LEAD:
        return None
    games = sorted(each.game for hider in weights for each in by_hider[hider])
    par = fmean(pars[hider] for hider in weights)
    return Luck(games, fmean(means.values()), par, NormalDist().cdf(-lead))
