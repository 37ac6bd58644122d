"""Train the weights of `hard`'s safe shooting, starting from the present ones.

    OPENBLAS_NUM_THREADS=1 python -m scripts.ai.training.train --minutes 15 --pool FILE

Each round plays against ordinary fleets and against the pool of worst fleets, and then moves the
weights a small step toward shorter games. Meanwhile the hider goes on searching for worse fleets.
The ordinary fleets count just enough to keep the mean on uniform fleets at the target.

Some changes of the weights shorten the games against one fleet and lengthen them against another.
A long step that way would only make the shooter and the hider chase each other. So the step is
divided by the mean square of the batches' slopes, as a matrix, which is large in those directions.

The mean weights of the last third of the time are written to `seabattle/ai/safe_weights.py`.
Then run `scripts.ai.training.attack` with the same pool. The hider finds worse fleets for a plan
that stands still, so it pays to train once more, at lower rates, with the pool that it leaves.
"""

import argparse
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from math import exp, sqrt
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from scripts.ai.training.fast_games import Floats, Played, play
from scripts.ai.training.plans import WIDTH, adopt, new_critic, present_plan
from scripts.ai.training.worst_fleets import (
    Pool,
    read_pool,
    with_any_singles,
    with_ships_moved,
    write_pool,
)
from seabattle.ai.hiding import settle
from seabattle.coach.exploit import Berths, fleets_of
from seabattle.cores import cores
from seabattle.rules.ruleset import RUSSIAN

Result = TypeVar("Result")

BATCH = 24
"""The games of a batch against the pool all have the same fleet."""
UNIFORM, ODD, WORST, VARIED, SEARCHES = 24, 8, 48, 8, 20
"""A round's batches: against uniform fleets, in odd games, against the pool and against variants of
its fleets; and how many new fleets the hider tries."""
TARGET = 55.8
"""The most shots that uniform fleets may take on average."""
WARMING = 24
"""So many rounds only gather slopes, before the first step."""
LONGEST_STEP = 0.15
"""No step is longer than this, as the scaler measures lengths."""


def uniform_fleets(rng: Random) -> Iterator[Berths]:
    """Make each fleet from the last, by putting every ship down again anywhere that it fits.

    In the long run every fleet is equally likely, and this is far quicker than a fresh start.
    """
    fleet = list(fleets_of("uniform", RUSSIAN, 0, 1, jobs=1)[0])
    while True:
        for length in RUSSIAN.ships:
            fleet = settle(rng, fleet[1:], [length], lambda _berth: 1, RUSSIAN, rounds=0)
        yield tuple(fleet)


class Scaler:
    """Divides a slope by the mean square of the slopes that were seen lately."""

    def __init__(self, size: int) -> None:
        self._square: NDArray[Any] = np.zeros((size, size))
        self._inverse, self._waiting, self._renewals = self._square, list[Floats](), 0

    def add(self, slopes: list[Floats]) -> None:
        self._waiting += slopes

    def renew(self) -> None:
        """Take in the slopes that were added. This is too slow to be done in every round."""
        rows, self._waiting, self._renewals = np.array(self._waiting), [], self._renewals + 1
        latest = 2 * BATCH * (rows.T @ rows) / len(rows)
        self._square += max(0.05, 2 / (self._renewals + 1)) * (latest - self._square)
        damping = np.diag(0.3 + 1e-4 * self._square.diagonal())  # For directions not yet seen.
        self._inverse = np.linalg.inv(self._square + damping)

    def step(self, slope: Floats, rate: float) -> Floats:
        scaled = self._inverse @ slope
        return np.asarray(min(rate, LONGEST_STEP / sqrt(scaled @ slope)) * scaled, np.float32)


