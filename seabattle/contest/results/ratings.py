"""Elo ratings from a table of wins, with 95% intervals.

The model is Bradley and Terry's: strength `a` beats strength `b` with the chance 1 / (1 + e^(b-a)).
All strengths are fitted at once, so the order of the games does not matter. A normal prior keeps
them finite when somebody wins every game.

A prior that is narrower than the field pulls its best and its worst towards the middle, and their
intervals then miss. So the field's spread is not assumed: the strengths are fitted for each of
several spreads, and the fits are mixed by how well each explains the games.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

AVERAGE = 1500
_POINTS = 400 / log(10)  # Elo points in one unit of strength.
_USUAL_SPREAD = 400 / _POINTS
_SPREADS = [_USUAL_SPREAD * 2 ** (step / 2) for step in range(-3, 6)]
_DOUBT = 0.7
"""The standard deviation of the spread's logarithm, before any game is seen."""
_BELL = np.array([NormalDist().inv_cdf((step + 0.5) / 500) for step in range(500)])
"""Equally likely points of the standard normal distribution."""

Array = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Rating:
    """An Elo rating with its 95% interval. After a clean sweep the interval is lopsided."""

    low: int
    elo: int
    high: int


class _RatingFit(NamedTuple):
    """What the games say of each strength, if the field has a given spread."""

    means: Array
    errors: Array
    evidence: float
    """The logarithm of the chance that the field has this spread, plus some constant."""


def ratings(wins: Sequence[Sequence[int]]) -> list[Rating]:
    """Rate every entrant. `wins[a][b]` is how often `a` beat `b`."""
    table, peak, fits = np.array(wins, dtype=float), np.zeros(len(wins)), []
    with threadpool_limits(1):  # On a busy machine, numpy's threads wait for each other for long.
        for spread in _SPREADS:
            peak = _likeliest(table, spread, start=peak)
            fits.append(_fit(table, spread, peak))
    evidence = np.array([fit.evidence for fit in fits])
    weights = np.exp(evidence - evidence.max()).repeat(len(_BELL))
    points = np.vstack([fit.means + np.outer(_BELL, fit.errors) for fit in fits])
    bounds = np.quantile(points, [0.025, 0.5, 0.975], 0, method="inverted_cdf", weights=weights)
    return [Rating(*(round(AVERAGE + _POINTS * at) for at in three)) for three in bounds.T]


def _likeliest(wins: Array, spread: float, start: Array) -> Array:
    """Find the likeliest strengths for this spread, by Newton's method."""
    strengths = start
    for _ in range(100):
        chances = _chances(strengths)
        slope = (wins - (wins + wins.T) * chances).sum(axis=1) - strengths / spread**2
        step = np.linalg.solve(_curvature(wins, spread, chances), slope)
        longest = np.abs(step).max()
        strengths = strengths + step / max(longest, 1)  # A whole step can overshoot a far peak.
        if longest < 1e-4:
            break
    return strengths


def _fit(wins: Array, spread: float, peak: Array) -> _RatingFit:
    """Fit a normal curve that is as sharp as the posterior at its peak (Laplace's method)."""
    chances, leads = _chances(peak), peak[:, None] - peak
    curvature = _curvature(wins, spread, chances)
    covariance = np.linalg.inv(curvature)
    variances = covariance.diagonal()
    # A lead that wins nearly always may well be larger still, so the mean lies beyond the peak.
    skew = (wins + wins.T) * chances * (1 - chances) * (2 * chances - 1)
    lead_variances = variances[:, None] + variances - 2 * covariance
    means = peak + covariance @ (skew * lead_variances).sum(axis=1) / 2
    # Games say nothing of the field's average, whose variance stays the prior's: take it out.
    errors = np.sqrt(np.maximum(variances - spread**2 / len(peak), 0))
    evidence = (
        -(wins * np.logaddexp(0, -leads)).sum()
        - (peak @ peak / spread**2 + np.linalg.slogdet(curvature * spread**2).logabsdet) / 2
        - (log(spread / _USUAL_SPREAD) / _DOUBT) ** 2 / 2
    )
    return _RatingFit(means, errors, evidence)


def _chances(strengths: Array) -> Array:
    """Give the table of each entrant's chance to beat each other one."""
    chances: Array = (1 + np.tanh((strengths[:, None] - strengths) / 2)) / 2
    return chances


def _curvature(wins: Array, spread: float, chances: Array) -> Array:
    """Give the second derivatives of the posterior's logarithm, with their signs changed."""
    information = (wins + wins.T) * chances * (1 - chances)
    curvature: Array = np.diag(information.sum(axis=1) + 1 / spread**2) - information
    return curvature
