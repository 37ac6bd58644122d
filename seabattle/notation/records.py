"""Cutting a list into records, each of which may be one ship, and a record into its tokens.

Keys and headers are used up here. A table's row becomes `key=value` fields, and the fields that
name a row and a column become one token, so that what follows sees tokens alone.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import Any, NamedTuple

from seabattle.errors import BadFileError, Phrase, excerpt
from seabattle.notation import DASHES
from seabattle.notation.cell_names import LETTER
from seabattle.notation.tokens import ARROWS, tokens

_MOST_RECORDS, _MOST_TOKENS, _MOST_CHARACTERS = 130, 400, 16_000

ROW = r"rows?|стро?к\w*|ряд\w*|filas?|linhas?|lignes?|zeilen?|reihen?|riga|wiersz|行"
_COLUMN = r"col(?:s|um\w*|una|onn\w*)?|столб\w*|стовп\w*|колонк\w*|spalten?|kolumna|列"
_AFFIX = "(?:start|begin|end|from|to|first|last|bow|stern|head|tail|pos|num|index|idx)?"
"""Words that may be joined to an axis's name, as in `startrow`. The list is fixed so that `arrow`
is not read as `row`."""
_AXES = _, XY, _INITIALS = [
    rf"(?:(?<![^\W_])|(?<=[a-z])(?=[A-Z]))(?i:{_AFFIX}(?:({row})|{column}){_AFFIX})(?![a-zа-я])"
    rf"(?:(?<=[a-z])|(?![^\W\d_]))"
    for row, column in ((ROW, _COLUMN), ("y|у", "x|х"), ("r", "c"))
]
"""Each pattern finds the name of a row, which is its group, or the matching name of a column."""
_SHIP_KEY = re.compile(
    "(?i)len|size|decks|dir|orient|hor|vert|rot|pos|cell|coord|start|end|from|to|bow|stern|head"
    "|длин|размер|палуб|напр|ориент|гор|верт|клет|коорд|нач|кон"
)
"""Keys whose values say where a ship lies. Others, such as `id` or `hits`, may be passed over."""

IS = r"""["']?\s?[:=]\s?"""
_FIELD = re.compile(rf"""\b([^\W\d]\w*+){IS}("[^"]*+"|'[^']*+'|\[[^\[\]]*+\]|-?[\w.]++)""")
_CELL = re.compile(r"(?i)\b[a-kа-кс]\d\d?\b")
WORD = r"[^\W\d_]{2,}+"
_NOTE = re.compile(r"(?=\D*?[^\W\d]{3})\D*+")
_GAP = re.compile(r"(?i)\b(?:nan|inf|infinity|n/a|null)\b")
_END = rf"{LETTER}[{DASHES}]?\d\d?"
_SHIP = re.compile(rf"\b({_END}(?: ?(?:[{DASHES}:→]|\.\.|to|до) ?{_END})?)\b")
_PROSE = re.compile(
    rf"""^[^_]*?: | (?<!\()\b[1-9]\d?[.):]\W*(?=_)  # A label, as in `Player 1:` or `2)`.
    | (?<!_\ )\b[1-5](?:-?[xх])?\W{{0,2}}(?={WORD})  # A count, as in `2 cruisers`.
    | \b[1-5]-(?:[xх]\b|(?={WORD}))                  # A length, as in `3-deck`.
    | (?<=[^\W\d_]{{2}})\W{{0,4}}[1-9]\d?\b          # A part of a name, as in `cruiser 2`.
    | \bи(?=\ _) | (?i:\b[aisвиску]\b)(?=\ {WORD}) | (?<=[^\W\d_]{{2}}\ )[aвск](?=\ _)""",
    re.VERBOSE,
)
"""The numbers and single letters that belong to the words around ships. Each ship is a `_`."""


class ListRecord(NamedTuple):
    """A piece of the text that may be one ship."""

    line: int
    text: str
    tokens: list[Any]
    """Each is a number, a capital letter, an arrow, or the column and row that keys have named."""
    axes: str | None = None
    """The pattern of those keys."""

    @property
    def shape(self) -> str:
        """The kinds of its tokens: `n` for a number, `a` a letter, `d` an arrow, and `k` a cell."""
        kinds = {int: "n", str: "a", tuple: "k"}
        return "".join("d" if token in ARROWS else kinds[type(token)] for token in self.tokens)

    @property
    def words(self) -> set[str]:
        return set(re.findall(r"[^\W\d_]{3,}", self.text.lower()))

    def is_note(self, ship_words: set[str], counts: set[int], *, is_title: bool) -> bool:
        """Tell a title, a header or a note from a ship that has gone wrong.

        `ship_words` are the words on the ships' records, and `counts` are the numbers that a title
        may give alone, such as the board's size.
        """
        numbers = [token for token in self.tokens if isinstance(token, int)]
        is_dated = max(numbers, default=0) > 1900
        if is_title and not re.search(r"\b\d", self.text) and named_orders([self.text]):
            return True  # A header such as `x1,y1,x2,y2`.
        if self.axes or _CELL.search(self.text):
            return False
        if self.words:
            is_keyed = not re.search(r"\d", _FIELD.sub("", self.text))
            is_like_a_ship = len(numbers) > 1 and self.words <= ship_words
            return not is_like_a_ship and (len(numbers) < 4 or is_title or is_dated or is_keyed)
        if not self.tokens or re.fullmatch(rf"\W*\d+{IS}\W*", self.text):  # A ship's label.
            return True
        return (
            is_title and (set(numbers) <= counts or is_dated) and bool(numbers or self.tokens[1:])
        )


def stray(lines: Sequence[str], at: int, text: str) -> BadFileError:
    """Refuse a piece of the line `at` that nothing explains."""
    error = BadFileError(
        "“{text}” does not fit the list of ships. Correct it or remove it.",
        text=excerpt(" ".join(text.split())),
    )
    if len(lines) > 1:
        error.phrase = Phrase("Line {line} is wrong: {fault}", line=at + 1, fault=error.phrase)
    return error


def lone_gap(lines: Sequence[str]) -> BadFileError | None:
    """Return a refusal of the text's one missing value, such as `NaN`. Several may be meant."""
    gaps = [(at, gap) for at, line in enumerate(lines) for gap in _GAP.findall(line)]
    return stray(lines, *gaps[0]) if len(gaps) == 1 else None


def named_orders(lines: Sequence[str]) -> dict[bool, str]:
    """Find the headers and notes that name both axes: whether the row is first, and the pattern."""
    for parts in (lines, ["\n".join(lines)]):
        found = {
            names[0]: axes
            for axes, part in product(_AXES, parts)
            # Among the ships, an R is a direction and a C is a cruiser.
            if axes != _INITIALS or not re.search(r"\b\d", part)
            if len(set(names := [bool(row) for row in re.findall(axes, part)])) == 2
        }
        if found:
            return found
    return {}


def with_keys(lines: list[str]) -> list[str]:
    """Rewrite the rows of a table as `key=value` fields, with the keys taken from its header."""
    filled = [at for at, line in enumerate(lines) if re.search(r"\w", line)][:_MOST_RECORDS]
    rows = [at for at in filled if re.search(rf"\b{LETTER}?\d", lines[at])]
    for gap, header in product((",", ";", "\t", "|", None), filled[:5]):
        table = {at: [f.strip("\"' ") for f in lines[at].strip("| ").split(gap)] for at in filled}
        keys = [key.replace(" ", "_") or "id" for key in table[header]]
        below = {at: table[at] for at in rows if at > header and len(table[at]) > 1}
        if (
            all(key.isidentifier() for key in keys)
            and set(map(len, below.values())) == {len(keys)}
            and (named_orders([lines[header]]) or (gap and _SHIP_KEY.search(lines[header])))
            and (named_orders([lines[header]]) or not _CELL.search(lines[header]))
        ):
            for at, values in below.items():
                lines[at] = " ".join(f"{k}={v}" for k, v in zip(keys, values, strict=True) if v)
            break
    return lines


def cuts(lines: Sequence[str]) -> Iterator[list[ListRecord]]:
    """Cut the text into records in every way, with fields such as `id` and without them."""
    whole, seen = "\n".join(lines), []
    by_line = [
        [(at, part) for at, line in enumerate(lines) for part in re.split(breaks, line)]
        for breaks in ("\n", ";", "[;,]", r"\s+")
    ]
    by_line.append([(at, part) for at, line in enumerate(lines) for part in _at_ships(line)])
    for parts in (*by_line, *_at_brackets(whole), [(0, whole)]):
        parts = [(at, text) for at, text in parts if re.search(r"\w", text)]
        if len(parts) > _MOST_RECORDS:  # Long notes may stand around a list.
            parts = [(at, text) for at, text in parts if not _NOTE.fullmatch(text)]
        if len(parts) > _MOST_RECORDS:
            continue
        for cut in (parts, [(at, _lean(text)) for at, text in parts]):
            if cut not in seen:
                seen.append(cut)
                records = [_record(at, text[:_MOST_CHARACTERS]) for at, text in cut]
                if sum(len(record.tokens) for record in records) <= _MOST_TOKENS:
                    yield records


def _at_ships(line: str) -> list[str]:
    """Cut a line before each ship that is named as `A1-A4`, without the numbers of its prose."""
    line = _lean(line).replace("_", " ")
    line = re.sub(rf"\b({LETTER})(\d\d?)[{DASHES}](\d\d?)\b", r"\1\2-\1\3", line)
    line = re.sub(rf"\b({LETTER})[{DASHES}]({LETTER})(\d\d?)\b", r"\1\3-\2\3", line)
    ships = [re.sub("[:→]", "-", ship) for ship in _SHIP.findall(line)]
    gaps = _PROSE.sub(" ", _SHIP.sub("_", line)).split("_") if ships else [line]
    return [ship + gap for ship, gap in zip(["", *ships], gaps, strict=True)]


def _at_brackets(text: str) -> Iterator[list[tuple[int, str]]]:
    """Cut the text at the brackets of each depth. A key stays with the brackets that follow it."""
    edges, depth = defaultdict(list), 0
    for found in re.finditer(r"(?:\b[^\W\d]{3,}+[^\w,\[\](){}]{0,9})?([\[({])|[\])}]", text):
        depth += bool(found[1])
        edges[depth].append(found.start())
        depth = max(depth - (not found[1]), 0)
    for depth in range(1, 6):
        if len(edges[depth]) <= 2 * _MOST_RECORDS:
            spans = pairwise((0, *edges[depth], len(text)))
            yield [(text.count("\n", 0, start), text[start:end]) for start, end in spans]


def _lean(text: str) -> str:
    """Remove the fields that do not place a ship, such as `id: 3` or `sunk: false`."""

    def kept(field: re.Match[str]) -> str:
        is_axis = any(re.search(axes, field[1]) for axes in _AXES)
        return field[0] if is_axis or _SHIP_KEY.search(field[1]) or _CELL.search(field[2]) else " "

    return _FIELD.sub(kept, text) if len(_FIELD.findall(text)) > 1 else text


def _record(line: int, text: str) -> ListRecord:
    """Make a record, in which fields such as `row: 2, col: 5` are the one token `(5, 2)`."""
    fields = list(_FIELD.finditer(text))
    for axes in _AXES:
        named = {field: name[1] for field in fields if (name := re.search(axes, field[1]))}
        rows, columns = [f for f in named if named[f]], [f for f in named if not named[f]]
        if not rows or len(rows) != len(columns):
            continue
        values = {field: tokens(field[2]) for field in named}
        if odd := [f for f in named if re.fullmatch(rf"\W*(?:{WORD}|\d+\.\d*[1-9])\W*", f[2])]:
            return ListRecord(line, odd[0][0], [], axes)  # It fits no layout, and is named alone.
        if all(list(map(type, value)) == [int] for value in values.values()):
            cells = {x: (*values[x], *values[y]) for x, y in zip(columns, rows, strict=True)}
            found, start = list[Any](), 0
            for field in named:
                found += _values(text[start : field.start()]) + [cells.get(field)] * (
                    field in cells
                )
                start = field.end()
            return ListRecord(line, text, found + _values(text[start:]), axes)
    return ListRecord(line, text, _values(text))


def _values(text: str) -> list[Any]:
    """Return the tokens that are no keys. A flag such as `horizontal: false` is a direction."""

    def flag(field: re.Match[str]) -> str:
        if (way := tokens(field[1])) in (["→"], ["↓"]) and tokens(field[2]) in ([0], [1]):
            return " → " if (way == ["→"]) == (tokens(field[2]) == [1]) else " ↓ "
        return field[0]

    short_key = rf"(?i)\b(?![a-kа-кс]\d)[^\W\d]\d{{0,2}}{IS}(?=\S)"  # As in `d=h` or `s1:`.
    found = tokens(re.sub(short_key, " ", _FIELD.sub(flag, text)))
    return [t for t in found if t not in ("X", "Y")] if "X" in found and "Y" in found else found
