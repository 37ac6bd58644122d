"""Counting the paths of a sweep that use exactly the ships afloat.

A *table* has a row for each state and a column for each *tally*: how many ships of each length
have been placed (at most 2 * 3 * 4 * 5 = 120 tallies). Going forward, an entry is the number of
ways to get there. Going backward, it is the number of ways to finish from there. The fleets that
use a berth are then: ways to get there, times ways to finish, summed over the berth's move.

The numbers are floats for speed, and still exact: each is a whole number no larger than the count
of fleets on an empty board, which is below 2 ** 53.
"""

from collections import Counter
from collections.abc import Iterable
from math import prod

import numpy as np
from numpy.typing import NDArray

from seabattle.ai.berths import LENGTH
from seabattle.ai.exact.sweep import Step

Table = NDArray[np.float64]


def tally_count(afloat: tuple[int, ...]) -> int:
    return prod(afloat.count(length) + 1 for length in set(afloat))


class _Tallies:
    """The columns of a table, numbered like the readings of an odometer with a wheel a length."""

    def __init__(self, afloat: tuple[int, ...]) -> None:
        # The shortest ships make the most moves. On the slowest wheel, their views are unbroken.
        wheels = {length: afloat.count(length) + 1 for length in sorted(afloat)}
        self.width = tally_count(afloat)
        self._shapes = {}
        slower = 1
        for length, wheel in wheels.items():
            self._shapes[length] = (-1, slower, wheel, self.width // slower // wheel)
            slower *= wheel
        columns = np.arange(self.width)
        self.columns: dict[int | None, NDArray[np.intp]] = {
            length: columns.reshape(shape)[:, :, 1:].ravel()
            for length, shape in self._shapes.items()
        }
        """The columns that placing a ship of each length leads to; under None, passing."""
        self.columns[None] = columns

    def before(self, table: Table, length: int) -> Table:
        """A view of the tallies that have room for one more ship of this length."""
        return table.reshape(self._shapes[length])[:, :, :-1]

    def after(self, table: Table, length: int) -> Table:
        """A view of the same tallies with that ship added."""
        return table.reshape(self._shapes[length])[:, :, 1:]


def count_fleets(steps: Iterable[Step], afloat: tuple[int, ...]) -> tuple[int, dict[int, int]]:
    """How many fleets there are, and how many of them use each berth."""
    tallies = _Tallies(afloat)
    ways = np.zeros((1, tallies.width))
    ways[0, 0] = 1
    history = []
    for step in steps:
        # Only the states that can take a ship are needed again, which saves most of the memory.
        history.append((step, ways[: step.open_states].copy()))
        ways = _forward(step, ways, tallies)

    by_berth: Counter[int] = Counter()
    finishes = np.zeros((1, tallies.width))
    finishes[0, -1] = 1
    while history:
        step, ways = history.pop()
        finishes = _backward(step, ways, finishes, tallies, by_berth)
    return int(finishes[0, 0]), by_berth


def _forward(step: Step, ways: Table, tallies: _Tallies) -> Table:
    following = np.zeros(step.next_states * tallies.width)
    for move in step.moves:
        length = None if move.berth is None else LENGTH[move.berth]
        moved = (tallies.before(ways, length) if length else ways)[move.sources]
        # Several states may share a target, which `+=` would miss; `add.at` is quick only if flat.
        places = move.targets[:, None] * tallies.width + tallies.columns[length]
        np.add.at(following, places.ravel(), moved.ravel())
    return following.reshape(-1, tallies.width)


def _backward(
    step: Step, ways: Table, following: Table, tallies: _Tallies, by_berth: Counter[int]
) -> Table:
    """The ways to finish from before the step. Notes the fleets that use the step's berths."""
    finishes = np.zeros((step.states, tallies.width))
    for move in step.moves:
        if move.berth is None:  # Passing comes first, so there is nothing to add to yet.
            finishes[move.sources] = following[move.targets]
            continue
        length = LENGTH[move.berth]
        onward = tallies.after(following, length)[move.targets]
        tallies.before(finishes, length)[move.sources] += onward
        so_far = tallies.before(ways, length)[move.sources]
        by_berth[move.berth] += int(np.einsum("i,i", so_far.ravel(), onward.ravel()))
    return finishes
