"""Fitting a habit to an opponent's past fleets.

Each ship was a choice among the berths that the ships before it had left open. For one trait after
another, compare how often each class of berths was *seen* with how often the habit so far
*expected* it, and let the trait's liking make up the difference. A difference counts only as far as
chance cannot explain it, so an opponent with no habit is given none.

The long ships and the singles are fitted apart. A ship that was never found is shared out among the
berths that the chart left free for it, which is how the contest entry learns from a lost game. A
second habit is fitted to the last two fleets alone, in case the opponent has changed.

To search for the singles by a habit is a risk, and `_boldness` says how much of it is paid for.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import exp, lgamma, log, sqrt
from operator import mul, truediv
from typing import NamedTuple

from seabattle.ai.beliefs import NOTHING, Memory, repeats_in
from seabattle.ai.berths import LENGTH
from seabattle.ai.habits import (
    MEASURES,
    TRAITS,
    Habit,
    Liking,
    Setting,
    setting_of,
    wasted_water,
    weights_of,
)
from seabattle.ai.past_games import PastGame
from seabattle.ai.puzzle import Puzzle
from seabattle.ai.stakes import blind_search, search_length

_FADING = 0.93
"""How much a fleet counts, beside the one after it."""
_RECENT, _CHANGE = 2, 0.15
"""A second habit is fitted to this many last fleets, and gets this share of the trust."""
_GIFT_PER_CELL = 0.1
"""The least number of shots that an informed shooter saves for each cell of wasted water."""
_CAUTION = 1.5
"""What the singles have given away counts only beyond this many standard deviations of luck."""

_SPREADS = (0.3, 1.5, 8.0)
"""The shapes of three gamma priors, for a trait whose factors differ wildly, clearly or slightly.
"""
_ODDS = 0.03
"""The odds on each of these priors, against the trait not mattering at all."""
_LEAST_BELIEF = 0.3
"""A trait that is less likely than this to matter is left out."""
_SLIGHT = 0.2
"""A factor whose logarithm is this near to the median's is left out of the record."""

_USUAL_THRIFT = 0.07
"""The saving of water that is no habit: between that of ship-by-ship and of uniform placing."""
_SLOPE_SPREAD = {True: 0.3, False: 0.5}
"""How far from the usual a slope may be expected to lie, for long ships and for singles."""
_SLOPE_ODDS = 0.5
"""The odds that a slope differs from the usual one at all."""
_LONGEST_STEP = 0.6


@lru_cache(maxsize=4)
def learn(past: tuple[PastGame, ...]) -> Memory:
    """Learn where the opponent puts its ships from these games, oldest first."""
    sightings = [game.sighting() for game in past if game.fleet or game.chart.shot]
    if not sightings:
        return NOTHING
    trust = 0.9 - 0.3 / len(sightings)
    habit = fit(sightings)
    habits = {habit: trust}
    if len(sightings) > _RECENT:
        habits = dict.fromkeys(habits, trust * (1 - _CHANGE))
        habits[fit(sightings[-_RECENT:])] = trust * _CHANGE
    return Memory(habits, repeats_in(sightings), _boldness(habit, sightings))


def _boldness(habit: Habit, sightings: Sequence[Puzzle]) -> float:
    """Return the chance of a bold game whose worst loss is what these fleets have given away.

    A fleet gives shots away by the water that its long ships waste. It gives more, or takes some
    back, by how much sooner a search in the habit's order finds its singles than a blind search.
    The habit was fitted to the same fleets, so that part counts only beyond what luck can explain.
    """
    wasted = saved = luck = risk = 0.0
    for age, puzzle in enumerate(reversed(sightings)):
        weight = _FADING**age
        wasted += weight * _GIFT_PER_CELL * max(0, wasted_water(puzzle))
        long = tuple(sorted((berth for berth in puzzle.sunk if LENGTH[berth] > 1), reverse=True))
        weights = weights_of(habit, setting_of(puzzle.tables, long), 1)
        places = [1 << berth for berth in puzzle.sunk if LENGTH[berth] == 1]
        places += [puzzle.free] * puzzle.afloat.count(1)
        if singles := [each for place in places if (each := _in_order(weights, place))]:
            cells, ships = len(weights), len(singles)
            saved += weight * (blind_search(cells, ships) - search_length(singles))
            loss = cells - blind_search(cells, ships)  # If a single is in the very last cell.
            luck += (weight * loss) ** 2 * ships / (ships + 2)  # The variance of a blind search.
            risk = max(risk, loss)
    margin = _CAUTION * sqrt(luck)
    given = wasted + saved - max(-margin, min(margin, saved))
    return round(max(0, min(1, given / risk)), 2) if risk else 0


