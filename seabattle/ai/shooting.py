"""How each level chooses its shot.

`easy` fires at random, and `normal` at the cell with the best *score*, which is nearly its chance.
`hard` follows the plan of `safe_shooting`. In a *bold* game it too takes the best score, by its
beliefs about this opponent. It is bold only as often as the opponent's past fleets have paid for,
or when it expects a ship in one very berth, as in a fleet that it has seen before.

Where singles do not decide the game, `hard` always takes one of the best scores.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from math import exp
from random import Random

from seabattle.ai.beliefs import NOTHING, Memory, read_shares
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
from seabattle.ai.safe_shooting import merits_of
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
"""What the score of a cell on the diagonals of `_lattice` is multiplied by."""

_WHIM = 0.02
"""Each score gets a random bonus of up to this share of the best, to shuffle near equals."""
_OPENINGS = 16
"""The first shot is any of this many best cells."""
_EARLY_MISSES, _EARLY_CHOICES = 10, 4
"""Until it has missed so often, `hard` takes any of this many best scores, if they are as good."""
_AS_GOOD = 0.9
"""A score is as good as the best if it reaches this share of it."""
_HOPELESS = 500
"""A merit counts as at most this far below the best, since `exp` of much more would overflow."""
_EXPECTED = 0.5
"""If memory gives one berth this chance, `hard` fires by the scores even in a safe game."""


def next_shot(level: Level, seed: int | str, chart: Chart, memory: Memory, stop: Stop) -> Cell:
    """Return the level's shot. Once `stop()` is true, it fires with what it has found so far."""
    puzzle = puzzle_of(chart)
    witness(puzzle)
    require_afloat(chart)
    rng = Random(f"{seed}/aim/{chart.shot.bit_count()}")
    match level:
        case Level.EASY:
            return _careless_shot(chart, puzzle, rng)
        case Level.NORMAL:
            return _sampled_shot(chart, puzzle, rng, stop)
    bold = Random(f"{seed}/bold").random() < memory.boldness
    safe = singles_decide(chart.rules) and not bold
    shares: Shares = {}
    if not safe or max(puzzle.afloat) > 1 or memory.repeats.fleets:  # Else no beliefs are needed.
        shares = shares_by_room(puzzle) if stop and stop() else read_shares(puzzle, memory, bold)
        if not safe or (memory.habits and max(shares.values()) > _EXPECTED):
            return _by_score(chart, puzzle, shares, rng)
    return _by_merit(chart, puzzle, shares, seed, rng)


def good_cells(chart: Chart) -> int:
    """Return the mask of the cells that `hard` thinks as good as the best, at a first meeting."""
    puzzle = puzzle_of(chart)
    cells = list(_possible(_targets(chart, puzzle), puzzle))
    shares = read_shares(puzzle, NOTHING, bold=False)
    if not singles_decide(chart.rules):
        scores = _scores(chart, puzzle, shares)
        least = _AS_GOOD * max(scores[each.index] for each in cells)
        cells = [each for each in cells if scores[each.index] >= least]
    elif max(puzzle.afloat) > 1:
        merits = merits_of([each.index for each in cells], chart, puzzle, shares)
        best = sorted(merits.of_cell.values(), reverse=True)
        least = best[0] - merits.leeway if chart.shot else best[:_OPENINGS][-1] - 1e-9
        cells = [each for each in cells if merits.of_cell[each.index] >= least]
    return mask_of(cells)


def _careless_shot(chart: Chart, puzzle: Puzzle, rng: Random) -> Cell:
    """Choose `easy`'s shot: it finishes a wounded ship, and otherwise fires at random."""
    if not chart.hits and rng.random() < _FORGETFULNESS:
        return rng.choice(cells_in(chart.rules.board & ~chart.shot))
    cells = _targets(chart, puzzle)
    rng.shuffle(cells)
    return next(_possible(cells, puzzle))


