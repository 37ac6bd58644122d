"""Check the intervals, the ties and the sequential test on results drawn from known strengths.

    python -m scripts.contest.simulate_ratings

It exits 1 if a rate misses its bar.
"""

import sys
import time
from collections import Counter
from itertools import combinations, islice
from random import Random
from statistics import fmean

from seabattle.contest.results.ratings import AVERAGE, gaps, ratings
from seabattle.contest.tournaments.sprt import EDGE, USUAL_LIMIT, SequentialTest
from seabattle.rules.events import Player

FIELDS = [(2, 10), (6, 2), (10, 2), (10, 10), (30, 2)]
SPREADS = [100, 300, 600]
RATINGS_IN_A_CELL = 3000
MATCHES = 20_000
CLASSES = 1000


def chance(elo: float, other: float) -> float:
    return float(1 / (1 + 10 ** ((other - elo) / 400)))


def round_robin(rng: Random, elos: list[float], games: int) -> list[list[int]]:
    wins = [[0] * len(elos) for _ in elos]
    for a, b in combinations(range(len(elos)), 2):
        share = chance(elos[a], elos[b])
        wins[a][b] = sum(rng.random() < share for _ in range(games))
        wins[b][a] = games - wins[a][b]
    return wins


def coverage(rng: Random, entrants: int, games: int, spread: float, fields: int) -> float:
    """Find the share of intervals that hold the true rating. `spread` is a standard deviation."""
    inside = []
    for _ in range(fields):
        elos = [rng.gauss(0, spread) for _ in range(entrants)]
        for elo, rating in zip(elos, ratings(round_robin(rng, elos, games)), strict=True):
            inside.append(rating.low <= AVERAGE + elo - fmean(elos) <= rating.high)
    return fmean(inside)


def verdicts(rng: Random, share: float, matches: int) -> tuple[Counter[Player | None], float]:
    """Count the verdicts of matches in which player 1 wins this share, and their mean length."""
    found: Counter[Player | None] = Counter()
    played = 0
    for _ in range(matches):
        test = SequentialTest()
        for _ in range(USUAL_LIMIT):
            test.add(Player.ONE if rng.random() < share else Player.TWO)
            played += 1
            if test.is_over:
                break
        found[test.verdict] += 1
    return found, played / matches


def check_intervals(rng: Random) -> bool:
    print(f"Intervals that hold the true rating, at spreads of {SPREADS} Elo (bar: 92% to 99.5%)")
    shares = []
    for entrants, games in FIELDS:
        fields = RATINGS_IN_A_CELL // entrants
        row = [coverage(rng, entrants, games, spread, fields) for spread in SPREADS]
        print(f"{entrants:>3} entrants, {games:>2} games a pair:", *(f"{at:.1%}" for at in row))
        shares += row
    wins = round_robin(rng, [rng.gauss(0, 600) for _ in range(300)], 2)
    start = time.process_time()
    ratings(wins)
    print(f"300 entrants are rated in {time.process_time() - start:.2f} s of processor time.")
    return all(0.92 <= share <= 0.995 for share in shares)


def copies_told_apart(rng: Random, entrants: int, games: int) -> bool:
    """Play a class whose first three bots are equal, and say if any two of them are told apart."""
    elos = [rng.gauss(0, 300) for _ in range(entrants - 2)]
    rows = islice(gaps(round_robin(rng, elos[:1] * 2 + elos, games)), 2)
    return not all(gap.is_tie for row in rows for gap in row[:3])


def advice_works(rng: Random, entrants: int, games: int, *, is_real: bool) -> bool | None:
    """Play as many games as are advised for the first two bots, and say if they are told apart.

    If the lead `is_real`, the advice is taken from the wins that the true strengths lead one to
    expect. Otherwise it is taken from games, as in a report. None says that there is no advice.
    """
    elos = [rng.gauss(0, 300) for _ in range(entrants)]
    expected = [[games * chance(a, b) * (a is not b) for b in elos] for a in elos]
    ahead, behind = islice(gaps(expected if is_real else round_robin(rng, elos, games)), 2)
    needed = ahead[1].games_needed(games) or behind[0].games_needed(games)
    if not needed or needed > 100:  # Longer tournaments would only make this script slow.
        return None
    return not next(gaps(round_robin(rng, elos, needed)))[1].is_tie


def check_ties(rng: Random) -> bool:
    print(f"In {CLASSES} classes: three copies told apart (bar: 3%); and the advised games enough,")
    print("if the lead is real (bar: 75%), and whether it is real or not (no bar)")
    is_right = True
    for entrants, games in [(3, 6), (7, 2), (10, 10), (30, 2)]:
        told = fmean(copies_told_apart(rng, entrants, games) for _ in range(CLASSES))
        shares = []
        for is_real in (True, False):
            tries = [advice_works(rng, entrants, games, is_real=is_real) for _ in range(CLASSES)]
            shares.append(fmean(each for each in tries if each is not None))
        print(
            f"{entrants:>3} entrants, {games:>2} games a pair:",
            *(f"{at:.1%}" for at in (told, *shares)),
            flush=True,
        )
        is_right &= told <= 0.03 and shares[0] >= 0.75
    return is_right


def check_sequential_test(rng: Random) -> bool:
    print(f"Verdicts of {MATCHES} matches (bars: 5% when equal, and 95% at {EDGE:.0%})")
    rates = {}
    for share in (0.5, 0.55, EDGE, 0.7, 0.9):
        found, length = verdicts(rng, share, MATCHES)
        rates[share] = one, two = [found[player] / MATCHES for player in Player]
        print(f"1 wins {share:.0%}: verdict 1 {one:.2%}, verdict 2 {two:.2%}, {length:.0f} games")
    return sum(rates[0.5]) <= 0.05 and rates[EDGE][0] >= 0.95


if __name__ == "__main__":
    checks = (check_ties, check_intervals, check_sequential_test)
    sys.exit(not all([check(Random(1)) for check in checks]))  # noqa: C419 - each must run
