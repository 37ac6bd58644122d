"""A chart restated as a puzzle: which ships are left, and which berths are open to them."""

from dataclasses import dataclass

from seabattle.ai.berths import BERTH_OVER, LEAVES, LENGTH, of_lengths, touching, within
from seabattle.errors import IllegalMoveError, ImpossibleChartError, Phrase
from seabattle.rules.cells import BOARD, around, cells_in, groups
from seabattle.rules.chart import Chart
from seabattle.rules.ruleset import RUSSIAN


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A fleet fits the chart if its `afloat` ships take `free` berths and cover every hit."""

    sunk: tuple[int, ...]
    """The berths of the sunk ships."""
    afloat: tuple[int, ...]
    """The lengths of the others, longest first."""
    free: int
    hits: int
    wounds: tuple[int, ...]
    """For each line of hits, the free berths that cover it."""


def puzzle_of(chart: Chart) -> Puzzle:
    """Refuses a chart with a fault that can be pointed at. `chances.witness` finds the rest."""
    marks = (chart.misses, chart.hits, chart.sunk)
    if min(marks) < 0 or chart.shot > BOARD or sum(marks) != chart.shot:
        raise impossible(Phrase("its marks overlap or lie off the board"))
    sunk = _sunk_berths(chart.sunk)
    afloat = RUSSIAN.lengths_left(LENGTH[berth] for berth in sunk)
    # A ship that lay wholly on hits would have been sunk.
    free = within(BOARD & ~chart.misses & ~around(chart.sunk)) & ~within(chart.hits)
    free &= of_lengths(afloat)
    for hit in cells_in(chart.hits):
        free &= touching(hit.mask) | ~touching(around(hit.mask))  # Cover a hit, or keep clear.
    wounds = {line: free & touching(line) for line in groups(chart.hits)}
    for line, berths in wounds.items():
        if not berths:
            raise impossible(Phrase("no ship afloat can lie at {cells}", cells=cells_in(line)))
    return Puzzle(sunk, afloat, free, chart.hits, tuple(wounds.values()))


def require_afloat(chart: Chart) -> None:
    if not chart.afloat:
        raise IllegalMoveError(
            "The whole fleet is sunk: there is nothing left to fire at.", code="game_over"
        )


def _sunk_berths(cells: int) -> tuple[int, ...]:
    berths: list[int] = []
    for ship in groups(cells):
        if (berth := BERTH_OVER.get(ship)) is None:
            raise impossible(Phrase("the sunk cells {cells} make no ship", cells=cells_in(ship)))
        if any(not LEAVES[other] >> berth & 1 for other in berths):
            raise impossible(
                Phrase("the sunk ship at {cells} touches another", cells=cells_in(ship))
            )
        berths.append(berth)
        length = LENGTH[berth]
        if sum(LENGTH[each] == length for each in berths) > RUSSIAN.ships.count(length):
            raise impossible(Phrase("too many {length}-deck ships are sunk", length=length))
    return tuple(berths)


def impossible(cause: Phrase) -> ImpossibleChartError:
    return ImpossibleChartError(
        "No fleet fits this chart: {cause}. Check the marks: a sunk ship is marked #, "
        "and x is a hit on a ship still afloat.",
        cause=cause,
    )


def no_room() -> ImpossibleChartError:
    return impossible(Phrase("there is no room for all the ships afloat"))
