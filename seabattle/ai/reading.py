"""Reading the opponent's style from the chart, by Bayes' rule.

A style is taken to place its ships one by one, each in a berth still open, with a chance in
proportion to the berth's weight. The *evidence* for it is then a product over the ships:
- for a sunk ship, the chance that it went exactly where it was found;
- for a ship afloat, the chance that it went into any berth that the shots have left free.
So a miss on the rim speaks against the rim, as surely as a ship sunk there speaks for it.

The ships afloat are taken not to hinder each other (`room` sees to that), and a wounded ship
counts as evidence only once it is sunk.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import mul

from seabattle.ai.berths import LENGTH, Tables, members, of_lengths
from seabattle.ai.puzzle import Puzzle
from seabattle.ai.styles import EVEN, STYLES, Style

_NEGLIGIBLE = 0.002


@dataclass(frozen=True, slots=True)
class _Wrecks:
    """What the sunk ships alone say. Each list has an entry for each style."""

    evidence: list[float]
    weights: list[list[float]]
    open_berths: int
    taken: int
    """The zones of the long ones."""


def read_style(puzzle: Puzzle) -> dict[Style, float]:
    """How likely each style is, given the chart."""
    wrecks = _wrecks(tuple(sorted(puzzle.sunk, reverse=True)), puzzle.tables)
    odds = [style.prior * each for style, each in zip(STYLES, wrecks.evidence, strict=True)]
    for length in set(puzzle.afloat):
        kind, ships = of_lengths((length,)), puzzle.afloat.count(length)
        now = _totals(wrecks.weights, puzzle.free & kind)
        at_first = _totals(wrecks.weights, wrecks.open_berths & kind)
        odds = [each * (a / b) ** ships for each, a, b in zip(odds, now, at_first, strict=True)]
    total = sum(odds)
    return {style: each / total for style, each in zip(STYLES, odds, strict=True)}


def leanings(puzzle: Puzzle) -> dict[int, float]:
    """How much more the opponent is thought to like each free berth than even placing would."""
    wrecks = _wrecks(tuple(sorted(puzzle.sunk, reverse=True)), puzzle.tables)
    likely = {style: belief for style, belief in read_style(puzzle).items() if belief > _NEGLIGIBLE}
    weights = [style.weights(wrecks.taken, puzzle.tables) for style in likely]
    even, leaning = EVEN.weights(wrecks.taken, puzzle.tables), {}
    for length in set(puzzle.afloat):
        berths = list(members(puzzle.free & of_lengths((length,))))
        rows = [[each[berth] for berth in berths] for each in weights]
        scales = [belief / sum(row) for belief, row in zip(likely.values(), rows, strict=True)]
        for berth, column in zip(berths, zip(*rows, strict=True), strict=True):
            leaning[berth] = sum(map(mul, scales, column)) / even[berth]
    return leaning


@lru_cache(maxsize=64)
def _wrecks(sunk: tuple[int, ...], tables: Tables) -> _Wrecks:
    """A chart does not say in what order its ships were placed: take them longest first."""
    if not sunk:
        return _Wrecks(
            [1.0] * len(STYLES), [style.weights(0, tables) for style in STYLES], tables.every, 0
        )
    before, berth = _wrecks(sunk[:-1], tables), sunk[-1]
    totals = _totals(before.weights, before.open_berths & of_lengths((LENGTH[berth],)))
    evidence = [
        each * weights[berth] / total
        for each, weights, total in zip(before.evidence, before.weights, totals, strict=True)
    ]
    taken = before.taken | (tables.zone[berth] if LENGTH[berth] > 1 else 0)
    weights = [style.weights(taken, tables) for style in STYLES]
    return _Wrecks(evidence, weights, before.open_berths & tables.leaves[berth], taken)


def _totals(weights: Sequence[list[float]], berths: int) -> list[float]:
    """For each style, the sum of its weights over these berths."""
    listed = list(members(berths))
    return [sum([each[berth] for berth in listed]) for each in weights]
