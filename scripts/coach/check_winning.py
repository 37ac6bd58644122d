"""Check that the review's chance of winning is calibrated, or with --fit find its weights.

Of the positions that are given 70%, about 70% should be won. Each side's search is played out once,
and the searches are then paired off as games in two ways, since neither depends on the other.
The positions of one search are not independent, so a band's error is about 50% divided by the root
of --games. The check and the fit use different seeds.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from statistics import fmean
from uuid import UUID

import numpy as np
from numpy.typing import NDArray

from seabattle import Chart, Level, Result, Rules
from seabattle.ai.sparring import BenchGame, Task, own_style, play
from seabattle.coach.winning import outlook, winning_chance
from seabattle.rules.commands import Confirm, Fire, Place
from seabattle.rules.decide import advance
from seabattle.rules.events import GameStarted, Mode, Player, Seat
from seabattle.rules.game import Game
from seabattle.rules.ruleset import NAMED, Turns

FITTED_RULES = (
    *map(Rules.named, ("russian", "quick", "western")),
    Rules(8, (4, 3, 3, 2, 2)),
    Rules(6, (3, 2, 1), touching=True),
)
CHECKED_RULES = {name: Rules.named(name) for name in NAMED} | {"9x9": Rules(9, (4, 3, 2, 2, 1, 1))}
"""The last set is not among the fitted ones."""
PAIRS = ((Level.HARD, Level.HARD), (Level.NORMAL, Level.HARD), (Level.EASY, Level.EASY))
BANDS = 5


@cache
def searches(rules: Rules, shooter: Level, style: str, games: int, seed: int) -> list[BenchGame]:
    return [play(Task(shooter, style, seed, number, rules)) for number in range(games)]


def positions(rules: Rules, levels: tuple[Level, Level], games: int) -> list[tuple[float, bool]]:
    """Return player 1's chance in each position of many games, and whether player 1 then won."""
    sides = [
        searches(replace(rules, turns=Turns.AGAIN), ours, own_style(theirs), games, seed)
        for seed, (ours, theirs) in enumerate((levels, levels[::-1]), 2)
    ]
    seats, found = (Seat(level=levels[0]), Seat(level=levels[1])), []
    for at, shift in product(range(games), range(2)):
        pair = (sides[0][at], sides[1][(at + shift) % games])
        game = Game.start(
            GameStarted(UUID(int=0), Mode.CVC, seats, Player(1 + shift % 2), rules=rules)
        )
        for player, search in zip(Player, pair, strict=True):
            for command in (Place(player.other, search.fleet.ships), Confirm(player.other)):
                game, _events = advance(game, command)
        shots, chances = [iter(search.shots) for search in pair], []
        while game.turn:
            chances.append(winning_chance(game))
            game, _events = advance(game, Fire(game.turn, next(shots[game.turn - 1])))
        assert game.ending
        found += [(chance, game.ending.winner is Player.ONE) for chance in chances]
    return found


def bands(found: list[tuple[float, bool]]) -> str:
    """Tell, for each band of the favourite's chance, the mean chance and the share that was won."""
    by_band = defaultdict(list)
    for chance, won in found:
        favourite = max(chance, 1 - chance)
        by_band[int((favourite - 0.5) * 2 * BANDS)].append((favourite, won == (chance >= 0.5)))
    means = (map(fmean, zip(*by_band[band], strict=True)) for band in sorted(by_band))
    return "  ".join("{:.0%} won {:.0%}".format(*each) for each in means)


def observations(level: Level, games: int) -> Iterator[tuple[float, ...]]:
    """Yield, for each position of many searches, the misses to come, the water and the facts."""
    for rules, hider in product(FITTED_RULES, (None, Level.HARD)):
        for search in searches(rules, level, own_style(hider or ""), games, 1):
            chart, misses = Chart(rules=rules), len(search.shots) - sum(rules.ships)
            for cell in search.shots:
                water, facts = outlook(chart, level, hider)
                if water:
                    yield (min(misses, water), water, *facts)
                result = search.fleet.answer(chart, cell)
                chart = chart.after(cell, result, search.fleet.ship_at(cell))
                misses -= result is Result.MISS


def fitted(rows: NDArray[np.float64]) -> list[list[float]]:
    """Find the likeliest weights by scoring: Newton's method, with the slopes' own spread."""
    misses, water, facts = rows[:, 0], rows[:, 1], rows[:, 2:]
    weights, steps = np.zeros((2, facts.shape[1])), np.arange(100)

    def slope(start: NDArray[np.float64], count: NDArray[np.float64]) -> NDArray[np.float64]:
        """The derivative of the logarithm of start × (start + 1) × ..., with `count` factors."""
        return np.asarray(((steps < count[:, None]) / (start[:, None] + steps)).sum(axis=1))

    for _round in range(40):
        more, fewer = np.exp(weights @ facts.T)
        both = slope(more + fewer, water)
        by_logs = (
            more * (slope(more, misses) - both),
            fewer * (slope(fewer, water - misses) - both),
        )
        slopes = np.hstack([each[:, None] * facts for each in by_logs])
        step = np.linalg.solve(slopes.T @ slopes + 10 * np.eye(weights.size), slopes.sum(axis=0))
        weights += 0.5 * step.reshape(weights.shape)
    return [[round(float(each), 3) for each in row] for row in weights]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=60, help="searches of each kind")
    parser.add_argument("--fit", action="store_true", help="print the weights for winning.py")
    options = parser.parse_args()
    if options.fit:
        kinds = {"careless": [Level.EASY], "careful": [Level.NORMAL, Level.HARD]}
        for kind, levels in kinds.items():
            rows = [row for level in levels for row in observations(level, options.games)]
            print(kind, fitted(np.array(rows)))
        return
    every = []
    for name, rules in CHECKED_RULES.items():
        found = [each for pair in PAIRS for each in positions(rules, pair, options.games)]
        every += found
        print(f"{name:<8} {bands(found)}  ({len(found)} positions)", flush=True)
    print(f"{'all':<8} {bands(every)}  ({len(every)} positions)")


if __name__ == "__main__":
    main()
