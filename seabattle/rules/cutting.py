"""Telling the ships apart when only their decks are known, as on a grid."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import chain

from seabattle.errors import BadFileError, Phrase
from seabattle.rules.cells import cells_in, groups
from seabattle.rules.placement import faults, refuse_faults
from seabattle.rules.ruleset import Rules
from seabattle.rules.ships import Ship, positions, ship_over

_MOST_STATES = 20_000
"""The search gives up after this many positions. Only a block of a dozen long ships needs more."""


def fleet_faults(ships: Sequence[Ship], rules: Rules) -> Iterator[Phrase]:
    """Yield everything that is wrong with these ships as a whole fleet."""
    if missing := rules.lengths_left(ship.length for ship in ships):
        yield Phrase("ships are missing (lengths {lengths})", lengths=missing)
    yield from faults(ships, rules)


def fleet_over(decks: int, rules: Rules, hints: Sequence[Collection[Ship]] = ()) -> Sequence[Ship]:
    """Return the ships of the one fleet that has these decks, or refuse the decks."""
    whole = rules.touching and decks.bit_count() == sum(rules.ships)
    if whole and (cut := one_cut(decks, rules, hints)):
        return cut
    found = {group: ship_over(group) for group in groups(decks)}
    ships = [ship for ship in found.values() if ship]
    if rules.touching and not whole:
        count = decks.bit_count()
        wrong = Phrase("there are {count} decks, not {whole}", count=count, whole=sum(rules.ships))
        refuse_faults(iter([wrong]))
    bent = (
        Phrase("the cells {cells} make no straight ship", cells=cells_in(group))
        for group, ship in found.items()
        if not ship
    )
    refuse_faults(chain(bent, fleet_faults(ships, rules)))
    return ships


def one_cut(decks: int, rules: Rules, hints: Sequence[Collection[Ship]]) -> tuple[Ship, ...] | None:
    """Return the only way to cut the decks into ships that may touch, or None if there is none.

    A hint is a set of ships to choose from. If no hint settles it and there are two ways, refuse.
    """
    for ships in hints:
        if len(settled := _cuts(decks, rules, ships)) == 1:
            return settled[0]
    if len(ways := _cuts(decks, rules)) < 2:
        return ways[0] if ways else None
    one, other = map(set, ways)
    raise BadFileError(
        "Ships may touch here, and the grid can be cut into them in more than one way: {one} or "
        "{other}. List the ships by their ends, on a line under the grid.",
        one=sorted(one - other),
        other=sorted(other - one),
    )


def _cuts(
    decks: int, rules: Rules, among: Collection[Ship] | None = None
) -> list[tuple[Ship, ...]]:
    """Return up to two ways to cover the decks with some of a fleet's ships, which may touch."""
    starting: dict[int, list[Ship]] = {}
    for length in set(rules.ships):
        for ship in positions(length, rules.size):
            if not ship.mask & ~decks and (among is None or ship in among):
                starting.setdefault(ship.bow.mask, []).append(ship)

    @cache
    def search(left: int, lengths: tuple[int, ...]) -> list[tuple[Ship, ...]]:
        if not left:
            return [()]
        if search.cache_info().currsize > _MOST_STATES:
            raise BadFileError(
                "So many ships touch here that they cannot be told apart. "
                "List the ships by their ends, on a line under the grid."
            )
        found: list[tuple[Ship, ...]] = []
        for ship in starting.get(left & -left, ()):  # The first deck left is some ship's bow.
            if len(found) < 2 and ship.length in lengths and not ship.mask & ~left:
                at = lengths.index(ship.length)
                rests = search(left ^ ship.mask, lengths[:at] + lengths[at + 1 :])
                found += [(ship, *rest) for rest in rests]
        return found[:2]

    return search(decks, rules.ships) if decks.bit_count() <= sum(rules.ships) else []
