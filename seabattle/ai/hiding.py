"""Hiding a fleet.

No shooter can aim at a one-cell ship: it has to try nearly all the water that the long ships leave.
So crowd the long ships, until their zones overlap and hang over the rim, and that water is wide.
Then put the singles in the middle of it, which a shooter who goes by the chances tries last.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import exp
from random import Random

from seabattle.ai.berths import DECKS, EVERY, ZONE, members, of_lengths, within, zone_of
from seabattle.rules.cells import BOARD
from seabattle.rules.fleet import Fleet
from seabattle.rules.ruleset import RUSSIAN

LONG_LENGTHS = tuple(length for length in RUSSIAN.ships if length > 1)
SINGLE_LENGTHS = (1,) * RUSSIAN.ships.count(1)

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


def hide(rng: Random) -> Fleet:
    [plan] = rng.choices(list(PLANS), list(PLANS.values()))
    return lay_out(rng, plan)


def lay_out(rng: Random, plan: Plan) -> Fleet:
    while True:
        berths = crowd(rng, plan.thrift)
        water = BOARD & ~zone_of(berths)
        for _ in SINGLE_LENGTHS:
            if options := _options(1, berths):
                weights = [plan.openness ** (ZONE[each] & water).bit_count() for each in options]
                berths += rng.choices(options, weights)
        if len(berths) == len(RUSSIAN.ships):  # Only ships spread on purpose may leave no room.
            return fleet_in(berths)


def crowd(rng: Random, thrift: float) -> list[int]:
    """Berths for the long ships: each in turn is lifted and put down again, ever more thriftily.

    Starting gently lets the ships slide past each other (this is simulated annealing).
    """
    berths = scatter(rng, [(length, EVERY) for length in LONG_LENGTHS])
    for round_number in range(1, _ROUNDS + 1):
        strength = thrift * round_number / _ROUNDS
        for length in LONG_LENGTHS:
            del berths[0]
            water = ~zone_of(berths)
            options = _options(length, berths)
            weights = [exp(-strength * (ZONE[each] & water).bit_count()) for each in options]
            berths += rng.choices(options, weights)
    return berths


def scatter(rng: Random, ships: Sequence[tuple[int, int]]) -> list[int]:
    """Ship by ship, a random berth for each length among the berths allowed to it."""
    berths: list[int] = []
    while len(berths) < len(ships):
        length, allowed = ships[len(berths)]
        options = _options(length, berths, allowed)
        berths = [*berths, rng.choice(options)] if options else []
    return berths


def fleet_in(berths: Iterable[int]) -> Fleet:
    return Fleet.over(sum(DECKS[berth] for berth in berths))


def _options(length: int, placed: Iterable[int], allowed: int = EVERY) -> list[int]:
    return list(members(within(BOARD & ~zone_of(placed)) & of_lengths((length,)) & allowed))
