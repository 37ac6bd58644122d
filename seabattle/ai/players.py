"""The three computer players."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from seabattle.ai.berths import by_cell, covered_by
from seabattle.ai.chances import could_hit, witness
from seabattle.ai.sampling import sample
from seabattle.ai.survey import survey
from seabattle.rules.cells import Cell, beside, cells_in, excerpt
from seabattle.rules.chart import Chart
from seabattle.rules.errors import BadLevelError, IllegalMoveError
from seabattle.rules.fleet import Fleet
from seabattle.rules.levels import Level
from seabattle.rules.placement import uniform_ships


@dataclass(frozen=True, slots=True)
class Computer:
    """A player for one game. Its moves depend on its seed and on the chart, and on nothing else."""

    level: Level
    seed: int | str = field(repr=False)  # The seed gives the fleet away.

    def place(self) -> Fleet:
        """This player's fleet."""
        return Fleet(uniform_ships(self._rng("place")))

    def aim(self, chart: Chart, *, stop: Callable[[], bool] | None = None) -> Cell:
        """The next shot. Once `stop()` is true, the player fires with what it has found so far."""
        puzzle = survey(chart)
        witness(puzzle)
        if not puzzle.afloat:
            raise IllegalMoveError("The whole fleet is sunk already.", code="game_over")
        rng = self._rng(f"aim/{chart.shot.bit_count()}")
        targets = covered_by(puzzle.free) & ~chart.shot
        cells = cells_in(targets & beside(chart.hits) or targets)
        rng.shuffle(cells)
        if self.level is not Level.EASY:
            chances = by_cell(sample(puzzle, rng, 300, stop))
            cells.sort(key=lambda cell: -chances[cell.index])
        return next(cell for cell in cells if could_hit(chart, cell))

    def _rng(self, purpose: str) -> Random:
        return Random(f"{self.seed}/{purpose}")


def computer(level: Level | str = "hard", seed: int | str | None = None) -> Computer:
    """A computer player. With no seed, it plays differently every time."""
    try:
        level = Level(level)
    except ValueError:
        raise BadLevelError(
            "There is no level “{level}”. Choose one of: {levels}.",
            level=excerpt(str(level)),
            levels=list(Level),
        ) from None
    return Computer(level, os.urandom(16).hex() if seed is None else seed)
