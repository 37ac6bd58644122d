"""The rules' part in reading a chart: from the marks that `notation` finds to masks and ships."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from seabattle.errors import BadFileError, ImpossibleChartError
from seabattle.notation.blocks import misshapen
from seabattle.notation.grids import find_tables, refuse_loose_edges
from seabattle.notation.labels import Labels
from seabattle.notation.lists import sunk_lines
from seabattle.notation.marks import (
    INTACT,
    OUR_MARKS,
    Meaning,
    chart_meanings,
    doubt,
    legend,
    read_marks,
)
from seabattle.notation.rows import clean_lines
from seabattle.notation.tables import Table
from seabattle.rules.cells import Letters, beside, cells_in, groups, mask_of
from seabattle.rules.cutting import one_cut
from seabattle.rules.ruleset import Rules
from seabattle.rules.ships import Ship, ship_between


class WrittenChart(NamedTuple):
    fields: tuple[int, int, int, Rules, frozenset[Ship]]
    """Those of a `Chart`."""
    table: Table
    meanings: dict[str, Meaning]
    """How each mark was read; empty if the marks are our own."""


def written_chart(text: str, rules: Rules, marks: str | None = None) -> WrittenChart:
    """The one chart that the text holds. Of two boards, it is the one that shows no whole ship."""
    given, lines = read_marks(marks) if marks else {}, clean_lines(text)
    tables = find_tables(lines, rules.size)
    charts = [table for table in tables if not INTACT.intersection(table.marks) - set(given)]
    if not tables:
        raise misshapen(lines, rules.size) or BadFileError(
            "This is no chart: it needs {size} rows of {size} marks "
            "(. unknown, o miss, x hit, # sunk).",
            size=rules.size,
        )
    if len({table.marks for table in charts}) > 1:
        refuse_loose_edges(charts)
        raise BadFileError("Either of the two boards could be the chart. Keep only one.")
    table = (charts or tables)[0]
    given = {mark: each for mark, each in legend(lines).items() if mark in table.marks} | given
    meanings = chart_meanings(Counter(table.marks), given, sum(rules.ships))
    _unknown, misses, hits, sunk, water = (
        marked(table, {mark for mark in meanings if meanings[mark] is each}, rules)
        for each in Meaning
    )
    ours = meanings.items() <= OUR_MARKS.items()
    if meanings.get(".") is not Meaning.UNKNOWN and len(list(groups(hits))) > max(
        (misses | water).bit_count(), 2
    ):
        # Nobody finds more ships than water: many programs draw a miss as a cross.
        crosses = [mark for mark in meanings if meanings[mark] in (Meaning.HIT, Meaning.MISS)]
        if crosses := [mark for mark in crosses if mark not in given]:
            raise doubt(crosses, dict(meanings), given)
    if not sunk and len(tables) == 1:  # A solo game's board has crosses for its sunk ships too.
        named = ships_beside(table, sunk_lines(lines), rules)
        sunk = (
            mask_of(cell for ship in named[0] or set().union(*named) for cell in ship.cells) & hits
        )
    if not (ours or sunk or rules.touching):
        # On paper a cross serves for both. A ship with no unknown cell beside it must be sunk.
        unknown = rules.board & ~(misses | hits | water)
        sunk = sum(group for group in groups(hits) if not beside(group) & unknown)
    wrecks = _wrecks(sunk, table, lines, rules) if rules.touching else frozenset()
    fields = (misses | water & ~rules.zone(sunk), hits & ~sunk, sunk, rules, wrecks)
    return WrittenChart(fields, table, {} if ours else meanings)


def _wrecks(sunk: int, table: Table, lines: Sequence[str], rules: Rules) -> frozenset[Ship]:
    if (ships := one_cut(sunk, rules, ships_beside(table, lines, rules))) is None:
        raise ImpossibleChartError(
            "The sunk cells {cells} make no ships of this fleet.", cells=cells_in(sunk)
        )
    return frozenset(ships)


def marked(table: Table, marks: Collection[str], rules: Rules) -> int:
    """The mask of the cells that hold one of these marks."""
    cells = zip(rules.cells, table.marks, strict=True)
    return mask_of(cell for cell, mark in cells if mark in marks)


def ships_beside(table: Table, lines: Sequence[str], rules: Rules) -> list[set[Ship]]:
    """The ships that the text names: in the table's own labels, and then in the usual ones."""
    choices = [table.labels(Letters.EN), *(Labels.usual(each, rules.size) for each in Letters)]
    found = (labels.mentioned("\n".join(lines)) for labels in choices)
    return [
        {ship_between((a, b)) for a, b in each if a[0] == b[0] or a[1] == b[1]} for each in found
    ]
