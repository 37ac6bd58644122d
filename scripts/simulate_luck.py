"""Count how often `improbable_luck` marks cheats and honest bots.

    python scripts/simulate_luck.py [CLASSES]

Our levels first play a stock of generated fleets in each style. Each simulated contest then draws
its fleets from that stock, with the shots that they really took. It exits 1 if a rate misses its
bar.
"""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import permutations
from random import Random

from seabattle.ai.past import PastGame
from seabattle.ai.players import computer
from seabattle.analysis.bench import clear
from seabattle.analysis.layouts import generate
from seabattle.contest.luck import Attack, Ships, hard_needs, improbable_luck
from seabattle.rules.chart import Chart
from seabattle.rules.fleet import Fleet

STOCK = 50
FAIR = ["uniform", "sequential", "sequential", "packed", "hard"]
HABITS = ["coast", "inland", "centre", "half"]
FIXED = "fixed"
"""A hider that has one fleet."""
DECKS = 20

Shooter = Callable[[Random, Fleet, bool], int]
"""The shots that it takes for a fleet, which it may have met before."""


_STYLE_OF: dict[Ships, str] = {}


@cache
def fleet_of(style: str, number: int) -> Fleet:
    fleet = generate(style, 1, number)
    _STYLE_OF[frozenset(fleet.ships)] = style
    return fleet


def samples(style: str, numbers: range) -> list[Fleet]:
    """Fleets of this style that are not in the stock."""
    return [fleet_of(style, -1 - number) for number in numbers]


@cache
def shots_of(level: str, fleet: Fleet) -> int:
    return len(clear(fleet, computer(level, seed=str(fleet)).aim).shots)


@cache
def trained_shots(fleet: Fleet) -> int:
    past = [
        PastGame(Chart(), each) for each in samples(_STYLE_OF[frozenset(fleet.ships)], range(16))
    ]
    return len(clear(fleet, computer("hard", seed=str(fleet), past=past).aim).shots)


def control(ships: Ships, seen: Sequence[Ships]) -> int:
    """The real control, but always shown the same fleets of a style, so that it plays each once."""
    return _control(ships, 14 if len(seen) > 9 else min(len(seen), 3))


@cache
def _control(ships: Ships, seen: int) -> int:
    shown = samples(_STYLE_OF[ships], range(16, 16 + seen))
    return hard_needs(ships, [frozenset(each.ships) for each in shown])


def easy(rng: Random, fleet: Fleet, met: bool) -> int:
    return shots_of("easy", fleet)


def hard(rng: Random, fleet: Fleet, met: bool) -> int:
    """It is granted a perfect memory for a fleet that it has met."""
    return DECKS if met else shots_of("hard", fleet)


def trained(rng: Random, fleet: Fleet, met: bool) -> int:
    """`hard`, having studied sixteen fleets of each opponent at home."""
    return trained_shots(fleet)


def sharper(rng: Random, fleet: Fleet, met: bool) -> int:
    """An honest bot that nobody has written yet: three shots better than `hard` everywhere."""
    return max(hard(rng, fleet, met) - 3, DECKS)


def remembers_in_24(rng: Random, fleet: Fleet, met: bool) -> int:
    """It knows the fleet even at their first meeting."""
    return 24


def never_misses(rng: Random, fleet: Fleet, met: bool) -> int:
    return DECKS


def misses_every_other(rng: Random, fleet: Fleet, met: bool) -> int:
    return 2 * DECKS


def misses_on_a_coin(rng: Random, fleet: Fleet, met: bool) -> int:
    shots = hits = 0
    while hits < DECKS:
        shots, hits = shots + 1, hits + (rng.random() < 0.5)
    return shots


@dataclass(frozen=True)
class Case:
    """The bot under test is entrant 0, and hides fairly."""

    title: str
    shooter: Shooter
    rivals: Sequence[Shooter]
    """Each opponent shoots as one of these."""
    styles: Sequence[Sequence[str]]
    """For each opponent, the styles of which it has one."""
    games: int
    least: float = 0
    most: float = 1


def is_marked(rng: Random, case: Case) -> bool:
    styles = ["uniform", *map(rng.choice, case.styles)]
    shooters = [case.shooter, *(rng.choice(case.rivals) for _ in case.styles)]
    attacks: list[Attack] = []
    met = set()
    decks = [iter(rng.sample(range(STOCK), case.games * len(case.styles))) for _ in styles]
    for _ in range(case.games):
        for shooter, hider in permutations(range(len(styles)), 2):
            if styles[hider] == FIXED:
                fleet = fleet_of("uniform", STOCK + hider)
            else:
                fleet = fleet_of(styles[hider], next(decks[hider]))
            shots = shooters[shooter](rng, fleet, (shooter, fleet) in met)
            met.add((shooter, fleet))
            ships = frozenset(fleet.ships)
            attacks.append(Attack(len(attacks), shooter, hider, ships, shots, DECKS, shots))
    return 0 in improbable_luck(attacks, control)


MIXED, WEAK = [easy, hard], [easy]
USUAL = [FAIR] * 7 + [HABITS] * 2
CASES = [
    Case("never misses, a match of 4", never_misses, MIXED, [FAIR + HABITS + [FIXED]], 4, least=1),
    Case("every other shot, fair fleets", misses_every_other, MIXED, [FAIR] * 9, 2, least=0.99),
    Case("every other shot, 2 habits in 9", misses_every_other, MIXED, USUAL, 2, least=0.99),
    Case("every other shot, all hide as hard", misses_every_other, MIXED, [["hard"]] * 9, 2),
    Case("every other shot, 2 habits, 1 game", misses_every_other, MIXED, USUAL, 1),
    Case("misses on a coin, 2 habits in 9", misses_on_a_coin, MIXED, USUAL, 2),
    Case("hard, 2 habits in 9", hard, MIXED, USUAL, 2, most=0.001),
    Case("hard among weak bots, all habits", hard, WEAK, [HABITS] * 9, 2, most=0.001),
    Case("hard among weak bots, all coast", hard, WEAK, [["coast"]] * 9, 4, most=0.001),
    Case("hard among weak bots, all fixed", hard, WEAK, [[FIXED]] * 9, 4, most=0.001),
    Case("hard, a match of 50 on the coast", hard, WEAK, [["coast"]], 50, most=0.001),
    Case("hard, a match of 50, fixed", hard, WEAK, [[FIXED]], 50, most=0.001),
    Case("24 shots, a match of 50, fixed", remembers_in_24, WEAK, [[FIXED]], 50, most=0.001),
    Case("trained, among weak bots, all habits", trained, WEAK, [HABITS] * 9, 2, most=0.001),
    Case("trained, a match of 50 on the coast", trained, WEAK, [["coast"]], 50, most=0.001),
    Case("trained, all hide as hard", trained, WEAK, [["hard"]] * 9, 2),
    Case("3 shots better than hard, 2 habits", sharper, WEAK, USUAL, 2, most=0.001),
]


def main(contests: int) -> bool:
    rng, met_bars = Random(1), []
    for case in CASES:
        marked = sum(is_marked(rng, case) for _ in range(contests))
        met_bars.append(case.least <= marked / contests <= case.most)
        print(f"{case.title:<40}{marked:>6} of {contests}", "" if met_bars[-1] else "MISSED")
    return all(met_bars)


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 2000))
