"""The chance of winning after each shot, from the two charts alone.

A game is a race, and neither side's shots depend on the other's. So for each side we estimate how
many more misses it will make. That is some share of the *water*, the cells that it may still fire
at and that hold no deck. The share follows a beta distribution, whose two parameters are fitted to
simulated games as functions of a few facts about the chart. The rules then say who wins for each
pair of numbers.

The estimate takes a person or a bot to shoot like the level `normal` and to place at random, and it
ignores the computer's memory. `scripts/coach/check_winning.py` fits it and checks it.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import exp, lgamma, log
from operator import mul
from typing import NamedTuple

from seabattle.ai.berths import covered_by, covering, of_lengths
from seabattle.ai.puzzle import puzzle_of
from seabattle.rules.cells import groups
from seabattle.rules.chart import Chart
from seabattle.rules.events import Event, GameStarted, Player, Shot
from seabattle.rules.game import Game, evolve
from seabattle.rules.levels import Level
from seabattle.rules.ruleset import Turns

# fmt: off
_WEIGHTS = {
    "careless": (
        (-0.205, 1.864, -0.203, -0.261, -0.009, -0.153, -0.115, 0.561, 0.168,
         0.961, -3.0, -0.028, -0.256, 0.0, -0.01, 0.0, -0.173, 0.053),
        (1.014, 2.104, -0.018, -0.201, 0.043, -2.055, -0.918, 0.365, -0.179,
         0.896, -3.234, 0.024, -0.406, 0.0, -0.098, 0.0, -0.44, 0.003),
    ),
    "careful": (
        (0.64, 4.232, -4.619, -0.829, 0.956, -0.386, 0.361, 0.914, 0.177,
         0.829, 0.342, -0.051, -0.453, 0.12, 0.077, -0.123, -0.787, -0.121),
        (1.537, 4.793, -5.113, -0.631, 0.805, -1.584, -0.541, 0.708, 0.198,
         0.725, 4.616, -0.058, -0.718, 0.089, -0.116, -0.177, -0.806, -0.028),
    ),
}
# fmt: on
"""For a careless shooter and for a careful one, each fact's weight in the two parameters' logs."""
_SURE = 0.999
"""An estimate never claims more than this, since only the end of the game is certain."""


class Outlook(NamedTuple):
    """What a chart says about the rest of the search."""

    water: int
    facts: tuple[float, ...]


def outlook(chart: Chart, shooter: Level | None, hider: Level | None) -> Outlook:
    """Sum up a chart on which some ships are afloat."""
    puzzle, afloat, rules = puzzle_of(chart), chart.afloat, chart.rules
    wounded = min(len(list(groups(chart.hits))), len(afloat))
    hidden = afloat[wounded:]  # The longest ships are the likeliest to be the wounded ones.
    cells = covered_by(puzzle.free if hidden else puzzle.free & covering(chart.hits)) & ~chart.shot
    if shooter is Level.EASY and hidden:  # It also fires where no ship can be.
        cells = rules.board & ~chart.shot
    water = max(0, cells.bit_count() - _decks_left(chart))
    shortest, searching = afloat[-1], bool(hidden)
    singles = searching and shortest == 1
    places = (puzzle.free & of_lengths((shortest,))).bit_count() / (cells.bit_count() or 1)
    long_decks = sum(length for length in hidden if length > 1) + 2 * wounded
    facts = (
        1,
        searching,
        singles,
        searching * log(1 + water),
        singles * log(1 + water),
        searching / shortest,
        searching * log(places),
        log(hidden.count(shortest) or 1),
        singles * log(hidden.count(1) or 1),
        log(1 + len(hidden) - hidden.count(shortest)),
        singles * long_decks / (long_decks + water + 1),
        bool(wounded),
        rules.touching,
        searching * (shooter is Level.HARD),
        singles * (hider is Level.HARD),
        singles * (hider is Level.HARD) * (shooter is Level.HARD),
        singles * (hider is Level.HARD) * long_decks / sum(rules.ships),
        (searching and not singles) * (hider is Level.HARD),
    )
    return Outlook(water, tuple(map(float, facts)))


def _decks_left(chart: Chart) -> int:
    return sum(chart.afloat) - chart.hits.bit_count()


@lru_cache(maxsize=512)
def _misses(chart: Chart, shooter: Level | None, hider: Level | None) -> list[float]:
    """Return the chance of no more misses, of one more, and so on: a beta-binomial distribution."""
    water, facts = outlook(chart, shooter, hider)
    weights = _WEIGHTS["careless" if shooter is Level.EASY else "careful"]
    more, fewer = (exp(sum(map(mul, each, facts))) for each in weights)
    logs = [
        lgamma(k + more) - lgamma(k + 1) + lgamma(water - k + fewer) - lgamma(water - k + 1)
        for k in range(water + 1)
    ]
    top = max(logs)
    shares = [exp(each - top) for each in logs]
    total = sum(shares)
    return [each / total for each in shares]


def winning_chances(events: Sequence[Event]) -> dict[int, float]:
    """Return player 1's chance of winning after each shot, by the number of the shot's event.

    In solo play there is nobody to lose to, and the result is empty.
    """
    setup = events[0]
    assert isinstance(setup, GameStarted)
    games = accumulate(events[1:], evolve, initial=Game.start(setup))
    return {
        seq: winning_chance(game)
        for seq, (event, game) in enumerate(zip(events, games, strict=True), 1)
        if isinstance(event, Shot) and len(setup.defenders) > 1
    }


def winning_chance(game: Game) -> float:
    """Return player 1's chance of winning a game in which both fleets are placed."""
    mover = game.turn or Player.ONE
    ours, theirs = game.board(mover.other).chart, game.board(mover).chart
    if not (ours.afloat and theirs.afloat):
        return float(not game.board(Player.TWO).chart.afloat)
    levels = [game.setup.seat(each).level for each in (mover, mover.other)]
    their_misses = _misses(theirs, *reversed(levels))
    chance, beaten, fewest = 0.0, 1.0, 0
    for misses, share in enumerate(_misses(ours, *levels)):
        # `fewest` is the least that the other side must miss for the mover to win.
        while fewest < len(their_misses) and not _wins(ours, misses, theirs, fewest, game.fired):
            beaten -= their_misses[fewest]
            fewest += 1
        chance += share * beaten
    chance = min(max(chance, 1 - _SURE), _SURE)
    return chance if mover is Player.ONE else 1 - chance


