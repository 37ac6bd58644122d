"""The habits that an opponent may have in placing ships.

The numbers were tuned on generated fleets, for the fewest shots over all the styles together.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import exp

from seabattle.ai.berths import (
    ACROSS,
    DOWN,
    EVERY,
    LENGTH,
    LONG,
    SINGLES,
    Tables,
    corners,
    covering,
    flags,
    halves,
    rim,
    within,
)
from seabattle.rules.cells import BOARD

RIM = rim()
PULL = 20.0
"""How many times likelier a favoured berth is than another. No habit rules a berth out."""


@dataclass(frozen=True)
class Style:
    """A habit, as the berths that it favours or the thrift that it shows."""

    name: str
    prior: float
    """How likely the style is taken to be before the first shot."""
    favoured: int = 0
    thrift: float = 0.0
    """A long ship's berth is `e ** thrift` times less likely for each cell of water it uses up."""

    def weights(self, taken: int, tables: Tables) -> list[float]:
        """How much the style likes each berth, once long ships' zones have taken these cells."""
        return _thrifty(self.thrift, taken, tables) if self.thrift else self._pulls

    @cached_property
    def _pulls(self) -> list[float]:
        marks = flags(self.favoured).ljust(EVERY.bit_length(), b"\0")
        return [PULL if favoured else 1.0 for favoured in marks]


@lru_cache(maxsize=64)
def _thrifty(thrift: float, taken: int, tables: Tables) -> list[float]:
    weights, water = [1.0] * EVERY.bit_length(), BOARD & ~taken
    for berth, zone in tables.zone.items():
        if LENGTH[berth] > 1:
            weights[berth] = exp(-thrift * (zone & water).bit_count())
    return weights


EVEN = Style("even", 0.28, thrift=0.1)
"""All legal fleets alike. They look a little thrifty, as most have ships that leave others room."""

STYLES = (
    EVEN,
    Style("ship by ship", 0.44),
    Style("packed", 0.1, thrift=0.6),
    Style("centre", 0.09, LONG & within(BOARD ^ RIM)),
    Style("rim", 0.025, LONG & within(RIM)),
    *(Style("parallel", 0.0125, berths) for berths in (ACROSS, DOWN)),
    *(Style("half", 0.004, LONG & within(half)) for half in halves(5)),
    *(Style("corner", 0.001, LONG & within(corner)) for corner in corners(7)),
    # The habits that extend to the singles are rarer, and worth far more shots when they are found.
    *(Style("all to one side", 0.0015, within(side)) for side in halves(6)),
    Style("inland", 0.007, within(BOARD ^ RIM)),
    Style("coast", 0.003, covering(RIM)),
    Style("singles on the rim", 0.004, SINGLES & within(RIM)),
)
