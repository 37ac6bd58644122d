"""Whole fleets used again: as they were, turned or mirrored, or with a few ships moved.

The new fleet may be a copy of an *image*, which is a past fleet in one of its eight positions. Each
of the image's ships is then either kept, or moved to any berth.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import perm
from typing import NamedTuple

from seabattle.ai.berths import LONG, SINGLES, of_lengths, turns_of
from seabattle.ai.puzzle import Puzzle

_COPY = 0.55
"""A fleet that shares more than this part of its ships with an image is taken for a copy."""
_FADING = 0.75


class Repeats(NamedTuple):
    fleets: tuple[tuple[int, ...], ...] = ()
    """The known berths of each past fleet, oldest first."""
    chance: float = 0
    """That the next fleet is a copy."""
    turning: float = 0
    """That a copy is put in any position, and not left as it was."""
    keeping: tuple[float, float] = (0, 0)
    """That a single stays in its berth, and that a long ship does."""


def repeats_in(sightings: Sequence[Puzzle]) -> Repeats:
    """Each share starts from a guess, which counts as one observation."""
    rules = sightings[0].tables.rules
    fleets = tuple(tuple(sorted(each.sunk)) for each in sightings if each.sunk)
    chance, copies, turned = 0.1, 0, 0
    kept, ships = [0.8, 0.8], [1, 1]
    earlier: list[list[int]] = []
    for fleet in fleets:
        own = images(fleet, rules.size)
        # Of equally good images, the latest fleet as it was comes first.
        likest = max(
            (image for each in reversed(earlier) for image in each),
            key=lambda image: (image & own[0]).bit_count(),
            default=0,
        )
        is_copy = (likest & own[0]).bit_count() > _COPY * len(rules.ships)
        if earlier:
            chance += (is_copy - chance) * max(1 - _FADING, 1 / (len(earlier) + 1))
        if is_copy:
            copies, turned = copies + 1, turned + all(likest != each[0] for each in earlier)
            for long, kind in enumerate((SINGLES, LONG)):
                kept[long] += (likest & own[0] & kind).bit_count()
                ships[long] += min((likest & kind).bit_count(), (own[0] & kind).bit_count())
        earlier.append(own)
    keeping = (round(kept[0] / ships[0], 3), round(kept[1] / ships[1], 3))
    turning = round((turned + 0.5) / (copies + 1), 3)
    return Repeats(fleets, round(min(0.97, max(0.01, chance)), 3), turning, keeping)


def copies_on(puzzle: Puzzle, repeats: Repeats) -> Iterator[tuple[int, float]]:
    """Each image, with the chance that the fleet is its copy and gives this chart."""
    tables, sunk = puzzle.tables, sum(1 << berth for berth in puzzle.sunk)
    priors = _priors(repeats, tables.rules.size)
    odds = list(priors.values())
    for length, ships in Counter(tables.rules.ships).items():
        kind, keep = tables.every & of_lengths((length,)), repeats.keeping[length > 1]
        wrecks, free, afloat = sunk & kind, puzzle.free & kind, puzzle.afloat.count(length)
        anywhere = 1 / kind.bit_count()
        unfound = anywhere * free.bit_count()
        for at, image in enumerate(priors):
            found, hidden = (image & wrecks).bit_count(), min(afloat, (image & free).bit_count())
            moved = (image & kind).bit_count() - found - hidden
            odds[at] *= keep ** (found + hidden) * (1 - keep) ** moved / perm(ships, found)
            odds[at] *= anywhere ** (ships - afloat - found) * unfound ** (afloat - hidden)
    return zip(priors, odds, strict=True)


@lru_cache(maxsize=4)
def _priors(repeats: Repeats, size: int) -> dict[int, float]:
    priors: dict[int, float] = defaultdict(float)
    for fleet in repeats.fleets:
        positions, share = images(fleet, size), repeats.chance / len(repeats.fleets)
        priors[positions[0]] += share * (1 - repeats.turning)
        for image in positions:
            priors[image] += share * repeats.turning / len(positions)
    return priors


def images(fleet: Iterable[int], size: int) -> list[int]:
    """The set of these berths in each of the board's eight positions, first as it is."""
    positions = zip(*(turns_of(berth, size) for berth in fleet), strict=True)
    return [sum(1 << berth for berth in berths) for berths in positions]
