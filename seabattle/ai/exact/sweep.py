"""The plan of the sweep: every way to lay the ships, as the paths through a small graph.

Walk over the cells in reading order, and at each open one either pass or put down a ship with its
bow there. All that the rest of the walk needs to know of the past is the *state*: which cells ahead
lie in the zone of a ship already placed, and the `ShipTally` of those ships. Billions of pasts
share a few thousand states. A *node* is a state at a cell that is open in it, and an *edge*
is a choice.

Invariants:
- A state's low bits are a mask, shifted so that the current cell is bit 0. A zone reaches at most
  51 cells ahead, which leaves the high bits of 64 for the tally.
- The mask keeps only the hits and the cells that a later berth could use, so more states merge.
- A free berth whose zone holds a hit covers it. So a hit that is still open when the walk reaches
  it must be a bow, and there is no passing it.
- A state is dropped if the ships still to come have more decks than it has open cells ahead.
  On a crowded board that is nearly every state.
- An edge waits in the *pool* until the walk comes to a cell that is open in its state.
"""

from dataclasses import dataclass
from math import prod

import numpy as np
from numpy.typing import NDArray

from seabattle.ai.berths import AREA, DECKS, LENGTH, members
from seabattle.ai.puzzle import Puzzle

Numbers = NDArray[np.int32]
States = NDArray[np.int64]

DEAD_END, FINISH = range(2)
"""The numbers of the two nodes where paths end."""
PASS = -1
"""In place of a berth: the cell stays empty."""

_REACH = 52
_MASK = (1 << _REACH) - 1
_EDGE_WORK = 20
"""Planning an edge takes about as long as counting this many columns along it."""
_LATER_STOPS = 0.25
"""The cells still to come are expected to average this share of the current cell's edges.

The share is low on purpose. A count that would fit its limit is seldom given up, while a hopeless
one, whose edges multiply from cell to cell, is given up long before it has used its work.
"""
_MOST_WORDS, _POOL_WORDS = 125_000_000, 8
"""A gigabyte: a word for each edge and for each column of a node, and more for a waiting edge."""


class ShipTally:
    """How many ships of each length are placed, as one number: an odometer, a wheel a length."""

    def __init__(self, ships: list[int]) -> None:
        self.wheels = {length: ships.count(length) + 1 for length in sorted(ships)}
        self.size = prod(self.wheels.values())
        self.stride, stride = {}, self.size
        for length, wheel in self.wheels.items():
            self.stride[length] = stride = stride // wheel
        left = {
            length: wheel - 1 - np.arange(self.size) // self.stride[length] % wheel
            for length, wheel in self.wheels.items()
        }
        self.room = {length: counts > 0 for length, counts in left.items()}
        """Whether each reading has room for one more ship of that length."""
        self.decks_left = sum((n * left[n] for n in left), np.zeros(self.size, np.int8)).astype(
            np.uint8
        )
        """For each reading, the number of decks of the ships that are not placed yet."""


@dataclass(frozen=True, slots=True)
class Transition:
    """One choice at a cell: an edge from each of the cell's nodes that allows it."""

    berth: int
    sources: Numbers
    """Counted from the cell's first node."""
    edges: slice


@dataclass(frozen=True, slots=True)
class Sweep:
    steps: list[tuple[slice, list[Transition]]]
    """For each cell, its nodes and their moves."""
    targets: Numbers
    """The node that each edge leads to. Edge 0 leads to the start."""
    nodes: int
    columns: ShipTally
    """Of the ships that the states do not tally, and that the counting must."""

    @property
    def work(self) -> int:
        return len(self.targets) * (self.columns.size + _EDGE_WORK)


