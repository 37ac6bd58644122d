"""The ways to cut a text into rows of cells. `tables.py` tries them in turn."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, groupby, islice
from typing import NamedTuple

from seabattle.errors import BadFileError
from seabattle.notation.labels import headers, known_headers, numberings

WALLS = "|¦│┃║┆┊"
_BOX = "\u2500-\u2570\u2574-\u257f"
_WORD = re.compile(rf"""[^\s,;"'`“”«»\[\](){{}}{WALLS}{_BOX}]+""")
_WHOLE = re.compile(r"^(\d+)\.0+(?:e\+0+)?$")
_JOINED = "[\u0300-\u036f\U0001f3fb-\U0001f3ff]*"
MARK = re.compile(f".{_JOINED}(?:\u200d.{_JOINED})*")
"""One visible character, with its accents or the other parts of its emoji."""
RULE = re.compile(rf"[-–—=_~*+:`\s{WALLS}{_BOX}]+")
_BULLET = re.compile(r"^(\s*+(?:\w\w? +)?)[-*] (?=\S\S|\[)")
_NOTE = re.compile(r"(?<=\S)(?:\s{2,}+|\s*+//|\s#(?= ?\w\w))(?=(?:\S++ )*?\S*?[^\W\d]{3}).*|//.*")
_PROSE = re.compile(r"[^\W\d]{3}|^#\s")
_UNSEEN = re.compile("\x1b\\[[0-9;]*m|[\ufeff\u200b\x1a\ufe0e\ufe0f\u20e3]")
_DRESSED_LABELS = (
    {ord("🔟"): "10"}
    | {ord("🇦") + at: letter for at, letter in enumerate("ABCDEFGHIJ")}
    | {ord("０") + digit: str(digit) for digit in range(10)}
)

_MOST_LINES, _MOST_CHARACTERS, _WIDEST, _MOST_CELLS = 2_000, 50_000, 300, 50


class Row(NamedTuple):
    line: int
    """Counted from 0."""
    cells: tuple[str, ...]


class Sheet(NamedTuple):
    rows: list[Row]
    aligned: bool = False
    """Blank cells are kept, so a header's labels stand over their columns."""
    padded: bool = False
    """Short rows were filled up with blanks, so only their labels show that they are rows."""


def clean_lines(text: str) -> list[str]:
    """The lines, less all that is invisible. A text far too long loses its prose or is refused."""
    if "</td>" in text:  # HTML's cells become a table with walls.
        text = re.sub(r"<tr\b[^<>]*>", "\n|", " ".join(text.replace("&nbsp;", " ").split()))
        text = re.sub(r"<[^<>]*>", "", re.sub(r"</t[dh]>", "|", text))
    lines = _UNSEEN.sub("", text).splitlines()
    if _is_too_long(lines):
        kept = (line.rstrip() for line in lines if line and not _PROSE.search(line))
        lines = list(islice(filter(None, kept), _MOST_LINES + 1))
    if _is_too_long(lines):
        raise BadFileError("The text is far too long for one board. Keep only the board.")
    return [unicodedata.normalize("NFC", line).translate(_DRESSED_LABELS) for line in lines]


def _is_too_long(lines: Sequence[str]) -> bool:
    return len(lines) > _MOST_LINES or sum(map(len, lines)) > _MOST_CHARACTERS


def words(line: str) -> list[str]:
    """What stands between spaces, commas, quotes, brackets and walls. `1.0` is `1`."""
    return [_WHOLE.sub(r"\1", word) if "." in word else word for word in _WORD.findall(line)]


def cells_of(line: str, size: int) -> tuple[str, ...]:
    """The line's words, with a whole row or header that has no spaces taken apart."""
    return tuple(cell for word in words(line) for cell in _unpacked(word, size))


def _unpacked(word: str, size: int) -> list[str]:
    if len(word) < size:
        return [word]
    for names in numberings(size):
        if word.upper().endswith("".join(names)):
            return list(names)
    marks = _marks(word)
    if len(marks) == 2 * size and marks[::2] == marks[1::2]:  # Doubled, to make the cells square.
        return marks[::2]
    return [*filter(None, ["".join(marks[:-size])]), *marks[-size:]]


def _marks(word: str) -> list[str]:
    """Its characters, unless they are so many different letters that it is a word of a language."""
    marks = [mark.strip() for mark in MARK.findall(word)]
    return [word] if len(set(filter(str.isalpha, marks))) > max(3, len(marks) / 2) else marks


