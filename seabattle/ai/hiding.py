"""Hiding a fleet.

No shooter can aim at a one-cell ship: it has to try nearly all the water that the long ships leave.
So crowd the long ships, until their zones overlap and hang over the rim, and that water is wide.
A shooter who goes by the chances tries the middle of that water last, so a stranger finds the
singles there. But that is a habit, and the *safe* plan has none: it puts them anywhere in it.

With no singles, or no zones, crowding gains nothing. Then the ships keep off the likeliest cells.
"""

from collections.abc import Iterable, Sequence
from math import exp, log
from random import Random
from typing import NamedTuple

from seabattle.ai.berths import (
    AREA,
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

_TRIES = 1000
"""After so many dead ends, the rules are taken to be too tight for a style."""
_ROUNDS = 16
_LONGER_PULL = 0.4
"""The last ship found is most often one of the shortest, so a cell pulls the others less."""
_SAFE_THRIFT = 4
_SHY, _SAFELY_SHY = 7, 1.5
"""A cell pulls as the inverse of its chance, raised to this power."""


class Plan(NamedTuple):
    """One way to hide a fleet."""

    thrift: float
    """A long ship's berth is `e ** thrift` times less likely for each cell of water it uses up."""
    openness: float
    """A single's cell is this many times likelier for each neighbour that is open water."""
    pulls: tuple[float, ...] = (0.0,) * AREA
    """A berth is `e ** pull` times likelier, by the least pull among its cells."""


PLANS = {Plan(2.5, 5): 0.70, Plan(2.5, 1.6): 0.15, Plan(2.5, 1): 0.10, Plan(1, 3): 0.05}
"""How often each is used on a stranger. The first is the best against a shooter by the chances."""


def hide(rng: Random, rules: Rules = RUSSIAN) -> Fleet:
    """A fleet for an opponent of whom nothing is known."""
    if not singles_decide(rules):
        return lay_out(rng, _shy_plan(rules, _SHY), rules)
    [plan] = rng.choices(list(PLANS), list(PLANS.values()))
    return lay_out(rng, plan, rules)


def safe_plan(rules: Rules) -> Plan:
    """A plan that costs a shooter much the same, whether or not it knows the plan."""
    return Plan(_SAFE_THRIFT, 1) if singles_decide(rules) else _shy_plan(rules, _SAFELY_SHY)


def _shy_plan(rules: Rules, shyness: float) -> Plan:
    every = tables_for(rules).every
    kinds = [every & of_lengths((length,)) for length in rules.ships]
    maps = [by_cell(dict.fromkeys(members(kind), 1 / kind.bit_count())) for kind in kinds]
    chances = map(sum, zip(*maps, strict=True))
    return Plan(0, 1, tuple(-shyness * log(chance) if chance else 0 for chance in chances))


def lay_out(rng: Random, plan: Plan, rules: Rules = RUSSIAN) -> Fleet:
    zone = tables_for(rules).zone
    for _try in range(5):  # Only ships spread on purpose, or tight rules, may leave no room.
        berths = _crowd(rng, plan, rules)
        water = ~rules.zone(decks_of(berths))
        for _ in range(rules.ships.count(1)):
            if options := _options(1, berths, rules):
                weights = [
                    plan.openness ** (zone[each] & water).bit_count() * exp(plan.pulls[each])
                    for each in options
                ]
                berths += rng.choices(options, weights)
        if len(berths) == len(rules.ships):
            return fleet_in(berths, rules)
    return uniform_fleet(rng, rules)


def _crowd(rng: Random, plan: Plan, rules: Rules) -> list[int]:
    """Berths for the long ships: each in turn is lifted and put down again, ever more by the plan.

    Starting gently lets the ships slide past each other (this is simulated annealing).
    """
    lengths, zone = [length for length in rules.ships if length > 1], tables_for(rules).zone
    pulls = dict.fromkeys(members(tables_for(rules).every), 0.0)
    for berth in pulls if any(plan.pulls) else ():
        share = 1 if LENGTH[berth] == rules.ships[-1] else _LONGER_PULL
        pulls[berth] = share * min(plan.pulls[cell] for cell in cells_of(berth))
    berths = scatter(rng, [(length, EVERY) for length in lengths], rules)
    for round_number in range(1, _ROUNDS + 1):
        strength = round_number / _ROUNDS
        for length in lengths:
            del berths[0]
            water = ~rules.zone(decks_of(berths))
            options = _options(length, berths, rules)
            weights = [
                exp(strength * (pulls[each] - plan.thrift * (zone[each] & water).bit_count()))
                for each in options
            ]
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
    fleet = uniform_fleet(rng, rules)
    return [BERTH_OVER[ship.mask] for ship in fleet.ships[: len(ships)]]


def fleet_in(berths: Iterable[int], rules: Rules = RUSSIAN) -> Fleet:
    return Fleet(map(ship_in, berths), rules)


def _options(length: int, placed: Iterable[int], rules: Rules, allowed: int = EVERY) -> list[int]:
    water = rules.board & ~rules.zone(decks_of(placed))
    return list(members(within(water) & of_lengths((length,)) & allowed))
