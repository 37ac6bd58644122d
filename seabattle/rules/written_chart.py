"""Reading a chart from a user's text: the marks that `notation` finds become masks and ships."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from seabattle.errors import BadFileError, ImpossibleChartError
from seabattle.notation.grids import (
    Table,
    find_tables,
    misshapen,
    refuse_loose_edges,
    wrong_row_count,
)
from seabattle.notation.labels import Labels
from seabattle.notation.marks import INTACT, OUR_MARKS, Key, Meaning, legend, read_marks
from seabattle.notation.tokens import clean_lines
from seabattle.rules.cells import Letters, around, beside, cells_in, groups, in_rows, mask_of
from seabattle.rules.cutting import one_cut
from seabattle.rules.ruleset import Rules
from seabattle.rules.ships import Ship, ship_between


class WrittenChart(NamedTuple):
    fields: tuple[int, int, int, Rules, frozenset[Ship]]
    """The arguments that make the `Chart`."""
    table: Table
    meanings: dict[str, Meaning]
    """How each mark was read. It is empty if the marks are our own."""
    lucky: bool
    """Whether it shows more ships hit than misses, as it would if its crosses were the misses."""
    hits_were_sorted: bool
    """Whether no mark told sunk ships from wounded ones, so that the reader had to choose."""


def written_chart(text: str, rules: Rules, marks: str | None = None) -> WrittenChart:
    """Return the text's one chart. Of two boards, it is the one that shows no whole ship."""
    given, lines = read_marks(marks) if marks else {}, clean_lines(text)
    if not (tables := find_tables(lines, rules.size)):
        raise misshapen(lines, rules.size) or BadFileError(
            "This is no chart: it needs {size} rows of {size} marks "
            "(. unknown, o miss, x hit, # sunk).",
            size=rules.size,
        )
    charts = [table for table in tables if not INTACT.intersection(table.marks) - set(given)]
    if len({table.marks for table in charts}) > 1:
        refuse_loose_edges(charts)
        raise BadFileError("Either of the two boards could be the chart. Keep only one.")
    table = (charts or tables)[0]
    given = {mark: each for mark, each in legend(lines).items() if mark in table.marks} | given
    key = Key(Counter(table.marks), given)
    water_marks = [*given, *key.marks(Meaning.UNKNOWN)[:1]]
    if refusal := ruled_line(table, key.marks(Meaning.SUNK), water_marks, rules):
        raise refusal
    near = around(marked(table, key.marks(Meaning.HIT, Meaning.SUNK), rules))
    key.settle(sum(rules.ships), {m for m in key.counts if marked(table, [m], rules) & ~near})
    unknown, misses, hits, sunk, water = (marked(table, key.marks(m), rules) for m in Meaning)

    wounded, missed = len(list(groups(hits))), (misses | water).bit_count()
    if wounded > max(missed, 2) and "." not in key.marks(Meaning.UNKNOWN):
        key.refuse(key.marks(Meaning.HIT, Meaning.MISS))  # Many programs draw a miss as a cross.
    if not sunk and len(tables) == 1:  # A solo game's board has crosses for its sunk ships too.
        notes = [line for line in lines if re.match(r"(?i)\s*(?:sunk|потоплены|убиты):", line)]
        named = ships_beside(table, notes, rules)
        sunk = hits & mask_of(c for ship in named[0] or set().union(*named) for c in ship.cells)
    ours = key.meanings.items() <= OUR_MARKS.items()
    unsorted = bool(hits and not (ours or sunk or Meaning.SUNK in given.values()))
    if unsorted and not rules.touching:
        # On paper a cross serves for both. A ship with no unknown cell beside it must be sunk.
        sunk = sum(group for group in groups(hits) if not beside(group) & unknown)
    wrecks = one_cut(sunk, rules, ships_beside(table, lines, rules)) if rules.touching else ()
    if wrecks is None:
        raise ImpossibleChartError(
            "The sunk cells {cells} make no ships of this fleet.", cells=cells_in(sunk)
        )
    return WrittenChart(
        (misses | water & ~rules.zone(sunk), hits & ~sunk, sunk, rules, frozenset(wrecks)),
        table,
        {mark: meaning for mark, meaning in key.meanings.items() if meaning and not ours},
        wounded > missed and not given,
        unsorted,
    )


def ruled_line(
    table: Table, decks: Collection[str], water: Collection[str], rules: Rules
) -> BadFileError | None:
    """Return a refusal if a decorative line, such as `----------`, may stand for a missing row.

    Such a line is a true row if a label says so, if it is a row of ships or the water that `sb`
    draws beside sunk ships, or if its mark is that of the open water and it underlines no title.
    A star or a wave, which people seldom rule lines with, need only be common in the other rows.
    """
    rows = list(map(mask_of, in_rows(rules.cells)))
    wrecks = around(marked(table, {"#"}, rules)) & rules.board
    cleared = 0 if wrecks & ~marked(table, {*"#-oO"}, rules) else wrecks
    trusted = {*water, max(table.marks, key=table.marks.count)}
    trusted.update(decks if rules.touching or rules.size in rules.ships else ())
    for mark in () if table.rows else sorted({*"-–—=_~*+#"} - trusted):
        cells = marked(table, {mark}, rules)
        ruled = [row for row in rows if not row & ~cells and row & ~cleared]
        is_common = mark in "~*" and (cells & ~sum(ruled)).bit_count() >= rules.size
        if 0 < len(ruled) <= 2 and not is_common:
            return wrong_row_count(rules.size, rules.size - len(ruled))
    if table.may_be_underline and rows[0] & ~cleared:
        return BadFileError(
            "The first row may be the underline of the words above it, and then a row is missing. "
            "If it is a row, put a blank line above it."
        )
    return None


def marked(table: Table, marks: Collection[str], rules: Rules) -> int:
    """Return the mask of the cells that hold one of these marks."""
    cells = zip(rules.cells, table.marks, strict=True)
    return mask_of(cell for cell, mark in cells if mark in marks)


def ships_beside(table: Table, lines: Sequence[str], rules: Rules) -> list[set[Ship]]:
    """Return the ships that the text names, in the table's labels and in each usual alphabet."""
    choices = [table.labels(Letters.EN), *(Labels.usual(each, rules.size) for each in Letters)]
    found = (labels.mentioned("\n".join(lines)) for labels in choices)
    return [
        {ship_between((a, b)) for a, b in each if a[0] == b[0] or a[1] == b[1]} for each in found
    ]
