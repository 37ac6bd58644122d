"""Every way in which a text can be read as a list of ships.

Hardly any wrong reading of a list is a legal fleet. So this module does not decide what a list
means: it offers each possible `Reading`, and the rules choose among them. There are three steps.

1. The text is cut into *records*, one for each ship: at its lines, its punctuation or its brackets.
2. A record becomes *tokens*: numbers, letters and directions.
3. A *layout* says which tokens are the cells, the length, the direction and the ship's number.
   Each layout that fits the records gives a reading.

A token that a reading cannot explain is never dropped. It becomes the reading's `fault`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations, product
from typing import Any, NamedTuple

from seabattle.errors import BadCellError, BadFileError, Phrase, SeaBattleError, excerpt
from seabattle.notation import COLUMNS, DASHES
from seabattle.notation.cell_names import LETTER, Ends, Point, column, read_cell, split_ships

_MOST_RECORDS, _MOST_TOKENS = 130, 400

_ROW = r"rows?|стро?к\w*|ряд\w*|filas?|linhas?|lignes?|zeilen?|reihen?|riga|wiersz|行"
_COLUMN = r"col(?:s|um\w*|una|onn\w*)?|столб\w*|стовп\w*|колонк\w*|spalten?|kolumna|列"
_AFFIX = "(?:start|begin|end|from|to|first|last|bow|stern|head|tail|pos|num|index|idx)?"
"""Words that may be joined to an axis's name, as in `startrow`. The list is fixed so that `arrow`
is not read as `row`."""
_AXES = [
    rf"(?<![^\W_])(?i:{_AFFIX}(?:({row})|{column}){_AFFIX})(?![^\W\d_])"
    for row, column in ((_ROW, _COLUMN), ("y|у", "x|х"), ("r", "c"))
]
"""Each pattern finds the name of a row, which is its group, or the matching name of a column."""
_XY = _AXES[1]
_SHIP_KEY = re.compile(
    "(?i)len|size|decks|dir|orient|hor|vert|rot|pos|cell|coord|start|end|from|to|bow|stern|head"
    "|длин|размер|палуб|напр|ориент|гор|верт|клет|коорд|нач|кон"
)
"""Keys whose values say where a ship lies. Others, such as `id` or `hits`, may be passed over."""
_DIRECTIONS = {
    # The step from one deck to the next, the words for it, and the letters for it.
    (1, 0): (r"(?:is)?hor\w*|across|right|east|гор(?:из\w*)?|в?право|направо|→", "HREГП"),
    (0, 1): (r"(?:is)?ver(?:t\w*)?|down|south|вер(?:т\w*)?|вниз|↓", "VDSВН"),
    (-1, 0): (r"left|west|в?лево|налево|←", "LWЛ"),
    (0, -1): (r"up|north|вверх|↑", "UN"),
}
_STEPS = {name: step for step, (_, letters) in _DIRECTIONS.items() for name in (step, *letters)}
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
_LAYOUTS = [
    layout
    for count in range(1, 5)
    for layout in permutations(("cells", "length", "direction", "number"), count)
    if "cells" in layout
]
_WIDTHS = {"letter": 2, "pair": 2}
"""A cell is two tokens if its kind is a letter and a number, or a pair of numbers. It is one token
if its kind is two digits, such as `04`, or an index."""

_BULLET_OR_COMMENT = re.compile(r"^\s*+(?:[0-9]{1,2}[.)]|[-*•])\s|(?:#|//).*|^```.*")
_NUMBER = r"(?:(?<![^\s,;(\[=:])[-−])?\d+(?:\.0+(?:e\+0+)?\b)?"
_TOKEN = re.compile(rf"{_NUMBER}|[^\W\d_]+|[→←↑↓]")
_WORD = r"[^\W\d_]{2,}+"
_IS = r"""["']?\s?[:=]\s?"""
_FIELD = re.compile(rf"""\b([^\W\d]\w*+){_IS}("[^"]*+"|'[^']*+'|\[[^\[\]]*+\]|[\w.]++)""")
_CELL = rf"{LETTER}[{DASHES}]?\d\d?"
_SHIP = re.compile(rf"\b({_CELL})(?: ?(?:[{DASHES}:→]|\.\.|to|до) ?({_CELL}))?\b")


class Reading(NamedTuple):
    """One way to read a list. Its ships may be bent, or off the board."""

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


def readings(
    lines: Sequence[str], letters: str, size: int, lengths: Sequence[int]
) -> Iterator[list[Reading]]:
    """Yield the readings in groups. A later group counts only if no earlier one holds a fleet."""
    orders = _orders(lines)
    lines = _with_keys([_BULLET_OR_COMMENT.sub("", line) for line in lines])
    _refuse_lone_word(lines)
    reader = _Reader(lines, size, lengths, orders)
    named = list(reader.named(letters))
    is_ours = all(split_ships(line) is not None for line in lines if _has_cell(line))
    yield named if is_ours else []  # A list as `sb` writes it has no rival.
    cuts = list(reader.cuts(spare=False))
    yield named + reader.laid_out(cuts, ("letter", "pair"))
    spare = [cut for cut in reader.cuts(spare=True) if cut not in cuts]
    yield reader.laid_out(spare, ("letter", "pair"))
    # On a board of ten, an index is two digits with the row first, so only the spelling tells.
    text = "\n".join(lines)
    indexed = re.search(r"(?i)\[\s*+\d|index|индекс", text) and not re.search(r"\b0\d\b", text)
    kinds = ["index", "digits"] if indexed else ["digits", "index"]
    for kind in (*kinds, "index from 1"):
        yield reader.laid_out(cuts + spare, (kind,))


# Keys and headers


def _orders(lines: Sequence[str]) -> dict[bool, str]:
    """Find the headers and notes that name both axes: whether the row is first, and the pattern."""
    lines = list(map(_split_camel_case, lines))
    for parts in (lines, ["\n".join(lines)]):
        found = {
            names[0]: axes
            for axes, part in product(_AXES, parts)
            # Among the ships, an R is a direction and a C is a cruiser.
            if axes != _AXES[-1] or not re.search(r"\b\d", part)
            if len(set(names := [bool(row) for row in re.findall(axes, part)])) == 2
        }
        if found:
            return found
    return {}


def _split_camel_case(text: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])", "_", text)


