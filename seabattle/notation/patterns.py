"""Every way to read a list that is not as `sb` writes it. The caller knows which is a fleet.

The text is cut into *records*, one for each ship, and a record into *atoms*: numbers, letters and
directions. A *pattern* says which atoms before and after the coordinates are the ship's length, its
direction and its number in the list. A reading is one pattern that fits every record.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import permutations, product
from typing import NamedTuple

from seabattle.errors import BadFileError, Phrase, excerpt
from seabattle.notation import axes
from seabattle.notation.lists import Reading, alphabet_of
from seabattle.notation.names import Ends, Point, column
from seabattle.notation.records import STEPS, Atom, ShipRecord, named_lengths, recordings

_ROLES = ("length", "direction", "number")
_PATTERNS = [
    (roles[:cut], roles[cut:])
    for count in range(len(_ROLES) + 1)
    for roles in permutations(_ROLES, count)
    for cut in range(count + 1)
]

_Pattern = tuple[tuple[str, ...], tuple[str, ...]]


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
            if fitted := _fit(records, pattern, lettered):
                entries, passed = fitted
                skipped = passed and _not_a_ship(passed.line, lines)
                for reading in _lettered(entries) if lettered else _numeric(entries, size, told):
                    yield reading._replace(skipped=skipped or None)


def _not_a_ship(line: int, lines: Sequence[str]) -> BadFileError:
    return BadFileError(
        "Line {line} is not a list of ships: “{text}”.",
        line=line + 1,
        text=excerpt(lines[line].strip()),
    )


def _fit(
    records: Sequence[ShipRecord], pattern: _Pattern, lettered: bool
) -> tuple[list[_Entry], ShipRecord | None] | None:
    """The records that are ships, and the first among or after them that is not."""
    entries, passed = [], []
    for record in records:
        if entry := _entry(record, pattern, lettered):
            entries.append(entry)
        elif entries or not record.is_prose:
            passed.append(record)
            if sum(not each.is_prose for each in passed) > 2:
                return None
    numbers = [each.roles["number"] for each in entries if "number" in each.roles]
    numbers = [number for number in numbers if isinstance(number, int)]
    unread = [record for record in passed if not record.is_prose]
    if not entries or len(unread) > len(entries) // 4 or len(set(numbers)) < len(numbers):
        return None
    if unread:  # The reading is wrong, but it may be the likeliest.
        entries.append(_Entry([], {}, unread[0]))
    return entries, next(iter(unread + passed), None)


@cache
def _shortened(pattern: _Pattern) -> list[_Pattern]:
    """A ship of one cell may do without its direction, and then without its length too."""
    choices = [
        (
            tuple(r for r in pattern[0] if r not in gone),
            tuple(r for r in pattern[1] if r not in gone),
        )
        for gone in ((), ("direction",), ("direction", "length"))
    ]
    return list(dict.fromkeys(choices))


def _entry(record: ShipRecord, pattern: _Pattern, lettered: bool) -> _Entry | None:
    for omitted, (before, after) in enumerate(_shortened(pattern)):
        atoms, end = record.atoms, len(record.atoms) - len(after)
        middle = atoms[len(before) : max(end, 0)]
        if not middle or len(middle) % 2:
            continue
        roles = dict(zip(before + after, atoms[: len(before)] + atoms[end:], strict=True))
        pairs = list(zip(middle[::2], middle[1::2], strict=True))
        single = len(pairs) == 1 and roles.get("length", 1) == 1
        if (
            all(_is_cell(pair, lettered) for pair in pairs)
            and isinstance(roles.get("length", 1), int)
            and (roles.get("direction", 0) in (0, 1, 2, *STEPS) or (single and "length" in roles))
            and (single or not omitted)
            and (single or len(pairs) > 1 or "direction" in roles)
        ):
            return _Entry(pairs, roles, record)
    return None


def _is_cell(pair: tuple[Atom, Atom], lettered: bool) -> bool:
    letters = [atom for atom in pair if isinstance(atom, str)]
    return len(letters) == lettered and all(len(letter) == 1 for letter in letters)


def _lettered(entries: list[_Entry]) -> Iterator[Reading]:
    """The letter is the column, and the rows count from 1 unless there is a row 0."""
    cells = [[sorted(pair, key=lambda a: isinstance(a, int)) for pair in e.pairs] for e in entries]
    letters, columns = alphabet_of({str(letter) for each in cells for letter, _ in each}, "en")
    first = int(all(number for each in cells for _, number in each))
    with suppress(ValueError):  # A letter that is no column's.
        points = [
            [(columns.index(_plain(str(x), columns)), int(y) - first) for x, y in each]
            for each in cells
        ]
        for ships, choices in _ships(entries, points):
            yield Reading(ships, letters, choices)


def _plain(letter: str, columns: str) -> str:
    at = column(letter, columns)
    return "?" if at is None else columns[at]


def _numeric(entries: list[_Entry], size: int, told: set[bool]) -> Iterator[Reading]:
    """The column comes first, as in the contest, unless a header or the directions say not."""
    directed = any(entry.roles.get("direction") in STEPS for entry in entries)
    keyed = any(entry.record.is_keyed for entry in entries)
    orders = [False] if keyed else sorted(told or {False, directed})
    numbers = {number for entry in entries for pair in entry.pairs for number in pair}
    firsts = (0,) if 0 in numbers else (1,) if size in numbers else (0, 1)
    for first, swapped in product(firsts, orders):
        points = [[(int(a) - first, int(b) - first) for a, b in e.pairs] for e in entries]
        points = [[(b, a) if swapped else (a, b) for a, b in each] for each in points]
        counting = Phrase("the numbers count from {first}", first=first)
        order = Phrase("the row comes first") if swapped else Phrase("the column comes first")
        for ships, choices in _ships(entries, points):
            yield Reading(ships, None, (counting, order, *choices))


def _ships(
    entries: list[_Entry], points: list[list[Point]]
) -> Iterator[tuple[list[Ends], tuple[Phrase, ...]]]:
    directions = {entry.roles["direction"] for entry in entries if "direction" in entry.roles}
    codes = sorted(code for code in directions if isinstance(code, int))
    if not directions and all(len(each) > 0 for each in points):  # Perhaps these are just decks.
        yield [(point, point) for each in points for point in each], ()
    if len(codes) > 2:
        return
    names = named_lengths([entry.record for entry in entries])
    for across, lengths in product([*codes, -1][:2] if codes else [None], names):
        steps = {code: (1, 0) if code == across else (0, 1) for code in codes} | STEPS
        ships = [_ends(*each, steps) for each in zip(entries, points, lengths, strict=True)]
        choice = Phrase("{code} means across", code=across if across != -1 else 1 - codes[0])
        if None not in ships:
            yield [ship for ship in ships if ship], (choice,) if codes else ()


def _ends(entry: _Entry, points: list[Point], named: int, steps: dict[Atom, Point]) -> Ends | None:
    if not points:
        return (-1, -1), (-1, -1)
    (x, y), stern = min(points), max(points)
    if len(points) == 1:
        dx, dy = steps.get(entry.roles.get("direction", ""), (0, 0))
        reach = int(entry.roles.get("length", named)) - 1
        return ((x, y), (x + dx * reach, y + dy * reach)) if reach >= 0 else None
    length = abs(stern[0] - x) + abs(stern[1] - y) + 1
    straight = all(a == x for a, _ in points) or all(b == y for _, b in points)
    whole = len(points) == 2 or (straight and len(set(points)) == len(points) == length)
    return ((x, y), stern) if whole and entry.roles.get("length", length) == length else None
