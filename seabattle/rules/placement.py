"""Where ships may stand: the faults of a placement, and room for the ships still to come."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from random import Random

from seabattle.errors import IllegalFleetError, Phrase
from seabattle.rules.cells import cells_in
from seabattle.rules.ships import FLEET_LENGTHS, Ship, lengths_left, positions

_MOST_FAULTS = 60
"""More than any real attempt at a fleet has; it keeps the refusal of nonsense short."""


def faults(ships: Sequence[Ship]) -> Iterator[Phrase]:
    """Everything that is wrong with these ships as a part of a fleet."""
    for ship in ships:
        if ship.length not in FLEET_LENGTHS:
            yield Phrase("{ship} is longer than four cells", ship=ship)
    for length in dict.fromkeys(FLEET_LENGTHS):
        alike = [ship for ship in ships if ship.length == length]
        if len(alike) > (allowed := FLEET_LENGTHS.count(length)):
            yield Phrase(
                "too many {length}-deck ships ({ships}), a fleet has {allowed}",
                length=length,
                ships=alike,
                allowed=allowed,
            )
    for one, other in combinations(ships, 2):
        if shared := one.mask & other.mask:
            yield Phrase(
                "{one} and {other} overlap at {cells}", one=one, other=other, cells=cells_in(shared)
            )
        elif one.zone & other.mask:
            contact = one.zone & other.mask | other.zone & one.mask
            yield Phrase(
                "{one} and {other} touch at {cells}", one=one, other=other, cells=cells_in(contact)
            )


def refuse_faults(found: Iterator[Phrase]) -> None:
    if listed := list(islice(found, _MOST_FAULTS)):
        raise IllegalFleetError("The ships cannot stand like this: {faults}.", faults=listed)


def check_partial(ships: Sequence[Ship]) -> None:
    """Refuse ships that are not the beginning of any legal fleet."""
    refuse_faults(faults(ships))
    completion(ships)


def completion(ships: Sequence[Ship], rng: Random | None = None) -> list[Ship]:
    """Ships that make a whole fleet of these: the first found, or random ones given `rng`.

    The search tries each set of positions at most once, so it always ends.
    """
    lengths = lengths_left(ship.length for ship in ships)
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
                if (rest := search(later, taken | ship.zone, after)) is not None:
                    return [ship, *rest]
        return None

    taken = 0
    for ship in ships:
        taken |= ship.zone
    if (rest := search(lengths, taken, 0)) is None:
        raise IllegalFleetError(
            "{ships} would leave no room for the remaining ships (lengths {lengths}). "
            "Move one, or place the long ships first.",
            code="no_room",
            ships=ships,
            lengths=lengths,
        )
    return rest


def uniform_ships(rng: Random) -> list[Ship]:
    """A fleet's ships, with every legal fleet equally likely.

    All ten are thrown independently, and one clash starts the throw anew (about 4,000 throws).
    Retrying only the clashing ship would favour fleets whose first ships leave little room.
    """
    options = [positions(length) for length in FLEET_LENGTHS]
    while True:
        ships, taken = [], 0
        for choices in options:
            ship = rng.choice(choices)
            if ship.mask & taken:
                break
            ships.append(ship)
            taken |= ship.zone
        else:
            return ships