def _with_keys(lines: list[str]) -> list[str]:
    """Rewrite the rows of a table as `key=value` fields, with the keys taken from its header."""
    rows = [at for at, line in enumerate(lines) if re.search(rf"\b{LETTER}?\d", line)]
    rows = [at for at in rows if not _orders([lines[at]])][-_MOST_RECORDS:]
    for separator in (",", ";", "\t", "|", None):
        table = {
            at: [field.strip("\"' ") for field in line.strip("| ").split(separator)]
            for at, line in enumerate(lines)
            if re.search(r"\w", line)
        }
        for header, keys in list(table.items())[:5]:
            below = [at for at in rows if at > header and len(table[at]) > 1]
            if (
                all(re.fullmatch(r"[^\W\d][\w ]*|", key) and not _has_cell(key) for key in keys)
                and (_orders([lines[header]]) or (separator and _SHIP_KEY.search(lines[header])))
                and {len(table[at]) for at in below} == {len(keys)}
            ):
                fields = {at: zip(keys, table[at], strict=True) for at in below}
                return [
                    " ".join(f"{key.replace(' ', '_') or 'id'}={v}" for key, v in fields[at] if v)
                    if at in fields
                    else line
                    for at, line in enumerate(lines)
                ]
    return lines


def _paired(text: str) -> tuple[str, str | None, list[str]]:
    """Rewrite fields such as `row: 2, col: 5` as `5 2`. Also return their pattern and the pairs."""
    parted = _split_camel_case(text)
    for axes in _AXES:
        field = rf"""(?:\b\w{{1,12}}_)?{axes}\w{{0,12}}{_IS}["']?({_NUMBER})"""
        found = list(re.finditer(field, parted))
        rows, columns = [key for key in found if key[1]], [key for key in found if not key[1]]
        if rows and len(rows) == len(columns):
            pairs = {x: f"{x[2]} {y[2]}" for x, y in zip(columns, rows, strict=True)}
            for key in reversed(found):
                parted = f"{parted[: key.start()]} {pairs.get(key, '')} {parted[key.end() :]}"
            return parted, axes, list(pairs.values())
    return text, None, []


