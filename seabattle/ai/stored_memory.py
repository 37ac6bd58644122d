"""A memory as one line of text, which a saved game or the contest entry keeps.

Learning takes far longer than a shot. So it is done once, and each later move reads this record.
"""

import json
from functools import lru_cache
from typing import Any

from seabattle.ai.beliefs import NOTHING, Memory, Repeats
from seabattle.ai.berths import members, tables_for
from seabattle.ai.habits import MEASURES, TRAITS, Habit, Liking
from seabattle.rules.ruleset import Rules

_VERSION = 2
_LONGEST = 50_000


def to_record(memory: Memory) -> str:
    habits = [[round(prior, 3), habit.likings] for habit, prior in memory.habits.items()]
    return json.dumps([_VERSION, habits, memory.repeats, memory.boldness], separators=(",", ":"))


@lru_cache(maxsize=4)
def from_record(record: str, rules: Rules) -> Memory:
    """Read a record. One that is damaged, or of an unknown version, is read as no memory."""
    try:
        fields = json.loads(record[:_LONGEST])
        if fields[:1] == [
            1
        ]:  # The first version had no boldness, and always played by its beliefs.
            fields = [_VERSION, *fields[1:], 1]
        version, habits, repeats, boldness = fields
        learnt = {_habit(likings): _within(prior, 0, 1) for prior, likings in habits}
        _within(sum(learnt.values()), 0, 0.99)
        _within(version, _VERSION, _VERSION)
        return Memory(learnt, _repeats(rules, *repeats), _within(boldness, 0, 1))
    except (ValueError, TypeError, AttributeError, KeyError, RecursionError):
        return NOTHING


def _habit(likings: list[Any]) -> Habit:
    read = {}
    for trait, long, slope, factors in likings:
        if trait not in TRAITS:
            raise ValueError(trait)
        steepest = 6 if trait in MEASURES else 0
        read[trait, bool(long)] = Liking(
            trait,
            bool(long),
            _within(slope, -steepest, steepest),
            {int(number): _within(factor, 1e-4, 1e4) for number, factor in factors.items()},
        )
    return Habit("learnt", likings=tuple(read.values()))


def _repeats(rules: Rules, fleets: Any, chance: Any, turning: Any, keeping: Any) -> Repeats:
    berths = {berth: berth for berth in members(tables_for(rules).every)}
    single, long = (_within(each, 0, 1) for each in keeping)
    return Repeats(
        tuple(tuple({berths[berth]: None for berth in fleet}) for fleet in fleets if fleet),
        _within(chance, 0, 0.99),
        _within(turning, 0, 1),
        (single, long),
    )


def _within(number: float, least: float, most: float) -> float:
    if not least <= number <= most:
        raise ValueError(number)
    return number
