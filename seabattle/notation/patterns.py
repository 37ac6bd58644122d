"""Every way to read a list that is not as `sb` writes it. The caller knows which is a fleet.

The text is cut into *records*, one for each ship, and a record into *atoms*: numbers, letters and
directions. A *pattern* says which atoms before and after the coordinates are the ship's length, its
direction and its number in the list. A reading is one pattern that fits every record.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import NamedTuple

from seabattle.errors import BadFileError, Phrase, excerpt
from seabattle.notation import axes
from seabattle.notation.lists import Reading, alphabet_of
from seabattle.notation.names import Ends, Point, column
from seabattle.notation.records import STEPS, Atom, ShipRecord, named_lengths, recordings

_PATTERNS = [
    # A ship of one cell may do without its direction, and then without its length too.
    [[role for role in pattern if role not in ("direction", "length")[:gone]] for gone in range(3)]
    for count in range(1, 5)
    for pattern in permutations(("cells", "length", "direction", "number"), count)
    if "cells" in pattern
]


class _Entry(NamedTuple):
    pairs: list[tuple[Atom, Atom]]
    roles: dict[str, Atom]
    record: ShipRecord


def readings(lines: Sequence[str], size: int, count: int) -> Iterator[Reading]:
    """The lists in any other form. `count` is how many ships a list with no breaks holds."""
    told = axes.orders(lines)
    for records in recordings(lines, size, count):
        # Most records of a list are alike, so a few of them rule out most patterns at once.
        full = [record for record in records if len(record.atoms) > 1]
        sample = full[len(full) // 2 :][:3]
        for pattern, lettered in product(_PATTERNS, (True, False)):
            if not any(_entry(record, pattern, lettered) for record in sample):
                continue
            entries, passed = _fit(records, pattern, lettered)
            skipped = _not_a_ship(passed[0].line, lines) if passed else None
            is_whole = all(record.is_prose for record in passed)
            placed = _lettered(entries) if lettered else _numeric(entries, size, told)
            for points, letters, assumed in placed if entries else ():
                for ships, choices in _ships(entries, points):
                    yield Reading(ships, letters, assumed + choices, skipped, is_whole)


def _not_a_ship(line: int, lines: Sequence[str]) -> BadFileError:
    return BadFileError(
        "Line {line} is not a list of ships: “{text}”.",
        line=line + 1,
        text=excerpt(lines[line].strip()),
    )


def _fit(
    records: Sequence[ShipRecord], pattern: list[list[str]], lettered: bool
) -> tuple[list[_Entry], list[ShipRecord]]:
    """The records that are ships, and those among or after them that are not, with prose last."""
    entries, unread, prose = [], [], []
    for record in records:
        if entry := _entry(record, pattern, lettered):
            entries.append(entry)
        elif not record.is_prose:
            unread.append(record)
        elif entries:
            prose.append(record)
        if len(unread) > 2:
            return [], []
    numbers = [n for each in entries if isinstance(n := each.roles.get("number"), int)]
    fits = len(unread) <= len(entries) // 4 and len(set(numbers)) == len(numbers)
    return (entries, unread + prose) if fits else ([], [])


def _entry(record: ShipRecord, pattern: list[list[str]], lettered: bool) -> _Entry | None:
    atoms = record.atoms
    for omitted, order in enumerate(pattern):
        start, count = order.index("cells"), len(atoms) - len(order) + 1
        if count <= 0 or count % 2:
            continue
        cells, others = atoms[start : start + count], atoms[:start] + atoms[start + count :]
        roles = dict(zip(order[:start] + order[start + 1 :], others, strict=True))
        pairs = list(zip(cells[::2], cells[1::2], strict=True))
        single = len(pairs) == 1 and roles.get("length", 1) == 1
        if (
            all(_is_cell(pair, lettered) for pair in pairs)
            and isinstance(roles.get("length", 1), int)
            and (roles.get("direction", 0) in (0, 1, 2, *STEPS) or (single and "length" in roles))
            and (single or (not omitted and (len(pairs) > 1 or "direction" in roles)))
        ):
            return _Entry(pairs, roles, record)
    return None


def _is_cell(pair: tuple[Atom, Atom], lettered: bool) -> bool:
    return [len(atom) for atom in pair if isinstance(atom, str)] == [1] * lettered


_Placed = tuple[list[list[Point]], str | None, tuple[Phrase, ...]]
"""The cells that each entry names, their alphabet, and what was assumed of their numbers."""


def _lettered(entries: list[_Entry]) -> Iterator[_Placed]:
    """The letter is the column, and the rows count from 1 unless there is a row 0."""
    cells = [[sorted(pair, key=lambda a: isinstance(a, int)) for pair in e.pairs] for e in entries]
    used = {str(letter) for each in cells for letter, _ in each}
    letters, columns = alphabet_of(used, "en")
    xs = {letter: x for letter in used if (x := column(letter, columns)) is not None}
    first = all(number for each in cells for _, number in each)
    if len(xs) == len(used):
        yield [[(xs[str(x)], int(y) - first) for x, y in each] for each in cells], letters, ()


def _numeric(entries: list[_Entry], size: int, told: set[bool]) -> Iterator[_Placed]:
    """The column comes first, as in the contest, unless a header or the directions say not."""
    directed = any(entry.roles.get("direction") in STEPS for entry in entries)
    keyed = any(entry.record.is_keyed for entry in entries)
    numbers = {number for entry in entries for pair in entry.pairs for number in pair}
    firsts = (0,) if 0 in numbers else (1,) if size in numbers else (0, 1)
    for first, swapped in product(firsts, [False] if keyed else sorted(told or {False, directed})):
        points = [[(int(a) - first, int(b) - first) for a, b in e.pairs] for e in entries]
        points = [[(b, a) if swapped else (a, b) for a, b in each] for each in points]
        order = Phrase("the row comes first") if swapped else Phrase("the column comes first")
        yield points, None, (Phrase("the numbers count from {first}", first=first), order)


def _ships(
    entries: list[_Entry], points: list[list[Point]]
) -> Iterator[tuple[list[Ends], tuple[Phrase, ...]]]:
    directions = {entry.roles["direction"] for entry in entries if "direction" in entry.roles}
    codes = sorted(code for code in directions if isinstance(code, int))
    if not directions:  # Perhaps these are just decks.
        yield [(point, point) for each in points for point in each], ()
    if len(codes) > 2:
        return
    names = named_lengths([entry.record for entry in entries])
    for across, lengths in product([*codes, 1 - codes[0]][:2] if codes else [None], names):
        steps = {code: (1, 0) if code == across else (0, 1) for code in codes} | STEPS
        found = (_ends(*each, steps) for each in zip(entries, points, lengths, strict=True))
        if len(ships := list(filter(None, found))) == len(entries):
            yield ships, (Phrase("{code} means across", code=across),) if codes else ()


def _ends(entry: _Entry, points: list[Point], named: int, steps: dict[Atom, Point]) -> Ends | None:
    (x, y), stern = min(points), max(points)
    if len(points) == 1:
        dx, dy = steps.get(entry.roles.get("direction", ""), (0, 0))
        reach = int(entry.roles.get("length", named)) - 1
        return ((x, y), (x + dx * reach, y + dy * reach)) if reach >= 0 else None
    length = abs(stern[0] - x) + abs(stern[1] - y) + 1
    straight = all(a == x for a, _ in points) or all(b == y for _, b in points)
    whole = len(points) == 2 or (straight and len(set(points)) == len(points) == length)
    return ((x, y), stern) if whole and entry.roles.get("length", length) == length else None
