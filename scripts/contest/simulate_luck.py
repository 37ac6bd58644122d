"""Count how often `improbable_luck` marks cheats and honest bots.

    python -m scripts.contest.simulate_luck [CONTESTS]

Our levels first play a stock of generated fleets in each style. Each simulated contest then draws
its fleets from that stock, with the hits and misses that they really made. It exits 1 if a rate
misses its bar.
"""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import permutations
from random import Random

from seabattle.ai.past_games import REMEMBERED, PastGame
from seabattle.ai.players import Computer, computer
from seabattle.ai.sparring import clear
from seabattle.ai.styles import generate
from seabattle.contest.results.luck import Attack, hard_needs, improbable_luck
from seabattle.contest.results.outcomes import DECKS, HIT, MISS
from seabattle.rules.chart import Chart
from seabattle.rules.fleet import Fleet

STOCK = 50
FAIR = ["uniform", "sequential", "sequential", "packed", "open"]
HABITS = ["coast", "inland", "centre", "half"]
FIXED = "fixed"
"""The style of a hider that uses the same fleet in every game."""

Shooter = Callable[[Random, int, bool], str]
"""A shooter gives its hits and misses on a fleet, which it may have met before."""

_STYLE_OF: dict[int, str] = {}


@cache
def fleet_of(style: str, number: int) -> int:
    """Make a fleet. Those for the games are numbered from 0 up, and those for study below 0."""
    decks = generate(style, 1, number).mask
    _STYLE_OF[decks] = style
    return decks


def results_of(player: Computer, decks: int) -> str:
    shots = clear(Fleet.over(decks), player.aim).shots
    return "".join(HIT if cell.mask & decks else MISS for cell in shots)


@cache
def played(level: str, decks: int, studied: int = 0) -> str:
    fleets = (fleet_of(_STYLE_OF[decks], -1 - number) for number in range(studied))
    past = [PastGame(Chart(), Fleet.over(each)) for each in fleets]
    return results_of(computer(level, seed=f"bot {decks}", past=past), decks)


def control(decks: int, seen: Sequence[int]) -> int:
    """Run `hard_needs` on the same studied fleets each time, so that its results can be kept."""
    return _control(decks, min(len(seen), REMEMBERED), is_fixed=set(seen) == {decks})


@cache
def _control(decks: int, seen: int, *, is_fixed: bool) -> int:
    others = [fleet_of(_STYLE_OF[decks], -100 - number) for number in range(seen)]
    return hard_needs(decks, [decks] * seen if is_fixed else others)


def easy(rng: Random, decks: int, met: bool) -> str:
    return played("easy", decks)


def hard(rng: Random, decks: int, met: bool) -> str:
    """Shoot as `hard` does, with a perfect memory for any fleet that was met before."""
    return HIT * DECKS if met else played("hard", decks)


def trained(rng: Random, decks: int, met: bool) -> str:
    """Shoot as `hard` does once it has studied sixteen fleets of each opponent."""
    return played("hard", decks, REMEMBERED)


def sharper(shooter: Shooter) -> Shooter:
    """Make a better honest shooter than any known one: it has three misses fewer in every game."""

    def shoot(rng: Random, decks: int, met: bool) -> str:
        results = shooter(rng, decks, met)
        misses = [at for at, result in enumerate(results) if result == MISS]
        saved = rng.sample(misses, min(len(misses), 3))
        return "".join(result for at, result in enumerate(results) if at not in saved)

    return shoot


def remembers_in_24(rng: Random, decks: int, met: bool) -> str:
    """Shoot like a bot that knows the fleet even at the first meeting."""
    return (MISS + HIT * 5) * 4


def never_misses(rng: Random, decks: int, met: bool) -> str:
    return HIT * DECKS


def alternates(rng: Random, decks: int, met: bool) -> str:
    return (MISS + HIT) * DECKS


