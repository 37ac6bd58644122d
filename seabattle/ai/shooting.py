"""How each level ranks the cells that it might fire at."""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

from seabattle.ai.beliefs import Memory, read_shares
from seabattle.ai.berths import (
    AREA,
    DECKS,
    LENGTH,
    Shares,
    by_cell,
    cells_of,
    covered_by,
    covering,
    listed,
    members,
)
from seabattle.ai.estimates import given_hits, sample, shares_by_room
from seabattle.ai.habits import singles_decide
from seabattle.ai.puzzle import Puzzle, can_hold, puzzle_of, require_afloat, witness
from seabattle.rules.cells import CELLS, SIZE, Cell, beside, cells_in, mask_of
from seabattle.rules.chart import Chart
from seabattle.rules.levels import Level

Stop = Callable[[], bool] | None

_FORGETFULNESS = 0.55
"""How often `easy` forgets that ships cannot touch. If it never did, it would need 59 shots."""

_FLEETS = 700
"""How many fleets `normal` draws for a shot."""

_WORTH = {1: 0.8, 2: 0.88, 3: 0.88, 4: 0.63, 5: 0.63}
"""What finding each ship is worth. The longest will turn up anyway, in the search for the rest."""
_WORTH_PER_CLEARED = 0.03
"""Finding a long ship is worth this much more for each unknown cell that its sinking will clear."""
_WASTE_PER_SINGLE = 0.09
"""The cost of a shot beside a ship, whose sinking would have cleared the cell for nothing.

The more singles are afloat, the more of the open water must be shot anyway, and the more such a
shot costs by comparison.
"""
_BREVITY = 2.5
"""Where no singles decide the game, a ship's worth falls as this power of its length."""
_LATTICE_BONUS = 1.2

_WHIM = 0.02
"""Each score gets a random bonus of up to this share of the best, to shuffle near equals."""
_OPENINGS = 16
"""The first shot is any of this many best cells."""
_EARLY_MISSES, _EARLY_CHOICES = 10, 4
"""Until it has missed so often, `hard` searches at any of its few best cells.

Many cells are nearly equal then, so this costs little, and it makes millions of different games.
"""
_NEARLY, _VERY_NEARLY = 0.7, 0.9
"""The least share of the best score among those choices: with memory; and with no singles to seek.

In both cases a few cells can stand far above the rest.
"""


def next_shot(level: Level, seed: int | str, chart: Chart, memory: Memory, stop: Stop) -> Cell:
    puzzle = puzzle_of(chart)
    witness(puzzle)
    require_afloat(chart)
    rng = Random(f"{seed}/aim/{chart.shot.bit_count()}")
    match level:
        case Level.EASY:
            return _careless_shot(chart, puzzle, rng)
        case Level.NORMAL:
            return _sampled_shot(chart, puzzle, rng, stop)
    return _reading_shot(chart, puzzle, rng, stop, memory)


def _careless_shot(chart: Chart, puzzle: Puzzle, rng: Random) -> Cell:
    """`easy` finishes a wounded ship, and otherwise fires at random."""
    if not chart.hits and rng.random() < _FORGETFULNESS:
        return rng.choice(cells_in(chart.rules.board & ~chart.shot))
    cells = _targets(chart, puzzle)
    rng.shuffle(cells)
    return next(_possible(cells, puzzle))


def _sampled_shot(chart: Chart, puzzle: Puzzle, rng: Random, stop: Stop) -> Cell:
    """`normal` takes every legal fleet as equally likely."""
    # The singles' chances differ by less than a sample could show, and ships that may touch hinder
    # each other so little that room tells their chances better.
    if max(puzzle.afloat) == 1 or chart.rules.touching:
        shares = shares_by_room(puzzle)
    else:
        shares = sample(puzzle, rng, _FLEETS, stop)
    return _choose(chart, puzzle, _ranked(chart, puzzle, _scores(chart, puzzle, shares), rng), rng)


