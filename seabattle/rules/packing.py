"""Finding room for ships in the water that is free."""

from collections.abc import Sequence
from random import Random

from seabattle.rules.ships import Ship, positions


def pack(
    lengths: tuple[int, ...], free: int, *, touching: bool, rng: Random | None = None
) -> list[Ship] | None:
    """Ships of these lengths, longest first, on the cells of `free`; None if there is no room.

    They are the first found, or random ones given `rng`. The search tries each set of positions
    at most once, so it always ends.
    """
    options: dict[int, Sequence[Ship]] = {length: positions(length) for length in lengths}
    if rng:
        options = {length: rng.sample(found, len(found)) for length, found in options.items()}

    def search(lengths: tuple[int, ...], taken: int, start: int) -> list[Ship] | None:
        if not lengths:
            return []
        length, later = lengths[0], lengths[1:]
        for index, ship in enumerate(options[length][start:], start):
            if not ship.mask & taken:
                # Equal ships are interchangeable, so each takes a later position than the last.
                after = index + 1 if later[:1] == (length,) else 0
                used = ship.mask if touching else ship.zone
                if (rest := search(later, taken | used, after)) is not None:
                    return [ship, *rest]
        return None

    return search(lengths, ~free, 0)
