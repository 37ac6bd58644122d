"""Ships at random, with every way to lay them equally likely."""

from collections.abc import Sequence
from random import Random

from seabattle.rules.cells import Cell
from seabattle.rules.packing import Packer
from seabattle.rules.ruleset import Rules
from seabattle.rules.ships import Ship, positions, ship_over

_MOST_THROWS = 40_000
"""The Russian fleet takes about 4,000."""
_STIRS, _LIFTED, _RETHROWS = 600, (2, 3, 3, 4, 5), 30


def scatter(lengths: tuple[int, ...], free: int, rules: Rules, rng: Random) -> list[Ship]:
    """Ships of these lengths on the cells of `free`, where they must fit.

    Ships so tight that no throw succeeds are packed by a search, and then stirred: again and again,
    a few are lifted and thrown anew. Stirring favours no fleet, so the search's bias fades.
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
    """In a random one of the board's eight positions: a fleet may be too tight to stir round."""
    flip_x, flip_y = rng.choices((0, size - 1), k=2)
    order = rng.choice((1, -1))

    def image(cell: Cell) -> Cell:
        return Cell(*(abs(flip_x - cell.x), abs(flip_y - cell.y))[::order])

    return [Ship(image(ship.bow), image(ship.stern)) for ship in ships]


def _throw(
    lengths: Sequence[int], free: int, rules: Rules, rng: Random, throws: int
) -> list[Ship] | None:
    """All the ships are thrown independently, and one clash starts the throw anew.

    Retrying only the clashing ship would favour fleets whose first ships leave little room.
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