def _without_spare_fields(text: str) -> str:
    """Remove the fields that do not place a ship, such as `id: 3` or `sunk: false`."""

    def is_spare(key: str, value: str) -> bool:
        is_axis = any(re.search(axes, _split_camel_case(key)) for axes in _AXES)
        return not (is_axis or _SHIP_KEY.search(key) or _has_cell(value))

    return _FIELD.sub(lambda field: " " if is_spare(*field.groups()) else field[0], text)


def _has_cell(text: str) -> bool:
    return bool(re.search(r"(?i)\b[a-kа-кс]\d\d?\b", text))


# Records and tokens


class _Record(NamedTuple):
    """A piece of the text that may be one ship."""

    line: int
    text: str
    tokens: list[Any]
    """Each is a number, a capital letter, or the step of a direction that was given as a word."""
    axes: str | None
    """The pattern of the keys that named its coordinates, if any did."""
    pairs: list[list[int]]
    """The column and the row of each cell that those keys name."""

    @classmethod
    def of(cls, line: int, text: str, *, spare: bool = False) -> "_Record":
        many_fields = spare and len(_FIELD.findall(text)) > 1
        rest, axes, pairs = _paired(_without_spare_fields(text) if many_fields else text)
        short_key = rf"\b(?![a-kа-кс]\d)[^\W\d]\d{{0,2}}{_IS}(?=\S)"  # As in `d=h` or `s1:`.
        rest = re.sub(short_key, " ", rest.lower())
        if re.search("[yу]", rest) and _XY in _orders([rest]).values():
            rest = re.sub(r"(?<![^\W\d_])[xyху](?![^\W\d_])", " ", rest)
        tokens: list[Any] = []
        for found in _TOKEN.finditer(rest[: 40 * _MOST_TOKENS]):
            word = {"true": "1", "false": "0"}.get(found[0], found[0])
            is_flag = word != found[0] or (axes and rest[: found.start()].rstrip()[-1:] in ":=")
            if is_flag and word in ("0", "1") and tokens[-1:] in ([(1, 0)], [(0, 1)]):
                tokens[-1] = tokens[-1][:: 1 if word == "1" else -1]  # As in `horizontal: false`.
            elif word[-1].isdecimal():
                tokens.append(_integer(word))
            elif len(word) == 1 and word.isalpha():
                tokens.append(word.upper()[0])
            else:
                tokens += [
                    step for step, each in _DIRECTIONS.items() if re.fullmatch(each[0], word)
                ]
        return cls(line, text, tokens, axes, [list(map(_integer, pair.split())) for pair in pairs])

    @property
    def words(self) -> set[str]:
        return set(re.findall(r"[^\W\d_]{3,}", self.text.lower()))


def _integer(number: str) -> int:
    return int(number.replace("−", "-").partition(".")[0][:5])