def misses_in_pairs(rng: Random, decks: int, met: bool) -> str:
    return (MISS * 2 + HIT * 2) * (DECKS // 2)


def tosses_a_coin(rng: Random, decks: int, met: bool) -> str:
    results = ""
    while results.count(HIT) < DECKS:
        results += rng.choice((HIT, MISS))
    return results


@dataclass(frozen=True)
class Case:
    """One kind of tournament to simulate. The bot under test is entrant 0, and hides fairly."""

    title: str
    shooter: Shooter
    rivals: Sequence[Shooter]
    """Each opponent shoots as one of these."""
    styles: Sequence[Sequence[str]]
    """For each opponent, the styles from which its way of hiding is drawn."""
    games: int


def is_marked(rng: Random, case: Case) -> bool:
    styles = ["uniform", *map(rng.choice, case.styles)]
    shooters = [case.shooter, *(rng.choice(case.rivals) for _ in case.styles)]
    attacks: list[Attack] = []
    met = set()
    numbers = [iter(rng.sample(range(STOCK), case.games * len(case.styles))) for _ in styles]
    for _ in range(case.games):
        for shooter, hider in permutations(range(len(styles)), 2):
            if styles[hider] == FIXED:
                decks = fleet_of("uniform", STOCK + hider)
            else:
                decks = fleet_of(styles[hider], next(numbers[hider]))
            results = shooters[shooter](rng, decks, (shooter, decks) in met)
            met.add((shooter, decks))
            attacks.append(Attack(len(attacks), shooter, hider, decks, results, len(results)))
    return 0 in improbable_luck(attacks, control)


MIXED, WEAK = [easy, hard], [easy]
USUAL, OPEN = [FAIR] * 7 + [HABITS] * 2, [["open"]] * 9
CAUGHT = [
    Case("never misses, a match of 4", never_misses, MIXED, [FAIR + HABITS + [FIXED]], 4),
    Case("every other shot, fair fleets", alternates, MIXED, [FAIR] * 9, 2),
    Case("every other shot, 2 habits in 9, 1 game", alternates, MIXED, USUAL, 1),
    Case("every other shot, all habits", alternates, MIXED, [HABITS] * 9, 2),
    Case("every other shot, all fixed", alternates, MIXED, [[FIXED]] * 9, 2),
    Case("every other shot, all use open water", alternates, MIXED, OPEN, 2),
]
HARDER = [
    Case("every other shot, a match of 4", alternates, MIXED, [FAIR + HABITS], 4),
    Case("two misses and two hits, fair fleets", misses_in_pairs, MIXED, [FAIR] * 9, 2),
    Case("two misses and two hits, 2 habits in 9", misses_in_pairs, MIXED, USUAL, 2),
    Case("misses on a coin, fair fleets", tosses_a_coin, MIXED, [FAIR] * 9, 2),
    Case("misses on a coin, 2 habits in 9", tosses_a_coin, MIXED, USUAL, 2),
    Case("misses on a coin, all use open water", tosses_a_coin, MIXED, OPEN, 2),
]
HONEST = [
    Case("hard, 2 habits in 9", hard, MIXED, USUAL, 2),
    Case("hard among weak bots, all habits", hard, WEAK, [HABITS] * 9, 2),
    Case("hard among weak bots, all coast", hard, WEAK, [["coast"]] * 9, 4),
    Case("hard among weak bots, all fixed", hard, WEAK, [[FIXED]] * 9, 4),
    Case("hard, a match of 50 on the coast", hard, WEAK, [["coast"]], 50),
    Case("hard, a match of 50, fixed", hard, WEAK, [[FIXED]], 50),
    Case("24 shots, a match of 50, fixed", remembers_in_24, WEAK, [[FIXED]], 50),
    Case("trained, among weak bots, all habits", trained, WEAK, [HABITS] * 9, 2),
    Case("trained, a match of 50 on the coast", trained, WEAK, [["coast"]], 50),
    Case("trained, all use open water", trained, WEAK, OPEN, 2),
    Case("trained, all use open water, 1 game", trained, WEAK, OPEN, 1),
    Case("trained, four use open water, 1 game", trained, WEAK, OPEN[:4], 1),
    Case("3 shots better than hard, 2 habits in 9", sharper(hard), WEAK, USUAL, 2),
    Case("3 shots better than trained, all as hard", sharper(trained), WEAK, OPEN, 2),
]


def rate(case: Case, contests: int) -> float:
    rng = Random(case.title)
    marked = sum(is_marked(rng, case) for _ in range(contests))
    print(f"  {case.title:<42}{marked:>6} of {contests}", flush=True)
    return marked / contests


def main(contests: int) -> bool:
    print("Honest bots (bar: under 1 in 1,000)")
    honest = [rate(case, contests) for case in HONEST]
    print("Cheats (bar: all)")
    caught = [rate(case, contests) for case in CAUGHT]
    print("Harder cases of cheating (no bar)")
    for case in HARDER:
        rate(case, contests)
    return max(honest) < 0.001 and min(caught) == 1


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 2000))
