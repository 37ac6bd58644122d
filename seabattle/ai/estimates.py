"""Two quick estimates of where the ships are, if every legal fleet is equally likely.

*By room.* The number of fleets with a ship in a given berth is the number of ways to place all the
other ships. That is roughly the product, over those ships, of how many berths this one leaves to
each. The estimate has no noise, and takes under a millisecond.

*By sampling.* A draw places the wounded ships first and then the rest, longest first, each in a
berth chosen evenly among those still free. That alone would favour fleets whose first ships leave
few choices. So each fleet gets a *weight*: one over the chance of drawing it, which is the product
of the numbers of choices, divided by the number of orders in which its equal ships could have come.

Invariants:
- The shares of the berths of one length add up to the number of such ships afloat.
- In a draw, every fleet that fits the chart has the same expected weight, and a dead end has none.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import chain, islice, repeat
from math import factorial, prod
from random import Random

from seabattle.ai.berths import DECKS, LENGTH, Shares, listed, members, of_lengths, without
from seabattle.ai.puzzle import Puzzle, witness

_CROWDING = 1.4
"""The power to which room is raised. It is above 1 because the other ships hinder each other too.
"""
_CROWDING_IF_TOUCHING = 0.3
"""The same where ships may touch. A low power favours the middle, where a miss tells the most."""
_MOST_HITS = 10
"""How many hits `given_hits` accounts for. Its work can double with each one."""


def shares_by_room(puzzle: Puzzle, leanings: Mapping[int, float] | None = None) -> Shares:
    """Estimate the chance of each free berth, as if no ship were known to be wounded.

    Among the berths that cover one wound, the proportions are still right: keep those and rescale.
    `leanings` multiply the berths' weights, for an opponent who does not place evenly.
    """
    leaves = puzzle.tables.leaves
    kinds = {length: puzzle.free & of_lengths((length,)) for length in puzzle.afloat}
    crowding = _CROWDING_IF_TOUCHING if puzzle.tables.rules.touching else _CROWDING
    shares: Shares = {}
    for length in kinds:
        berths, others = listed(kinds[length]), without(puzzle.afloat, length)
        weights = [leanings[berth] if leanings else 1.0 for berth in berths]
        for other in dict.fromkeys(others):
            kind, power = kinds[other], crowding * others.count(other)
            weights = [
                weight * (kind & leaves[berth]).bit_count() ** power
                for weight, berth in zip(weights, berths, strict=True)
            ]
        scale = puzzle.afloat.count(length) / sum(weights)
        shares |= {berth: scale * weight for berth, weight in zip(berths, weights, strict=True)}
    return shares


def given_hits(puzzle: Puzzle, shares: Shares) -> Shares:
    """Correct the shares for the hits, where ships may touch. The result is not scaled to add up.

    A line of hits can be one ship or several there. So each berth's share is multiplied by the
    chance that the other ships cover exactly the hits that it does not.
    """
    hits = sum(1 << cell for cell in islice(members(puzzle.hits), _MOST_HITS))
    covers: dict[tuple[int, int], float] = defaultdict(float)
    for berth, share in shares.items():
        covers[LENGTH[berth], DECKS[berth] & hits] += share / puzzle.afloat.count(LENGTH[berth])

    @cache
    def chance(cells: int, lengths: tuple[int, ...]) -> float:
        if not cells:
            return prod(covers.get((length, 0), 0) for length in lengths)
        return sum(
            lengths.count(length) * share * chance(cells ^ covered, without(lengths, length))
            for (length, covered), share in covers.items()
            if covered & cells & -cells and not covered & ~cells and length in lengths
        )

    return {
        berth: share * chance(hits & ~DECKS[berth], without(puzzle.afloat, LENGTH[berth]))
        for berth, share in shares.items()
    }


_BATCH = 50
_BYTE = 256

_Stream = Iterator[tuple[int, int, int]]
"""An endless stream of random berths: each one's number, its bit, and the berths that it leaves."""


def sample(
    puzzle: Puzzle, rng: Random, fleets: int, stop: Callable[[], bool] | None = None
) -> Shares:
    """Estimate the chance of each free berth from so many draws, or fewer if `stop()` is true."""
    return sample_and_worth(puzzle, rng, fleets, stop)[0]


def sample_and_worth(
    puzzle: Puzzle, rng: Random, fleets: int, stop: Callable[[], bool] | None = None
) -> tuple[Shares, float]:
    """Return the result of `sample`, and how many fleets of equal weight its draws are worth.

    On a crowded chart a few heavy draws can outweigh the rest, and the worth is then small.
    """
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
    """Return the berths of `count` fleets that fit the chart, all about equally likely."""
    draw = _Dealer(puzzle, rng).draw
    weights, fleets = zip(*(draw() for _ in range(_BATCH * count)), strict=True)
    return rng.choices(fleets, weights, k=count) if any(weights) else [list(witness(puzzle))]


class _Dealer:
    """Draws random fleets that fit a puzzle."""

    def __init__(self, puzzle: Puzzle, rng: Random) -> None:
        self._puzzle = puzzle
        self._wounds = [(wound, _stream(puzzle, wound, rng)) for wound in puzzle.wounds]
        kinds = {length: puzzle.free & of_lengths((length,)) for length in puzzle.afloat}
        self._kinds = {length: (kind, _stream(puzzle, kind, rng)) for length, kind in kinds.items()}

    def draw(self) -> tuple[float, list[int]]:
        """Return one fleet's weight and its berths."""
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
    """Stream random berths of a set. A random byte picks each, which is quicker than `choice`."""
    entries = [(berth, 1 << berth, puzzle.tables.leaves[berth]) for berth in members(berths)]
    copies, blanks = divmod(_BYTE, len(entries) or _BYTE + 1)
    table = entries * copies + [(0, 0, 0)] * blanks
    return map(table.__getitem__, chain.from_iterable(map(rng.randbytes, repeat(_BYTE))))


@cache
def _orders(lengths: tuple[int, ...]) -> int:
    """Count the orders in which ships of equal length can be placed."""
    return prod(factorial(lengths.count(length)) for length in set(lengths))
