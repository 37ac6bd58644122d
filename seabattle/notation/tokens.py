"""The first step in reading a fleet or a chart: a text becomes plain lines, and then tokens.

A grid is made of `words` or of `characters`, and a list of `tokens`.
"""

import json
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

from seabattle.errors import BadFileError

_JOINED = "[\u0300-\u036f\U0001f3fb-\U0001f3ff]*"
MARK = re.compile(f".{_JOINED}(?:\u200d.{_JOINED})*")
"""One visible character, with its accents or the other parts of its emoji."""

WALLS = "|¦│┃║┆┊"
BOX = "\u2500-\u2570\u2574-\u257f"
ARROWS = {
    "→": r"(?:is)?hor\w*|across|right|east|гор(?:из\w*)?|в?право|направо",
    "↓": r"(?:is)?ver(?:t\w*)?|down|south|вер(?:т\w*)?|вниз",
    "←": r"left|west|в?лево|налево",
    "↑": r"up|north|вверх",
}
"""The words for each direction."""

_WORD = re.compile(rf"""[^\s,;"'`“”«»\[\](){{}}{WALLS}{BOX}]+""")
_FRACTION = r"\.0+(?:e\+0+)?\b"
_TOKEN = re.compile(rf"((?:(?<![^\s,;(\[=:])-)?\d+)(?:{_FRACTION})?|([^\W\d_]+|[→←↑↓])")
_MOST_LINES, _MOST_CHARACTERS = 2_000, 50_000
_PROSE = re.compile(r"[^\W\d]{3}|^#\s")
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\ufeff\u200b\x1a\ufe0e\ufe0f\u20e3]")
_EMOJI_LABELS = (
    {ord("🔟"): "10"}
    | {ord("🇦") + at: letter for at, letter in enumerate("ABCDEFGHIJ")}
    | {ord("０") + digit: str(digit) for digit in range(10)}
)


def clean_lines(text: str) -> list[str]:
    """Return the text's visible lines. A text that is far too long loses its prose first."""
    if "</td>" in text:  # The cells of an HTML table are parted by walls instead.
        text = re.sub(r"<tr\b[^<>]*>", "\n|", " ".join(text.replace("&nbsp;", " ").split()))
        text = re.sub(r"<[^<>]*>", "", re.sub(r"</t[dh]>", "|", text))
    lines = _INVISIBLE.sub("", _plain_json(text.lstrip("\ufeff"))).splitlines()
    if _is_too_long(lines):
        lines = [line.rstrip() for line in lines if line.strip() and not _PROSE.search(line)]
    if _is_too_long(lines):
        raise BadFileError("The text is far too long for one board. Keep only the board.")
    lines = [_plain_json(line) if line.startswith("{") else line for line in lines]  # JSON Lines.
    return [unicodedata.normalize("NFC", line).translate(_EMOJI_LABELS) for line in lines]


def _plain_json(text: str) -> str:
    """If the text is JSON, write it again on one line, with no escapes and with `1` for `1.0`."""

    def number(digits: str) -> float:
        return int(value) if (value := float(digits)).is_integer() else value

    with suppress(ValueError, RecursionError):
        if isinstance(content := json.loads(text, parse_float=number), list | dict):
            return json.dumps(content, ensure_ascii=False)
    return text


def _is_too_long(lines: Sequence[str]) -> bool:
    return len(lines) > _MOST_LINES or sum(map(len, lines)) > _MOST_CHARACTERS


def words(line: str) -> list[str]:
    """Return what stands between spaces, commas, quotes, brackets and walls, with `1` for `1.0`."""
    return _WORD.findall(re.sub(rf"(?<=\d){_FRACTION}(?!\.)", "", line))


def characters(word: str) -> list[str]:
    """Return the word's characters, unless it has so many different letters that it is prose."""
    marks = [mark.strip() for mark in MARK.findall(word)]
    return [word] if len(set(filter(str.isalpha, marks))) > max(3, len(marks) / 2) else marks


def tokens(text: str) -> list[int | str]:
    """Return the text's numbers, its single letters as capitals, and its directions as arrows."""
    found: list[int | str] = []
    for number, word in _TOKEN.findall(text.lower().replace("−", "-")):
        if number or word in ("true", "false"):
            found.append(int(number[:5]) if number else int(word == "true"))
        elif len(word) == 1:
            found.append(word.upper()[0])
        else:
            found += [arrow for arrow, names in ARROWS.items() if re.fullmatch(names, word)]
    return found
