"""Every way in which a text can be read as a list of ships.

Hardly any wrong reading of a list is a legal fleet. So this module does not decide what a list
means: it offers each possible `Reading`, and the rules choose among them. A reading is made of
three choices:

1. a *cut* of the text into records, one for each ship (see `records.py`);
2. a *layout*, which says what each token of a record is: a cell, a length, a direction or a number;
3. a *numbering*, which turns the cells into points of the board.

A record that a reading cannot explain is never dropped. It becomes the reading's `fault`.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import permutations, product
from typing import Any, NamedTuple

from seabattle.errors import BadCellError, BadFileError, Phrase, SeaBattleError
from seabattle.notation import COLUMNS
from seabattle.notation.cell_names import (
    LETTER,
    Ends,
    Point,
    column,
    read_cell,
    read_ships,
    split_ships,
)
from seabattle.notation.grids import Table
from seabattle.notation.records import IS, ROW, XY, ListRecord, cuts, named_orders, stray, with_keys

_BULLET_OR_COMMENT = re.compile(
    r"^\s*+(?:[0-9]{1,2}[.)]|[-*•])\s|(?<=[^\W\d]{2} )#(?=\d)|(?:#|//).*|^```.*"
)
"""Text that is no part of a list. In `Ship #1`, that is the sign alone."""
_STEPS = {
    name: step
    for step, names in {(1, 0): "→HREГП", (0, 1): "↓VDSВН", (-1, 0): "←LWЛ", (0, -1): "↑UN"}.items()
    for name in names
}
"""The step from one deck to the next, for each arrow or letter that gives a direction."""
_CLASSES = {
    # A ship's length by its name, in the fleets of Russia, of Hasbro and of Milton Bradley.
    "carrier|авианос|пяти": (5, 5, 5),
    "battleship|линкор|четыр": (4, 4, 4),
    "cruiser|крейсер|тр[её]х": (3, 3, 3),
    "destroyer|эсмин|двух": (2, 2, 3),
    "submarine|подлод|подвод": (1, 3, 3),
    "boat|patrol|катер": (1, 2, 2),
    "": (1, 1, 1),
}

_CELLS = {
    "letter": "an|na",
    "keyed": "k",
    "pair": "nn",
    "digits": "n",
    "from 0": "n",
    "from 1": "n",
}
"""The shape of a cell of each kind (see `ListRecord.shape`). The last two kinds are indexes."""
_ROLES = {"cells": "(?:{cell})+?", "length": "n?", "way": "[ad]?", "code": "n?", "number": "[na]"}
"""The shape of each part of a record. A `code` is a direction that is given as a number."""


class Reading(NamedTuple):
    """One way to read a text as a fleet. Its ships may be bent, or off the board."""

    ships: list[Ends]
    letters: str | None = None
    """The alphabet of the list, if it has one."""
    choices: tuple[Phrase, ...] = ()
    """What had to be assumed, such as which number is the column."""
    fault: SeaBattleError | None = None
    """The refusal of a token that is left unexplained. A reading that has one is never taken."""
    note: SeaBattleError | None = None
    """The refusal of a line that was taken for a note, in case a ship turns out to be missing."""
    slip: SeaBattleError | None = None
    """Set if the reading mends a likely slip. If it is then a fleet, the list is refused."""
    owners: Sequence[object] = ()
    """If `ships` are single decks, this has the number or name of the ship that owns each."""
    table: Table | None = None
    """The grid, if the decks were drawn on one. Their owners are then their marks."""


class _Entry(NamedTuple):
    """A record that fits a layout: the tokens of each of its cells, and of its other roles."""

    cells: list[tuple[Any, ...]]
    roles: dict[str, Any]
    record: ListRecord


class _List(NamedTuple):
    """A list's lines, with what its notes say of the axes and what is known of the game."""

    lines: list[str]
    orders: dict[bool, str]
    letters: str
    size: int
    lengths: Sequence[int]

    @property
    def counts(self) -> set[int]:
        """The numbers that a title may give: the board's size, its ships and its decks."""
        return {self.size, len(self.lengths), sum(self.lengths)}


_Orders = dict[bool, list[Phrase]]
_Numbering = tuple[dict[Any, Any], Reading]
"""The point of each cell, by the cell's tokens, and an empty reading that says what it assumes."""


