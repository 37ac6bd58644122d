"""The plan of the sweep: every way to lay ships that do not touch, as paths through few states.

Walk over the cells in reading order, and at each either pass or put down a ship with its bow there.
All that the rest of the walk needs to know of the past is the *state*: which cells ahead lie in
the zone of a ship already placed. Billions of pasts share a few thousand states.

Invariants:
- A state is a mask shifted so that the current cell is bit 0. A zone reaches at most 41 cells
  ahead, so a state fits in 64 bits.
- A state keeps only the hits and the cells that a later berth could use, so that more states merge.
- A free berth that touches a hit covers it. So a hit is covered exactly when it lies in a zone,
  and a path that would leave a hit behind uncovered is dropped.
- The walk starts in one state and, on a possible chart, ends in one.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from seabattle.ai.berths import AREA, DECKS, members
from seabattle.ai.puzzle import Puzzle

Rows = NDArray[np.intp]
States = NDArray[np.int64]

_REACH = 62
_PIECE = 256
"""A move of more states is cut into pieces, so that its work stays in the processor's cache."""


@dataclass(frozen=True, slots=True)
class Move:
    """One choice at a cell: it takes state number `sources[i]` to the next cell's `targets[i]`."""

    berth: int | None
    """None for passing."""
    sources: Rows
    targets: Rows


@dataclass(frozen=True, slots=True)
class Step:
    """All the choices at one cell. The states in which the cell is open are numbered first."""

    moves: list[Move]
    open_states: int
    states: int
    next_states: int


def plan_sweep(puzzle: Puzzle) -> Iterator[Step]:
    """A step for each cell where a ship could have its bow."""
    by_bow: dict[int, list[int]] = defaultdict(list)
    for berth in members(puzzle.free):
        by_bow[berth % AREA].append(berth)
    bows = sorted(by_bow)
    wanted = {AREA: 0}
    for following, bow in pairwise([AREA, *reversed(bows)]):
        wanted[bow] = wanted[following] | puzzle.hits
        for berth in by_bow[bow]:
            wanted[bow] |= DECKS[berth]

    states = np.zeros(1, np.int64)
    for bow, following in pairwise([*bows, AREA]):
        hits_passed = _from(bow, puzzle.hits % (1 << following))
        choices = list(_choices(states, bow, by_bow[bow], hits_passed, puzzle.tables.zone))
        reached = np.concatenate([after for _, _, after in choices])
        reached = reached >> min(following - bow, _REACH) & _from(following, wanted[following])
        merged, targets = _merge(reached)
        moves = []
        for choice, sources, _ in choices:
            own, targets = targets[: len(sources)], targets[len(sources) :]
            for at in range(0, len(sources), _PIECE):
                moves.append(Move(choice, sources[at : at + _PIECE], own[at : at + _PIECE]))
        yield Step(moves, len(states) - int(np.count_nonzero(states & 1)), len(states), len(merged))
        states = merged


def _choices(
    states: States, bow: int, berths: list[int], hits_passed: int, zones: dict[int, int]
) -> Iterator[tuple[int | None, Rows, States]]:
    """Each choice at this cell, the states that allow it, and what they become."""
    for berth in (None, *berths):
        decks, zone = (0, 0) if berth is None else (DECKS[berth] >> bow, zones[berth] >> bow)
        must_be_masked = hits_passed & ~zone
        (sources,) = (states & (decks | must_be_masked) == must_be_masked).nonzero()
        yield berth, sources, states[sources] | zone


def _merge(reached: States) -> tuple[States, Rows]:
    """The distinct states, those with bit 0 clear first, and the number of each one reached."""
    keys, numbers = np.unique((reached & 1) << _REACH | reached, return_inverse=True)
    return keys & (1 << _REACH) - 1, numbers


def _from(cell: int, mask: int) -> int:
    """The mask as a state at this cell sees it."""
    return mask >> cell & (1 << _REACH) - 1
