"""Reading the opponent's habit from the chart, by Bayes' rule.

The past only says how likely each habit is before the first shot. This game's *evidence* for a
habit is a product over the ships:
- for a sunk ship, the chance that it went exactly where it was found;
- for a ship afloat, the chance that it went into any berth that the shots have left free.
So a miss on the rim speaks against the rim, as surely as a ship sunk there speaks for it, and a
habit that the opponent has dropped is soon outweighed.

The ships afloat are taken not to hinder each other (`room` sees to that), and a wounded ship
counts as evidence only once it is sunk.
"""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from seabattle.ai.berths import LENGTH, BerthTables, Shares, listed, members, of_lengths
from seabattle.ai.estimates import shares_by_room
from seabattle.ai.habits import EVEN, Habit, expected_habits, weights_of
from seabattle.ai.puzzle import Puzzle
from seabattle.ai.repeats import Repeats, copies_on
from seabattle.ai.traits import setting_of

_NEGLIGIBLE = 0.002


class Memory(NamedTuple):
    """What the computer has learnt of an opponent's fleets."""

    habits: dict[Habit, float]
    """The habits fitted to the past, each with its chance. The rest goes to a stranger's habits."""
    repeats: Repeats


NOTHING = Memory({}, Repeats())


def read_shares(puzzle: Puzzle, memory: Memory) -> Shares:
    """The chance of each free berth for this opponent, as if no ship were known to be wounded."""
    odds, repeats = habit_odds(puzzle, memory), memory.repeats
    shares = shares_by_room(puzzle, _leanings(puzzle, odds))
    if not repeats.fleets:
        return shares
    copies = list(copies_on(puzzle, repeats))
    total = (1 - repeats.chance) * sum(odds.values()) + sum(each for _, each in copies)
    likely = [(image, each / total) for image, each in copies if each > _NEGLIGIBLE**2 * total]
    kept: Shares = defaultdict(float)
    for image, belief in likely:
        for berth in members(image & puzzle.free):
            kept[berth] += belief * repeats.keeping[LENGTH[berth] > 1]
    # The ships that no copy accounts for lie as the habits say.
    rest = dict.fromkeys(puzzle.afloat, 1.0)
    for berth, share in kept.items():
        rest[LENGTH[berth]] -= share / puzzle.afloat.count(LENGTH[berth])
    return {
        berth: max(_NEGLIGIBLE, rest[LENGTH[berth]]) * share + kept.get(berth, 0)
        for berth, share in shares.items()
    }


def habit_odds(puzzle: Puzzle, memory: Memory = NOTHING) -> dict[Habit, float]:
    """For each habit, the chance that the opponent has it and that it gives this chart."""
    strange = 1 - sum(memory.habits.values())
    expected = expected_habits(puzzle.tables.rules)
    priors = {habit: strange * prior for habit, prior in expected.items()} | memory.habits
    sunk = _in_order(puzzle)
    setting, odds = setting_of(puzzle.tables, sunk), {}
    for habit, prior in priors.items():
        odds[habit] = prior * _chance_of_wrecks(habit, puzzle.tables, sunk)
        for length in set(puzzle.afloat):
            odds[habit] *= habit.chance(setting, length, puzzle.free) ** puzzle.afloat.count(length)
    return odds


def _leanings(puzzle: Puzzle, odds: dict[Habit, float]) -> dict[int, float]:
    """How much more the opponent is thought to like each free berth than even placing would."""
    setting, total = setting_of(puzzle.tables, _in_order(puzzle)), sum(odds.values())
    likely = {habit: each / total for habit, each in odds.items() if each > _NEGLIGIBLE * total}
    leanings: dict[int, float] = {}
    for length in set(puzzle.afloat):
        berths = puzzle.free & of_lengths((length,))
        common, extra = 0.0, dict.fromkeys(listed(berths), 0.0)
        for habit, belief in likely.items():
            part, more = habit.shares(setting, length, berths)
            common += belief * part
            for berth, share in more.items():
                extra[berth] += belief * share
        even = weights_of(EVEN, setting, length)
        leanings |= {berth: (common + share) / even[berth] for berth, share in extra.items()}
    return leanings


def _in_order(puzzle: Puzzle) -> tuple[int, ...]:
    """A chart does not say in what order its ships were placed: take them longest first."""
    return tuple(sorted(puzzle.sunk, reverse=True))


@lru_cache(maxsize=512)
def _chance_of_wrecks(habit: Habit, tables: BerthTables, sunk: tuple[int, ...]) -> float:
    if not sunk:
        return 1.0
    before, berth = sunk[:-1], sunk[-1]
    last = habit.chance(setting_of(tables, before), LENGTH[berth], 1 << berth)
    return _chance_of_wrecks(habit, tables, before) * last