def readings(
    lines: Sequence[str], letters: str, size: int, lengths: Sequence[int]
) -> Iterator[list[Reading]]:
    """Yield the readings in groups. A later group counts only if no earlier one holds a fleet."""
    bare = [_BULLET_OR_COMMENT.sub("", line) for line in lines]
    yield _as_we_write(bare, letters, size)
    _refuse_lone_word(bare)
    text = _List(with_keys(bare), named_orders(lines), letters, size, lengths)
    every = list(_cuts(text))
    # On a board of ten, an index is two digits with the row first, so only the spelling tells.
    joined = "\n".join(text.lines)
    indexed = re.search(r"(?i)\[\s*+\d|index|индекс", joined) and not re.search(r"\b0\d\b", joined)
    numbered = (["from 0"], ["digits"]) if indexed else (["digits"], ["from 0"])
    for kinds in (["letter", "keyed", "pair"], *numbered, ["from 1"]):
        yield [found for kind, cut in product(kinds, every) for found in _read(cut, kind, text)]


def _as_we_write(lines: list[str], letters: str, size: int) -> list[Reading]:
    """Read a text that is only ships, such as `A1-A4 C1`, perhaps under a title with a cell."""
    title = r"(?i)\A\W*+(?!ship|boat|кат|кор)[^\W\d]{3,}+(?: [^\W\d]++(?= ))*+ \w+\n"
    text = re.sub(title, "", "\n".join(lines)).replace("\n", ",")
    letters, columns = _alphabet(set(re.findall(LETTER, text)), letters)
    with suppress(SeaBattleError):  # The layouts will explain the rest, or say what is wrong.
        return [Reading(ships, letters)] if (ships := read_ships(text, columns[:size])) else []
    return []


def _alphabet(used: set[str], fallback: str) -> tuple[str, str]:
    """Return the name and the columns of the alphabet that has all of these letters."""
    for letters, columns in (*COLUMNS.items(), ("ru", "АБВГДЕЁЖЗИ")):
        if all(column(letter, columns) is not None for letter in used):
            return letters, columns
    return fallback, COLUMNS[fallback]


def _refuse_lone_word(lines: Sequence[str]) -> None:
    """Refuse a single word in a row of ships. Beside one ship, it would be the ship's name."""
    for at, line in enumerate(lines):
        words = list(re.finditer(r"\b[^\W\d_]{2,}+\b(?!\W*:)", line))
        if len(words) == 1 and not re.search("|".join(["(?i)and|ship", *_CLASSES][:-1]), line):
            before, after = split_ships(line[: words[0].start()]), line[words[0].end() :]
            if before and sum(a != b for a, b in before + (split_ships(after) or [])) > 1:
                raise stray(lines, at, words[0][0])


def _cuts(text: _List) -> Iterator[list[ListRecord]]:
    """Yield each cut, and also without a first record such as `10 10`, which may be the size."""
    for records in cuts(text.lines):
        yield records
        full = [record for record in records if record.tokens]
        if len(full) > 1 and full[0].is_note(set(), text.counts, is_title=True):
            yield (full := full[1:])
        if len(full) == 1 and not len(tokens := full[0].tokens) % len(text.lengths):
            step = len(tokens) // len(text.lengths)  # With no breaks, each ship has an equal share.
            shares = (tokens[at : at + step] for at in range(0, len(tokens), step))
            yield [full[0]._replace(text=" ".join(map(str, s)), tokens=s) for s in shares]


def _read(records: list[ListRecord], kind: str, text: _List) -> Iterator[Reading]:
    """Yield the readings of each layout that fits most of the records, with cells of one kind."""
    shapes = [record.shape for record in records]
    counts = Counter(shape for shape in shapes if shape.strip("ad"))
    if not re.search(_CELLS[kind], " ".join(counts)):
        return
    half, most_cells = counts.total() / 2, max(sum(text.lengths), 2 * len(text.lengths)) + 8
    for layout in _layouts(_CELLS[kind])[: None if counts.total() > 1 else 1]:
        fits = {shape: fit for shape in counts if (fit := layout.fullmatch(shape))}
        # If no record has all the roles, a shorter layout gives the same readings.
        if sum(counts[s] for s in fits) >= half and any(all(f.groups()) for f in fits.values()):
            fitted = [_entry(r, fits.get(s), kind) for r, s in zip(records, shapes, strict=True)]
            entries = list(filter(None, fitted))
            if len(entries) >= half and sum(len(entry.cells) for entry in entries) <= most_cells:
                base = _passing_over(records, fitted, text)
                for points, reading in _numberings(entries, kind, text, base):
                    yield from _ships(entries, points, reading)