def _sampled_shot(chart: Chart, puzzle: Puzzle, rng: Random, stop: Stop) -> Cell:
    """Choose `normal`'s shot: it takes every legal fleet as equally likely."""
    # The singles' chances differ by less than a sample could show, and ships that may touch hinder
    # each other so little that room tells their chances better.
    if max(puzzle.afloat) == 1 or chart.rules.touching:
        shares = shares_by_room(puzzle)
    else:
        shares = sample(puzzle, rng, _FLEETS, stop)
    return _choose(chart, puzzle, _ranked(chart, puzzle, _scores(chart, puzzle, shares), rng), rng)


def _by_merit(chart: Chart, puzzle: Puzzle, shares: Shares, seed: int | str, rng: Random) -> Cell:
    """Draw a cell with a chance in proportion to `e ** merit`, as the first of a race to end."""
    cells = _targets(chart, puzzle)
    steady = merits_of([cell.index for cell in cells], chart, puzzle, shares)
    merits = steady.with_mood(seed, chart.rules.size)
    best = max(merits.values())
    cells.sort(key=lambda cell: rng.expovariate(1) * exp(min(best - merits[cell.index], _HOPELESS)))
    return _choose(chart, puzzle, cells, rng)


def _by_score(chart: Chart, puzzle: Puzzle, shares: Shares, rng: Random) -> Cell:
    """Take the best score, or early in the game one of the few that are as good."""
    scores = _scores(chart, puzzle, shares)
    if chart.hits:
        return _choose(chart, puzzle, _ranked(chart, puzzle, scores, rng), rng)
    for cell in _lattice(chart, min(puzzle.afloat)):
        scores[cell.index] *= _LATTICE_BONUS
    early = chart.misses.bit_count() < _EARLY_MISSES * len(chart.rules.cells) / AREA
    cells = _ranked(chart, puzzle, scores, rng)
    best = scores[next(_possible(cells, puzzle)).index]
    cells = [cell for cell in cells if scores[cell.index] >= min(best, _AS_GOOD * best)]
    return _choose(chart, puzzle, cells, rng, _EARLY_CHOICES if early else 1)


def _ranked(chart: Chart, puzzle: Puzzle, scores: list[float], rng: Random) -> list[Cell]:
    """List the cells that may be fired at, the best score first, with near equals shuffled."""
    cells = _targets(chart, puzzle)
    whim = _WHIM * max(abs(scores[cell.index]) for cell in cells)
    return sorted(cells, key=lambda cell: scores[cell.index] + whim * rng.random(), reverse=True)


def _choose(chart: Chart, puzzle: Puzzle, cells: list[Cell], rng: Random, choices: int = 1) -> Cell:
    """Choose among the first `choices` of the ranked cells, or among more for the opening."""
    if not chart.shot and can_hold(puzzle, opening := rng.choice(cells[:_OPENINGS])):
        return opening
    return rng.choice(list(islice(_possible(cells, puzzle), choices)))


def _scores(chart: Chart, puzzle: Puzzle, shares: Shares) -> list[float]:
    """Score each cell: the worth of what it may hit, less the cost of a needless shot."""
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
    """Return diagonals so close that the shortest ship must cross one, those most shot at."""
    if shortest == 1 or not chart.shot:
        return []
    lattices = [
        [cell for cell in chart.rules.cells if (cell.x + slant * cell.y) % shortest == offset]
        for slant in (1, -1)
        for offset in range(shortest)
    ]
    return max(lattices, key=lambda cells: (mask_of(cells) & chart.shot).bit_count())


def _targets(chart: Chart, puzzle: Puzzle) -> list[Cell]:
    """List the cells that may carry on a wounded ship, or if there is none, all that may hit."""
    if puzzle.wounds:
        berths = puzzle.free & covering(chart.hits) if chart.rules.touching else puzzle.wounds[0]
        cells = covered_by(berths) & beside(chart.hits)
    else:
        cells = covered_by(puzzle.free)
    return [CELLS[cell] for cell in members(cells & ~chart.shot)]


def _possible(cells: list[Cell], puzzle: Puzzle) -> Iterator[Cell]:
    """Keep the cells that can hold a deck: a free berth may leave the other ships no room."""
    return (cell for cell in cells if can_hold(puzzle, cell))
