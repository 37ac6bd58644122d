"""What a table of wins says of the entrants' strengths: Elo ratings, and who cannot be told apart.

In Bradley and Terry's model, strength `a` beats strength `b` with the chance 1 / (1 + e^(b-a)).
All strengths are fitted at once, so the order of the games does not matter. A normal prior keeps
them finite when somebody wins every game.

A prior that is narrower than the field pulls its best and its worst towards the middle, and their
intervals then miss. So the field's spread is not assumed: the strengths are fitted for each of
several spreads, and the fits are mixed by how well each explains the games.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil, log, sqrt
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

_WIDEST_INTERVAL = 800
"""An interval wider than this spans odds of a hundred to one, and so tells nothing."""
_SURE = NormalDist().inv_cdf(0.995)
"""Two entrants are told apart by a lead of this many standard deviations: 99 times in 100."""
_LIKELY = NormalDist().inv_cdf(0.8)
"""A lead that is expected to be larger by this many more is told four times in five."""

Array = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Rating:
    """An Elo rating with its 95% interval. After a clean sweep the interval is lopsided."""

    low: int
    elo: int
    high: int

    @property
    def interval(self) -> tuple[int, int] | None:
        """The interval to show, or None if it is too wide to tell anything."""
        return (self.low, self.high) if self.high - self.low <= _WIDEST_INTERVAL else None


class Gap(NamedTuple):
    """How far one entrant's wins lie above another's, and how far chance alone would put them."""

    lead: float
    spread: float
    """The standard deviation of the lead between two equal bots."""

    @property
    def is_tie(self) -> bool:
        return abs(self.lead) - 0.5 <= _SURE * self.spread  # The half is for wins being whole.

    def games_needed(self, played: float) -> int | None:
        """Give the games for each pair that would likely break the tie, if the lead is real.

        A real lead grows with the games, and its spread only with their square root. `played` is
        the number of games for each pair so far.
        """
        if self.lead < 0.01 or not self.is_tie:
            return None
        margin = (_SURE + _LIKELY) * self.spread
        root = (margin + sqrt(margin**2 + 2 * self.lead)) / (2 * self.lead)
        return ceil(played * root**2)


class _RatingFit(NamedTuple):
    """What the games say of each strength, if the field has a given spread."""

    means: Array
    errors: Array
    evidence: float
    """The logarithm of the chance that the field has this spread, plus some constant."""


def gaps(wins: Sequence[Sequence[float]]) -> Iterator[list[Gap]]:
    """Compare each entrant in turn with all the entrants, by the Mantel–Haenszel test.

    If two bots are equal, their wins over a third fall to either of them by chance, and so do their
    games with each other. The lead is what this one has won beyond its share. The test needs no
    model of strength, and holds for a tournament that is half played.
    """
    won = np.asarray(wins, dtype=float)
    games = won + won.T
    for entrant, (own_won, own) in enumerate(zip(won, games, strict=True)):
        rate = (own_won + won) / np.maximum(own + games, 1)  # Of both together, against a third.
        leads = (own_won - own * rate).sum(axis=1) + own_won - own / 2
        leads[entrant] = 0
        variances = own * games * rate * (1 - rate) / np.maximum(own + games - 1, 1)
        yield list(map(Gap, leads.tolist(), np.sqrt(variances.sum(axis=1) + own / 4).tolist()))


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
