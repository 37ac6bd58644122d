"""A hint: the chance of a hit in every cell, if every legal fleet is equally likely."""

from dataclasses import dataclass
from functools import lru_cache, partial
from math import inf
from random import Random

from seabattle.ai.berths import Shares, by_cell
from seabattle.ai.estimates import sample_and_worth
from seabattle.ai.exact import odds_within
from seabattle.ai.puzzle import could_hit, puzzle_of, require_afloat
from seabattle.errors import require
from seabattle.games.session import Session
from seabattle.notation.labels import Labels
from seabattle.rules.cells import Cell
from seabattle.rules.chart import Chart
from seabattle.rules.events import Player
from seabattle.store.json_values import Json, fields_of

_BEST = 5
_WORK = 300_000_000
"""The most work for a hint's count. It takes about a second, and suffices for the named rules."""
_FLEETS = 40_000
_LEAST_WORTH = 0.1
"""A sample is poor if its weighted draws are worth less than this share of as many even ones."""
_MORE_DRAWS = 3
"""If a sample is poor and the chart cannot be counted, so many times more fleets are drawn."""
_DIGITS = 5


@dataclass(frozen=True, slots=True)
class Hint:
    """The chance of a hit in each cell of a chart, and the best cells to fire at."""

    chart: Chart
    chances: tuple[float, ...]
    """For each cell in reading order, the chance that it holds a deck: 1 if it has been hit."""
    best: tuple[Cell, ...]
    """The few likeliest cells not yet shot, best first."""
    layouts: int | None
    """How many fleets fit the chart; None if they were not counted exactly."""
    doubt: float = 0.0
    """How far a chance may be out: for a sample, two standard errors."""

    def at(self, cell: Cell) -> float:
        """Return the chance that the cell holds a deck, which is 1 if it has been hit."""
        return self.chances[self.chart.rules.index(cell)]

    def of_hit(self, cell: Cell) -> float:
        """Return the chance that a shot at the cell hits, which is 0 if it has been shot at."""
        return 0.0 if cell.mask & self.chart.shot else self.at(cell)

    def is_best(self, cell: Cell) -> bool:
        """Return whether no cell is likelier to hit than this one, within the estimate's error.

        The error is allowed for because the highest of many estimates is usually too high.
        """
        shortfall = self.at(self.best[0]) - self.of_hit(cell)
        return self.of_hit(cell) > 0 and shortfall <= self.doubt

    @property
    def exact(self) -> bool:
        return self.layouts is not None


def advise(
    chart: Chart, *, work: float = _WORK, exact_work: float = inf, fleets: int = _FLEETS
) -> Hint:
    """Return the chart's hint. The same call always gives the same hint.

    The chances are counted if that takes at most this much `work`, and otherwise estimated from a
    sample of so many `fleets`. A count of more than `exact_work` keeps only six digits.
    """
    require(chart, Chart)
    return _advice(chart, work, exact_work, fleets)


def take_hint(session: Session, player: Player | None = None, *, exact: bool = False) -> Hint:
    """Return a hint for a player of a game, after saving in the game's log that it was taken."""
    found = advise(session.enemy_chart(player), work=inf if exact else _WORK)
    session.note_hint(found.best[0], player)
    return found


@lru_cache(maxsize=256)  # The empty chart is the slowest, and every game has it.
def _advice(chart: Chart, work: float, exact_work: float, fleets: int) -> Hint:
    found = odds_within(chart, work, exact_work)
    if not found:
        draw = partial(sample_and_worth, puzzle_of(chart), Random(str(chart)))
        shares, worth = draw(fleets)
        if worth < _LEAST_WORTH * fleets:
            # On a crowded chart a few heavy draws outweigh the rest, but there is less to count.
            found = odds_within(chart, _WORK, exact_work) if work < _WORK else None
            if not found:
                shares, worth = draw(fleets := _MORE_DRAWS * fleets)
        if not found:
            return _hint(chart, _estimated(chart, shares, fleets), None, worth**-0.5)
    if found.exact:
        return _hint(chart, found.chances, found.layouts, 0.0)
    return _hint(chart, _rounded(found.chances), None, 2 / 10**_DIGITS)


def _rounded(chances: tuple[float, ...]) -> tuple[float, ...]:
    """Round off the doubtful digits, so that a certain hit is 1. A possible hit stays above 0."""
    return tuple(min(round(chance, _DIGITS) or chance, 1.0) for chance in chances)


def _estimated(chart: Chart, shares: Shares, fleets: int) -> tuple[float, ...]:
    chances = by_cell(shares)
    for cell in chart.rules.cells:
        if cell.mask & (chart.hits | chart.sunk):
            chances[cell.index] = 1.0
        elif not chances[cell.index] and cell.mask & chart.unknown and could_hit(chart, cell):
            chances[cell.index] = 1 / fleets  # No draw reached it, but 0 would mean impossible.
    return tuple(min(chances[cell.index], 1.0) for cell in chart.rules.cells)


def _hint(chart: Chart, chances: tuple[float, ...], layouts: int | None, doubt: float) -> Hint:
    require_afloat(chart)
    at = dict(zip(chart.rules.cells, chances, strict=True))
    cells = [cell for cell, chance in at.items() if chance and not cell.mask & chart.shot]
    cells.sort(key=lambda cell: -at[cell])
    return Hint(chart, chances, tuple(cells[:_BEST]), layouts, doubt)


def hint_json(hint: Hint, labels: Labels) -> Json:
    """Return a hint's JSON form. For a hint in a saved game, the caller fills in `game`."""
    best = [
        {"cell": str(cell), "label": labels.name(cell.x, cell.y), "chance": hint.at(cell)}
        for cell in hint.best
    ]
    figures = fields_of(hint, "exact", "layouts", "chances")
    return {"game": None, "best": best, "chart": hint.chart.rows(), **figures}
