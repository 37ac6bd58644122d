"""Finding a bot whose hits the odds cannot explain.

The odds of a fair board are not enough, since an honest bot beats them: it can know an opponent's
habit, or remember a fleet that it has met. So games on a fleet like one that the bot has searched
are left out, and the rest are put to three tests, which allow for any habit that `hard` can learn.

- Next to no misses. No habit lets a bot hit more than five times in six.
- Next to no misses after a miss. The same bound holds for any shots that are picked before they
  are fired. An honest bot has ten ships to search for, and a search has runs of misses.
- Too few shots against everybody. For each opponent, par is the least of what a fair fleet takes,
  what the other entrants needed, and what `hard` needs once it has studied that opponent's other
  fleets. A lead over par on one or two opponents may be skill, and never suffices.

Some habits let a learner win in as few shots as a cheat that misses every other one. The third test
then says nothing, and only the second tells the two apart.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from math import exp, hypot, log, sqrt
from statistics import NormalDist, fmean, median
from typing import NamedTuple

from seabattle.ai.exact.turning import symmetries
from seabattle.ai.past_games import REMEMBERED, PastGame
from seabattle.ai.players import computer
from seabattle.contest.results.outcomes import DECKS, HIT, MISS
from seabattle.rules.cells import cells_in, mask_of
from seabattle.rules.chart import Chart
from seabattle.rules.fleet import Fleet
from seabattle.rules.levels import Level
from seabattle.rules.ruleset import RUSSIAN

_SHARED_DECKS = 16
"""Two fleets that share this many cells count as one fleet, a little changed."""
_BEST_HIT_RATE = 5 / 6
_MARKED_CHANCE = 1e-5
"""A bot is marked if its luck is rarer than this. That takes four games with no miss."""

_FAIR = 55.5
"""The shots that the best play needs when every fleet is equally likely."""
_LOWEST_PAR = 47
"""An opponent whose par is lower than this gives no evidence.

A cheat that misses half of its shots needs 40, which is within one game's luck of such a par.
"""
_GAME_SPREAD = 6.5
"""The standard deviation of the shots in one game."""
_SKILL_SPREAD = 5.0
"""How far an honest bot's mean on one opponent may lie from par, as a standard deviation."""
_MOST_FROM_ONE = 2.0
"""The largest lead over par that counts from one opponent, in standard deviations."""
_MARKED_LEAD = 3.4
"""The lead over all opponents together that marks a bot, in standard deviations."""
_CONTROL_GAMES = 4


class Attack(NamedTuple):
    """One side's shooting in one game. The last three fields are as in `SideResult`."""

    game: int
    shooter: int
    hider: int
    decks: int
    results: str
    needed: float | None


@dataclass(frozen=True, slots=True)
class Luck:
    """The evidence against a bot that is marked."""

    games: list[int]
    shots: float
    """The mean number of shots that the bot took to sink a fleet in those games."""
    chance: float
    """An upper bound on the chance that an honest bot would do as well."""
    expected: float | None = None
    """The fewest shots that an honest bot could be expected to take, if it took fewer."""
    hits_after_misses: float | None = None
    """The share of its misses that a hit followed, if that is what cannot be explained."""


Control = Callable[[int, Sequence[int]], int]


def hard_needs(decks: int, seen: Sequence[int]) -> int:
    """Count the shots in which `hard` sinks a fleet, once it has seen its owner's other fleets."""
    fleet, chart = Fleet.over(decks), Chart()
    past = [PastGame(chart, Fleet.over(each)) for each in seen[:REMEMBERED]]
    player = computer(Level.HARD, seed=decks, past=past)
    while chart.sunk != decks:
        cell = player.aim(chart)
        chart = chart.after(cell, fleet.answer(chart, cell))
    return chart.shot.bit_count()