@cache
def _layouts(cell: str) -> list[re.Pattern[str]]:
    """Return a pattern for each order of the roles that a record may have, the shortest first."""
    return [
        re.compile("".join(f"(?P<{role}>{_ROLES[role]})" for role in roles).format(cell=cell))
        for count in range(1, 5)
        for roles in permutations(_ROLES, count)
        if "cells" in roles and not {"way", "code"} <= set(roles)
    ]


def _entry(record: ListRecord, fit: re.Match[str] | None, kind: str) -> _Entry | None:
    """Give each token its role. A ship of one cell may omit its direction, and then its length."""
    if not fit or (record.axes and kind != "keyed"):
        return None
    tokens, width = record.tokens, 2 if kind in ("letter", "pair") else 1
    cells = [tuple(tokens[at : at + width]) for at in range(*fit.span("cells"), width)]
    roles = {role: tokens[fit.start(role)] for role, shape in fit.groupdict().items() if shape}
    del roles["cells"]
    single = len(cells) == 1 and roles.get("length", 1) == 1
    way = roles.get("way", roles.get("code"))
    is_whole = all(fit.groups()) or (single and way is None)
    has_sound_way = way in (None, 0, 1, 2, *_STEPS) or (single and "length" in roles)
    return _Entry(cells, roles, record) if is_whole and has_sound_way else None


def _passing_over(records: list[ListRecord], fitted: list[_Entry | None], text: _List) -> Reading:
    """Return an empty reading that accounts for the records which are no ships."""
    words = {word for entry in fitted if entry for word in entry.record.words}
    first = next(at for at, entry in enumerate(fitted) if entry)
    note = None
    for at, record in enumerate(records):
        if not fitted[at] and not record.is_note(words, text.counts, is_title=at < first):
            return Reading([], fault=stray(text.lines, record.line, record.text))
        if not fitted[at] and at > first and (not note or record.tokens):
            note = stray(text.lines, record.line, record.text)
    return Reading([], note=note)


def _numberings(
    entries: list[_Entry], kind: str, text: _List, base: Reading
) -> Iterator[_Numbering]:
    """Yield each way to turn the entries' cells into points."""
    cells, size = {cell for entry in entries for cell in entry.cells}, text.size
    spelt = " ".join(entry.record.text for entry in entries)
    if kind == "letter":
        yield from _lettered(cells, text, base)
    elif kind in ("keyed", "pair"):
        pairs = {cell: cell[0] if kind == "keyed" else cell for cell in cells}
        yield from _paired(pairs, _orders(entries, kind, text), size, base)
    elif min(cells)[0] < 0 or not size < max(cells)[0] <= 100:
        return
    elif kind != "digits":
        first = int(kind == "from 1")
        choice = Phrase("the cells are numbered row by row from {first}", first=first)
        points = {(n,): divmod(n - first, size)[::-1] for (n,) in cells}
        yield points, base._replace(choices=(choice,))
    elif all(n >= 10 or f"0{n}" in spelt for (n,) in cells):
        pairs = {(n,): divmod(n, 10) for (n,) in cells}
        yield from _paired(pairs, _orders(entries, kind, text), size, base)


def _paired(
    pairs: dict[Any, Point], orders: _Orders, size: int, base: Reading
) -> Iterator[_Numbering]:
    """Count pairs of numbers from 0 and from 1, in each order that they may have."""
    numbers = {number for pair in pairs.values() for number in pair}
    firsts = (0,) if 0 in numbers else (1,) if size in numbers else (0, 1)
    for first, (swapped, said) in product(firsts, orders.items()):
        points = {c: (a - first, b - first)[:: -1 if swapped else 1] for c, (a, b) in pairs.items()}
        choice = Phrase("the numbers count from {first}", first=first)
        yield points, base._replace(choices=(*said, choice))


def _orders(entries: list[_Entry], kind: str, text: _List) -> _Orders:
    """Say whether the row may come first, and whether the column may, each with its phrase."""
    if len(told := {False: entries[0].record.axes} if kind == "keyed" else text.orders) == 1:
        return {order: [Phrase("x is the column")] * (axes == XY) for order, axes in told.items()}
    phrases = [Phrase("the column comes first"), Phrase("the row comes first")]
    if kind == "digits":
        phrases = [Phrase("the first digit is the column"), Phrase("the first digit is the row")]
    # Only a direction in words can tell a fleet from its mirror image.
    both = told or any("way" in entry.roles for entry in entries)
    return {swapped: [phrases[swapped]] for swapped in (False, True)[: 1 + bool(both)]}


