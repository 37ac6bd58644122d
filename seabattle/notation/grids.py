"""Finding a board in a text by its shape, whatever its marks are and whatever stands around it.

1. The text is *cut* into rows of cells, in one way after another, until a cut holds a board.
2. Among the rows of one width, the board's rows are chosen, and then its columns. Only labels and
   decoration are set aside: nothing that could be a mark is dropped to make a board fit.
3. If no cut holds a board, the water may be blank. Then each mark is read by its place on the page.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, groupby, pairwise
from math import isqrt
from typing import NamedTuple

from seabattle.errors import BadFileError, excerpt
from seabattle.notation.labels import Labels, Names, counted, headers, label, numberings
from seabattle.notation.plain_text import MARK

_WALLS = "|¦│┃║┆┊"
_BOX = "\u2500-\u2570\u2574-\u257f"
_WORD = re.compile(rf"""[^\s,;"'`“”«»\[\](){{}}{_WALLS}{_BOX}]+""")
_RULE = re.compile(rf"[-–—=_~*+:`\s{_WALLS}{_BOX}]+")
"""A line that may be decoration, such as `+---+---+`. It may also be a row of dashes for water."""
_FRAME = re.compile(r"\s*(?:```.*|[+┌└╔╚╭╰┏┗].*[+┐┘╗╝╮╯┓┛]|[-_=─]{5,})\s*")
_BULLET = re.compile(r"^(\s*+(?:\w\w? +)?)[-*] (?=\S\S|\[)")
_NOTE = re.compile(r"(?<=\S)(?:\s{2,}+|\s*+//|\s#(?= ?\w\w))(?=(?:\S++ )*?\S*?[^\W\d]{3}).*|//.*")
_ROW_LABEL = re.compile(rf"[\s{_WALLS}]*+(\d\d?|[^\W\d](?!\w))(?:[.:)](?=\s))?")
_WIDEST_LINE, _MOST_CELLS, _MOST_BOARDS = 300, 50, 8


class Table(NamedTuple):
    """A board as it is written, with its labels if it has any."""

    marks: tuple[str, ...]
    """The marks in reading order. A blank is an empty string."""
    columns: Names | None = None
    rows: Names | None = None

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

    @property
    def is_board(self) -> bool:
        """Whether it has few enough marks: one for each ship, and some for water and shots."""
        return len(set(self.marks)) <= 20 and " " not in "".join(self.marks)


class _Row(NamedTuple):
    line: int
    cells: Names


class _Cut(NamedTuple):
    rows: list[_Row]
    aligned: bool = False
    """Blank cells are kept, so a header's labels stand over their columns."""
    padded: bool = False
    """Short rows were filled up with blanks, so only their labels show that they are rows."""


def find_tables(lines: Sequence[str], size: int) -> list[Table]:
    """Return every board in the text. A hint's heat map counts only if there is no other."""
    heat = _heat_rows(lines, size)
    redrawn = _unframed([heat.get(at, line) for at, line in enumerate(lines)], size)
    tables = (
        _written(["" if at in heat else line for at, line in enumerate(lines)], size)
        or (redrawn != lines and _written(redrawn, size))
        or [table for table in _with_blank_water(redrawn, size) if table.is_board]
    )
    if len(set(tables)) > _MOST_BOARDS * size:
        raise BadFileError("There are many boards here. Keep only the one you mean.")
    return list(dict.fromkeys(tables))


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


def _written(lines: Sequence[str], size: int) -> list[Table]:
    """Return the boards of the first cut that has any."""
    for cut in _cuts(lines, size):
        widths = defaultdict(list)
        for row in cut.rows:
            if len(row.cells) >= size and not headers(row.cells, size, known=True):
                widths[len(row.cells)].append(row)
        tables = [
            table
            for rows in widths.values()
            for block in _labelled(rows, size) or ([] if cut.padded else _bare(rows, lines, size))
            for table in _tables(block, cut, lines)
            if table.is_board
            and (not cut.padded or table.marks.count("") > size > max(map(len, table.marks)))
        ]
        if tables:
            return tables
    return []


# Step 1: cutting the text into rows of cells


