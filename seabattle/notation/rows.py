"""The ways to cut a text into rows of cells. `tables.py` tries them in turn."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from seabattle.errors import BadFileError
from seabattle.notation.labels import headers, known_headers, numberings

WALLS = "|¦│┃║┆┊"
_BOX = "\u2500-\u2570\u2574-\u257f"
_WORD = re.compile(rf"""[^\s,;"'`“”«»\[\](){{}}{WALLS}{_BOX}]+""")
_JOINED = "[\u0300-\u036f\U0001f3fb-\U0001f3ff]*"
MARK = re.compile(f".{_JOINED}(?:\u200d.{_JOINED})*")
"""One visible character, with its accents or the other parts of its emoji."""
RULE = re.compile(rf"[-–—=_~*+:`\s{WALLS}{_BOX}]+")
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
    return [
        re.sub(r"^(\d+)\.0+(?:e\+0+)?$", r"\1", w) if "." in w else w for w in _WORD.findall(line)
    ]


def cells_of(line: str, size: int) -> tuple[str, ...]:
    """The line's words, with a whole row or header that has no spaces taken apart."""
    return tuple(cell for word in words(line) for cell in _unpacked(word, size))


def _unpacked(word: str, size: int) -> list[str]:
    if len(word) < size:
        return [word]
    for names in numberings(size):
        if word.upper().endswith("".join(names)):
            return list(names)
    marks = MARK.findall(word)
    if len(set(filter(str.isalpha, marks))) > max(3, len(marks) / 2):  # A word of some language.
        return [word]
    return [*filter(None, ["".join(marks[:-size])]), *marks[-size:]]


def line_headers(line: str, size: int) -> list[list[int]]:
    """The headers among the line's cells. Any word has different letters, so few are headers."""
    cells = cells_of(line, size)
    return headers(cells, size) if len(words(line)) >= size else list(known_headers(cells, size))


def sheets(lines: Sequence[str], size: int) -> Iterator[Sheet]:
    """The text cut in every way, the most telling first."""
    short = {at: line for at, line in enumerate(lines) if line and len(line) <= _WIDEST}
    for delimiter in (",", ";", "\t", f"[{WALLS}]", r"[\])] ?[\[(]|[\[\]()]"):
        yield from _delimited(short, delimiter, size)
    yield Sheet([Row(at, cells_of(line, size)) for at, line in short.items()])
    yield Sheet([Row(at, cells_of(_NOTE.sub("", line), size)) for at, line in short.items()])
    packed = [Row(at, cells_of("".join(words(line)), size)) for at, line in short.items()]
    yield Sheet([row for row in packed if row.cells and len(row.cells[0]) <= len("10.")])
    yield Sheet([Row(at, cells_of(_thinned(line, size), size)) for at, line in short.items()])
    yield Sheet(list(_arrays("\n".join(lines), size)))
    yield Sheet(list(_strings(lines, size)))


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


def _thinned(line: str, size: int) -> str:
    """The line less what dresses a row: a bullet, escapes, any one separator, doubled marks."""
    line = re.sub(r"^\s*[-*] (?=\S\S)|\\\w*", "", line)
    if quoted := re.search(f'"([^"]{{{size}}})"', line):
        return quoted[1]
    line = re.sub(rf"(?<!\S)(?:(\S)\1){{{size}}}(?!\S)", lambda pairs: pairs[0][::2], line)
    if parted := re.search(rf"\S( ?[^\w\s] ?)\S(?:\1\S){{{size - 2}}}(?=\s*$)", line):
        return line[: parted.start()] + parted[0][:: len(parted[1]) + 1]
    return line


def _arrays(text: str, size: int) -> Iterator[Row]:
    """The innermost brackets of any language, however the lines break."""
    line, start = 0, 0
    text = re.sub(r"//.*|/\*.{0,80}?\*/", "", text)
    for found in re.finditer(r"[\[({]([^\[\](){}]*+)[\])}]", text):
        line, start = line + text.count("\n", start, found.start()), found.start()
        items = re.findall(r"""(["'])(.*?)\1|([^\s,;"']+)""", found[1])
        yield from _folded(line, [quoted.strip() or bare for _, quoted, bare in items], size)


def _strings(lines: Sequence[str], size: int) -> Iterator[Row]:
    """Rows that share a line, or a whole board that is not cut into rows at all."""
    if all(len(line) == 1 for line in lines):
        lines = ["".join(lines)] if len(lines) == size * size else []
    for at, line in enumerate(lines):
        found = words(re.sub(r"\\[rn]|/", " ", line))
        if len(found) == size * size:
            yield from _folded(at, found, size)
            continue
        folded = [list(_folded(at, MARK.findall(word), size)) for word in found]
        runs = [[row for each in run for row in each] for _, run in groupby(folded, bool)]
        # A board's worth side by side, or half of the line, is not the chance words of a sentence.
        whole = [row for run in runs if len(run) >= size for row in run]
        rows = whole or [row for run in runs for row in run]
        if whole or (2 * len(rows) >= len(found) and len(rows) > 1):
            yield from rows


def _folded(line: int, cells: list[str], size: int) -> Iterator[Row]:
    if len(cells) in (size, size * size):
        for start in range(0, len(cells), size):
            yield Row(line, tuple(cells[start : start + size]))