def plan_sweep(puzzle: Puzzle, work: float) -> Sweep | None:
    """None if counting would take more work than this, or too much memory.

    Tallying a length in the states makes more of them, but drops those that hold too many such
    ships. That pays for the longest ships, and where ships may touch, for all.
    """
    np.empty(4_000_000)  # Once it has freed so much, glibc stops giving back every small array.
    shortest = 1 if puzzle.tables.rules.touching else 4
    tally = ShipTally([length for length in puzzle.afloat if length >= shortest])
    columns = ShipTally([length for length in puzzle.afloat if length < shortest])
    full = tally.size - 1 << _REACH
    targets = np.full(1, DEAD_END, np.int32)
    pool, pool_edges = np.zeros(1, np.int64), np.zeros(1, np.intp)
    steps, nodes, last = [], FINISH + 1, 0
    stops = _stops(puzzle)
    for done, (cell, berths, wanted) in enumerate(stops, 1):
        ahead = (pool & _MASK) >> min(cell - last, _REACH) & (wanted >> cell & _MASK)
        pool, last, is_open = pool & ~_MASK | ahead, cell, ahead & 1 == 0
        needed = tally.decks_left[pool >> _REACH] + np.bitwise_count(ahead)
        fits = needed <= (wanted >> cell).bit_count()
        (here,), (later,) = (is_open & fits).nonzero(), (~is_open & fits).nonzero()
        states, numbers = _merge(pool[here])
        targets[pool_edges[here]] = nodes + numbers
        own_nodes = slice(nodes, nodes := nodes + len(states))

        moves, reached, first_edge = [], [np.zeros(0, np.int64)], (edges := len(targets))
        for berth in berths:
            sources, after = _choose(states, cell, berth, puzzle, tally)
            moves.append(Transition(berth, sources, slice(edges, edges := edges + len(sources))))
            reached.append(after)
        steps.append((own_nodes, moves))
        words = edges + nodes * columns.size + _POOL_WORDS * (len(pool) + edges - first_edge)
        forecast = edges + (edges - first_edge) * (len(stops) - done) * _LATER_STOPS
        if forecast * (columns.size + _EDGE_WORK) > work or words > _MOST_WORDS:
            return None

        new, new_edges = np.concatenate(reached), np.arange(first_edge, edges)
        targets.resize(edges, refcheck=False)  # The new edges are dead ends until they arrive.
        if columns.size == 1:  # The last ship ends the walk, well if it leaves no hit open.
            if (hits := puzzle.hits >> cell) <= _MASK:
                targets[first_edge:][(new >= full) & (new & hits == hits)] = FINISH
            (going,) = (new < full).nonzero()
            new, new_edges = new[going], new_edges[going]
        pool = np.concatenate([pool[later], new])
        pool_edges = np.concatenate([pool_edges[later], new_edges])
    targets[pool_edges[pool >= full]] = FINISH
    return Sweep(steps, targets, nodes, columns)


def _stops(puzzle: Puzzle) -> list[tuple[int, list[int], int]]:
    """The cells with a choice to make, the choices, and the cells that matter from there on."""
    by_bow: dict[int, list[int]] = {hit: [] for hit in members(puzzle.hits)}
    for berth in members(puzzle.free):
        by_bow.setdefault(berth % AREA, []).append(berth)
    stops, wanted = [], puzzle.hits
    for cell, berths in sorted(by_bow.items(), reverse=True):
        for berth in berths:
            wanted |= DECKS[berth]
        stops.append((cell, berths if puzzle.hits >> cell & 1 else [PASS, *berths], wanted))
    return stops[::-1]


def _choose(
    states: States, cell: int, berth: int, puzzle: Puzzle, tally: ShipTally
) -> tuple[Numbers, States]:
    """Which states allow this choice, and what they become."""
    if berth == PASS:
        return np.arange(len(states), dtype=np.int32), states
    length, allowed = LENGTH[berth], states & DECKS[berth] >> cell == 0
    if length in tally.room:
        allowed &= tally.room[length][states >> _REACH]
        states = states + (tally.stride[length] << _REACH)
    (sources,) = allowed.nonzero()
    return sources.astype(np.int32), states[sources] | puzzle.tables.zone[berth] >> cell


def _merge(states: States) -> tuple[States, NDArray[np.intp]]:
    """As `np.unique`, but with the sort that gains from the pool's long runs in order."""
    order = states.argsort(kind="stable")
    ordered = states[order]
    is_new = np.empty(len(states), bool)
    is_new[:1], is_new[1:] = True, ordered[1:] != ordered[:-1]
    numbers = np.empty_like(order)
    numbers[order] = is_new.cumsum() - 1
    return ordered[is_new], numbers
