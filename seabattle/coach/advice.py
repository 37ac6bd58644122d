"""Advice: the cell to fire at, and the cells that are as good.

The likeliest cell is not always the best one. A player who always takes it searches in an order
that can be foreseen, and a careful hider puts the last ships where that order ends. So the advice
follows the safe plan of the level `hard`, which chooses at random among the good cells.
"""

from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from math import inf
from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING

from seabattle.ai.beliefs import NOTHING
from seabattle.ai.berths import members, turns_of
from seabattle.ai.shooting import good_cells, next_shot
from seabattle.coach.explaining import why_text
from seabattle.coach.hints import HINT_WORK, Hint, hint_for, sure_hits
from seabattle.errors import integer, require
from seabattle.notation.labels import Labels
from seabattle.rules.cells import Cell, cells_in
from seabattle.rules.chart import Chart
from seabattle.rules.events import Player
from seabattle.rules.levels import Level
from seabattle.store.json_values import Json, fields_of, to_json

if TYPE_CHECKING:  # The library's `advise` must not load the save file's code.
    from seabattle.games.session import Session


@dataclass(frozen=True)
class Advice:
    """The cell to fire at. The chances behind it are counted only when they are first asked for."""

    chart: Chart = field(repr=False)
    cell: Cell
    alike: tuple[Cell, ...] = field(repr=False)
    """The cells that are as good, in reading order. `cell` is among them."""
    work: float = field(default=HINT_WORK, repr=False)
    """The most work that the count may take. Past it, the chances are estimated."""

    @cached_property
    def hint(self) -> Hint:
        """The chances of all the cells."""
        return hint_for(self.chart, work=self.work)

    @property
    def chance(self) -> float:
        """The chance that the advised cell is a hit, if every legal fleet is equally likely."""
        return self.hint.at(self.cell)

    @property
    def why(self) -> str:
        """A sentence that says why the cell is a good one."""
        return why_text(self.hint, self.cell)


def advise(chart: Chart, seed: int | str | None = None) -> Advice:
    """Return advice on the chart. Give one seed for a whole game, or none at all.

    Raises `ImpossibleChartError` if no fleet fits the chart, and `IllegalMoveError` if the whole
    fleet is sunk.
    """
    require(chart, Chart)
    if not isinstance(seed, str):
        seed = _unforeseen_seed(chart) if seed is None else integer(seed)
    cell = next_shot(Level.HARD, seed, chart, NOTHING, None)
    if sure := sure_hits(chart):
        return Advice(chart, cell if cell in sure else sure[0], sure)
    return Advice(chart, cell, tuple(cells_in(good_cells(chart) | _mirror_images(cell, chart))))


def _unforeseen_seed(chart: Chart) -> str:
    """Return a random seed, which stays the same from a game's first shot to its last.

    The plan searches in a pattern that the seed draws, and much of its strength lies in keeping to
    one pattern.
    """
    if not chart.shot:
        _game_seed.cache_clear()
    return _game_seed()


@cache
def _game_seed() -> str:
    return str(SystemRandom().getrandbits(128))


def _mirror_images(cell: Cell, chart: Chart) -> int:
    """Return the mask of the cell's images under the turns and mirrors that keep the chart."""
    size, turns = chart.rules.size, list(range(8))
    for marks in (chart.misses, chart.hits, chart.sunk):
        for each in members(marks):  # A cell's number is also that of a single's berth.
            turns = [turn for turn in turns if marks >> turns_of(each, size)[turn] & 1]
    return sum({1 << turns_of(cell.index, size)[turn] for turn in turns})


def counted_advice(chart: Chart, seed: str, *, exact: bool = False) -> Advice:
    """Return advice whose chances are counted already. With `exact`, however long that takes."""
    advice = replace(advise(chart, seed), work=inf if exact else HINT_WORK)
    _counted = advice.hint
    return advice


def private_seed(occasion: object) -> str:
    """Return a seed that is always the same for this occasion on this machine.

    So asking twice gives the same advice. The seed holds the nanosecond at which the program was
    installed, which no opponent knows, and nothing of any fleet, which the advice could give away.
    """
    return f"{Path(__file__).stat().st_ctime_ns}/{occasion}"


def take_hint(session: "Session", player: Player | None = None, *, exact: bool = False) -> Advice:
    """Return advice for a player of a game, after saving in the game's log that it was taken."""
    chart, game = session.enemy_chart(player), session.snapshot
    advice = counted_advice(chart, private_seed((game.id, game.entries[0].at.date())), exact=exact)
    session.note_hint(advice.cell, player)
    return advice


def hint_json(advice: Advice, labels: Labels) -> Json:
    """Return a hint's JSON form. For a hint in a saved game, the caller fills in `game`."""
    hint = advice.hint

    def shot(cell: Cell) -> Json:
        return {"cell": str(cell), "label": labels.name(cell.x, cell.y), "chance": hint.at(cell)}

    reasons = {"alike": to_json(advice.alike), "why": why_text(hint, advice.cell, labels=labels)}
    return {
        "game": None,
        "advice": shot(advice.cell) | reasons,
        "best": list(map(shot, hint.best)),
        "chart": hint.chart.rows(),
        **fields_of(hint, "exact", "layouts", "chances"),
    }