def _wins(ours: Chart, misses: int, theirs: Chart, their_misses: int, fired: int) -> bool:
    """Say whether the player on turn, who has `fired` so often in it, is the first to finish."""
    if ours.rules.turns is Turns.AGAIN:
        return misses <= their_misses
    needed = (misses + _decks_left(ours), their_misses + _decks_left(theirs))
    if ours.rules.turns is Turns.ONE:
        return needed[0] <= needed[1]
    # A salvo shrinks as ships sink. Each side is taken to sink them at even steps of its search.
    targets = (len(ours.afloat), len(theirs.afloat))
    shots, side = [targets[1] - fired, 0], 0
    while shots[side] < needed[side]:
        sunk = targets[side] * shots[side] // needed[side]
        shots[1 - side] += targets[side] - sunk
        side = 1 - side
    return side == 0


def turning_point(chances: dict[int, float]) -> int | None:
    """Return the event number of the shot after which the last leader never lost the lead.

    If that player led all along, it is the shot that raised their chance the most.
    """
    if len(chances) < 2:
        return None
    first_leads = next(reversed(chances.values())) >= 1 / 2
    leader = [chance if first_leads else 1 - chance for chance in chances.values()]
    steps = list(zip(list(chances)[1:], leader, leader[1:], strict=False))
    takeovers = [seq for seq, before, after in steps if before < 1 / 2 <= after]
    return takeovers[-1] if takeovers else max(steps, key=lambda step: step[2] - step[1])[0]
