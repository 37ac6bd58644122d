"""Time the exact odds and `sb review`, each as a whole process beside one that imports numpy.

The odds are timed on the empty chart, which has the most states, and after one shot.
For the reviews, each level plays itself. The last game is on a board that its ships fill.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from scripts.measuring import interleaved, prepare, sb

COUNT = """
import resource, sys
from seabattle import Cell, Chart, Rules, odds
chart = Chart(rules=Rules.named(sys.argv[1]))
odds(chart.after(Cell.parse(sys.argv[2]), sys.argv[3]) if sys.argv[2:] else chart)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""
CHARTS = ("russian", "russian A1 miss", "russian E5 miss", "russian J10 hit", "western")
GAMES = {
    "russian easy": "--level easy --level2 easy",
    "russian normal": "--level normal --level2 normal",
    "russian hard": "--level hard --level2 hard",
    "western easy": "--level easy --level2 easy --rules western",
    "full board": "--size 7 --ships 5,5,5,5,4,4,4,4,4,3,3,3 --touching",
}


def peak_megabytes(command: list[str]) -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return int(subprocess.check_output(command)) * unit / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10)
    rounds = parser.parse_args().rounds
    prepare()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    counting = {f"odds, {chart}": [sys.executable, "-c", COUNT, *chart.split()] for chart in CHARTS}
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "games.db")
        commands = {"import numpy": [sys.executable, "-c", "import numpy"], **counting}
        for game, (name, options) in enumerate(GAMES.items(), 1):
            new = sb(db, "new", "--mode", "cvc", "--seed", game, *options.split())
            subprocess.run(new, check=True, stdout=subprocess.DEVNULL)
            commands[f"review, {name}"] = sb(db, "review", game)
        times = interleaved({name: each.copy for name, each in commands.items()}, rounds)
    base = statistics.fmean(times["import numpy"])
    for name, taken in times.items():
        mean, error = statistics.fmean(taken), statistics.stdev(taken) / rounds**0.5
        memory = f", {peak_megabytes(counting[name]):.0f} MB" if name in counting else ""
        print(f"{name:<22} {mean:.2f} ± {error:.2f} s, {mean / base:.1f} imports{memory}")


if __name__ == "__main__":
    main()