def improbable_luck(attacks: Sequence[Attack], control: Control = hard_needs) -> dict[int, Luck]:
    """Find the shooters whose luck cannot be explained. Give the attacks in the order of play."""
    blind = _blind(attacks)
    by_hider = _grouped(blind, lambda each: each.hider)

    def by_others(shooter: int, hider: int) -> float:
        others = [e.needed for e in by_hider[hider] if e.needed and e.shooter != shooter]
        return min(_FAIR, median(others or [_FAIR]))

    @cache
    def by_hard(hider: int) -> float:
        fleets = [each.decks for each in by_hider[hider]]
        tried = enumerate(fleets[:_CONTROL_GAMES])
        return fmean(control(decks, fleets[:at] + fleets[at + 1 :]) for at, decks in tried)

    found = {}
    for shooter, own in _grouped(blind, lambda each: each.shooter).items():
        played = _grouped((each for each in own if each.needed), lambda each: each.hider)
        pars = {hider: by_others(shooter, hider) for hider in played}
        luck = _too_few_misses(own)
        if not luck and _too_few_shots(played, pars):  # Only a suspect is worth `hard`'s time.
            luck = _too_few_shots(played, {h: min(par, by_hard(h)) for h, par in pars.items()})
        if luck:
            found[shooter] = luck
    return found


def _blind(attacks: Iterable[Attack]) -> list[Attack]:
    """Leave out the attacks on a fleet that the shooter has searched for and may remember."""
    searched, blind = defaultdict[tuple[int, int], list[int]](list), []
    for attack in attacks:
        known = searched[attack.shooter, attack.hider]
        is_new = all((attack.decks & decks).bit_count() < _SHARED_DECKS for decks in known)
        if attack.results and is_new:
            blind.append(attack)
            if MISS in attack.results:
                known += _turned(attack.decks)
    return blind


@lru_cache(maxsize=1024)
def _turned(decks: int) -> list[int]:
    cells = cells_in(decks)
    return [mask_of(turn[cell] for cell in cells) for turn in symmetries(RUSSIAN)]


def _grouped(attacks: Iterable[Attack], key: Callable[[Attack], int]) -> dict[int, list[Attack]]:
    groups = defaultdict(list)
    for attack in attacks:
        groups[key(attack)].append(attack)
    return groups


def _too_few_misses(attacks: Sequence[Attack]) -> Luck | None:
    """Test whether a bot misses too seldom, among all its shots or among those after a miss."""
    games = [each.game for each in attacks]
    hits = sum(each.results.count(HIT) for each in attacks)
    shots = sum(len(each.results) for each in attacks)
    if (chance := _chance_of(hits, shots)) < _MARKED_CHANCE:
        return Luck(games, DECKS * shots / hits, chance, expected=DECKS / _BEST_HIT_RATE)
    next_hits = sum(each.results.count(MISS + HIT) for each in attacks)
    next_shots = sum(each.results[:-1].count(MISS) for each in attacks)
    if (chance := _chance_of(next_hits, next_shots)) < _MARKED_CHANCE:
        return Luck(games, DECKS * shots / hits, chance, hits_after_misses=next_hits / next_shots)
    return None


def _chance_of(hits: int, shots: int) -> float:
    """Bound the chance of so many hits, by Chernoff's bound. It is exact if there is no miss."""
    if hits <= _BEST_HIT_RATE * shots:
        return 1
    counts = [(hits, _BEST_HIT_RATE), (shots - hits, 1 - _BEST_HIT_RATE)]
    return exp(-sum(count * log(count / shots / rate) for count, rate in counts if count))


def _too_few_shots(by_hider: dict[int, list[Attack]], pars: dict[int, float]) -> Luck | None:
    """Test whether a bot needs too few shots.

    Its leads over par, one for each opponent, are combined by Stouffer's weighted sum.
    """
    weights = {hider: par - _LOWEST_PAR for hider, par in pars.items() if par > _LOWEST_PAR}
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
    return Luck(games, fmean(means.values()), NormalDist().cdf(-lead), expected=par)
