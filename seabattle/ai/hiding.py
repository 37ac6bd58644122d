"""Hiding a fleet.

No shooter can aim at a one-cell ship: it has to try nearly all the water that the long ships leave.
So crowd the long ships, until their zones overlap and hang over the rim, and that water is wide.
Then put the singles in the middle of it, which a shooter who goes by the chances tries last.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import exp
from random import Random

from seabattle.ai.berths import (
    BERTH_OVER,
    EVERY,
    decks_of,
    members,
    of_lengths,
    ship_in,
    tables_for,
    within,
)
from seabattle.rules.fleet import Fleet
from seabattle.rules.placement import uniform_ships
from seabattle.rules.ruleset import RUSSIAN, Rules

_TRIES = 1000
"""After so many dead ends, the rules are taken to be too tight for a style."""
_ROUNDS = 16


@dataclass(frozen=True, slots=True)
class Plan:
    """One way to hide a fleet."""

    thrift: float
    """A long ship's berth is `e ** thrift` times less likely for each cell of water it uses up."""
    openness: float
    """A single's cell is this many times likelier for each neighbour that is open water."""


PLANS = {Plan(2.5, 5): 0.70, Plan(2.5, 1.6): 0.15, Plan(2.5, 1): 0.10, Plan(1, 3): 0.05}
"""How often each is used. The first is the best, but an opponent could learn a fixed habit."""


def hide(rng: Random, rules: Rules = RUSSIAN) -> Fleet:
    [plan] = rng.choices(list(PLANS), list(PLANS.values()))
    return lay_out(rng, plan, rules)


def lay_out(rng: Random, plan: Plan, rules: Rules = RUSSIAN) -> Fleet:
    zone = tables_for(rules).zone
    for _try in range(5):  # Only ships spread on purpose, or tight rules, may leave no room.
        berths = crowd(rng, plan.thrift, rules)
        water = ~rules.zone(decks_of(berths))
        for _ in range(rules.ships.count(1)):
            if options := _options(1, berths, rules):
                weights = [plan.openness ** (zone[each] & water).bit_count() for each in options]
                berths += rng.choices(options, weights)
        if len(berths) == len(rules.ships):
            return fleet_in(berths, rules)
    return Fleet(uniform_ships(rng, rules), rules)


def crowd(rng: Random, thrift: float, rules: Rules) -> list[int]:
    """Berths for the long ships: each in turn is lifted and put down again, ever more thriftily.

    Starting gently lets the ships slide past each other (this is simulated annealing).
    """
    lengths, zone = [length for length in rules.ships if length > 1], tables_for(rules).zone
    berths = scatter(rng, [(length, EVERY) for length in lengths], rules)
    for round_number in range(1, _ROUNDS + 1):
        strength = thrift * round_number / _ROUNDS
        for length in lengths:
            del berths[0]
            water = ~rules.zone(decks_of(berths))
            options = _options(length, berths, rules)
            weights = [exp(-strength * (zone[each] & water).bit_count()) for each in options]
            berths += rng.choices(options, weights)
    return berths


def scatter(rng: Random, ships: Sequence[tuple[int, int]], rules: Rules) -> list[int]:
    """Ship by ship, longest first, a random berth for each length among those allowed to it."""
    berths: list[int] = []
    for _try in range(_TRIES):
        if len(berths) == len(ships):
            return berths
        length, allowed = ships[len(berths)]
        options = _options(length, berths, rules, allowed)
        berths = [*berths, rng.choice(options)] if options else []
    fleet = Fleet(uniform_ships(rng, rules), rules)
    return [BERTH_OVER[ship.mask] for ship in fleet.ships[: len(ships)]]


def fleet_in(berths: Iterable[int], rules: Rules = RUSSIAN) -> Fleet:
    return Fleet(map(ship_in, berths), rules)


def _options(length: int, placed: Iterable[int], rules: Rules, allowed: int = EVERY) -> list[int]:
    water = rules.board & ~rules.zone(decks_of(placed))
    return list(members(within(water) & of_lengths((length,)) & allowed))
