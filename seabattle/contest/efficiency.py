"""How well each entrant shoots and hides, in shots for a whole fleet, with lost games counted.

A lost game stops early, so it is completed by an estimate. The chart at its end tells how often a
good shooter would still miss. Each bot misses so many times as often as a good shooter does for the
same progress, and is taken to go on at that pace. Without the pace, a bot that wins quickly would
seem to hide badly, since its opponents have no time to waste their shots.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

from seabattle.contest.outcomes import MISSES_IN_ALL, Outcome, SideResult

_PRIOR_MISSES = 5
"""So many misses at a good shooter's pace steady the pace of a bot that has hardly fired."""


@dataclass(frozen=True, slots=True)
class Needed:
    """A mean number of shots for a whole fleet, and its standard error if that can be known."""

    value: float
    error: float | None


def efficiency(outcomes: Sequence[Outcome]) -> tuple[dict[int, Needed], dict[int, Needed]]:
    """By entrant: what it needs for a fleet, and what the field needs for its own."""
    attacks = defaultdict(list)
    for outcome in outcomes:
        for own, foe in outcome.attacks:
            if own.needed:
                attacks[own.entrant].append((own, foe.entrant))
    shooting, residues = {}, defaultdict(list)
    for shooter, games in attacks.items():
        pace = _pace([own for own, _ in games])
        shots = [own.needed + (pace - 1) * own.misses_left for own, _ in games if own.needed]
        shooting[shooter] = _mean(shots)
        # Nobody meets itself, so each has other opponents: what counts is what it costs each one
        # above that one's own mean. With two entrants, that mean is all there is.
        usual = shooting[shooter].value if len(attacks) > 2 else 0
        for taken, (_, hider) in zip(shots, games, strict=True):
            residues[hider].append(taken - usual)
    field = fmean(each.value for each in shooting.values()) if len(attacks) > 2 else 0
    return shooting, {hider: _mean([field + r for r in rest]) for hider, rest in residues.items()}


def _pace(sides: Sequence[SideResult]) -> float:
    misses = sum(side.shots - side.hits for side in sides)
    a_good_shooters = sum(MISSES_IN_ALL - side.misses_left for side in sides)
    return (misses + _PRIOR_MISSES) / (a_good_shooters + _PRIOR_MISSES)


def _mean(shots: Sequence[float]) -> Needed:
    return Needed(fmean(shots), stdev(shots) / len(shots) ** 0.5 if shots[1:] else None)
