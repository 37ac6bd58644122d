"""Elo ratings from a table of wins, with 95% intervals.

The model is Bradley and Terry's: strength `a` beats strength `b` with the chance 1 / (1 + e^(b-a)).
All strengths are fitted at once, so the order of the games does not matter. A wide normal prior
keeps them finite when somebody wins every game. Newton's method finds the likeliest strengths, and
the curvature there gives their errors.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log, sqrt, tanh

AVERAGE = 1500
_POINTS = 400 / log(10)  # Elo points in one unit of strength.
_PRIOR_VARIANCE = (400 / _POINTS) ** 2
_Z95 = 1.96

Matrix = list[list[float]]


@dataclass(frozen=True, slots=True)
class Rating:
    elo: int
    margin: int
    """Half the width of the 95% interval, relative to the average of the field."""

    @property
    def interval(self) -> tuple[int, int]:
        return self.elo - self.margin, self.elo + self.margin


def ratings(wins: Sequence[Sequence[int]]) -> list[Rating]:
    """`wins[a][b]` is how often `a` beat `b`."""
    strengths = [0.0] * len(wins)
    for _ in range(100):
        slope, curvature = _derivatives(wins, strengths)
        covariance = _inverse(curvature)
        step = [sum(c * s for c, s in zip(row, slope, strict=True)) for row in covariance]
        longest = max(map(abs, step))
        # Far from the peak, a whole step can overshoot it.
        strengths = [at + by / max(longest, 1) for at, by in zip(strengths, step, strict=True)]
        if longest < 1e-6:
            break
    # Games say nothing of the field's average, whose variance stays the prior's: take it out.
    common = _PRIOR_VARIANCE / len(wins)
    return [
        Rating(
            round(AVERAGE + _POINTS * strength),
            round(_Z95 * _POINTS * sqrt(max(covariance[a][a] - common, 0))),
        )
        for a, strength in enumerate(strengths)
    ]


def _derivatives(
    wins: Sequence[Sequence[int]], strengths: list[float]
) -> tuple[list[float], Matrix]:
    """The gradient of the log posterior, and minus its matrix of second derivatives."""
    field = range(len(wins))
    slope = [-strength / _PRIOR_VARIANCE for strength in strengths]
    curvature = [[(a == b) / _PRIOR_VARIANCE for b in field] for a in field]
    for a in field:
        for b in field:
            games = wins[a][b] + wins[b][a]
            chance = (1 + tanh((strengths[a] - strengths[b]) / 2)) / 2
            slope[a] += wins[a][b] - games * chance
            curvature[a][a] += games * chance * (1 - chance)
            curvature[a][b] -= games * chance * (1 - chance)
    return slope, curvature


def _inverse(matrix: Matrix) -> Matrix:
    """Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting."""
    size = len(matrix)
    rows = [row + [float(a == b) for b in range(size)] for a, row in enumerate(matrix)]
    for at in range(size):
        pivot = [value / rows[at][at] for value in rows[at]]
        rows = [[value - row[at] * p for value, p in zip(row, pivot, strict=True)] for row in rows]
        rows[at] = pivot
    return [row[size:] for row in rows]