def _in_order(weights: dict[int, float], cells: int) -> list[float]:
    """Return the chance that a single on one of these cells is hit by each shot of a search.

    The search takes the heaviest cells first, and those of equal weight in a random order.
    """
    equals: dict[float, list[float]] = defaultdict(list)
    for cell in sorted(weights, key=weights.__getitem__, reverse=True):
        equals[weights[cell]].append(weights[cell] * (cells >> cell & 1))
    total = sum(map(sum, equals.values()))
    if not total:
        return []
    return [sum(each) / len(each) / total for each in equals.values() for _cell in each]


def fit(sightings: Sequence[Puzzle]) -> Habit:
    """Return the habit that best explains these fleets, of which the last count the most."""
    likings = [*_Fit(sightings, long=True).likings(), *_Fit(sightings, long=False).likings()]
    return Habit("learnt", likings=tuple(likings))


class _Choice(NamedTuple):
    """The placing of one ship. Its options are a slice of the long lists in `_Fit`."""

    options: slice
    taken: list[int]
    """The places in those lists where the ship may have been: one, if it is known."""
    weight: float


class _Fit:
    """The choices of the long ships, or of the singles, with all their options end to end.

    Invariant: `_chances` are those of the likings so far, and each choice's add up to its weight.
    """

    def __init__(self, sightings: Sequence[Puzzle], *, long: bool) -> None:
        self._long = long
        self._choices: list[_Choice] = []
        self._chances: list[float] = []
        traits = [trait for trait in TRAITS if long or trait != "parallel"]
        self._numbers: dict[str, list[int]] = {trait: [] for trait in traits}
        self._likings = {trait: Liking(trait, long, 0, {}) for trait in traits}
        for age, puzzle in enumerate(reversed(sightings)):
            known = tuple(sorted(puzzle.sunk, reverse=True))
            ships = [(known[:at], LENGTH[berth], 1 << berth) for at, berth in enumerate(known)]
            ships += [(known, length, puzzle.free) for length in puzzle.afloat]
            for before, length, possible in ships:
                if (length > 1) == long:
                    self._add(setting_of(puzzle.tables, before), length, possible, _FADING**age)

    def _add(self, setting: Setting, length: int, possible: int, weight: float) -> None:
        berths, start = setting.options(length), len(self._chances)
        taken = [at for at, berth in enumerate(berths, start) if possible >> berth & 1]
        if 0 < len(taken) < len(berths):
            self._choices.append(_Choice(slice(start, start + len(berths)), taken, weight))
            self._chances += [weight / len(berths)] * len(berths)
            for trait, numbers in self._numbers.items():
                numbers += TRAITS[trait](setting, berths)

    def likings(self) -> list[Liking]:
        """Fit every trait, and then fit those that matter again, each now knowing the others."""
        traits = list(self._likings) if self._choices else []
        for _pass in range(2):
            for trait in traits:
                if trait in MEASURES:
                    self._adopt(self._step(trait, doubting=False))
                    self._adopt(self._step(trait, doubting=True))
                else:
                    self._adopt(self._factors(trait))
            traits = [name for name, each in self._likings.items() if each.slope or each.factors]
        return [self._likings[trait] for trait in traits]

    def _adopt(self, liking: Liking) -> None:
        """Replace a trait's liking, and bring the chances up to date."""
        if (old := self._likings[liking.trait]) == liking:
            return
        self._likings[liking.trait], numbers = liking, self._numbers[liking.trait]
        chances = list(map(mul, self._chances, map(truediv, liking.of(numbers), old.of(numbers))))
        for options, _, weight in self._choices:
            scale = weight / sum(chances[options])
            self._chances[options] = [scale * chance for chance in chances[options]]

    def _seen(self, trait: str) -> dict[int, float]:
        """Count how often the opponent chose each value of the trait."""
        seen: dict[int, float] = defaultdict(float)
        for _, taken, weight in self._choices:
            scale = weight / sum(self._chances[at] for at in taken)
            for at in taken:
                seen[self._numbers[trait][at]] += scale * self._chances[at]
        return seen

    def _factors(self, trait: str) -> Liking:
        seen, old = self._seen(trait), self._likings[trait].factors
        sums: dict[int, float] = defaultdict(float)
        for number, chance in zip(self._numbers[trait], self._chances, strict=True):
            sums[number] += chance
        without = {number: each / old.get(number, 1.0) for number, each in sums.items()}
        scale = sum(seen.values()) / sum(without.values())
        counts = {number: (seen[number], scale * each) for number, each in without.items()}
        return Liking(trait, self._long, 0, _believable_factors(counts))

    def _step(self, trait: str, *, doubting: bool) -> Liking:
        """Take a step of Newton's method toward the likeliest slope, under a normal prior."""
        usual = -_USUAL_THRIFT if self._long and trait == "water" else 0
        firmness = _SLOPE_SPREAD[self._long] ** -2
        slope, numbers = self._likings[trait].slope, self._numbers[trait]
        rise = sum(n * seen for n, seen in self._seen(trait).items()) - firmness * (slope - usual)
        firsts = list(map(mul, self._chances, numbers))
        bend = firmness + sum(map(mul, firsts, numbers))
        for options, _, weight in self._choices:
            expected = sum(firsts[options])
            rise, bend = rise - expected, bend - expected**2 / weight
        gap = slope + max(-_LONGEST_STEP, min(_LONGEST_STEP, rise / bend)) - usual
        if doubting:  # Weigh that slope against the usual one.
            gap /= 1 + exp(-bend * gap**2 / 2) * sqrt(bend / firmness) / _SLOPE_ODDS
        return Liking(trait, self._long, round(usual + gap, 2), {})


