"""A shooter that fires where the most berths cross. It is quick enough to judge many fleets."""

from random import Random

from seabattle.ai.berths import (
    AREA,
    BERTH_OVER,
    covering,
    members,
    of_lengths,
    tables_for,
    without,
)
from seabattle.rules.fleet import Fleet

_WHIM = 0.5
"""In each game every cell gets a bonus of up to this share, so that no one route decides."""
_OVER = [covering(1 << cell) for cell in range(AREA)]


def shots_to_sink(fleet: Fleet, rng: Random) -> int:
    """Play one game against the fleet, and return the number of shots that it took."""
    tables, afloat = tables_for(fleet.rules), fleet.rules.ships
    ships = {cell: ship.mask for ship in fleet.ships for cell in members(ship.mask)}
    unshot = {cell: 1 + _WHIM * rng.random() for cell in members(fleet.rules.board)}
    free, hits, shots = tables.every, 0, 0
    while afloat:
        likely = _over_most_hits(free, hits)
        _, cell = max([((likely & _OVER[at]).bit_count() * by, at) for at, by in unshot.items()])
        del unshot[cell]
        shots += 1
        if not (ship := ships.get(cell)):
            free &= ~_OVER[cell]
        elif not ship & ~(hits := hits | 1 << cell):
            hits, afloat = hits ^ ship, without(afloat, ship.bit_count())
            free &= tables.leaves[BERTH_OVER[ship]] & of_lengths(afloat)
            unshot = {at: by for at, by in unshot.items() if free & _OVER[at]}
    return shots


def _over_most_hits(free: int, hits: int) -> int:
    """Return the berths that cover as many hits as can be, and also a cell not yet hit."""
    if hits:
        free &= covering(~hits)
        for hit in members(hits):
            free = free & _OVER[hit] or free
    return free