def line_headers(line: str, size: int) -> list[list[int]]:
    """The headers among the line's cells. Any word has different letters, so few are headers."""
    cells = cells_of(line, size)
    return headers(cells, size) if len(words(line)) >= size else list(known_headers(cells, size))


def sheets(lines: Sequence[str], size: int) -> Iterator[Sheet]:
    """The text cut in every way, the most telling first."""
    short = {
        at: _BULLET.sub(r"\1", line) for at, line in enumerate(lines) if 0 < len(line) <= _WIDEST
    }
    for delimiter in (",", ";", "\t", f"[{WALLS}]", r"[\])] ?[\[(]|[\[\]()]"):
        yield from _delimited(short, delimiter, size)
    for cut_line in (cells_of, _before_note, _every_mark, _closed_up):
        yield Sheet([Row(at, cut_line(line, size)) for at, line in short.items()])
    # In arrays and strings, the lines may break anywhere.
    code = re.sub(r"//.*|/\*.{0,80}?\*/", "", "\n".join(lines))
    yield _matched(code, r"[\[({]([^\[\](){}]*+)[\])}]", _items, size)
    yield _matched(code, r'"([^"\\\n]*+)(?:\\[rn])*"', _marks, size)
    # A whole board may stand on one line, or have a line for each of its marks.
    text = re.sub(r"\\[rn]|/", " ", "\n".join(lines))
    yield Sheet(list(_run_on(text, size)))
    yield _matched(text, rf"(?m)(^.(?:\n.$)++|^.{{{size * size},}})", words, size)


def _delimited(lines: dict[int, str], delimiter: str, size: int) -> Iterator[Sheet]:
    split = {at: re.split(delimiter, line)[:_MOST_CELLS] for at, line in lines.items()}
    if sum(len(cells) > 1 for cells in split.values()) < size // 2:
        return
    rows = [Row(at, tuple(" ".join(words(c)) for c in cells)) for at, cells in split.items()]
    if len(delimiter) > 1:  # Walls stand outside the cells too, as commas do not.
        rows = [row for row in rows if len(row.cells) >= size]
        left, right = (all(not row.cells[end] for row in rows) for end in (0, -1))
        yield Sheet([Row(at, cells[left : len(cells) - right]) for at, cells in rows], True)
        return
    yield Sheet(rows, aligned=True)
    width = max(len(row.cells) for row in rows)
    if not any(len(set(filter(str.isalpha, row.cells))) > size // 2 for row in rows):
        width = max(width, size + 1)  # No header says how wide the board is.
    padded = [Row(at, cells + ("",) * (width - len(cells))) for at, cells in rows]
    yield Sheet(padded, aligned=True, padded=True)


def _before_note(line: str, size: int) -> tuple[str, ...]:
    return cells_of(_NOTE.sub("", line), size)


def _closed_up(line: str, size: int) -> tuple[str, ...]:
    """A row that is spaced unevenly. What is left before its marks must begin as one word."""
    cells = cells_of("".join(found := words(line)), size)
    return cells if cells and found[0].startswith(cells[0]) else ()


def _every_mark(line: str, size: int) -> tuple[str, ...]:
    """Each character but a label's is a cell, so that a separator of any kind makes a wall."""
    found = re.findall(rf"^\d\d?\b|(?! ){MARK.pattern}", " ".join(words(line)))
    return () if len(found) > 5 * size or found[:2] == ["+", "-"] else tuple(found)


def _matched(text: str, pattern: str, cut: Callable[[str], list[str]], size: int) -> Sheet:
    """A row from each match that has the cells of one, and all the rows from a whole board."""
    rows, line, start = list[Row](), 0, 0
    for found in re.finditer(pattern, text):
        line, start = line + text.count("\n", start, found.start()), found.start()
        if len(cells := cut(found[1])) in (size, size * size):
            rows += _folded(line, cells, size)
    return Sheet(rows)


def _run_on(text: str, size: int) -> Iterator[Row]:
    """Words side by side that are each as long as a row, or one as long as the board."""
    for at, line in enumerate(text.split("\n")):
        for length, run in groupby(map(_marks, words(line)), len):
            if length in (size, size * size) and len(marks := list(chain(*run))) > size:
                yield from _folded(at, marks, size)


def _folded(line: int, cells: list[str], size: int) -> list[Row]:
    return [Row(line, tuple(cells[at : at + size])) for at in range(0, len(cells), size)]


def _items(array: str) -> list[str]:
    found = re.findall(r"""(["'])(.*?)\1|([^\s,;"']+)""", array)
    return [quoted.strip() or bare for _, quoted, bare in found]
