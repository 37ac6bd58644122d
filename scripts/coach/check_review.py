"""Check a review's chances on the positions of whole games, and what it gives to perfect play.

Every cell of every position is compared with `odds`. The shooter `greedy` always fires at a
likeliest cell, so its accuracy should be 100%.
"""

import argparse
import time
from functools import partial
from random import Random
from statistics import fmean, median
from uuid import UUID

from seabattle import Rules, computer, odds
from seabattle.ai.exact.greedy import greedy_shot
from seabattle.ai.sparring import BenchGame, clear
from seabattle.ai.styles import generate
from seabattle.coach.review import review_shots
from seabattle.coach.shot_review import ShotReview
from seabattle.rules.commands import Command, Confirm, Fire, Place
from seabattle.rules.decide import decide
from seabattle.rules.events import Event, GameStarted, Mode, Player
from seabattle.rules.game import replay


def events_of(game: BenchGame) -> list[Event]:
    """Return the events of a solo game with this fleet and these shots."""
    setup = GameStarted(UUID(int=0), Mode.SOLO, rules=game.fleet.rules)
    events: list[Event] = [setup]
    placing: list[Command] = [Place(Player.TWO, game.fleet.ships), Confirm(Player.TWO)]
    for command in placing + [Fire(Player.ONE, cell) for cell in game.shots]:
        events += decide(command, replay(setup, events))
    return events


def error(shot: ShotReview) -> float:
    """Return the largest error of any cell's chance, in percentage points."""
    pairs = zip(shot.hint.chances, odds(shot.chart).chances, strict=True)
    return 100 * max(abs(given - exact) for given, exact in pairs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="russian", type=Rules.named)
    parser.add_argument("--games", type=int, default=5, help="for each shooter")
    options = parser.parse_args()
    for shooter in ("easy", "hard", "greedy"):
        games, seconds = [], []
        for seed in range(options.games):
            greedy = partial(greedy_shot, rng=Random(seed))
            aim = (
                greedy if shooter == "greedy" else computer(shooter, seed, rules=options.rules).aim
            )
            events = events_of(clear(generate("uniform", seed, 0, options.rules), aim))
            start = time.process_time()
            games.append(list(review_shots(events)))
            seconds.append(time.process_time() - start)
        shots = [shot for game in games for shot in game]
        errors = [error(shot) for shot in shots]
        estimated = [each for each, shot in zip(errors, shots, strict=True) if not shot.exact]
        accuracies = [fmean(shot.accuracy for shot in game) for game in games]
        print(
            f"{shooter}: {len(shots)} positions, {len(estimated)} estimated; worst cell's error "
            f"{max(errors):.2f} points, median if estimated {median(estimated or [0]):.2f}; "
            f"accuracy {fmean(accuracies):.1%}, least {min(accuracies):.1%}; "
            f"{fmean(seconds):.1f} s a side, at most {max(seconds):.1f}"
        )


if __name__ == "__main__":
    main()
