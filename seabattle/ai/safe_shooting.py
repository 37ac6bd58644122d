"""The safe plan for shooting, which no way of hiding can delay by much.

A shooter who always takes the likeliest cell searches in an order that can be foreseen, and a hider
puts the singles where that order ends. The safe plan gives each cell a *merit*, and fires at random
with chances in proportion to `e ** merit`. A merit has three parts:

- Each of the cell's `clues`, times a weight.
- A few *rules of thumb*. Each is another weighted sum of the clues, which counts only as far as it
  is above a threshold. So a rule can single out a kind of cell, such as an open one near the rim.
- The *mood*: patterns that the seed draws once for the whole game. Which part of the board comes
  first hardly changes the length of a game, so this is the cheapest way to be unforeseeable.

The weights and the thresholds change with the situation. The whole is a small neural network, with
the rules of thumb as its one hidden layer. `scripts/ai/training` found its numbers, by playing
millions of games against uniform fleets and against the worst fleets that a search could find.

This plan is for rules under which singles decide the game.
"""

from collections.abc import Sequence
from math import cos, sin, tau
from operator import mul
from random import Random
from typing import NamedTuple

from seabattle.ai.berths import Shares, rim
from seabattle.ai.clues import read_clues
from seabattle.ai.puzzle import Puzzle
from seabattle.ai.safe_weights import ENDING, FINISHING, SEARCH
from seabattle.rules.cells import SIZE
from seabattle.rules.chart import Chart

_WAVE_LENGTH = 14
"""The distance, in cells, from one crest of the wave to the next."""
_LUCK = 2
"""A cell whose merit is lower by this much is still drawn now and then."""


class Mood(NamedTuple):
    """How much each of the game's patterns adds to a cell's merit."""

    wave: float
    """On the crest of a wave across the board. As much is taken away in its trough."""
    rim: float
    """On the rim, times the game's liking for the rim, which is from -1 to 1."""
    colour: float
    """On the cells of one colour of a chessboard."""
    diagonal: float
    """On every third diagonal."""


class Merits(NamedTuple):
    """What the safe plan thinks of the cells of one chart, before any seed is known."""

    of_cell: dict[int, float]
    """The merit of each cell without the mood, by `cell.index`."""
    mood: Mood

    @property
    def leeway(self) -> float:
        """How far a cell's merit may be below the best, for mood and luck to make it up."""
        return _LUCK + sum(map(abs, self.mood))

    def with_mood(self, seed: int | str, size: int) -> dict[int, float]:
        """Return the merits in the game with this seed, on a board of this size."""
        rng, edge, mood = Random(f"{seed}/mood"), rim(size), self.mood
        heading, phase, liking = rng.uniform(0, tau), rng.uniform(0, tau), rng.uniform(-1, 1)
        across, down = (tau / _WAVE_LENGTH * part(heading) for part in (cos, sin))
        slant, shift = rng.choice((1, -1)), rng.randrange(6)

        def bonus(cell: int) -> float:
            y, x = divmod(cell, SIZE)
            diagonal = x + slant * y + shift
            return (
                mood.wave * cos(across * x + down * y + phase)
                + mood.rim * liking * (edge >> cell & 1)
                + mood.colour * (diagonal % 2 == 0)
                + mood.diagonal * (diagonal % 3 == 0)
            )

        return {cell: merit + bonus(cell) for cell, merit in self.of_cell.items()}


def merits_of(cells: list[int], chart: Chart, puzzle: Puzzle, shares: Shares) -> Merits:
    """Weigh the clues of these cells. No shares are needed when only singles are afloat."""
    tables = FINISHING if puzzle.wounds else SEARCH if max(puzzle.afloat) > 1 else ENDING
    by_cell, situation = read_clues(cells, chart, puzzle, shares)
    weights, mood, thresholds = (
        [_dot(row, situation) for row in tables[name]] for name in ("clues", "mood", "thresholds")
    )
    [strengths] = tables["strengths"]
    rules = list(zip(zip(*tables["rules"], strict=True), thresholds, strengths, strict=True))

    def merit(clues: Sequence[float]) -> float:
        total = _dot(weights, clues)
        for rule, threshold, strength in rules:
            if (excess := _dot(rule, clues) - threshold) > 0:
                total += strength * excess
        return total

    return Merits(dict(zip(cells, map(merit, by_cell), strict=True)), Mood(*mood))


def _dot(weights: Sequence[float], numbers: Sequence[float]) -> float:
    total: float = sum(map(mul, weights, numbers))
    return total
