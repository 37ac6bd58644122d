"""Time `sb hint` and `sb review` beside those of another installation, such as an earlier release.

The other installation plays the games, so that both can read them. The figures are the processor
time of each whole command with its helping processes, which a busy machine hardly changes.
"""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path
from statistics import fmean

from scripts.coach.bench_analysis import GAMES
from scripts.measuring import prepare, sb


def processor_seconds(command: list[str]) -> float:
    before = os.times()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    user = after.children_user - before.children_user
    return user + after.children_system - before.children_system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", help="the path of the other installation's sb")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=list(GAMES)[:4])
    options = parser.parse_args()
    prepare()
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "games.db")
        theirs, chart = [options.other, "--db", str(db)], Path(folder, "chart")
        chart.write_text("..........\n" * 10)
        cases = {"hint, empty chart": ["hint", "--chart", str(chart)]}
        for game, name in enumerate(options.games, 1):
            processor_seconds(
                [*theirs, "new", "--mode=cvc", f"--seed={game}", *GAMES[name].split()]
            )
            cases[f"review, {name}"] = ["review", str(game)]
        for name, words in cases.items():
            rounds = [
                (processor_seconds(sb(db, *words)), processor_seconds([*theirs, *words]))
                for _round in range(options.rounds)
            ]
            own, other = map(fmean, zip(*rounds, strict=True))
            print(f"{name:<24} {own:.2f} s against {other:.2f} s: {own / other:.2f}", flush=True)


if __name__ == "__main__":
    main()