def _reading_shot(chart: Chart, puzzle: Puzzle, rng: Random, stop: Stop, memory: Memory) -> Cell:
    """`hard` leans toward the berths that this opponent seems to like, if there is time to look."""
    shares = shares_by_room(puzzle) if stop and stop() else read_shares(puzzle, memory)
    scores = _scores(chart, puzzle, shares)
    if chart.hits:
        return _choose(chart, puzzle, _ranked(chart, puzzle, scores, rng), rng)
    for cell in _lattice(chart, min(puzzle.afloat)):
        scores[cell.index] *= _LATTICE_BONUS
    early = chart.misses.bit_count() < _EARLY_MISSES * len(chart.rules.cells) / AREA
    cells = _ranked(chart, puzzle, scores, rng)
    if nearly := (_NEARLY if memory.habits else 0) if singles_decide(chart.rules) else _VERY_NEARLY:
        best = next(_possible(cells, puzzle))
        least = min(scores[best.index], nearly * scores[best.index])
        cells = [cell for cell in cells if scores[cell.index] >= least]
    return _choose(chart, puzzle, cells, rng, _EARLY_CHOICES if early else 1)


def _ranked(chart: Chart, puzzle: Puzzle, scores: list[float], rng: Random) -> list[Cell]:
    cells = _targets(chart, puzzle)
    whim = _WHIM * max(abs(scores[cell.index]) for cell in cells)
    return sorted(cells, key=lambda cell: scores[cell.index] + whim * rng.random(), reverse=True)


def _choose(chart: Chart, puzzle: Puzzle, cells: list[Cell], rng: Random, choices: int = 1) -> Cell:
    if not chart.shot and can_hold(puzzle, opening := rng.choice(cells[:_OPENINGS])):
        return opening
    return rng.choice(list(islice(_possible(cells, puzzle), choices)))


def _scores(chart: Chart, puzzle: Puzzle, shares: Shares) -> list[float]:
    """For each cell, the worth of what it may hit, less the cost of a shot that a sinking saves."""
    if puzzle.wounds and chart.rules.touching:
        return by_cell(given_hits(puzzle, shares))
    if puzzle.wounds:
        return by_cell({berth: shares[berth] for berth in members(puzzle.wounds[0])})
    if max(puzzle.afloat) == 1:
        return by_cell(shares)
    if not singles_decide(chart.rules):
        return by_cell({berth: each / LENGTH[berth] ** _BREVITY for berth, each in shares.items()})
    scores, unknown, zone = [0.0] * AREA, chart.unknown, puzzle.tables.zone
    waste = _WASTE_PER_SINGLE * puzzle.afloat.count(1)
    for berth, share in shares.items():
        length = LENGTH[berth]
        cleared = (zone[berth] & unknown).bit_count() - length if length > 1 else 0
        gain, cost = share * (_WORTH[length] + _WORTH_PER_CLEARED * cleared), share * waste
        for cell in cells_of(berth):
            scores[cell] += gain
        first = max(0, berth % AREA - SIZE - 1)  # Counted from here, most borders are alike.
        for cell in listed((zone[berth] ^ DECKS[berth]) >> first):
            scores[first + cell] -= cost
    return scores


def _lattice(chart: Chart, shortest: int) -> list[Cell]:
    """Diagonals so far apart that the shortest ship must cross one: those most fired at so far."""
    if shortest == 1 or not chart.shot:
        return []
    lattices = [
        [cell for cell in chart.rules.cells if (cell.x + slant * cell.y) % shortest == offset]
        for slant in (1, -1)
        for offset in range(shortest)
    ]
    return max(lattices, key=lambda cells: (mask_of(cells) & chart.shot).bit_count())


def _targets(chart: Chart, puzzle: Puzzle) -> list[Cell]:
    """The cells that may carry on a wounded ship; if there is none, all that may hold one."""
    if puzzle.wounds:
        berths = puzzle.free & covering(chart.hits) if chart.rules.touching else puzzle.wounds[0]
        cells = covered_by(berths) & beside(chart.hits)
    else:
        cells = covered_by(puzzle.free)
    return [CELLS[cell] for cell in members(cells & ~chart.shot)]


def _possible(cells: list[Cell], puzzle: Puzzle) -> Iterator[Cell]:
    """A free berth may still leave the other ships no room, so each cell is checked exactly."""
    return (cell for cell in cells if can_hold(puzzle, cell))
