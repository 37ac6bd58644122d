"""What the computer can fairly say that it has noticed in a person's games.

Each claim is a count, such as singles on the rim out of all singles. It is made only if a person
with no habit would hardly ever reach that count.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from math import comb, factorial, prod
from statistics import fmean

from seabattle.ai.beliefs import images
from seabattle.ai.berths import (
    ACROSS,
    DOWN,
    LENGTH,
    LONG,
    SINGLES,
    covering,
    halves,
    members,
    of_lengths,
    rim,
    within,
)
from seabattle.ai.estimates import shares_by_room
from seabattle.ai.habits import setting_of
from seabattle.ai.past_games import PastGame
from seabattle.ai.puzzle import puzzle_of
from seabattle.ai.watching import lateness_in, searched
from seabattle.games.memory import past_games
from seabattle.rules.cells import Cell
from seabattle.rules.chart import Chart
from seabattle.rules.fleet import Fleet
from seabattle.rules.ruleset import Rules
from seabattle.store.database import Store

_BY_CHANCE = 0.002
"""A claim is made only if `by_chance` is below this. It is low because some twenty are tried."""
_TOLD = 2


class Claim(StrEnum):
    """A habit of placing or shooting that the computer can name."""

    SAME_FLEET = auto()
    SINGLES_ON_RIM = auto()
    SINGLES_INLAND = auto()
    LONG_ON_RIM = auto()
    LONG_INLAND = auto()
    ACROSS = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    TOP = auto()
    BOTTOM = auto()
    SAME_OPENING = auto()
    RIM_FIRST = auto()
    RIM_LAST = auto()
    LEFT_FIRST = auto()
    RIGHT_FIRST = auto()
    TOP_FIRST = auto()
    BOTTOM_FIRST = auto()


@dataclass(frozen=True, slots=True)
class Observation:
    """A claim with the count that supports it, such as 11 of 12 singles on the rim."""

    claim: Claim
    count: int
    total: int
    """How many ships, fleets or games were counted, whichever the claim is about."""
    by_chance: float
    """The chance that a person with no habit reaches this count."""
    cell: Cell | None = None


def noticed_in(store: Store, name: str | None, rules: Rules) -> tuple[Observation, ...]:
    """Return what is noticed in the games that the computer now remembers of this person."""
    return noticed(past_games(store, name, rules), rules)


def noticed(past: Sequence[PastGame], rules: Rules) -> tuple[Observation, ...]:
    """Return the one or two best supported claims about these games.

    Of a fleet that is used again nothing else is said, since that explains where its ships lie.
    """
    fleets = [known for game in past if (known := game.sighting().sunk)]
    placing = _supported(_same_fleet(fleets, rules)) or _supported(_places(fleets, rules))
    shooting = _supported(_searches(searched(past), rules))
    return (*placing[:1], *shooting[:1], *placing[1:], *shooting[1:])[:_TOLD]


def _supported(found: Iterator[Observation]) -> list[Observation]:
    return sorted((e for e in found if e.by_chance < _BY_CHANCE), key=lambda e: e.by_chance)


def _same_fleet(fleets: list[tuple[int, ...]], rules: Rules) -> Iterator[Observation]:
    """Count the uses of the commonest fleet, however it was turned."""
    whole = [tuple(sorted(each, reverse=True)) for each in fleets if len(each) == len(rules.ships)]
    forms = [min(images(fleet, rules.size)) for fleet in whole]
    for form, count in Counter(forms).most_common(1):
        fleet, tables = whole[forms.index(form)], puzzle_of(Chart(rules=rules)).tables
        options = (setting_of(tables, fleet[:at]).options(LENGTH[b]) for at, b in enumerate(fleet))
        orders = prod(map(factorial, Counter(rules.ships).values()))
        again = min(1, 8 * orders / prod(map(len, options)))
        by_chance = len(whole) * _at_least(count - 1, len(whole) - 1, again)
        yield Observation(Claim.SAME_FLEET, count, len(whole), by_chance)


def _places(fleets: list[tuple[int, ...]], rules: Rules) -> Iterator[Observation]:
    """Count the ships that lie in each part of the board, and in each direction."""
    shore = covering(rim(rules.size))
    sides = map(within, halves(rules.size // 2, rules.size))
    claims = [
        (Claim.SINGLES_ON_RIM, SINGLES, shore),
        (Claim.SINGLES_INLAND, SINGLES, ~shore),
        (Claim.LONG_ON_RIM, LONG, shore),
        (Claim.LONG_INLAND, LONG, ~shore),
        (Claim.ACROSS, LONG, ACROSS),
        (Claim.DOWN, LONG, DOWN),
        *zip(
            (Claim.LEFT, Claim.RIGHT, Claim.TOP, Claim.BOTTOM),
            [SINGLES | LONG] * 4,
            sides,
            strict=True,
        ),
    ]
    empty = puzzle_of(Chart(rules=rules))
    uniform = shares_by_room(empty)
    for claim, kind, berths in claims:
        if ships := [berth for fleet in fleets for berth in fleet if kind >> berth & 1]:
            # No habit can mean every berth alike or every fleet alike: take what explains more.
            chances = {}
            for length in {LENGTH[berth] for berth in ships}:
                options = empty.free & of_lengths((length,))
                chances[length] = max(
                    (options & berths).bit_count() / options.bit_count(),
                    sum(uniform[b] for b in members(options & berths)) / rules.ships.count(length),
                )
            count = sum(berths >> berth & 1 for berth in ships)
            chance = fmean(chances[LENGTH[berth]] for berth in ships)
            yield Observation(claim, count, len(ships), _at_least(count, len(ships), chance))


def _searches(games: list[tuple[Fleet, tuple[Cell, ...]]], rules: Rules) -> Iterator[Observation]:
    """Count the games with the same opening, and those that search one part before another."""
    total, cells = len(games), len(rules.cells)
    for cell, count in Counter(shots[0] for _own, shots in games).most_common(1):
        by_chance = cells * _at_least(count, total, 1 / cells)
        yield Observation(Claim.SAME_OPENING, count, total, by_chance, cell)
    left, right, top, bottom = halves(rules.size // 2, rules.size)
    edge, middle = rim(rules.size), rules.board ^ rim(rules.size)
    maps = [lateness_in(own, shots) for own, shots in games]
    orders = {
        Claim.RIM_FIRST: (edge, middle),
        Claim.RIM_LAST: (middle, edge),
        Claim.LEFT_FIRST: (left, right),
        Claim.RIGHT_FIRST: (right, left),
        Claim.TOP_FIRST: (top, bottom),
        Claim.BOTTOM_FIRST: (bottom, top),
    }
    leads = {
        claim: [_mean_over(later, each) - _mean_over(first, each) for each in maps]
        for claim, (first, later) in orders.items()
    }
    for claim in sorted(leads, key=lambda claim: -sum(leads[claim])):  # Clear leads win ties.
        count = sum(lead > 0 for lead in leads[claim])
        yield Observation(claim, count, total, _at_least(count, total, 0.5))


def _mean_over(cells: int, values: list[float]) -> float:
    return fmean(values[cell] for cell in members(cells))


def _at_least(count: int, tries: int, chance: float) -> float:
    """Return the chance of `count` or more successes in so many tries."""
    ways = range(count, tries + 1)
    return sum(comb(tries, k) * chance**k * (1 - chance) ** (tries - k) for k in ways)