def _lettered(cells: set[tuple[Any, ...]], text: _List, base: Reading) -> Iterator[_Numbering]:
    """Take the letter as the column. A row 0 is the first row, or a slip for the tenth."""
    names = {c: c if isinstance(c[0], str) else c[::-1] for c in sorted(cells, key=str)}
    letters, columns = _alphabet({x for x, _ in names.values()}, text.letters)
    # The keys may call the letter a row, and the user should hear that they were overruled.
    overruled = re.search(rf"(?i)\b(?:{ROW}){IS}\W?{LETTER}\b", "\n".join(text.lines))
    told = (Phrase("the letter is the column"),) if overruled else ()
    base = base._replace(letters=letters, choices=told)
    ways = [(0, base)]
    if zero := next((f"{x}0" for x, y in names.values() if y == 0), None):
        slip = BadFileError("There is no row 0. Is {cell} a slip for row 10?", cell=zero)
        ways = [
            (1, base._replace(choices=(*told, Phrase("the rows count from 0")))),
            (0, base._replace(choices=(Phrase("{cell} is in row 10", cell=zero),), slip=slip)),
        ]
    for shift, reading in ways:
        points = {
            c: (column(x, columns) or 0, (y + shift or 10) - 1) for c, (x, y) in names.items()
        }
        try:
            for x, y in names.values():
                read_cell(f"{x}{y + shift or 10}", columns[: text.size])
        except BadCellError as error:
            yield points, reading._replace(fault=reading.fault or error)
        else:
            yield points, reading


def _ships(entries: list[_Entry], points: dict[Any, Any], base: Reading) -> Iterator[Reading]:
    """Yield the readings of entries whose points are known: as loose decks, and as whole ships."""
    roles = [entry.roles for entry in entries]
    if all(each.keys() == roles[0].keys() - {"way", "code"} for each in roles) and all(
        len(cells) in (1, each.get("length", len(cells))) for cells, each, _ in entries
    ):
        decks = [(points[cell], points[cell]) for entry in entries for cell in entry.cells]
        yield base._replace(ships=decks, owners=[_owner(e) for e in entries for _ in e.cells])
    numbers = [each["number"] for each in roles if isinstance(each.get("number"), int)]
    codes = sorted({each["code"] for each in roles if "code" in each})
    if len(codes) > 2 or len(set(numbers)) < len(numbers):
        return
    by_name = [
        next(each for name, each in _CLASSES.items() if re.search(name, entry.record.text.lower()))
        for entry in entries
    ]
    acrosses = [*codes, 1 - codes[0]][:2] if codes else [None]
    for across, lengths in product(acrosses, sorted(set(zip(*by_name, strict=True)))):
        steps = {code: (1, 0) if code == across else (0, 1) for code in codes} | _STEPS
        found = (_ends(*each, points, steps) for each in zip(entries, lengths, strict=True))
        if len(ships := list(filter(None, found))) == len(entries):
            told = (Phrase("{code} means across", code=across),) if codes else ()
            yield base._replace(ships=ships, choices=base.choices + told)


def _ends(
    entry: _Entry, named: int, points: dict[Any, Point], steps: dict[Any, Point]
) -> Ends | None:
    """Return the ends of the entry's ship, or None if its tokens contradict each other."""
    decks, roles = [points[cell] for cell in entry.cells], entry.roles
    (x, y), stern = min(decks), max(decks)
    if len(decks) == 1:
        dx, dy = steps.get(roles.get("way", roles.get("code")), (0, 0))
        reach = roles.get("length", named) - 1
        is_clear = reach == 0 or (reach > 0 and (dx or dy or "length" not in roles))
        return ((x, y), (x + dx * reach, y + dy * reach)) if is_clear else None
    length = abs(stern[0] - x) + abs(stern[1] - y) + 1
    straight = all(a == x for a, _ in decks) or all(b == y for _, b in decks)
    whole = len(decks) == 2 or (straight and len(set(decks)) == len(decks) == length)
    return ((x, y), stern) if whole and roles.get("length", length) == length else None


def _owner(entry: _Entry) -> object:
    """Return what tells the ship of these decks from the others: its record, number or name."""
    if len(entry.cells) > 1:
        return entry.record.text
    keyed = re.search(rf"""(?i)(?:id|ship|корабль|номер){IS}["']?(\w+)""", entry.record.text)
    return keyed[1] if keyed else (entry.roles.get("number"), *sorted(entry.record.words))
