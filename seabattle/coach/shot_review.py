"""The review of one shot: its chance of a hit, beside the best chance in its position.

The helping processes of a review load this file alone, so it imports nothing of the save file.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from seabattle.ai.shooting import good_cells
from seabattle.coach.explaining import why_text
from seabattle.coach.hints import Hint, hint_for
from seabattle.rules.cells import Cell, Letters
from seabattle.rules.chart import Chart, Result
from seabattle.rules.events import Player, Shot

_WHOLE_GAME = 60_000_000
"""The empty chart is the slowest to count. If it takes no more work than this, a review counts
every chart of the game: the slower ones to five decimal places, which takes half the time."""
_WORK, _FLEETS = 4_000_000, 5_000
"""Under slower rules, the work that a chart's count may take, and the size of its sample."""
WEAK_SHARE, GREAT_COST = 0.5, 0.1
"""A mistake has less than this share of the best chance, or gives up this much of a chance."""
_LEAST_COST = 0.03
"""A shot that gives up less than this is no mistake, however small the best chance is."""


class FiredShot(NamedTuple):
    """A shot, with what its player knew. The numbers are those of `ShotReview`."""

    seq: int
    number: int
    shot: Shot
    chart: Chart
    advised: bool
    """Whether a hint had advised the shot's cell."""


@dataclass(frozen=True, slots=True)
class ShotReview:
    """One shot, with its chance of a hit and that of the best shot in its position."""

    seq: int
    """The number of the shot's event, as the replay shows it."""
    number: int
    """The shot's number among this player's shots, from 1."""
    player: Player
    cell: Cell
    result: Result
    chance: float
    best: Cell
    """The likeliest cell. It is the shot's own cell if none was better."""
    best_chance: float
    hint: Hint = field(repr=False)
    """The chances of all the cells before the shot."""
    counted: bool
    """False if the shot was forced or the cells were alike, so that it says nothing of skill."""
    sound: bool
    """Whether it is as good as the best: within the noise, or against a careful hider."""

    @property
    def chart(self) -> Chart:
        """What the shooter knew before the shot."""
        return self.hint.chart

    @property
    def exact(self) -> bool:
        return self.hint.exact

    @property
    def could_hit(self) -> bool:
        return self.chance > 0

    @property
    def accuracy(self) -> float:
        """The shot's chance as a share of the best chance."""
        return self.chance / self.best_chance

    @property
    def cost(self) -> float:
        """The chance of a hit that the shot gave up."""
        return self.best_chance - self.chance

    @property
    def mistake(self) -> bool:
        """Whether the shot could not hit, or is clearly worse than the best against any hider."""
        cost = self.cost - self.hint.doubt
        poor = cost >= GREAT_COST or (cost >= _LEAST_COST and self.accuracy < WEAK_SHARE)
        return not self.could_hit or (poor and not self.sound)

    def why(self, letters: Letters) -> str:
        """Explain the shot's chance in a sentence, beside the best cell's if it is poor."""
        return why_text(self.hint, self.cell, None if self.sound else self.best, letters)


def judge_shot(fired: FiredShot) -> ShotReview:
    """Set a shot beside the best one in its position."""
    seq, number, shot, chart, advised = fired
    hint = _hint(chart)
    cell, chance = shot.cell, hint.of_hit(shot.cell)
    best = cell if hint.is_best(cell) else hint.best[0]
    counted = chance < 1 and cell not in hint.toss_up
    sound = chance > 0 and (
        advised
        or not counted
        or hint.at(best) - chance <= hint.noise
        or bool(cell.mask & good_cells(chart))
    )
    figures = (chance, best, hint.at(best), hint, counted, sound)
    return ShotReview(seq, number, shot.player, cell, shot.result, *figures)


def _hint(chart: Chart) -> Hint:
    """Work out a chart's chances, with less work than a single hint may take."""
    opening = hint_for(Chart(rules=chart.rules), work=_WHOLE_GAME, fleets=_FLEETS)
    if not chart.shot:
        return opening
    work = _WHOLE_GAME if opening.exact else _WORK
    return hint_for(chart, work=work, exact_work=_WORK, fleets=_FLEETS)
