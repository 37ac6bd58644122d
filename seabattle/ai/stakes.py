"""What a search for the last ships is worth, in shots: the arithmetic of leaving the safe plan.

`hard` follows one rule, in hiding (`watching`) and in shooting (`learning`). It leaves the safe
plan only so far that the most it can lose is what this opponent has already given away.

Both sides of that sum are lengths of a search: so many ships lie somewhere in so many cells, and
the search lasts until the last of them is hit. The ships are taken to be single cells that are
placed independently. That overstates gains and losses, the more so the more the ships are bunched.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import prod


def blind_search(cells: int, ships: int) -> float:
    """Return the mean length of a search in random order, or for ships that lie at random."""
    return ships * (cells + 1) / (ships + 1)


def search_length(ships: Iterable[Sequence[float]]) -> float:
    """Return the mean length of a search, given each ship's chance to be in each cell, in order."""
    found_by_then = zip(*map(accumulate, ships), strict=True)
    return 1 + sum(1 - prod(each) for each in found_by_then)


def exposure(weights: Sequence[float], ships: int) -> float:
    """Return the shots that ships placed by these weights lose to a shooter who knows them."""
    total, cells = sum(weights), len(weights)
    likeliest_first = sorted((weight / total for weight in weights), reverse=True)
    return search_length([[1 / cells] * cells] * ships) - search_length([likeliest_first] * ships)
