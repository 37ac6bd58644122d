"""The three computer players."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from random import Random
from typing import TYPE_CHECKING

from seabattle.ai.beliefs import NOTHING, Memory
from seabattle.ai.shooting import next_shot
from seabattle.errors import BadLevelError, excerpt, integer, require
from seabattle.rules.cells import Cell
from seabattle.rules.chart import Chart
from seabattle.rules.levels import Level
from seabattle.rules.ruleset import RUSSIAN, Rules

if TYPE_CHECKING:
    from seabattle.ai.past_games import PastGame
    from seabattle.rules.fleet import Fleet


@dataclass(frozen=True, slots=True)
class Computer:
    """A player for one game. Its moves depend on its fields and the chart, and on nothing else."""

    level: Level
    seed: int | str = field(repr=False)  # The seed gives the fleet away.
    rules: Rules = field(default=RUSSIAN, repr=False)
    """The rules of its fleet and its memory. Its shots follow the rules of the chart."""
    past: tuple["PastGame", ...] = field(default=(), repr=False)
    """The earlier games with this opponent, which tell it how to hide."""
    memory: Memory = field(default=NOTHING, repr=False, compare=False)
    """What it has learnt from those games about where to shoot."""

    def __post_init__(self) -> None:
        require(self.rules, Rules)
        object.__setattr__(self, "level", _level(self.level))
        if not isinstance(self.seed, str):
            object.__setattr__(self, "seed", integer(self.seed))

    def place(self) -> "Fleet":
        """Return this player's fleet."""
        from seabattle.ai.watching import hide_from  # Only a game's first move needs these.
        from seabattle.rules.fleet import uniform_fleet

        rng = Random(f"{self.seed}/place")
        if self.level is Level.HARD:
            return hide_from(self.past, rng, self.rules)
        return uniform_fleet(rng, self.rules)

    def aim(self, chart: Chart, *, stop: Callable[[], bool] | None = None) -> Cell:
        """Return the next shot. Once `stop()` is true, the player fires with what it has so far.

        Raises `ImpossibleChartError` if no fleet fits the chart, and `IllegalMoveError` if the
        whole fleet is sunk.
        """
        if stop is not None:
            require(stop, Callable)  # type: ignore[arg-type]
        require(chart, Chart)
        memory = self.memory if chart.rules == self.rules else NOTHING
        return next_shot(self.level, self.seed, chart, memory, stop)


def computer(
    level: Level | str = "hard",
    seed: int | str | None = None,
    *,
    past: Iterable["PastGame"] = (),
    rules: Rules = RUSSIAN,
) -> Computer:
    """Make a computer player. With no seed, it plays differently every time.

    `hard` learns from `past`, its games with this opponent under these rules, oldest first.
    """
    player = Computer(_level(level), os.urandom(16).hex() if seed is None else seed, rules)
    if past == ():
        return player
    from seabattle.ai.learning import learn  # Only a game's first move needs these.
    from seabattle.ai.past_games import latest

    games = latest(past, rules)
    return replace(player, past=games, memory=learn(games)) if level == Level.HARD else player


def _level(name: Level | str) -> Level:
    try:
        return Level(name)
    except ValueError:
        raise BadLevelError(
            "There is no level “{level}”. Choose one of: {levels}.",
            level=excerpt(str(name)),
            levels=list(Level),
        ) from None
