"""Counting the paths of a sweep that use exactly the ships afloat.

The table has a row for each node, and a column for each tally of the ships that the nodes do not
tally themselves. Going forward, an entry is the number of ways to get there. Going backward, it is
overwritten with the number of ways to finish from there. The fleets that use a berth are then: ways
to get there, times ways to finish, summed over the edges of the berth's move.

The numbers are floats for speed, and exact while the total is below 2 ** 53, since no entry that
adds to the total is larger. Past that, a second count in 64-bit integers gives the low digits.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from seabattle.ai.berths import LENGTH
from seabattle.ai.exact.sweep import DEAD_END, FINISH, Sweep

Counts = NDArray[Any]

_WORD = 2**64


def count_fleets(sweep: Sweep, *, exact: bool = True) -> tuple[int, dict[int, int]]:
    """How many fleets there are, and how many of them use each berth.

    If not `exact`, the first six digits are right, and the count takes half the time and memory.
    """
    if not exact:
        return _count(sweep, np.float32)
    total, by_berth = _count(sweep, np.float64)
    if total < 2**53:
        return total, by_berth
    low_total, low = _count(sweep, np.uint64)
    return _joined(total, low_total), {each: _joined(by_berth[each], low[each]) for each in low}


def _joined(rough: int, low: int) -> int:
    """The number nearest to `rough` that has these low 64 bits."""
    return low + (rough - low + _WORD // 2) // _WORD * _WORD


def _count(sweep: Sweep, kind: type) -> tuple[int, dict[int, int]]:
    table: Counts = np.zeros((sweep.nodes, sweep.columns.size), kind)
    shifter = _Shifter(sweep, kind)
    table[sweep.targets[0], 0] = 1
    _forward(sweep, table, shifter)
    table[DEAD_END] = table[FINISH] = 0
    table[FINISH, -1] = 1
    by_berth = _backward(sweep, table, shifter)
    return int(table[sweep.targets[0], 0]), by_berth


class _Shifter:
    """Moves rows to the columns with one ship more or fewer. Flat arrays do this the quickest."""

    def __init__(self, sweep: Sweep, kind: type) -> None:
        self.stride = sweep.columns.stride
        rows = max((nodes.stop - nodes.start for nodes, _ in sweep.steps), default=0)
        self._room: dict[int, Counts] = {
            n: np.tile(room.astype(kind), rows) for n, room in sweep.columns.room.items()
        }

    def with_ship(self, rows: Counts, length: int) -> Counts:
        stride, shifted = self.stride[length], np.empty_like(rows)
        flat = shifted.ravel()
        np.multiply(
            rows.ravel()[:-stride], self._room[length][: rows.size][:-stride], flat[stride:]
        )
        flat[:stride] = 0
        return shifted

    def without_ship(self, rows: Counts, length: int) -> Counts:
        stride, shifted = self.stride[length], np.empty_like(rows)
        flat = shifted.ravel()
        np.multiply(
            rows.ravel()[stride:], self._room[length][: rows.size][:-stride], flat[:-stride]
        )
        flat[-stride:] = 0
        return shifted


def _forward(sweep: Sweep, table: Counts, shifter: _Shifter) -> None:
    # Several edges may share a target, which `+=` would miss. `add.at` is quick only on a flat
    # array, and adds two floats at a stroke if they are called one complex number.
    paired = table.dtype.kind == "f" and sweep.columns.size % 2 == 0
    flat = table.ravel().view(np.result_type(table, 1j) if paired else table.dtype)
    columns = np.arange(len(flat) // sweep.nodes)
    for nodes, moves in sweep.steps:
        ways = table[nodes].copy()
        shifted = {length: shifter.with_ship(ways, length) for length in shifter.stride}
        for move in moves:
            moved = _rows(shifted.get(LENGTH.get(move.berth, 0), ways), move.sources)
            places = sweep.targets[move.edges, None] * len(columns) + columns
            np.add.at(flat, places.ravel(), moved.ravel().view(flat.dtype))


def _backward(sweep: Sweep, table: Counts, shifter: _Shifter) -> dict[int, int]:
    by_berth = {}
    for nodes, moves in reversed(sweep.steps):
        ways = table[nodes]
        finishes = np.zeros_like(ways)
        for move in moves:
            onward = table.take(sweep.targets[move.edges], axis=0)
            if length := LENGTH.get(move.berth):
                if length in shifter.stride:
                    onward = shifter.without_ship(onward, length)
                by_berth[move.berth] = int(np.vecdot(_rows(ways, move.sources), onward).sum())
            if len(onward) == len(finishes):
                finishes += onward
            else:
                finishes[move.sources] += onward
        table[nodes] = finishes
    return by_berth


def _rows(table: Counts, numbers: NDArray[np.int32]) -> Counts:
    """Most moves are open to all of a cell's nodes, and need no copy."""
    return table if len(numbers) == len(table) else table.take(numbers, axis=0)