def _cuts(lines: Sequence[str], size: int) -> Iterator[_Cut]:
    """Cut the text in every way, beginning with the ways that leave the least doubt."""
    short = [_BULLET.sub(r"\1", line) if len(line) <= _WIDEST_LINE else "" for line in lines]
    for separator in (",", ";", "\t", f"[{_WALLS}]", r"[\])] ?[\[(]|[\[\]()]"):
        yield from _separated(short, separator, size)
    for cut in (_cells, _cells_before_note, _characters, _cells_closed_up):
        yield _Cut([_Row(at, cut(line, size)) for at, line in enumerate(short) if line])
    # In arrays and strings the lines may break anywhere, and a whole board may be one piece.
    code = re.sub(r"//.*|/\*.{0,80}?\*/", "", "\n".join(lines))
    yield _pieces(code, r"[\[({]([^\[\](){}]*+)[\])}]", _items, size)
    yield _pieces(code, r'"([^"\\\n]*+)(?:\\[rn])*"', _marks, size)
    text = re.sub(r"\\[rn]|/", " ", "\n".join(lines))
    yield _pieces(text, "(.+)", lambda line: _rows_side_by_side(line, size), size)
    yield _pieces(text, rf"(?m)(^.(?:\n.$)++|^.{{{size * size},}})", _words, size)