def _bracketed(text: str) -> Iterator[list[tuple[int, str]]]:
    """Cut the text at the brackets of each depth. A key stays with the brackets that follow it."""
    edges: dict[int, list[int]] = defaultdict(list)
    depth = 0
    for found in re.finditer(r"(?:\b[^\W\d]{3,}+[^\w,\[\](){}]{0,9})?([\[({])|[\])}]", text):
        depth += bool(found[1])
        if 0 < depth < 6:
            edges[depth].append(found.start())
        depth = max(depth - (not found[1]), 0)
    for places in edges.values():
        if len(places) <= 2 * _MOST_RECORDS:
            spans = pairwise((0, *places, len(text)))
            yield [(text.count("\n", 0, start), text[start:end]) for start, end in spans]


def _stray(lines: Sequence[str], at: int, text: str) -> BadFileError:
    """Refuse a piece of the line `at` that nothing explains."""
    error = BadFileError(
        "“{text}” does not fit the list of ships. Correct it or remove it.",
        text=excerpt(" ".join(text.split())),
    )
    if len(lines) > 1:
        error.phrase = Phrase("Line {line} is wrong: {fault}", line=at + 1, fault=error.phrase)
    return error


def _refuse_lone_word(lines: Sequence[str]) -> None:
    """Refuse a single word in a row of ships. Beside one ship, it would be the ship's name."""
    for at, line in enumerate(lines):
        words = list(re.finditer(rf"\b{_WORD}\b(?!\W*:)", line))
        if len(words) == 1 and not re.search("|".join(["(?i)and|ship", *_CLASSES][:-1]), line):
            before, after = split_ships(line[: words[0].start()]), line[words[0].end() :]
            if before and sum(a != b for a, b in before + (split_ships(after) or [])) > 1:
                raise _stray(lines, at, words[0][0])


# Layouts


class _Entry(NamedTuple):
    """A record that fits a layout."""

    cells: list[Any]
    """The tokens of each cell that it names."""
    roles: dict[str, Any]
    """Its length, direction and number, as far as it gives them."""
    record: _Record


def _entry(record: _Record, layout: Sequence[str], kind: str) -> _Entry | None:
    """Fit the record to the layout. A ship of one cell may omit its direction, and its length."""
    tokens, width = record.tokens, _WIDTHS.get(kind, 1)
    for omitted in ((), ("direction",), ("direction", "length")):
        order = [role for role in layout if role not in omitted]
        start, count = order.index("cells"), len(tokens) - len(order) + 1
        if count <= 0 or count % width:
            continue
        order.remove("cells")
        roles = dict(zip(order, tokens[:start] + tokens[start + count :], strict=True))
        cells = [tokens[at : at + width] for at in range(start, start + count, width)]
        types = [int, str] if kind == "letter" else [int] * width
        single = len(cells) == 1 and roles.get("length", 1) == 1
        if (
            all(list(map(type, cell)) in (types, types[::-1]) for cell in cells)
            and (not record.axes or all(cell in record.pairs for cell in cells))
            and isinstance(roles.get("length", 1), int)
            and (roles.get("direction", 0) in (0, 1, 2, *_STEPS) or (single and "length" in roles))
            and (single or not omitted)
        ):
            return _Entry(cells, roles, record)
    return None


def _ends(entry: _Entry, points: list[Point], named: int, steps: dict[Any, Point]) -> Ends | None:
    """Return the ends of the entry's ship, or None if its tokens contradict each other."""
    (x, y), stern = min(points), max(points)
    if len(points) == 1:
        dx, dy = steps.get(entry.roles.get("direction"), (0, 0))
        reach = entry.roles.get("length", named) - 1
        is_clear = reach == 0 or (reach > 0 and (dx or dy or "length" not in entry.roles))
        return ((x, y), (x + dx * reach, y + dy * reach)) if is_clear else None
    length = abs(stern[0] - x) + abs(stern[1] - y) + 1
    straight = all(a == x for a, _ in points) or all(b == y for _, b in points)
    whole = len(points) == 2 or (straight and len(set(points)) == len(points) == length)
    return ((x, y), stern) if whole and entry.roles.get("length", length) == length else None


