"""A quick estimate of the chances, with no sampling: a berth is likely if it leaves room.

The number of fleets with a ship in a given berth is the number of ways to place all the others.
That is roughly the product, over those others, of how many berths this one leaves to each.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from itertools import islice
from math import prod

from seabattle.ai.berths import DECKS, LENGTH, Shares, listed, members, of_lengths, without
from seabattle.ai.puzzle import Puzzle

_CROWDING = 1.4
"""The others also hinder each other, so room matters somewhat more than the plain product says."""
_CROWDING_IF_TOUCHING = 0.3
"""Less than counting would give, which favours the middle, where a miss rules out most berths."""
_MOST_HITS = 10
"""The work can double with each hit that is accounted for. Play seldom leaves so many open."""


def shares_by_room(puzzle: Puzzle, leanings: Mapping[int, float] | None = None) -> Shares:
    """The chance of each free berth, as if no ship were known to be wounded.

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
    """Shares in which every hit belongs to some ship, up to a common factor.

    Where ships may touch, a line of hits can be one ship or several. Each berth's share is
    multiplied by the chance that the other ships cover exactly the hits that it does not.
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
