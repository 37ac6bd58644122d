"""Finding a board in a text by its shape, whatever its marks are and whatever stands around it.

1. The text is *cut* into rows of cells, in one way after another, until a cut holds a board.
2. Among the rows of one width, the board's rows are chosen. They are called its *block*.
3. Each column of the block is a column of labels, a wall, or a column of marks. Only labels and
   walls are set aside: nothing that could be a mark is dropped to make a board fit.

If no cut holds a board, the water may be blank. Then each mark is read by its place on the page.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, cycle, pairwise
from math import isqrt
from typing import NamedTuple

from seabattle.errors import BadFileError, excerpt
from seabattle.notation.labels import Labels, Names, counted, headers, label, numberings
from seabattle.notation.tokens import BOX, MARK, WALLS, characters, words

_RULE = re.compile(rf"[-–—=_~*+:`\s{WALLS}{BOX}]+")
"""A line that may be decoration, such as `+---+---+`. It may also be a row of dashes for water."""
_NO_ROW = re.compile(
    r"([^\W\d])(?!\1)([^\W\d])(?!\1|\2)[^\W\d]|\b\w\d\d?-\w\d"
    r"|^\s*+(?:```.*|[+┌└╔╚╭╰┏┗].*[+┐┘╗╝╮╯┓┛]|[-_=─]{5,})\s*$"
)
"""What no row of a board with blank water has: a word, a ship's name, a fence or a frame."""
_BULLET = re.compile(r"^(\s*+(?:\w\w? +)?)[-*] (?=\S\S|\[)")
_NOTE = re.compile(r"(?<=\S)(?:\s{2,}+|\s*+//|\s#(?= ?\w\w))(?=(?:\S++ )*?\S*?[^\W\d]{3}).*|//.*")
_UNDERLINED = re.compile(r"[^\W\d].*\n\s*([-–—=_])\1+\s*$")
_ROW_LABEL = re.compile(rf"[\s{WALLS}]*+(\d\d?|[^\W\d](?!\w))(?:[.:)](?=\s))?")
_WIDEST_LINE, _MOST_CELLS, _MOST_BOARDS = 300, 50, 8