def _believable_factors(counts: dict[int, tuple[float, float]]) -> dict[int, float]:
    """Return each class's factor from its seen and expected counts, averaged over the priors."""
    logs = [log(_ODDS) + _log_evidence(list(counts.values()), spread) for spread in _SPREADS]
    top = max(0, *logs)
    none, *some = (exp(each - top) for each in (0, *logs))
    if sum(some) < _LEAST_BELIEF * (none + sum(some)):
        return {}
    factors = {}
    for number, (seen, expected) in counts.items():
        ratios = ((seen + spread) / (expected + spread) for spread in _SPREADS)
        factors[number] = none + sum(map(mul, some, ratios))
    # Only their ratios matter. Leaving out those near the median keeps the record short.
    median = sorted(factors.values())[len(factors) // 2]
    return {
        number: float(f"{factor / median:.2g}")
        for number, factor in factors.items()
        if abs(log(factor / median)) > _SLIGHT
    }


def _log_evidence(counts: list[tuple[float, float]], spread: float) -> float:
    """Return the logarithm of how much better a gamma prior explains the counts than no factors."""
    evidence = len(counts) * (spread * log(spread) - lgamma(spread))
    for seen, expected in counts:
        evidence += expected + lgamma(spread + seen) - (spread + seen) * log(spread + expected)
    # The counts' total is fixed, so the prior is not to be charged for its doubt of that.
    return evidence + log(1 + sum(seen for seen, _ in counts) / len(counts) / spread) / 2
