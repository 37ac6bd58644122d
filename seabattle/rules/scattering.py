"""Laying ships at random, so that every way to lay them is equally likely."""

from collections.abc import Sequence
from random import Random

from seabattle.rules.cells import Cell
from seabattle.rules.packing import Packer
from seabattle.rules.ruleset import Rules
from seabattle.rules.ships import Ship, positions, ship_over

_MOST_THROWS = 40_000
"""How often to try laying all the ships at once. The Russian fleet takes about 4,000 tries."""
_STIRS, _LIFTED, _RETHROWS = 600, (2, 3, 3, 4, 5), 30


def scatter(lengths: tuple[int, ...], free: int, rules: Rules, rng: Random) -> list[Ship]:
    """Lay ships of these lengths at random on the cells of `free`, where they must fit.

    If the ships are so tight that no random try succeeds, a search packs them, and they are then
    stirred: many times over, a few are lifted and laid anew. Stirring favours no fleet, so the bias
    of the search fades.
    """
    if (ships := _throw(lengths, free, rules, rng, _MOST_THROWS)) is not None:
        return ships
    packed = Packer(touching=rules.touching, rng=rng).pack(lengths, free)
    assert packed
    ships = list(filter(None, map(ship_over, packed)))
    for _stir in range(_STIRS):
        rng.shuffle(ships)
        count = rng.choice(_LIFTED)
        lifted, kept = sorted((ship.length for ship in ships[:count]), reverse=True), ships[count:]
        room = free & ~rules.zone(sum(ship.mask for ship in kept))
        ships[:count] = _throw(lifted, room, rules, rng, _RETHROWS) or ships[:count]
    return _turned(ships, rules.size, rng) if free == rules.board else ships


def _turned(ships: list[Ship], size: int, rng: Random) -> list[Ship]:
    """Turn or mirror the whole fleet at random, which stirring cannot do to a very tight one."""
    flip_x, flip_y = rng.choices((0, size - 1), k=2)
    order = rng.choice((1, -1))

    def image(cell: Cell) -> Cell:
        return Cell(*(abs(flip_x - cell.x), abs(flip_y - cell.y))[::order])

    return [Ship(image(ship.bow), image(ship.stern)) for ship in ships]


def _throw(
    lengths: Sequence[int], free: int, rules: Rules, rng: Random, throws: int
) -> list[Ship] | None:
    """Lay each ship at a random place, and start over if two clash. Gives None if no try succeeds.

    To try again with only the clashing ship would favour fleets whose first ships leave little
    room.
    """
    fitting = {
        length: [ship for ship in positions(length, rules.size) if ship.mask & free == ship.mask]
        for length in set(lengths)
    }
    for _ in range(throws):
        ships, taken = [], 0
        for length in lengths:
            ship = rng.choice(fitting[length])
            if ship.mask & taken:
                break
            ships.append(ship)
            taken |= ship.mask if rules.touching else ship.zone
        else:
            return ships
    return None
