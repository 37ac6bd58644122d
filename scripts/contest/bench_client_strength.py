"""Compare the shots that the contest client and the hard level need for the same fleets.

The client's own code plays in this process, with what its deadline leaves after starting up. Both
get the same seed, so they part only where the client's settings make a difference.
"""

import argparse
import statistics
import sys
import time
from pathlib import Path

from seabattle.ai.players import computer
from seabattle.contest.client.decisions import Sight, move
from seabattle.contest.client.journal import Heading, Journal
from seabattle.contest.client.start import DEADLINE
from seabattle.contest.file_protocol import Report
from seabattle.rules.chart import Chart
from seabattle.rules.fleet import Fleet

LIMIT = 0.2


def hard_shots(fleet: Fleet, seed: str) -> int:
    player, chart = computer("hard", seed), Chart()
    while chart.afloat:
        cell = player.aim(chart)
        chart = chart.after(cell, fleet.answer(chart, cell))
    return chart.shot.bit_count()


def client_shots(fleet: Fleet, seed: str, thinking: float) -> int:
    journal, chart, report = Journal(Heading(seed, "0", "1" * 100)), Chart(), None
    deadline = 0.0

    def is_late() -> bool:
        return time.monotonic() >= deadline

    while chart.afloat:
        deadline = time.monotonic() + thinking
        journal = move(journal, Sight(report), "hard", is_late)
        cell = journal.turns[-1].shot
        result = fleet.answer(chart, cell)
        chart, report = chart.after(cell, result), Report(result)
    return len(journal.turns)


def compare(path: Path, games: int, thinking: float) -> bool:
    fleets = [Fleet.parse(line) for line in path.read_text().split()[:games]]
    hard = [hard_shots(fleet, str(seed)) for seed, fleet in enumerate(fleets)]
    client = [client_shots(fleet, str(seed), thinking) for seed, fleet in enumerate(fleets)]
    extra = [ours - theirs for ours, theirs in zip(client, hard, strict=True)]
    mean, error = statistics.fmean(extra), statistics.stdev(extra) / len(extra) ** 0.5
    print(
        f"{path.name}: {len(fleets)} games; hard {statistics.fmean(hard):.2f}, "
        f"client {statistics.fmean(client):.2f}, difference {mean:+.2f} ± {error:.2f} "
        f"(limit {LIMIT}); games of unequal length: {sum(map(bool, extra))}",
        flush=True,
    )
    return mean <= LIMIT


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("layouts", type=Path, nargs="+", help="a fleet a line, as 100 digits")
    parser.add_argument("--games", type=int, default=200, help="from each file")
    parser.add_argument("--start-up", type=float, default=0.08, help="seconds before it can think")
    options = parser.parse_args()
    met = [compare(path, options.games, DEADLINE - options.start_up) for path in options.layouts]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