def _ships(entries: list[_Entry], points: list[list[Point]], base: Reading) -> Iterator[Reading]:
    """Yield the readings of entries whose cells are known: as loose decks, and as whole ships."""
    roles = [entry.roles for entry in entries]
    if all(each.keys() == roles[0].keys() - {"direction"} for each in roles) and all(
        len(cells) in (1, each.get("length", len(cells)))
        for each, cells in zip(roles, points, strict=True)
    ):
        owners = [
            _owner(entry) if len(cells) == 1 else entry.record.text
            for entry, cells in zip(entries, points, strict=True)
            for _ in cells
        ]
        yield base._replace(ships=[(at, at) for cells in points for at in cells], owners=owners)
    numbers = [each["number"] for each in roles if isinstance(each.get("number"), int)]
    directions = {each["direction"] for each in roles if "direction" in each}
    codes = sorted(code for code in directions if isinstance(code, int))
    mixed = codes and directions & _STEPS.keys()
    if mixed or len(codes) > 2 or len(set(numbers)) < len(numbers):
        return
    by_name = [
        next(each for name, each in _CLASSES.items() if re.search(name, entry.record.text.lower()))
        for entry in entries
    ]
    acrosses = [*codes, 1 - codes[0]][:2] if codes else [None]
    for across, lengths in product(acrosses, set(zip(*by_name, strict=True))):
        steps = {code: (1, 0) if code == across else (0, 1) for code in codes} | _STEPS
        found = (_ends(*each, steps) for each in zip(entries, points, lengths, strict=True))
        if len(ships := list(filter(None, found))) == len(entries):
            told = (Phrase("{code} means across", code=across),) if codes else ()
            yield base._replace(ships=ships, choices=base.choices + told)


def _owner(deck: _Entry) -> object:
    """Return what tells this deck's ship from the others: its number or its name."""
    keyed = re.search(rf"""(?i)(?:id|ship|корабль|номер){_IS}["']?(\w+)""", deck.record.text)
    return keyed[1] if keyed else (deck.roles.get("number"), *sorted(deck.record.words))


def _alphabet(used: set[str], fallback: str) -> tuple[str, str]:
    """Return the name and the columns of the alphabet that has all of these letters."""
    for letters, columns in (*COLUMNS.items(), ("ru", "АБВГДЕЁЖЗИ")):
        if all(column(letter, columns) is not None for letter in used):
            return letters, columns
    return fallback, COLUMNS[fallback]


