"""Hiding a fleet by the safe plan, which lasts about as long whether or not the shooter knows it.

No shooter can aim at a single (a one-cell ship): it has to try most of the *water*, the cells that
the long ships leave free. So the plan crowds the long ships, until their zones overlap and hang
over the rim and the water is wide. Then it makes every way to put the singles there equally likely.

Crowding has a price. Crowded ships have few layouts, so a shooter who knows the plan finds them
with hardly a miss. A search for only one or two singles ends too soon to pay that back, so under
such rules the long ships lie as in a uniform fleet.

With no singles, or where ships may touch, the ships shun the cells that most fleets cover, just
enough that no part of the board is a good place to search.

The shortest ships are found last, so only they ever leave the safe plan: see `watching`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from math import exp
from random import Random

from seabattle.ai.berths import (
    BERTH_OVER,
    EVERY,
    LENGTH,
    by_cell,
    cells_of,
    decks_of,
    members,
    of_lengths,
    ship_in,
    tables_for,
    within,
)
from seabattle.ai.habits import singles_decide
from seabattle.rules.fleet import Fleet, uniform_fleet
from seabattle.rules.ruleset import RUSSIAN, Rules

Pulls = Mapping[int, float]
"""For each cell of the water, its pull: a ship is `e ** pull` times likelier to go there."""

_THRIFT = 4
"""A long ship's berth is `e ** _THRIFT` times less likely for each cell of water that it uses."""
_SINGLES_TO_CROWD = 3
"""The long ships are crowded only if the fleet has at least this many singles."""
_CROWDING_ROUNDS = 16
_SETTLING_ROUNDS = 3
_SHYNESS, _SHYNESS_OF_LONGER = 1.5, 0.6
"""A berth's weight falls as this power of its likeliest cell's chance; less for a longer ship."""
_TRIES, _FLEET_TRIES = 1000, 5
"""After so many dead ends for a ship, or for a fleet, the rules are taken to be too tight."""


def hide(
    rng: Random, rules: Rules = RUSSIAN, pulls_on: Callable[[int], Pulls] | None = None
) -> Fleet:
    """Hide a fleet. `pulls_on(water)` may draw the shortest ships away from the safe plan."""
    shortest, safe = rules.ships[-1], _safe_weights(rules)
    for _try in range(_FLEET_TRIES):
        placed = _place_longer_ships(rng, rules)
        pulls = pulls_on(water_beside(placed, rules)) if pulls_on else {}
        weights = {
            berth: safe[berth] * exp(min(pulls.get(cell, 0) for cell in cells_of(berth)))
            for berth in _options(shortest, placed, rules)
        }
        last = [shortest] * rules.ships.count(shortest)
        placed = settle(rng, placed, last, weights.__getitem__, rules)
        if len(placed) == len(rules.ships):
            return fleet_in(placed, rules)
    return uniform_fleet(rng, rules)


def _place_longer_ships(rng: Random, rules: Rules) -> list[int]:
    """Return berths for all the ships but the shortest."""
    if not singles_decide(rules):
        longer = [length for length in rules.ships if length > rules.ships[-1]]
        return settle(rng, [], longer, _safe_weights(rules).__getitem__, rules)
    if rules.ships.count(1) >= _SINGLES_TO_CROWD:
        return crowd(rng, _THRIFT, rules)
    return [BERTH_OVER[ship.mask] for ship in uniform_fleet(rng, rules).ships if ship.length > 1]


@cache
def _safe_weights(rules: Rules) -> dict[int, float]:
    """Return the weight that the safe plan gives to each berth, apart from any crowding."""
    every = tables_for(rules).every
    if singles_decide(rules):
        return dict.fromkeys(members(every), 1.0)
    kinds = [every & of_lengths((length,)) for length in rules.ships]
    maps = [by_cell(dict.fromkeys(members(kind), 1 / kind.bit_count())) for kind in kinds]
    chances = list(map(sum, zip(*maps, strict=True)))
    return {
        berth: max(chances[cell] for cell in cells_of(berth))
        ** -(_SHYNESS if LENGTH[berth] == rules.ships[-1] else _SHYNESS_OF_LONGER)
        for berth in members(every)
    }


def crowd(rng: Random, thrift: float, rules: Rules) -> list[int]:
    """Return berths for the long ships that use up little water, or much if `thrift` is negative.

    Each ship in turn is lifted and put down again, with more thrift in each round. Starting gently
    lets the ships slide past each other. This method is called simulated annealing.
    """
    lengths = [length for length in rules.ships if length > 1]
    berths = scatter(rng, [(length, EVERY) for length in lengths], rules)
    for round_number in range(1, _CROWDING_ROUNDS + 1):
        factor = exp(-thrift * round_number / _CROWDING_ROUNDS)
        weight_of = [factor**used for used in range(3 * rules.ships[0] + 7)]
        for length in lengths:
            del berths[0]
            options, used = _water_used(water_beside(berths, rules), length, rules)
            berths += rng.choices(options, [weight_of[each] for each in used])
    return berths


@lru_cache(maxsize=2048)
def _water_used(water: int, length: int, rules: Rules) -> tuple[list[int], bytes]:
    """List the berths of a length in this water, and how much of it each one's zone uses up."""
    options, zone = list(members(within(water) & of_lengths((length,)))), tables_for(rules).zone
    return options, bytes([(zone[each] & water).bit_count() for each in options])


def settle(
    rng: Random,
    placed: list[int],
    lengths: Sequence[int],
    weight: Callable[[int], float],
    rules: Rules,
    rounds: int = _SETTLING_ROUNDS,
) -> list[int]:
    """Add ships of these lengths, each in a berth drawn by its weight. Some may find no room.

    Placing ship by ship favours some fleets over others. So in each of the `rounds` every new ship
    is lifted and drawn again, which makes a fleet as likely as the product of its weights.
    """
    added: list[int] = []
    for length in [*lengths] * (1 + rounds):
        if len(added) == len(lengths):
            del added[0]
        if not (options := _options(length, placed + added, rules)):
            break
        added += rng.choices(options, list(map(weight, options)))
    return placed + added


def scatter(rng: Random, ships: Sequence[tuple[int, int]], rules: Rules) -> list[int]:
    """Place ship by ship at random. Each of `ships` is a length and the berths allowed to it."""
    berths: list[int] = []
    for _try in range(_TRIES):
        if len(berths) == len(ships):
            return berths
        length, allowed = ships[len(berths)]
        options = _options(length, berths, rules, allowed)
        berths = [*berths, rng.choice(options)] if options else []
    fleet = uniform_fleet(rng, rules)
    return [BERTH_OVER[ship.mask] for ship in fleet.ships[: len(ships)]]


def fleet_in(berths: Iterable[int], rules: Rules = RUSSIAN) -> Fleet:
    """Return the fleet whose ships lie in these berths."""
    return Fleet(map(ship_in, berths), rules)


def water_beside(placed: Iterable[int], rules: Rules) -> int:
    """Return the cells that ships in these berths leave free for other ships."""
    return rules.board & ~rules.zone(decks_of(placed))


def _options(length: int, placed: Iterable[int], rules: Rules, allowed: int = EVERY) -> list[int]:
    return list(members(within(water_beside(placed, rules)) & of_lengths((length,)) & allowed))
