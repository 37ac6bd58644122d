"""Estimating where the ships are, by drawing whole fleets that fit the chart."""

from math import factorial, prod
from random import Random

from seabattle.ai.berths import AREA, LEAVES, LENGTH, cells_of, members, of_lengths, without
from seabattle.ai.chances import witness
from seabattle.ai.survey import Survey


def estimate(puzzle: Survey, rng: Random, samples: int) -> list[float]:
    random = rng.random
    tally = dict.fromkeys(members(puzzle.free), 0.0)
    decks = {n: list(members(puzzle.free & of_lengths((n,)))) for n in puzzle.afloat}
    wounds = [(wound, list(members(wound))) for wound in puzzle.wounds]
    total = 0.0
    for _ in range(samples):
        free, left, weight, taken, ships = puzzle.free, puzzle.afloat, 1.0, 0, []
        for wound, deck in wounds:
            if wound & taken:
                continue
            options = free & wound & of_lengths(left)
            weight *= options.bit_count()
            if not options:
                break
            while not options >> (berth := deck[int(random() * len(deck))]) & 1:
                pass
            ships.append(berth)
            taken |= 1 << berth
            free &= LEAVES[berth]
            left = without(left, LENGTH[berth])
        for length in left if weight else ():
            options = free & of_lengths((length,))
            weight *= options.bit_count()
            if not options:
                break
            deck = decks[length]
            while not options >> (berth := deck[int(random() * len(deck))]) & 1:
                pass
            ships.append(berth)
            free &= LEAVES[berth]
        weight /= prod(factorial(left.count(n)) for n in set(left))
        total += weight
        for berth in ships:
            tally[berth] += weight
    if not total:
        tally, total = dict.fromkeys(witness(puzzle), 1.0), 1.0
    chances = [0.0] * AREA
    for berth, weight in tally.items():
        for cell in cells_of(berth):
            chances[cell] += weight / total
    return chances
