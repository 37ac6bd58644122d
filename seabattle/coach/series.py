"""Series of the benchmark's games, in which each player remembers the games before."""

from collections.abc import Sequence
from dataclasses import replace

from seabattle.ai.past_games import PastGame
from seabattle.ai.players import computer
from seabattle.ai.sparring import BenchGame, Task, play
from seabattle.rules.chart import Chart
from seabattle.rules.levels import Level

Series = Sequence[Sequence[Task]]
"""The games of one shooter, or those of two who fire at each other."""


def play_series(series: Series) -> list[list[BenchGame]]:
    """Each side's games. Each fires until the fleet is sunk, and so comes to know it."""
    played: list[list[BenchGame]] = [[] for _side in series]
    pasts: list[list[PastGame]] = [[] for _side in series]
    for tasks in zip(*series, strict=True):
        if len(tasks) == 1:
            games = [play(tasks[0], pasts[0])]
            pasts[0].append(remembered(ours=games[0]))
        else:
            games = [
                play(_hidden(tasks[side], tasks[1 - side], pasts[1 - side]), pasts[side])
                for side in (0, 1)
            ]
            pasts[0].append(remembered(*games))
            pasts[1].append(remembered(*reversed(games)))
        for side, game in zip(played, games, strict=True):
            side.append(game)
    return played


def remembered(ours: BenchGame | None = None, theirs: BenchGame | None = None) -> PastGame:
    """A game as its player recalls it, from its own shooting, its opponent's, or both."""
    either = ours or theirs
    assert either
    return PastGame(
        Chart(rules=either.fleet.rules),
        fleet=ours.fleet if ours else None,
        own=theirs.fleet if theirs else None,
        shots=theirs.shots if theirs else (),
    )


def _hidden(task: Task, defender: Task, past: list[PastGame]) -> Task:
    """The task with the fleet that its defender places, knowing what it knows."""
    if defender.shooter != Level.HARD or not past:
        return task
    seed = f"{task.seed}/fleet/{task.number}"
    return replace(task, target=computer(Level.HARD, seed, past=past, rules=task.rules).place())