class Training:
    """A plan that is being improved, and the fleets that it plays against."""

    def __init__(self, pool: Pool, seed: int, jobs: int) -> None:
        self.plan, self.pool, self.uniform = present_plan(), pool, TARGET
        self.care = 0.3
        """How much the uniform and the odd games count, beside those against the pool."""
        self._rng, self._threads = Random(seed), ThreadPoolExecutor(jobs)
        self._local = threading.local()
        self._uniform = list(islice(uniform_fleets(self._rng), 40_000))
        self._sequential = fleets_of("sequential", RUSSIAN, seed, 5_000, jobs=1)
        self._scaler, self._rounds = Scaler(self.plan[..., :WIDTH].size), 0

    def round(self, rate: float, temperature: float) -> None:
        """Play one round's games, and take a step of about this rate."""
        rng, warming = self._rng, self._rounds < WARMING
        searches = [
            self._start(partial(self.pool.explore, self.plan, parent, trial=256))
            for parent in self.pool.pick(rng, SEARCHES, temperature, hope=-0.5)
        ]
        playing = [self._start(each) for each in self._batches(temperature + 0.4 * warming)]
        for search in searches:
            search()
        played = [each() for each in playing]
        lengths = [batch.lengths.mean() for batch in played]
        slopes = [batch.slope[..., :WIDTH].ravel() for batch in played]
        ordinary = UNIFORM + ODD
        self.uniform += 0.03 * (fmean(lengths[:UNIFORM]) - self.uniform)
        self.pool.level += 0.1 * (fmean(lengths[ordinary : ordinary + WORST]) - self.pool.level)
        self.pool.age(1 - 0.02 * sqrt(rate))
        self._scaler.add(slopes)
        if self._rounds >= WARMING:
            if (self._rounds - WARMING) % 12 == 0:
                self._scaler.renew()
            shares = [self.care / ordinary] * ordinary + [0.97 / WORST] * WORST
            shares += [0.03 / VARIED] * VARIED
            slope = np.average(slopes, axis=0, weights=shares)
            step = self._scaler.step(slope, rate * min(1, (self._rounds - WARMING + 1) / 40))
            self.plan[..., :WIDTH] -= step.reshape(*self.plan.shape[:2], WIDTH)
            self.care = min(5, max(0.2, self.care * exp(0.02 * (self.uniform - TARGET))))
        self._rounds += 1

    def _start(self, work: Callable[[Random], Result]) -> Callable[[], Result]:
        return self._threads.submit(work, Random(self._rng.random())).result

    def _batches(self, temperature: float) -> Iterator[Callable[[Random], Played]]:
        """Give the batches of a round, in the order of the counts at the top of this file.

        In the odd games the fleet was placed ship by ship, or the first shots are careless. Those
        teach the plan to advise a person on a chart that it would not have made itself.
        """
        rng = self._rng
        for _batch in range(UNIFORM):
            yield partial(self._learn, rng.choices(self._uniform, k=BATCH), 0)
        for _batch in range(ODD // 2):
            yield partial(self._learn, rng.choices(self._sequential, k=BATCH), 0)
            yield partial(self._learn, rng.choices(self._uniform, k=BATCH), rng.randrange(40))
        for _batch in range(WORST):
            yield partial(self._learn_from_pool, temperature)
        for fleet in self.pool.pick(rng, VARIED, 2 * temperature, hope=0):
            varied = with_any_singles(with_ships_moved(fleet, rng, rng.randint(0, 2)), rng)
            yield partial(self._learn, [varied if len(varied) == len(fleet) else fleet] * BATCH, 0)

    def _learn_from_pool(self, temperature: float, rng: Random) -> Played:
        [fleet] = self.pool.pick(rng, 1, temperature, hope=0.7)
        played = self._learn([fleet] * BATCH, 0, rng)
        self.pool.note(fleet, played.lengths.sum(), BATCH)
        return played

    def _learn(self, fleets: list[Berths], careless: int, rng: Random) -> Played:
        if not hasattr(self._local, "critic"):
            self._local.critic = new_critic()
        return play(self.plan, fleets, rng, self._local.critic, careless)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=15)
    parser.add_argument("--pool", type=Path, help="a file that keeps the worst fleets between runs")
    parser.add_argument("--rates", type=float, nargs=2, default=(0.22, 0.07), help="first and last")
    parser.add_argument("--temperatures", type=float, nargs=2, default=(0.16, 0.12))
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    training = Training(read_pool(options.pool, present_plan()), options.seed, cores())
    start, plans, reported = time.monotonic(), list[Floats](), 0
    while (done := (time.monotonic() - start) / 60 / options.minutes) < 1:
        rate, temperature = (a * (b / a) ** done for a, b in (options.rates, options.temperatures))
        training.round(rate, temperature)
        if done > 2 / 3:
            plans.append(training.plan.copy())
        if done * 20 > reported:
            reported += 1
            figures = f"uniform {training.uniform:.2f}, pool {training.pool.level:.2f}"
            print(f"{done:4.0%}: {figures}, care {training.care:.2f}", flush=True)
            write_pool(options.pool, training.pool)
    adopt(np.mean(plans, axis=0))
    write_pool(options.pool, training.pool)


if __name__ == "__main__":
    main()
