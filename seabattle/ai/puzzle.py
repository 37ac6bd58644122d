"""A chart restated as a puzzle: which ships are left, and which berths are open to them."""

from typing import NamedTuple

from seabattle.ai.berths import (
    BERTH_OVER,
    LENGTH,
    BerthTables,
    covering,
    of_lengths,
    tables_for,
    within,
)
from seabattle.errors import IllegalMoveError, ImpossibleChartError, Phrase, require
from seabattle.rules.cells import cells_in, groups
from seabattle.rules.chart import Chart


class Puzzle(NamedTuple):
    """A fleet fits the chart if its `afloat` ships take `free` berths and cover every hit."""

    tables: BerthTables
    sunk: tuple[int, ...]
    """The berths of the sunk ships."""
    afloat: tuple[int, ...]
    """The lengths of the others, longest first."""
    free: int
    hits: int
    wounds: tuple[int, ...]
    """For each wound, the free berths that cover it.

    A wound is the hits that must belong to one ship: a line of them, or where ships may touch, one.
    A ship can run through several wounds.
    """


def puzzle_of(chart: Chart) -> Puzzle:
    """Refuses a chart with a fault that can be pointed at. `chances.witness` finds the rest."""
    require(chart, Chart)
    rules, tables = chart.rules, tables_for(chart.rules)
    marks = (chart.misses, chart.hits, chart.sunk)
    if chart.shot & ~rules.board or sum(marks) != chart.shot:
        raise impossible(Phrase("its marks overlap or lie off the board"))
    if sum(chart.sunk_ships) != chart.sunk:
        raise impossible(Phrase("its sunk ships are not its sunk cells"))
    sunk = _sunk_berths(chart, tables)
    afloat = rules.lengths_left(LENGTH[berth] for berth in sunk)
    # A ship that lay wholly on hits would have been sunk.
    free = within(rules.board & ~chart.misses & ~rules.zone(chart.sunk)) & ~within(chart.hits)
    free &= of_lengths(afloat)
    hits = [cell.mask for cell in cells_in(chart.hits)]
    for hit in hits:
        free &= covering(hit) | ~covering(rules.zone(hit))  # Cover a hit, or keep clear.
    lines = hits if rules.touching else groups(chart.hits)
    wounds = {line: free & covering(line) for line in lines}
    for line, berths in wounds.items():
        if not berths:
            raise impossible(Phrase("no ship afloat can lie at {cells}", cells=cells_in(line)))
    return Puzzle(tables, sunk, afloat, free, chart.hits, tuple(wounds.values()))


def require_afloat(chart: Chart) -> None:
    if not chart.afloat:
        raise IllegalMoveError(
            "The whole fleet is sunk: there is nothing left to fire at.", code="game_over"
        )


def _sunk_berths(chart: Chart, tables: BerthTables) -> tuple[int, ...]:
    berths: list[int] = []
    for ship in chart.sunk_ships:
        if (berth := BERTH_OVER.get(ship)) is None or not tables.every >> berth & 1:
            raise impossible(Phrase("the sunk cells {cells} make no ship", cells=cells_in(ship)))
        if any(not tables.leaves[other] >> berth & 1 for other in berths):
            raise impossible(
                Phrase("the sunk ship at {cells} touches another", cells=cells_in(ship))
            )
        berths.append(berth)
        length = LENGTH[berth]
        if sum(LENGTH[each] == length for each in berths) > chart.rules.ships.count(length):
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