def _separated(lines: list[str], separator: str, size: int) -> Iterator[_Cut]:
    """Cut the lines at a separator, keeping the blank cells."""
    split = {at: re.split(separator, line)[:_MOST_CELLS] for at, line in enumerate(lines) if line}
    if sum(len(cells) > 1 for cells in split.values()) < size // 2:
        return
    rows = [_Row(at, tuple(" ".join(_words(c)) for c in cells)) for at, cells in split.items()]
    if len(separator) > 1:  # Walls and brackets stand outside the cells too, as commas do not.
        rows = [row for row in rows if len(row.cells) >= size]
        left, right = (all(not row.cells[end] for row in rows) for end in (0, -1))
        yield _Cut([_Row(at, cells[left : len(cells) - right]) for at, cells in rows], True)
        return
    yield _Cut(rows, aligned=True)
    width = max(len(row.cells) for row in rows)
    if not any(len(set(filter(str.isalpha, row.cells))) > size // 2 for row in rows):
        width = max(width, size + 1)  # No header says how wide the board is.
    yield _Cut([_Row(at, cells + ("",) * (width - len(cells))) for at, cells in rows], True, True)


def _words(line: str) -> list[str]:
    """Return what stands between spaces, commas, quotes, brackets and walls, with `1` for `1.0`."""
    found = _WORD.findall(line)
    return [re.sub(r"^(\d+)\.0+(?:e\+0+)?$", r"\1", w) if ".0" in w else w for w in found]


def _marks(word: str) -> list[str]:
    """Return the word's characters, unless it has so many different letters that it is prose."""
    marks = [mark.strip() for mark in MARK.findall(word)]
    return [word] if len(set(filter(str.isalpha, marks))) > max(3, len(marks) / 2) else marks


def _cells(line: str, size: int) -> Names:
    """Return the line's words. A word that is a whole row or a whole header is taken apart."""

    def unpacked(word: str) -> Sequence[str]:
        for names in numberings(size):
            if word.upper().endswith("".join(names)):
                return names
        marks = _marks(word)
        if len(marks) == 2 * size and marks[::2] == marks[1::2]:  # Doubled, to look square.
            return marks[::2]
        return [*filter(None, ["".join(marks[:-size])]), *marks[-size:]]

    return tuple(chain(*(unpacked(word) if len(word) >= size else [word] for word in _words(line))))


def _cells_before_note(line: str, size: int) -> Names:
    return _cells(_NOTE.sub("", line), size)


def _cells_closed_up(line: str, size: int) -> Names:
    """Cut a row that is spaced unevenly. Anything before its marks must begin as one word."""
    cells = _cells("".join(found := _words(line)), size)
    return cells if cells and found[0].startswith(cells[0]) else ()


def _characters(line: str, size: int) -> Names:
    """Make a cell of each character but a label's, so that any separator becomes a column."""
    found = re.findall(rf"^\d\d?\b|(?! ){MARK.pattern}", " ".join(_words(line)))
    return () if len(found) > 5 * size or found[:2] == ["+", "-"] else tuple(found)


def _items(array: str) -> list[str]:
    found = re.findall(r"""(["'])(.*?)\1|([^\s,;"']+)""", array)
    return [quoted.strip() or bare for _, quoted, bare in found]


def _rows_side_by_side(line: str, size: int) -> list[str]:
    """Return the marks of the neighbouring words that are each as long as a row or a board."""
    runs = groupby(map(_marks, _words(line)), len)
    boards = [list(chain(*run)) for length, run in runs if length in (size, size * size)]
    return [mark for marks in boards if len(marks) > size for mark in marks]


def _pieces(text: str, pattern: str, cut: Callable[[str], list[str]], size: int) -> _Cut:
    """Make rows of each match of the pattern that has the cells of a row or of a whole board."""
    rows, line, start = list[_Row](), 0, 0
    for found in re.finditer(pattern, text):
        line, start = line + text.count("\n", start, found.start()), found.start()
        if len(cells := cut(found[1])) in (size, size * size):
            rows += [_Row(line, tuple(cells[at : at + size])) for at in range(0, len(cells), size)]
    return _Cut(rows)


def _line_headers(line: str, size: int) -> list[list[int]]:
    """Find the headers in a line. Any word has different letters, so one word must be known."""
    return headers(_cells(line, size), size, known=len(_words(line)) < size)


# Step 2: choosing the board's rows, called its block, and then its columns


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


def _bare(rows: list[_Row], lines: Sequence[str], size: int) -> list[list[_Row]]:
    """Return one block of rows that have no known labels, or several with gaps between them."""
    # A title is as wide as a row only by chance, and has many marks of its own.
    seen = Counter(cell for row in rows for cell in row.cells)
    rows = [row for row in rows if sum(seen[c] == 1 for c in row.cells) <= max(2, size * 0.45)]
    if block := _without_rules(rows, lines, size):
        return [] if _has_lost_a_row(block, lines) else [block]
    step = min((two.line - one.line for one, two in pairwise(rows)), default=0)
    gaps = [at for at in range(1, len(rows)) if rows[at].line - rows[at - 1].line > step]
    runs = [rows[start:end] for start, end in pairwise([0, *gaps, len(rows)])]
    runs = [run for run in runs if len(run) != 1 or not _is_rule(run[0], lines)]
    blocks = [_without_rules(run, lines, size) for run in runs]
    return blocks if all(blocks) else []


def _is_rule(row: _Row, lines: Sequence[str]) -> bool:
    return len(set("".join(row.cells)) - set("+:")) == 1 and bool(_RULE.fullmatch(lines[row.line]))


def _without_rules(rows: list[_Row], lines: Sequence[str], size: int) -> list[_Row]:
    """Drop the lines of dashes that are decoration, if just the board's rows are then left."""
    if not size <= len(rows) <= 2 * size + 3:
        return []
    rules = [_is_rule(row, lines) for row in rows]
    rest = [row for row, is_rule in zip(rows, rules, strict=True) if not is_rule]
    marks = {cell for row in rest for cell in row.cells}
    own = [row for row in rows if row in rest or row.cells[-1] in marks]
    between_all = sum(rules) >= size - 1 and (True, True) not in pairwise(rules)
    underline = rules[0] and rows[0].line and lines[rows[0].line - 1].strip()
    choices = (
        rows,
        own,
        rest if between_all else [],
        rows[1:] if underline else [],
        *(r[1:-1] for r in (rows, own) if r and r[0] not in rest and r[0].cells == r[-1].cells),
        rows[2:] if not any(rows[0].cells) and rules[1] else [],  # Markdown's empty header.
    )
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


def _tables(block: list[_Row], cut: _Cut, lines: Sequence[str]) -> Iterator[Table]:
    """Yield the block's board, or its several boards if they stand side by side."""
    columns = list(zip(*(row.cells for row in block), strict=True))
    labels = _label_columns(columns)
    for names in (columns[at] for at in labels):  # No mark may be stuck to a label, as in `4o`.
        alike = len({name[-1].isalnum() for name in names}) == 1
        if not (alike and all(re.fullmatch(r"[^\W\d]*\d*", label(name)) for name in names)):
            return
    cells, header, aligned = _header(block, cut, lines)
    if aligned and all(at < len(columns) and at not in labels for at in chain(*header)):
        # A spreadsheet's lettered columns may have been moved. Numbers are taken as they stand.
        boards = header = [h if label(cells[h[0]]).isalpha() else sorted(h) for h in header]
        marks = {cell for at in chain(*boards) for cell in columns[at]} - {""}
        unnamed = [at for at in range(len(columns)) if not any(cells[at : at + 1])]
        if any(marks & set(columns[at]) for at in unnamed if at not in labels):
            return
    else:
        boards, header = _mark_columns(columns, labels), list(map(sorted, header))
    headings = [tuple(label(cells[at]) for at in each) for each in header]
    for number, board in enumerate(boards):
        heading = headings[min(number, len(header) - 1)] if header else None
        if heading and boards is not header and _is_shuffled(heading):
            raise BadFileError("The columns are out of order: {labels}.", labels=heading)
        nearest = min(labels, key=lambda at: (at > board[0], abs(at - board[0])), default=-1)
        yield Table(tuple(r.cells[at] for r in block for at in board), heading, labels.get(nearest))


def _header(
    block: list[_Row], cut: _Cut, lines: Sequence[str]
) -> tuple[Names, list[list[int]], bool]:
    """Return the header's cells, where each board's labels are, and whether they are aligned."""
    size, top, bottom = len(block), block[0].line, block[-1].line
    aligned = dict(cut.rows) if cut.aligned else {}
    for at in (*range(top - 1, max(top - 5, -1), -1), *range(bottom + 1, bottom + 3)):
        if found := headers(aligned.get(at, ()), size):
            return aligned[at], found, True
        if at < len(lines) and (found := _line_headers(lines[at], size)):
            return _cells(lines[at], size), found, False
    return (), [], False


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
        and all(name[:1].isalnum() and len(name) <= 6 for name in names)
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


# Step 3: boards whose water is left blank


def _with_blank_water(lines: Sequence[str], size: int) -> Iterator[Table]:
    """Yield every board that fits the marks. If nothing fixes its edges, there are several."""
    lines = [line.expandtabs() if len(line) < 200 else "```" for line in lines]
    named = [_Row(at, (m[1],)) for at, line in enumerate(lines) if (m := _ROW_LABEL.match(line))]
    named = [row for row in named if not _line_headers(lines[row.line], size)]
    blocks = _labelled(named, size) or [named] * (
        len(named) == len(set(dict(named).values())) == size
    )
    for block in blocks:
        # A zero character takes the place of each label, and a label repeated on the right goes.
        rows = [_ROW_LABEL.sub(lambda m: "\0" * m.end(), lines[row.line], 1) for row in block]
        bare = [
            re.sub(rf"\b{name}\b[.:)]?(?!.*\b{name}\b)", lambda m: " " * len(m[0]), row)
            for (_, (name,)), row in zip(block, rows, strict=True)
        ]
        rows = bare if all(map(str.__ne__, rows, bare)) else rows
        yield from _by_place(rows, lines[: block[0].line], tuple(label(n) for _, (n,) in block))
    for top in () if blocks else _tops(lines, size):
        yield from _by_place(lines[top : top + size], lines[:top], None)


def _tops(lines: Sequence[str], size: int) -> Sequence[int]:
    """Return the lines on which a board with no row labels could begin."""
    bounds = [
        at
        for at, line in enumerate(lines)
        if any(len(set(word)) > 2 for word in re.findall(r"[^\W\d]{3,}", line))
        or re.search(r"\b[A-KА-К]\d\d?-[A-KА-К]\d", line)  # A list of the ships.
        or _FRAME.fullmatch(line)
        or _line_headers(line, size)
    ]
    marked = sorted({at for at, line in enumerate(lines) if line.strip()} - set(bounds))
    if not marked or any(marked[0] < at < marked[-1] for at in bounds):
        return []
    top = max((at + 1 for at in bounds if at < marked[0]), default=0)
    end = min((at for at in bounds if at > marked[-1]), default=len(lines))
    tops = range(max(top, marked[-1] + 1 - size), min(marked[0], end - size) + 1)
    return [top] if top in tops and top and _line_headers(lines[top - 1], size) else tops


def _by_place(rows: Sequence[str], above: Sequence[str], names: Names | None) -> Iterator[Table]:
    """Read the marks that stand under the header's labels, or else in evenly spaced columns."""
    size, spots = len(rows), [dict(_spots(row)) for row in rows]
    used = {x for row in spots for x in row}
    nearest = next((line for line in above[:-4:-1] if line and not _RULE.fullmatch(line)), "")
    if not (boards := list(_places_of_labels(nearest, size))):
        boards = [(None, places) for places in _even_places(rows, used)]
    elif not used <= {x for _columns, places in boards for x in places}:
        return
    margins = [row.count("\0") for row in rows]
    uneven = any(row for row, width in zip(spots, margins, strict=True) if width > min(margins))
    for columns, places in boards:
        if uneven and places.step == 1 and places[0] <= max(margins):
            continue  # The label 10 may have pushed its row along.
        marks = tuple(row.get(x, "") for row in spots for x in places)
        # A grid that is merely too small has all its blanks on the right or at the bottom.
        inner = any(b and not a and at % size for at, (a, b) in enumerate(pairwise(marks), 1))
        if [marks.count("") > size, inner, bool(columns)].count(True) >= 2:
            yield Table(marks, columns, names)


def _spots(row: str) -> Iterator[tuple[int, str]]:
    """Yield each mark with its place on the page, where an emoji is two places wide."""
    x = 0
    for mark in MARK.findall(row):
        if mark.strip(_WALLS + "\0").strip():
            yield x, mark
        x += 2 if unicodedata.east_asian_width(mark[0]) in "WF" else 1


def _places_of_labels(line: str, size: int) -> Iterator[tuple[Names | None, range]]:
    """Yield the labels of each board under this header, and their places on the page."""
    cells, places, start = _cells(line, size), [], 0
    for cell in cells:
        places.append(start := line.upper().find(cell.upper(), start))
        start += len(cell)
    for board in map(sorted, _line_headers(line, size)):
        first, pitch = places[board[0]], max(1, places[board[1]] - places[board[0]])
        yield tuple(label(cells[at]) for at in board), range(first, first + pitch * size, pitch)


def _even_places(rows: Sequence[str], used: set[int]) -> list[range]:
    """Return the evenly spaced columns that hold every mark and reach the edges that are known."""
    left = max(len(re.findall(rf"^\0*(?:\s*[{_WALLS}])?", row)[0]) for row in rows)
    walled = all(row.rstrip().endswith(tuple(_WALLS)) for row in rows)
    ends = {len(row.rstrip()) - 1 if walled else len(row) for row in rows}
    fits = [
        places
        for pitch in (1, 2, 3, 4)
        for first in range(left, min(used, default=left) + 1)
        if used <= set(places := range(first, first + pitch * len(rows), pitch))
    ]
    if len(ends) == 1:
        right = min(ends)
        fits = [each for each in fits if 0 < right - each[-1] <= each.step + walled]
        centred = [each for each in fits if each[0] - left == right - 1 - each[-1]]
        return centred if walled and centred else fits
    flush = [each for each in fits if each[0] - left < each.step]
    return flush if flush and not rows[0].startswith("\0") else fits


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
    packed = ["".join(_words(line)) for line in lines]
    common = [mark for mark, _count in Counter("".join(packed)).most_common(3)]
    widths = {
        at: len(found) if len(found := _words(lines[at])) > size // 2 else max(map(len, found))
        for at, line in enumerate(packed)
        if sum(map(line.count, common)) > max(size, len(line)) * 0.55
        and not (_RULE.fullmatch(lines[at]) and line[0] != common[0])
    }
    if len(widths) <= size // 2:
        return None
    usual = Counter(widths.values()).most_common(1)[0][0]
    odd = [at for at, width in widths.items() if width != usual]
    if len(widths) - len(odd) > size or (len(widths) != size and not odd):
        return wrong_row_count(size, len(widths) - len(odd))
    at = [*odd, *widths][0]
    return BadFileError(
        "Line {line} is not a row of {size} marks: “{text}”.",
        line=at + 1,
        size=size,
        text=excerpt(lines[at].strip()),
    )
