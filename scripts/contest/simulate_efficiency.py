"""Check that the standings' Shoots and Hides do not depend on how soon the games end.

    python -m scripts.contest.simulate_efficiency [GAMES_FOR_A_PAIR]

Six entrants play in memory: three ways of shooting, each with two ways of hiding. Their figures are
printed beside what whole games give. It exits 1 if Shoots differs from that, or if bots that hide
alike are over two shots apart.
"""

import sys
from functools import cache
from itertools import product
from math import isclose
from random import Random
from statistics import fmean

from scripts.contest.made_up_games import made_up_game
from seabattle.ai.players import computer
from seabattle.ai.sparring import BenchGame, clear
from seabattle.ai.styles import generate
from seabattle.contest.results.outcomes import Outcome, outcome_of
from seabattle.contest.results.standings import standings
from seabattle.contest.tournaments.plans import Entrant
from seabattle.contest.tournaments.schedule import Pairing, round_robin
from seabattle.games.saved_game import Saved
from seabattle.rules.cells import CELLS
from seabattle.rules.events import Player
from seabattle.rules.fleet import Fleet

STYLES = ("sequential", "packed")
BOTS = list(product(("random", "easy", "hard"), STYLES))


def fleet_of(pairing: Pairing, player: Player) -> Fleet:
    return generate(BOTS[pairing.entrants[player - 1]][1], player, pairing.number)


@cache
def whole_game(pairing: Pairing, player: Player) -> BenchGame:
    """Give the shots that this side would fire if the game did not end first."""
    shooter, seed = BOTS[pairing.entrants[player - 1]][0], f"{pairing.number}/{player}"
    cells = iter(Random(seed).sample(CELLS, len(CELLS)))
    aim = (lambda chart: next(cells)) if shooter == "random" else computer(shooter, seed).aim
    return clear(fleet_of(pairing, player.other), aim)


def play(pairing: Pairing) -> Outcome:
    draft = made_up_game(pairing.first, [whole_game(pairing, player) for player in Player])
    return outcome_of(Saved(pairing.number, tuple(draft.records), draft.game), pairing.entrants)


def main(games: int) -> bool:
    pairings = list(round_robin(range(len(BOTS)), games))
    rows = standings([Entrant("/".join(bot), "") for bot in BOTS], list(map(play, pairings)))
    hides: dict[str, list[float]] = {style: [] for style in STYLES}
    is_exact = True
    print(f"{'Shooter/fleets':<20}{'Shoots':>7}{'Whole games':>13}{'Hides':>12}")
    for row in sorted(rows, key=lambda row: row.index):
        seats = [(e, p) for e in pairings for p in Player if e.entrants[p - 1] == row.index]
        whole = fmean(len(whole_game(*seat).shots) for seat in seats)
        assert row.shooting
        assert row.hiding
        is_exact &= isclose(row.shooting.value, whole)
        hides[BOTS[row.index][1]].append(row.hiding.value)
        figures = f"{row.shooting.value:>7.1f}{whole:>13.1f}{row.hiding.value:>7.1f}"
        print(f"{row.entrant.key:<20}{figures} ±{row.hiding.error:>4.1f}")
    return is_exact and all(max(values) - min(values) <= 2 for values in hides.values())


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 40))
