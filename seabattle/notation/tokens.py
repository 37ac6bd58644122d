"""The first step in reading a fleet or a chart: JSON, HTML and colours become plain lines."""

import json
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

from seabattle.errors import BadFileError

_JOINED = "[\u0300-\u036f\U0001f3fb-\U0001f3ff]*"
MARK = re.compile(f".{_JOINED}(?:\u200d.{_JOINED})*")
"""One visible character, with its accents or the other parts of its emoji."""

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
