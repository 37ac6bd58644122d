"""Play our contest entry against another, in series in which each bot's folder is kept.

    python -m scripts.contest.bench_entries OTHER

OTHER is the other entry's folder, such as one that an earlier release has built.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

from scripts.measuring import sb
from seabattle.coach.bench import Share

GAMES, LEARNING = 20, 5


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("other", type=Path, metavar="OTHER")
    parser.add_argument("--series", type=int, default=5)
    options, passed_on = parser.parse_known_args()
    wins: list[bool] = []
    with tempfile.TemporaryDirectory() as folder:
        db, ours = Path(folder, "games.db"), Path(folder, "ours")
        subprocess.run(sb(db, "bot", "build", ours), check=True, stdout=subprocess.DEVNULL)
        match = sb(db, "match", ours, options.other, "--keep-state", "--games", GAMES, "--json")
        for _series in range(options.series):
            games = json.loads(subprocess.check_output([*match, *passed_on]))["games"]
            wins += [game["winner"] == 1 for game in games[LEARNING:]]
            forfeits = sum(game["reason"] != "fleet_sunk" for game in games)
            won = Share.of(wins, GAMES - LEARNING)
            print(
                f"won {sum(wins)} of {len(wins)} so far (95% interval {won.low:.0%} to "
                f"{won.high:.0%}); forfeits in this series: {forfeits}",
                flush=True,
            )


if __name__ == "__main__":
    main()
