"""A player's skill as two figures: how soon it sinks a fleet, and how long its own fleets last."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from seabattle.ai.sparring import Mean, Task, own_style, play
from seabattle.ai.styles import generate
from seabattle.rules.fleet import Fleet
from seabattle.rules.levels import Level

_MOST_LEVEL_GAMES = 40


@dataclass(frozen=True, slots=True)
class Skill:
    """How well a player shoots and hides, in shots. A figure is None if no game measured it."""

    shooting: Mean | None
    hiding: Mean | None
    """The shots that the level `normal` needs to sink this player's fleets."""

    @classmethod
    def of(cls, shots: Sequence[int], own_fleets: Sequence[Fleet], seed: int) -> Self:
        lasted = _shots_of(Level.NORMAL, own_fleets, seed)
        return cls(Mean.of(shots) if shots else None, Mean.of(lasted) if lasted else None)


def level_skills(targets: Sequence[Fleet], seed: int) -> dict[Level, Skill]:
    """Measure our own levels on the first of the random fleets that a bot has fired at."""
    targets = targets[:_MOST_LEVEL_GAMES]
    shooting = {level: Mean.of(_shots_of(level, targets, seed)) for level in Level}

    def hiding(style: str) -> Mean:
        if style == "uniform":  # `normal` has just sunk such fleets.
            return shooting[Level.NORMAL]
        fleets = [generate(style, seed, number) for number in range(len(targets))]
        return Mean.of(_shots_of(Level.NORMAL, fleets, seed))

    return {level: Skill(shooting[level], hiding(own_style(level))) for level in Level}


def _shots_of(level: Level, fleets: Sequence[Fleet], seed: int) -> list[int]:
    return [len(play(Task(level, fleet, seed, at)).shots) for at, fleet in enumerate(fleets)]