class _Reader(NamedTuple):
    """A list's lines, with what is known of the game."""

    lines: list[str]
    size: int
    lengths: Sequence[int]
    orders: dict[bool, str]

    def named(self, letters: str) -> Iterator[Reading]:
        """Read ships that are named as `sb` names them, such as `A1-A4`, among any words."""
        ends: list[tuple[str, str]] = []
        rest: list[_Record] = []
        loose: list[tuple[int, str, bool]] = []
        for at, line in enumerate(self.lines):
            if (found := split_ships(line)) is None:
                found, tokens = _among_words(line)
                sizes = {str(_length(*ship)) for ship in found}
                loose += [(at, token, token in sizes) for token in tokens if found]
            if not found and re.search(r"\w", line):
                rest.append(_Record.of(at, line))
            if found and not ends:
                first, title = at, len(found) * (found[0][0] == found[0][1])
            ends += found
        if not ends or len(ends) > _MOST_RECORDS:
            return
        # Numbers are the ships' lengths only if the whole list has them, not just one ship.
        has_lengths = sum(fits for *_, fits in loose) >= max(2, len(set(self.lengths)))
        strays = [
            _stray(self.lines, at, token) for at, token, fits in loose if not (fits and has_lengths)
        ]
        base = self._passing_over(rest, (first, 0), set())
        yield self._read(ends, letters, base._replace(fault=next(iter(strays), base.fault)))
        line, below = self.lines[first], split_ships(" ".join(self.lines[first + 1 :]))
        if title == 1 and below and re.match(r"(?i)\W*(?!ship|boat|кат|кор)[^\W\d]{3}", line):
            yield self._read(below, letters, base)  # A title may hold a cell, as in `Group B2`.

    def _read(self, ends: list[tuple[str, str]], letters: str, base: Reading) -> Reading:
        used = {char for ship in ends for char in "".join(ship) if char.isalpha()}
        letters, columns = _alphabet(used, letters)
        ships, fault, columns = [], None, columns[: self.size]
        for bow, stern in ends:
            try:
                ships.append((read_cell(bow, columns), read_cell(stern, columns)))
            except BadCellError as error:
                fault = fault or error
        return base._replace(ships=ships, letters=letters, fault=fault or base.fault)

    def cuts(self, *, spare: bool) -> Iterator[list[_Record]]:
        """Cut the text into records in every way. With `spare`, fields such as `id` go."""
        cuts = [
            [(at, part) for at, line in enumerate(self.lines) for part in re.split(breaks, line)]
            for breaks in ("\n", ";", "[;,]", r"\s+")
        ]
        whole, seen, count = "\n".join(self.lines), [], len(self.lengths)
        for parts in (*cuts, *_bracketed(whole), [(0, whole)]):
            parts = [(at, text) for at, text in parts if re.search(r"\w", text)]
            if not 0 < len(parts) <= _MOST_RECORDS or parts in seen:
                continue
            seen.append(parts)
            records = [_Record.of(at, text, spare=spare) for at, text in parts]
            if sum(len(record.tokens) for record in records) > _MOST_TOKENS:
                continue
            yield records
            full = [record for record in records if record.tokens]
            if len(full) > 1 and self._is_note(full[0], set(), is_title=True):
                yield (full := full[1:])  # A first line of `10 10` is a cell or the board's size.
            if len(full) == 1 and not len(tokens := full[0].tokens) % count:
                step = len(tokens) // count  # With no breaks, each ship has an equal share.
                shares = (tokens[at : at + step] for at in range(0, len(tokens), step))
                yield [full[0]._replace(text=" ".join(map(str, s)), tokens=s) for s in shares]

    def laid_out(self, cuts: list[list[_Record]], kinds: Sequence[str]) -> list[Reading]:
        """Return a reading for each layout that fits nearly all the records of a cut."""
        found: list[Reading] = []
        most_cells = max(sum(self.lengths), 2 * len(self.lengths)) + 8
        for records in cuts:
            full = [record for record in records if record.tokens]
            tokens = [token for record in full for token in record.tokens]
            for layout, kind in product(_LAYOUTS, [k for k in kinds if self._may_be(k, tokens)]):
                if (len(tokens) - len(full) * (len(layout) - 1)) / _WIDTHS.get(
                    kind, 1
                ) > most_cells:
                    continue
                # The records of a list are alike, so three of them rule out most layouts at once.
                if not any(_entry(record, layout, kind) for record in full[len(full) // 2 :][:3]):
                    continue
                fitted = [_entry(record, layout, kind) for record in records]
                entries = list(filter(None, fitted))
                rest = [record for record, fits in zip(records, fitted, strict=True) if not fits]
                if len(entries) < len(full) / 2 or (len(entries) == 1 and layout != ("cells",)):
                    continue
                if len(layout) > 1 and not any(len(e.roles) == len(layout) - 1 for e in entries):
                    continue
                words = {word for entry in entries for word in entry.record.words}
                titles = fitted.index(entries[0])
                base = self._passing_over(rest, (entries[0].record.line, titles), words)
                for points, reading in self._points(entries, kind, base):
                    found += _ships(entries, points, reading)
        return found

    def _may_be(self, kind: str, tokens: list[Any]) -> bool:
        """Whether cells of this kind can be among the tokens."""
        if kind == "letter":
            return any(isinstance(token, str) for token in tokens)
        large = sum(isinstance(token, int) and token > self.size for token in tokens)
        return kind == "pair" or large >= len(self.lengths) / 3

    def _passing_over(self, rest: list[_Record], first: Point, words: set[str]) -> Reading:
        """Return an empty reading that accounts for the records which are no ships."""
        fault = note = None
        for number, record in enumerate(rest):
            is_title = record.line < first[0] or number < first[1]
            if not self._is_note(record, words, is_title=is_title):
                fault = fault or _stray(self.lines, record.line, record.text)
            elif not is_title:
                note = note or _stray(self.lines, record.line, record.text)
        return Reading([], fault=fault, note=note)

    def _is_note(self, record: _Record, ship_words: set[str], *, is_title: bool) -> bool:
        """Tell a title, a header or a note from a ship that has gone wrong."""
        numbers = [token for token in record.tokens if isinstance(token, int)]
        if is_title and not re.search(r"\b\d", record.text) and _orders([record.text]):
            return True  # A header such as `x1,y1,x2,y2`.
        is_dated = max(numbers, default=0) > 1900
        if record.words:
            like_a_ship = record.axes or (len(numbers) > 1 and record.words <= ship_words)
            is_keyed = not re.search(r"\d", _FIELD.sub("", record.text))
            few = len(numbers) < 4 or is_title or is_dated or is_keyed
            return few and not like_a_ship and not _has_cell(record.text)
        if not record.tokens or re.fullmatch(rf"\W*\d+{_IS}\W*", record.text):  # A ship's label.
            return True
        if not numbers:  # A header of single letters.
            return is_title and len(record.tokens) > 1
        counts = {self.size, len(self.lengths), sum(self.lengths)}
        return is_title and (set(numbers) <= counts or is_dated)

    def _points(
        self, entries: list[_Entry], kind: str, base: Reading
    ) -> Iterator[tuple[list[list[Point]], Reading]]:
        """Yield each way to turn the entries' cells into points, with the choices that it makes."""
        cells, size = [entry.cells for entry in entries], self.size
        if kind == "letter":
            yield from self._lettered(cells, base)
            return
        numbers = {number for each in cells for cell in each for number in cell}
        if kind != "pair" and not (min(numbers) >= 0 and size < max(numbers) <= 100):
            return
        if kind.startswith("index"):
            first = int(kind != "index")
            choice = Phrase("the cells are numbered row by row from {first}", first=first)
            points = [[divmod(n - first, size)[::-1] for (n,) in each] for each in cells]
            yield points, base._replace(choices=(choice,))
            return
        if kind == "digits":
            text = " ".join(entry.record.text for entry in entries)
            if any(n < 10 and f"0{n}" not in text for n in numbers):
                return
            cells = [[divmod(n, 10) for (n,) in each] for each in cells]
            numbers = {digit for number in numbers for digit in divmod(number, 10)}
        firsts = (0,) if 0 in numbers else (1,) if size in numbers else (0, 1)
        for first, (swapped, order) in product(firsts, self._orders(entries, kind).items()):
            step = -1 if swapped else 1
            points = [[(a - first, b - first)[::step] for a, b in each] for each in cells]
            choices = (*order, Phrase("the numbers count from {first}", first=first))
            yield points, base._replace(choices=choices)

    def _orders(self, entries: list[_Entry], kind: str) -> dict[bool, list[Phrase]]:
        """Say whether the row may come first, and whether the column may, each with its phrase."""
        keys = next((entry.record.axes for entry in entries if entry.record.axes), None)
        if len(told := {False: keys} if keys else self.orders) == 1:
            return {
                swapped: [Phrase("x is the column")] * (axes == _XY)
                for swapped, axes in told.items()
            }
        phrases = [Phrase("the column comes first"), Phrase("the row comes first")]
        if kind == "digits":
            phrases = [
                Phrase("the first digit is the column"),
                Phrase("the first digit is the row"),
            ]
        # Only a direction in words can tell a fleet from its mirror image.
        both = told or any(entry.roles.get("direction") in _STEPS for entry in entries)
        return {swapped: [phrases[swapped]] for swapped in (False, True)[: 1 + bool(both)]}

    def _lettered(
        self, cells: list[list[Any]], base: Reading
    ) -> Iterator[tuple[list[list[Point]], Reading]]:
        """Take the letter as the column. A row 0 is the first row, or a slip for the tenth."""
        cells = [[sorted(cell, key=lambda t: isinstance(t, int)) for cell in c] for c in cells]
        letters, columns = _alphabet({x for each in cells for x, _ in each}, "en")
        xs = {x: at for each in cells for x, _ in each if (at := column(x, columns)) is not None}
        if any(x not in xs for each in cells for x, _ in each):
            return
        # The keys may call the letter a row, and the user should hear that they were overruled.
        overruled = re.search(rf"(?i)\b(?:{_ROW}){_IS}\W?{LETTER}\b", "\n".join(self.lines))
        told = (Phrase("the letter is the column"),) if overruled else ()
        base = base._replace(letters=letters, choices=told)
        zero = next((f"{x}0" for each in cells for x, y in each if y == 0), None)
        if zero:
            choice = Phrase("the rows count from 0")
            yield (
                [[(xs[x], y) for x, y in each] for each in cells],
                base._replace(choices=(*told, choice)),
            )
            base = base._replace(
                choices=(Phrase("{cell} is in row 10", cell=zero),),
                slip=BadFileError("There is no row 0. Is {cell} a slip for row 10?", cell=zero),
            )
        if not zero or self.size == 10:
            yield [[(xs[x], (y or 10) - 1) for x, y in each] for each in cells], base


def _among_words(line: str) -> tuple[list[tuple[str, str]], list[str]]:
    """Return the ships that a line names, and its numbers and letters that no word explains."""
    line = re.sub(rf"\b({LETTER})(\d\d?)[{DASHES}](\d\d?)\b", r"\1\2-\1\3", line.replace("_", " "))
    line = re.sub(rf"\b({LETTER})[{DASHES}]({LETTER})(\d\d?)\b", r"\1\3-\2\3", line)
    ships = [(bow, stern or bow) for bow, stern in _SHIP.findall(line)]
    rest = _SHIP.sub("_", _without_spare_fields(line) if len(_FIELD.findall(line)) > 1 else line)
    explained = [
        r"^[^_]*?:|(?<!\()\b[1-9]\d?[.):]\W*(?=_)",  # A label, as in `Player 1:` or `2)`.
        rf"(?<!_ )\b[1-5](?:-?[xх])?\W{{0,2}}(?={_WORD})",  # A count, as in `2 cruisers`.
        rf"\b[1-5]-(?:[xх]\b|(?={_WORD}))",  # A length, as in `3-deck`.
        r"(?<=[^\W\d_]{2})\W{0,4}[1-9]\d?\b",  # A part of a name, as in `cruiser 2`.
        r"\bи(?= _)",
        *[r"(?i:\b[aisвиску]\b)(?= \w)"] * bool(re.search(_WORD, rest)),  # A word of one letter.
    ]
    rest = re.sub(_WORD, " ", re.sub("|".join(explained), " ", rest))
    return ships, re.findall(r"[^\W_]+", rest)


def _length(bow: str, stern: str) -> int:
    """Return the length of a ship that is named as `A1-A4`, in either alphabet."""
    _, columns = _alphabet({bow[0], stern[0]}, "en")
    xs = [column(end[0], columns) or 0 for end in (bow, stern)]
    ys = [int(end[1:].lstrip(DASHES)) for end in (bow, stern)]
    return abs(xs[0] - xs[1]) + abs(ys[0] - ys[1]) + 1
