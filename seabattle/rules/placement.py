"""Where ships may stand: the faults of a placement, and room for the ships still to come."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from random import Random

from seabattle.errors import IllegalFleetError, Phrase
from seabattle.rules.cells import cells_in, mask_of
from seabattle.rules.packing import Packer
from seabattle.rules.ruleset import RUSSIAN, Rules
from seabattle.rules.scattering import scatter
from seabattle.rules.ships import Ship, ship_over

_MOST_FAULTS = 60
"""A refusal lists at most this many faults. No real attempt at a fleet has more."""


def faults(ships: Sequence[Ship], rules: Rules = RUSSIAN) -> Iterator[Phrase]:
    """Give a phrase for everything that is wrong with these ships as a part of a fleet."""
    for ship in ships:
        if ship.mask & ~rules.board:
            yield Phrase("{ship} is off the {size}×{size} board", ship=ship, size=rules.size)
        if ship.length not in rules.ships:
            yield Phrase(
                "{ship} has length {length}, and the fleet has no such ship",
                ship=ship,
                length=ship.length,
            )
    for length in dict.fromkeys(rules.ships):
        alike = [ship for ship in ships if ship.length == length]
        if len(alike) > (allowed := rules.ships.count(length)):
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
        elif not rules.touching and one.zone & other.mask:
            contact = one.zone & other.mask | other.zone & one.mask
            yield Phrase(
                "{one} and {other} touch at {cells}", one=one, other=other, cells=cells_in(contact)
            )


def refuse_faults(found: Iterator[Phrase]) -> None:
    """Raise `IllegalFleetError` with these faults, if there are any."""
    if listed := list(islice(found, _MOST_FAULTS)):
        raise IllegalFleetError("The ships cannot stand like this: {faults}.", faults=listed)


def check_partial(ships: Sequence[Ship], rules: Rules = RUSSIAN) -> None:
    """Refuse ships that are not the beginning of any legal fleet."""
    refuse_faults(faults(ships, rules))
    completion(ships, rules=rules)


def completion(
    ships: Sequence[Ship], rng: Random | None = None, rules: Rules = RUSSIAN
) -> list[Ship]:
    """Find the ships that make a whole fleet together with these.

    They are the first that the search finds, or random ones if `rng` is given.
    """
    lengths = rules.lengths_left(ship.length for ship in ships)
    free = rules.board & ~rules.zone(mask_of(cell for ship in ships for cell in ship.cells))
    if (packed := Packer(touching=rules.touching).pack(lengths, free)) is None:
        raise IllegalFleetError(
            "{ships} would leave no room for the remaining ships (lengths {lengths}). "
            "Move one, or place the long ships first.",
            code="no_room",
            ships=ships,
            lengths=lengths,
        )
    return scatter(lengths, free, rules, rng) if rng else list(filter(None, map(ship_over, packed)))


def uniform_ships(rng: Random, rules: Rules = RUSSIAN) -> list[Ship]:
    """Lay a whole fleet at random, with every legal fleet equally likely.

    Under very tight rules the fleets are only nearly equally likely; see `scattering.scatter`.
    """
    return scatter(rules.ships, rules.board, rules, rng)
