"""Sparring: one shooter fires at one fleet until it is sunk, in memory, with nothing saved.

The benchmark of our own levels and that of a student's bot are both made of such games.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random
from statistics import fmean, stdev
from typing import Self

from seabattle.ai.exact.greedy import greedy_shot
from seabattle.ai.past_games import PastGame
from seabattle.ai.players import computer
from seabattle.ai.styles import generate
from seabattle.rules.cells import Cell
from seabattle.rules.chart import Chart
from seabattle.rules.fleet import Fleet
from seabattle.rules.levels import Level
from seabattle.rules.ruleset import RUSSIAN, Rules

GREEDY = "greedy"
"""The name of the slow baseline, which always fires at the exactly likeliest cell."""
SHOOTERS = (*Level, GREEDY)
BOLD = "bold"
"""The name of `hard` in a bold game, where it trusts every habit that the chart hints at."""


@dataclass(frozen=True, slots=True)
class Task:
    """One game to play. The seed makes it the same game in whichever process it is played."""

    shooter: str
    target: Fleet | str
    """A fleet, or the style in which to generate one."""
    seed: int
    number: int
    rules: Rules = RUSSIAN


@dataclass(frozen=True, slots=True)
class BenchGame:
    """The shots that sank a fleet, and the processor time that choosing them took."""

    fleet: Fleet
    shots: tuple[Cell, ...]
    seconds: float
    slowest: float


@dataclass(frozen=True, slots=True)
class Mean:
    """The mean of a figure over several games, with its standard error."""

    value: float
    error: float | None
    """None if there was only one game."""

    @classmethod
    def of(cls, values: Sequence[float]) -> Self:
        count = len(values)
        return cls(fmean(values), stdev(values) / count**0.5 if count > 1 else None)

    @classmethod
    def across(cls, values: Sequence[float], series: int) -> Self:
        """Return the mean of games that were played in series of this length.

        The games of one series depend on each other, so the error is that of the series' means.
        """
        return cls.of([fmean(values[at : at + series]) for at in range(0, len(values), series)])


def play(task: Task, past: Sequence[PastGame] = ()) -> BenchGame:
    """Play the task's game. `past` holds the earlier games that the shooter remembers."""
    target, seed = task.target, f"{task.seed}/{task.shooter}/{task.number}"
    fleet = (
        target
        if isinstance(target, Fleet)
        else generate(target, task.seed, task.number, task.rules)
    )
    if task.shooter == GREEDY:
        rng = Random(seed)
        return clear(fleet, lambda chart: greedy_shot(chart, rng))
    level = Level.HARD if task.shooter == BOLD else task.shooter
    player = computer(level, seed, past=past, rules=task.rules)
    if task.shooter == BOLD:
        player = replace(player, memory=player.memory._replace(boldness=1))
    return clear(fleet, player.aim)


def shots_needed(fleet: Fleet, shooter: str, games: int, past: Sequence[PastGame] = ()) -> Mean:
    """Return the mean shots that a shooter needs for this fleet. The games' seeds are fixed."""
    tasks = (Task(shooter, fleet, 0, number, fleet.rules) for number in range(games))
    return Mean.of([len(play(task, past).shots) for task in tasks])


def clear(fleet: Fleet, aim: Callable[[Chart], Cell]) -> BenchGame:
    """Fire at the cells that `aim` chooses until the whole fleet is sunk."""
    chart, shots, times = Chart(rules=fleet.rules), [], []
    while chart.afloat:
        start = time.process_time()
        shots.append(cell := aim(chart))
        times.append(time.process_time() - start)
        chart = chart.after(cell, fleet.answer(chart, cell), fleet.ship_at(cell))
    return BenchGame(fleet, tuple(shots), sum(times), max(times))


def own_style(shooter: str) -> str:
    """Return the style in which this shooter places its own fleet."""
    return "hard" if shooter == Level.HARD else "uniform"
