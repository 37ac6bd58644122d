"""A quick estimate of the chances, with no sampling: a berth is likely if it leaves room.

The number of fleets with a ship in a given berth is the number of ways to place all the others.
That is roughly the product, over those others, of how many berths this one leaves to each.
"""

from collections import Counter
from collections.abc import Mapping

from seabattle.ai.berths import Shares, members, of_lengths
from seabattle.ai.puzzle import Puzzle

_CROWDING = 1.4
"""The others also hinder each other, so room matters somewhat more than the plain product says."""


def shares_by_room(puzzle: Puzzle, leanings: Mapping[int, float] | None = None) -> Shares:
    """The chance of each free berth, as if no ship were known to be wounded.

    Among the berths that cover one wound, the proportions are still right: keep those and rescale.
    `leanings` multiply the berths' weights, for an opponent who does not place evenly.
    """
    fleet, leaves = Counter(puzzle.afloat), puzzle.tables.leaves
    kinds = {length: puzzle.free & of_lengths((length,)) for length in fleet}
    shares: Shares = {}
    for length, ships in fleet.items():
        berths = list(members(kinds[length]))
        weights = [leanings[berth] if leanings else 1.0 for berth in berths]
        for other, count in (fleet - Counter([length])).items():
            kind, power = kinds[other], _CROWDING * count
            weights = [
                weight * (kind & leaves[berth]).bit_count() ** power
                for weight, berth in zip(weights, berths, strict=True)
            ]
        scale = ships / sum(weights)
        shares |= {berth: scale * weight for berth, weight in zip(berths, weights, strict=True)}
    return shares
