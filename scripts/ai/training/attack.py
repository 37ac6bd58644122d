"""Search for the fleets that `hard` needs the most shots to sink, with the fast copy of its plan.

    python -m scripts.ai.training.attack --minutes 5 --pool FILE

The worst few are measured again on new games, and printed. They belong in `KNOWN_FLEETS` of
`seabattle/coach/exploit.py`, where `scripts.ai.adversaries` measures the package itself on them.
"""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from scripts.ai.rows import spelled
from scripts.ai.training.fast_games import Floats, play
from scripts.ai.training.plans import present_plan
from scripts.ai.training.worst_fleets import Pool, read_pool, ships_of, write_pool
from seabattle.coach.exploit import Berths
from seabattle.cores import cores

BATCH, TRIAL, FINAL_GAMES, FINALISTS = 96, 512, 10_000, 6
RACING = 0.8
"""After this share of the time no new fleet is tried, and the worst ones only race each other."""


def attack(plan: Floats, pool: Pool, minutes: float, rng: Random) -> None:
    """Fill the pool with worse fleets, and play the worst until their order is fairly sure."""

    def replay(fleet: Berths) -> None:
        pool.note(fleet, play(plan, [fleet] * BATCH, rng).lengths.sum(), BATCH)

    def explore(parent: Berths) -> None:
        pool.explore(plan, parent, rng, TRIAL)

    start = time.monotonic()
    with ThreadPoolExecutor(cores()) as threads:
        while (done := (time.monotonic() - start) / 60 / minutes) < 1:
            list(threads.map(replay, pool.pick(rng, 12, temperature=0.12, hope=2)))
            if done < RACING:
                near, far = (pool.pick(rng, 6, each, hope=-0.5) for each in (0.15, 0.45))
                list(threads.map(explore, near + far))
            pool.age(fading=1)
            pool.level = pool.figure(pool.records[pool.worst()[20]]) - 0.7


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=5)
    parser.add_argument("--pool", type=Path, help="a file that keeps the worst fleets between runs")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    plan, rng = present_plan(), Random(options.seed)
    pool = read_pool(options.pool, plan)
    attack(plan, pool, options.minutes, rng)
    write_pool(options.pool, pool)
    with ThreadPoolExecutor(cores()) as threads:
        worst = pool.worst()[:FINALISTS]
        finals = threads.map(lambda fleet: play(plan, [fleet] * FINAL_GAMES, rng), worst)
        for fleet, played in zip(worst, finals, strict=True):
            print(f"{spelled(played.lengths.tolist())} for {ships_of(fleet)}", flush=True)


if __name__ == "__main__":
    main()