class Table(NamedTuple):
    """A board as it is written, with its labels if it has any."""

    marks: tuple[str, ...]
    """The marks in reading order. A blank is an empty string."""
    columns: Names | None = None
    rows: Names | None = None
    may_be_underline: bool = False
    """Whether its first row is an unbroken line, such as `-----`, right under some words."""

    def labels(self, letters: str) -> Labels:
        """Return the board's own labels, with the usual ones for a side that has none."""
        usual = Labels.usual(letters, size := isqrt(len(self.marks)))
        lettered = self.rows and not self.rows[0].isdigit()
        columns = counted(1, size) if lettered else usual.columns
        return Labels(self.columns or columns, self.rows or usual.rows)

    @property
    def is_turned(self) -> bool:
        """Whether letters name its rows, or its labels run backwards."""
        columns, rows = self.labels("en")
        known = numberings(len(rows))
        return not rows[0].isdigit() or bool({columns, rows} & set(known[len(known) // 2 :]))


class _Row(NamedTuple):
    line: int
    cells: Names


def find_tables(lines: Sequence[str], size: int) -> list[Table]:
    """Return every board in the text. A hint's heat map counts only if there is no other."""
    heat = _heat_rows(lines, size)
    pages = [["" if at in heat else line for at, line in enumerate(lines)]]
    pages += [[heat.get(at, line) for at, line in enumerate(lines)]] * bool(heat)
    for page in (_unframed(each, size) for each in pages):
        written = (_tables(rows, page, size) for rows in _cuts(page, size))
        for found in chain(written, [_by_place(page, size)]):
            # A board has few marks: one for each ship, and some for water and shots.
            tables = [t for t in found if len(set(t.marks)) <= 20 and " " not in "".join(t.marks)]
            if len(set(tables)) > _MOST_BOARDS * size:
                raise BadFileError("There are many boards here. Keep only the one you mean.")
            if tables:
                return list(dict.fromkeys(tables))
    return []


def _heat_rows(lines: Sequence[str], size: int) -> dict[int, str]:
    """Return the rows of a heat map by their lines, with dots in place of the percentages."""
    row = re.compile(rf"(\w[\w ]) ?((?:(?:  [.ox#-]| <1|[ 1][ \d]\d)(?:[ *]|$)){{{size}}})")
    found = {at: match for at, line in enumerate(lines) if (match := row.fullmatch(line))}
    if not any("*" in match[2] for match in found.values()):
        return {}
    return {at: m[1] + " " + re.sub(r"(?:100|<1|\d\d?)\*?", " . ", m[2]) for at, m in found.items()}


def _unframed(lines: list[str], size: int) -> list[str]:
    """If a frame of one mark runs all round the board, redraw it as walls."""
    for top, line in enumerate(lines[: -size - 1]):
        if len(mark := set(line.replace(" ", ""))) == 1 and lines[top + size + 1] == line:
            rows = [row.strip() for row in lines[top + 1 : top + size + 1]]
            if all(len(row) > size and {row[0], row[-1]} == mark for row in rows):
                walled = [f"|{row[1:-1]}|" for row in rows]
                return [*lines[:top], "```", *walled, "```", *lines[top + size + 2 :]]
    return lines


# Step 1: cutting the text into rows of cells


def _cuts(lines: Sequence[str], size: int) -> Iterator[list[_Row]]:
    """Cut the text in every way, beginning with the ways that leave the least doubt."""
    short = {at: _BULLET.sub(r"\1", s) for at, s in enumerate(lines) if 0 < len(s) <= _WIDEST_LINE}
    for separator in (",", ";", "\t", f"[{WALLS}]", r"[\])] ?[\[(]|[\[\]()]"):
        yield _separated(short, separator, size)
    yield [_Row(at, _cells(line, size)) for at, line in short.items()]
    yield [_Row(at, _cells(_NOTE.sub("", line), size)) for at, line in short.items()]
    # With a cell for each character but a label's, any other separator becomes a wall.
    each = re.compile(rf"^\d\d?\b|(?! ){MARK.pattern}")
    bare = {at: " ".join(words(line)) for at, line in short.items() if "+-" not in line}
    yield [_Row(at, tuple(each.findall(line))) for at, line in bare.items()]
    # In arrays and strings the lines may break anywhere, and a whole board may be one piece.
    code = re.sub(r"//.*|/\*.{0,80}?\*/", "", "\n".join(lines))
    one_line = rf"(?m)(^.(?:\n.$)++|^.{{{size * size},}})"
    for pattern, cut in (
        (r"[\[({]([^\[\](){}]*+)[\])}]", _items),
        (r'"([^"\\\n]*+)(?:\\[rn])*"', characters),
        (one_line, words),
        (rf"(?m)^((?:\S{{{size}}}/)++\S{{{size}}})$", lambda line: _packed_rows(line, size)),
        (one_line, lambda line: _packed_rows(line, size)),
    ):
        pieces = [(m.start(), cut(m[1])) for m in re.finditer(pattern, code)]
        yield [
            _Row(code.count("\n", 0, start), tuple(cells[at : at + size]))
            for start, cells in pieces
            if len(cells) in (size, size * size)
            for at in range(0, len(cells), size)
        ]


def _separated(lines: dict[int, str], separator: str, size: int) -> list[_Row]:
    """Cut the lines at a separator, keeping the blank cells."""
    split = {at: re.split(separator, line)[:_MOST_CELLS] for at, line in lines.items()}
    if sum(len(cells) > 1 for cells in split.values()) < size // 2:
        return []
    rows = [_Row(at, tuple(" ".join(words(c)) for c in cells)) for at, cells in split.items()]
    if len(separator) > 1:  # Walls and brackets stand outside the cells too, as commas do not.
        rows = [row for row in rows if len(row.cells) >= size]
        left, right = (all(not row.cells[end] for row in rows) for end in (0, -1))
        return [_Row(at, cells[left : len(cells) - right]) for at, cells in rows]
    # Where the water is blank, labelled rows may have lost the blank cells at their ends.
    width = max(len(row.cells) for row in rows)
    width = width if any(len(set(c)) > size // 2 for _, c in rows) else max(width, size + 1)
    padded = [_Row(at, cells + ("",) * (width - len(cells))) for at, cells in rows]
    columns = zip(*(cells for _, cells in chain(*_labelled(padded, size))), strict=True)
    return padded if sum(each.count("") for each in columns if any(each)) > size else rows


def _cells(line: str, size: int) -> Names:
    """Return the line's words. A word that is a whole row or a whole header is taken apart."""

    def unpacked(word: str) -> Sequence[str]:
        for names in numberings(size):
            if word.upper().endswith("".join(names)):
                return names
        marks = characters(word)
        if len(marks) == 2 * size and marks[::2] == marks[1::2]:  # Doubled, to look square.
            return marks[::2]
        return [*filter(None, ["".join(marks[:-size])]), *marks[-size:]]

    return tuple(chain(*(unpacked(word) if len(word) >= size else [word] for word in words(line))))


def _items(array: str) -> list[str]:
    found = re.findall(r"""(["'])(.*?)\1|([^\s,;"']+)""", array)
    return [quoted.strip() or bare for _, quoted, bare in found]


def _packed_rows(line: str, size: int) -> list[str]:
    """Return the marks of those words of a long line that are as long as a row or a board."""
    found = map(characters, words(re.sub(r"\\[rn]|/", " ", line)))
    return [mark for marks in found if len(marks) in (size, size * size) for mark in marks]


def _line_headers(line: str, size: int) -> list[list[int]]:
    """Find the headers in a line. Any word has different letters, so one word must be known."""
    return headers(_cells(line, size), size, known=len(words(line)) < size)


# Step 2: choosing the board's rows


def _tables(rows: list[_Row], lines: Sequence[str], size: int) -> Iterator[Table]:
    """Yield the boards of one cut."""
    widths = defaultdict(list)
    for row in rows:
        if size <= len(row.cells) <= _MOST_CELLS and not headers(row.cells, size, known=True):
            widths[len(row.cells)].append(row)
    for alike in widths.values():
        for block in _labelled(alike, size) or _unlabelled(alike, lines, size):
            yield from _boards(block, dict(rows), lines)


def _labelled(rows: Sequence[_Row], size: int) -> list[list[_Row]]:
    """Return the blocks that a known run of labels marks out, in the first column that has one."""
    for column in zip(*(map(label, row.cells) for row in rows), strict=True):
        named = [at for at, name in enumerate(column) if re.fullmatch(r"\d\d|[^\W_]", name)]
        names = tuple(column[at] for at in named)
        if starts := [at for at in range(len(names)) if names[at : at + size] in numberings(size)]:
            # A labelled row outside the blocks would belong to a larger board.
            whole = len(names) == size * len(starts)
            return [[rows[at] for at in named[s : s + size]] for s in starts if whole]
    return []


def _unlabelled(rows: list[_Row], lines: Sequence[str], size: int) -> list[list[_Row]]:
    """Return one block of rows that have no known labels, or several with gaps between them."""
    # A title is as wide as a row only by chance, and has many marks of its own.
    seen = Counter(cell for row in rows for cell in row.cells)
    rows = [row for row in rows if sum(seen[c] == 1 for c in row.cells) <= max(2, size * 0.45)]
    if block := _without_rules(rows, lines, size):
        return [] if _has_lost_a_row(block, lines) else [block]
    step = min((two.line - one.line for one, two in pairwise(rows)), default=0)
    gaps = [at for at in range(1, len(rows)) if rows[at].line - rows[at - 1].line > step]
    runs = [rows[start:end] for start, end in pairwise([0, *gaps, len(rows)])]
    runs = [run for run in runs if len(run) != 1 or not _RULE.fullmatch(lines[run[0].line])]
    blocks = [_without_rules(run, lines, size) for run in runs]
    return blocks if all(blocks) else []


def _without_rules(rows: list[_Row], lines: Sequence[str], size: int) -> list[_Row]:
    """Drop the lines of dashes that are decoration, if just the board's rows are then left."""
    plain = (row for row in rows if len({*"".join(row.cells)} - {*"+:"}) == 1)
    rules = {row for row in plain if _RULE.fullmatch(lines[row.line])}
    marks = {cell for row in rows if row not in rules for cell in row.cells}
    own = [row for row in rows if row not in rules or row.cells[-1] in marks]
    choices = [rows, own]
    for each in (rows, own):
        if each and each[0] in rules and each[0].line and lines[each[0].line - 1].strip():
            choices.append(each[1:])  # A title's underline.
        if each and each[0] in rules and each[0].cells == each[-1].cells:
            choices.append(each[1:-1])  # A rule above and a rule below.
    choices += [rows[at::2] for at in (0, 1) if rules.issuperset(rows[1 - at :: 2])]
    if rules.intersection(rows[1:2]) and not any(rows[0].cells):  # Markdown's empty header.
        choices.append(rows[2:])
    return next((choice for choice in choices if len(choice) == size), [])


def _has_lost_a_row(block: list[_Row], lines: Sequence[str]) -> bool:
    """Whether a line in the block or next to it has the block's marks, but the wrong width."""
    size, marks = len(block), {cell for row in block for cell in row.cells}
    near = range(max(block[0].line - 1, 0), min(block[-1].line + 2, len(lines)))
    return len({row.line for row in block}) == size and any(
        sum(mark in marks for mark in MARK.findall(line)) >= size - 1
        for line in (lines[at] for at in set(near) - {row.line for row in block})
        if not _RULE.fullmatch(line) and not _line_headers(line, size)
    )


# Step 3: choosing the board's columns


def _boards(block: list[_Row], cut: dict[int, Names], lines: Sequence[str]) -> Iterator[Table]:
    """Yield the block's board, or its several boards if they stand side by side."""
    columns, top = list(zip(*(row.cells for row in block), strict=True)), block[0].line
    labels, header = _label_columns(columns), _header(block, cut, lines)
    if any(len({name[-1].isalnum() for name in columns[at]}) > 1 for at in labels):
        return  # A mark is stuck to a label, as in `4.`.
    places = headers(header, len(block))
    if is_aligned := len(header) == len(columns) and labels.keys().isdisjoint(chain(*places)):
        # A spreadsheet's lettered columns may have been moved. Numbers are taken as they stand.
        boards = [each if label(header[each[0]]).isalpha() else sorted(each) for each in places]
        marks = {cell for at in chain(*boards) for cell in columns[at]} - {""}
        unnamed = set(range(len(columns))).difference(labels, *boards)
        if any(marks & {*columns[at]} for at in unnamed if not header[at]):
            return
    else:
        boards = _mark_columns(columns, labels)
    underline = bool(top and _UNDERLINED.search("\n".join(lines[top - 1 : top + 1])))
    for board, own in zip(boards, cycle(places or [[]])):
        heading = tuple(label(header[at]) for at in (board if is_aligned else sorted(own)))
        if heading and _is_shuffled(heading):
            raise BadFileError("The columns are out of order: {labels}.", labels=heading)
        nearest = min(labels, key=lambda at: (at > board[0], abs(at - board[0])), default=-1)
        cells = tuple(row.cells[at] for row in block for at in board)
        yield Table(cells, heading or None, labels.get(nearest), underline)


def _header(block: list[_Row], cut: dict[int, Names], lines: Sequence[str]) -> Names:
    """Return the cells of the nearest header above or below the block, if there is one."""
    size, top, bottom = len(block), block[0].line, block[-1].line
    for at in (*range(top)[:-5:-1], *range(bottom + 1, len(lines))[:2]):
        if len(words(lines[at])) >= size and headers(cut.get(at, ()), size):
            return cut[at]
        if _line_headers(lines[at], size):
            return _cells(lines[at], size)
    return ()


def _is_shuffled(names: Names) -> bool:
    known = numberings(len(names))
    return names not in known and any(set(names) == set(each) for each in known)


def _label_columns(columns: Sequence[Names]) -> dict[int, Names]:
    """Find the columns with a known run of labels, or else those that differ in every row."""
    size = len(columns[0])
    distinct = {
        at: names
        for at, column in enumerate(columns)
        if len(set(names := tuple(map(label, column)))) == size
        and all(re.fullmatch(r"(?=\w{1,6}$)[^\W\d]*\d*", name) for name in names)
    }
    if known := {at: names for at, names in distinct.items() if names in numberings(size)}:
        return known
    for names in distinct.values():
        if len(columns) > size and (_is_shuffled(names) or "".join(names).isdigit()):
            raise BadFileError("The rows are out of order: {labels}.", labels=names)
    return distinct


def _mark_columns(columns: Sequence[Names], labels: dict[int, Names]) -> list[list[int]]:
    """Return each board's columns, or nothing if the columns of marks are not whole boards."""
    size = len(columns[0])
    kept = [at for at in range(len(columns)) if at not in labels]
    if len(kept) % size:  # A wall is one mark from top to bottom, which no cell has.
        marks = {cell for at in kept if len(set(columns[at])) > 1 for cell in columns[at]}
        marks = marks or {Counter(columns[at][0] for at in kept).most_common(1)[0][0]}
        kept = [at for at in kept if columns[at][0] in marks]
    if labels and len(kept) > size:  # Blank cells beyond a labelled board are the sheet's margin.
        board = [at for at in kept if at > min(labels)][:size]
        kept = kept if any(any(columns[at]) for at in kept if at not in board) else board
    boards = [kept[start : start + size] for start in range(0, len(kept), size)]
    split = any(board[0] < at < board[-1] for board in boards for at in labels)
    return [] if len(kept) % size or split else boards


# Boards whose water is left blank


def _by_place(lines: Sequence[str], size: int) -> Iterator[Table]:
    """Yield every board that fits the marks. If nothing fixes its edges, there are several."""
    lines = [line.expandtabs() if len(line) < 200 else "```" for line in lines]
    for top, rows, names in _drawn_rows(lines, size):
        spots = [dict(_spots(row)) for row in rows]
        used = set(chain(*spots))
        above = next((s for s in lines[:top][:-4:-1] if s and not _RULE.fullmatch(s)), "")
        boards = list(_under_labels(above, size)) or [(None, p) for p in _evenly(rows, used)]
        margins = [row.count("\0") for row in rows]
        pushed = any(row for row, width in zip(spots, margins, strict=True) if width > min(margins))
        if not used.issubset(chain(*(places for _, places in boards))):
            continue
        for columns, places in boards:
            if pushed and places.step == 1 and places[0] <= max(margins):
                continue  # The label 10 may have pushed its row along.
            marks = tuple(row.get(x, "") for row in spots for x in places)
            # A grid that is merely too small has all its blanks on the right or at the bottom.
            inner = any(b and not a and at % size for at, (a, b) in enumerate(pairwise(marks), 1))
            if [marks.count("") > size, inner, bool(columns)].count(True) >= 2:
                yield Table(marks, columns, names)


def _drawn_rows(lines: list[str], size: int) -> Iterator[tuple[int, list[str], Names | None]]:
    """Yield the first line, the rows and the labels of each block. Zeros stand for the labels."""
    heads = {at for at, line in enumerate(lines) if _line_headers(line, size)}
    found = {at: m for at, s in enumerate(lines) if at not in heads and (m := _ROW_LABEL.match(s))}
    named = [_Row(at, (match[1],)) for at, match in found.items()]
    blocks = _labelled(named, size) or [named] * (len(named) == len({n for _, n in named}) == size)
    for block in blocks:
        rows = ["\0" * found[at].end() + lines[at][found[at].end() :] for at, _ in block]
        # A label may be repeated on the right, or before a second board.
        bare = [
            re.sub(rf"\b{name}\b[.:)]?(?!.*\b{name}\b)", lambda m: " " * len(m[0]), row)
            for (_, (name,)), row in zip(block, rows, strict=True)
        ]
        rows = bare if all(map(str.__ne__, rows, bare)) else rows
        yield block[0].line, rows, tuple(label(name) for _, (name,) in block)
    # With no labels, a block is any run of lines that has all the marks and no title or border.
    others = heads | {at for at, s in enumerate(lines) if _NO_ROW.search(s)}
    marked = [at for at, line in enumerate(lines) if line.strip() and at not in others]
    tops = range(max(marked[-1] + 1 - size, 0), marked[0] + 1) if marked and not blocks else ()
    free = [t for t in tops if t + size <= len(lines) and others.isdisjoint(range(t, t + size))]
    for top in [top for top in free if top - 1 in heads] or free:
        yield top, lines[top : top + size], None


def _spots(row: str) -> Iterator[tuple[int, str]]:
    """Yield each mark with its place on the page, where an emoji is two places wide."""
    x = 0
    for mark in MARK.findall(row):
        if mark.strip(WALLS + "\0").strip():
            yield x, mark
        x += 2 if unicodedata.east_asian_width(mark[0]) in "WF" else 1


def _under_labels(line: str, size: int) -> Iterator[tuple[Names | None, range]]:
    """Yield the labels of each board under this header, and their places on the page."""
    cells, places, start = _cells(line, size), [], 0
    for cell in cells:
        places.append(start := line.upper().find(cell.upper(), start))
        start += len(cell)
    for board in map(sorted, _line_headers(line, size)):
        first, pitch = places[board[0]], max(1, places[board[1]] - places[board[0]])
        yield tuple(label(cells[at]) for at in board), range(first, first + pitch * size, pitch)


def _evenly(rows: Sequence[str], used: set[int]) -> list[range]:
    """Return the evenly spaced columns that hold every mark and reach the edges that are known."""
    left = max(len(re.findall(rf"^\0*(?:\s*[{WALLS}])?", row)[0]) for row in rows)
    walled = all(row.rstrip().endswith(tuple(WALLS)) for row in rows)
    ends = {len(row.rstrip()) - 1 if walled else len(row) for row in rows}
    fits = [
        places
        for pitch in (1, 2, 3, 4)
        for first in range(left, min(used, default=left) + 1)
        if used <= set(places := range(first, first + pitch * len(rows), pitch))
        and (len(ends) > 1 or 0 < min(ends) - places[-1] <= pitch + walled)
    ]
    flush = [each for each in fits if each[0] - left < each.step]
    return flush if flush and (walled or not rows[0].startswith("\0")) else fits


# Refusals


def refuse_loose_edges(tables: Sequence[Table]) -> None:
    """Refuse tables that are one drawing, with its edges taken in different places."""
    if "" in tables[0].marks and len({(tuple(sorted(t.marks)), t.columns) for t in tables}) == 1:
        raise BadFileError(
            "With its water left blank, nothing shows where this board's edges are. "
            "Label its rows and columns, or fill the water with dots."
        )


def wrong_row_count(size: int, count: int) -> BadFileError:
    return BadFileError(
        "A grid needs {size} rows of {size} marks. Rows found: {count}.", size=size, count=count
    )


def misshapen(lines: Sequence[str], size: int) -> BadFileError | None:
    """Say what is wrong with a text that is mostly a grid, but has no board of this size."""
    lines = lines[0].split("], ") if len(lines) == 1 else lines  # JSON has been put on one line.
    packed = ["".join(words(line)) for line in lines]
    common = [mark for mark, _count in Counter("".join(packed)).most_common(3)]
    widths = {
        at: len(found) if len(found := words(lines[at])) > size // 2 else max(map(len, found))
        for at, line in enumerate(packed)
        if sum(map(line.count, common)) > max(size, len(line)) * 0.55
        and not (_RULE.fullmatch(lines[at]) and line[0] != common[0])
    }
    if len(widths) <= size // 2:
        return None
    usual, count = Counter(widths.values()).most_common(1)[0]
    if count > size or count == len(widths) != size:
        return wrong_row_count(size, count)
    at = min(widths, key=lambda at: widths[at] == usual)
    text = excerpt(lines[at].strip())
    return BadFileError(
        "Line {line} is not a row of {size} marks: “{text}”.", line=at + 1, size=size, text=text
    )
