"""Estimating where the ships are, by drawing whole fleets that fit the chart.

A draw places the wounded ships first and then the rest, longest first, each in a berth chosen
evenly among those still free. That alone would favour fleets whose first ships leave few choices.
So each fleet gets a *weight*: one over the chance of drawing it, which is the product of the
numbers of choices, divided by the number of orders in which its equal ships could have come.

Invariant: every fleet that fits the chart has the same expected weight, and a dead end has none.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain, repeat
from math import factorial, prod
from random import Random

from seabattle.ai.berths import LENGTH, Shares, members, of_lengths, without
from seabattle.ai.chances import witness
from seabattle.ai.puzzle import Puzzle

_BATCH = 50
_BYTE = 256

_Stream = Iterator[tuple[int, int, int]]
"""Endless random berths, each as its number, its bit, and the berths that it leaves."""


def sample(
    puzzle: Puzzle, rng: Random, fleets: int, stop: Callable[[], bool] | None = None
) -> Shares:
    """The chance of each free berth, from about this many draws; fewer if `stop()` comes true."""
    return sample_and_worth(puzzle, rng, fleets, stop)[0]


def sample_and_worth(
    puzzle: Puzzle, rng: Random, fleets: int, stop: Callable[[], bool] | None = None
) -> tuple[Shares, float]:
    """Also how many fleets of equal weight the draws are worth: on a crowded chart, far fewer."""
    draw = _Dealer(puzzle, rng).draw
    tally = dict.fromkeys(members(puzzle.free), 0.0)
    total = squares = 0.0
    for _batch in range(0, fleets, _BATCH):
        for _ in range(_BATCH):
            weight, berths = draw()
            total += weight
            squares += weight * weight
            for berth in berths:
                tally[berth] += weight
        if stop and stop():
            break
    if not total:  # The chart is so tight that every draw was a dead end.
        return tally | dict.fromkeys(witness(puzzle), 1.0), 1.0
    return {berth: weight / total for berth, weight in tally.items()}, total * total / squares


def even_fleets(puzzle: Puzzle, rng: Random, count: int) -> list[list[int]]:
    """The berths of so many fleets, all about equally likely: they are picked by their weights."""
    draw = _Dealer(puzzle, rng).draw
    weights, fleets = zip(*(draw() for _ in range(_BATCH * count)), strict=True)
    return rng.choices(fleets, weights, k=count) if any(weights) else [list(witness(puzzle))]


class _Dealer:
    def __init__(self, puzzle: Puzzle, rng: Random) -> None:
        self._puzzle = puzzle
        self._wounds = [(wound, _stream(puzzle, wound, rng)) for wound in puzzle.wounds]
        kinds = {length: puzzle.free & of_lengths((length,)) for length in puzzle.afloat}
        self._kinds = {length: (kind, _stream(puzzle, kind, rng)) for length, kind in kinds.items()}

    def draw(self) -> tuple[float, list[int]]:
        """One fleet's weight and berths."""
        free, left = self._puzzle.free, self._puzzle.afloat
        weight, berths, taken = 1.0, [], 0
        for wound, stream in self._wounds:
            if wound & taken:  # One ship can run through two wounds.
                continue
            if not (options := free & wound & of_lengths(left)):
                return 0, []
            weight *= options.bit_count()
            berth, bit, leaves = next(each for each in stream if options & each[1])
            berths.append(berth)
            free, left, taken = free & leaves, without(left, LENGTH[berth]), taken | bit
        for length in left:
            kind, stream = self._kinds[length]
            if not (options := free & kind):
                return 0, []
            weight *= options.bit_count()
            for berth, bit, leaves in stream:  # Spelled out, since most of the time goes here.
                if options & bit:
                    berths.append(berth)
                    free &= leaves
                    break
        return weight / _orders(left), berths


def _stream(puzzle: Puzzle, berths: int, rng: Random) -> _Stream:
    """One random byte picks a berth from a table of 256, which is quicker than `rng.choice`."""
    entries = [(berth, 1 << berth, puzzle.tables.leaves[berth]) for berth in members(berths)]
    copies, blanks = divmod(_BYTE, len(entries) or _BYTE + 1)
    table = entries * copies + [(0, 0, 0)] * blanks
    return map(table.__getitem__, chain.from_iterable(map(rng.randbytes, repeat(_BYTE))))


@cache
def _orders(lengths: tuple[int, ...]) -> int:
    return prod(factorial(lengths.count(length)) for length in set(lengths))
