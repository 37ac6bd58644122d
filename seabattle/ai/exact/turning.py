"""Turning and mirroring the board, which changes no chance, but may halve the work of a count."""

from functools import cache

from seabattle.ai.berths import AREA, EVERY, block, members, turns_of, within
from seabattle.ai.puzzle import Puzzle
from seabattle.rules.cells import CELLS, SIZE, Cell, square
from seabattle.rules.ruleset import Rules

_SHAPES = range(0, EVERY.bit_length(), AREA)
_BY_ROW = [sum(block(range(SIZE), range(y, y + 1)) << at for at in _SHAPES) for y in range(SIZE)]
"""The berths with their bows in each row."""


@cache
def symmetries(rules: Rules) -> list[dict[Cell, Cell]]:
    """For each way to turn or mirror the board, where it takes each cell."""
    return [{cell: CELLS[to[cell.index]] for cell in rules.cells} for to in _images(rules.size)]


def easiest_turn(puzzle: Puzzle) -> tuple[Puzzle, dict[int, int]]:
    """The puzzle turned to suit the sweep, and where that takes each berth.

    A sweep's states multiply with the choices along a row, so the fullest rows cost nearly all.
    """

    def turned(berths: int, to: dict[int, int]) -> int:
        return sum([1 << to[berth] for berth in members(berths)])

    def cost(to: dict[int, int]) -> int:
        free = turned(puzzle.free, to)
        return sum((free & row).bit_count() ** 5 for row in _BY_ROW)

    to = min(_images(puzzle.tables.rules.size), key=cost)
    wounds = tuple(turned(wound, to) for wound in puzzle.wounds)
    free, hits = turned(puzzle.free, to), turned(puzzle.hits, to)
    sunk = tuple(to[berth] for berth in puzzle.sunk)
    return puzzle._replace(sunk=sunk, free=free, hits=hits, wounds=wounds), to


@cache
def _images(size: int) -> list[dict[int, int]]:
    """For each way to turn the board, where it takes each berth. A cell is a single's berth."""
    berths = list(members(within(square(size))))
    return [{berth: turns_of(berth, size)[way] for berth in berths} for way in range(8)]
