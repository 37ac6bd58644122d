"""Lining text up in columns. No row is wrapped, so that a piped line stays one line."""

import re
from collections.abc import Collection, Sequence
from textwrap import wrap
from typing import Any

from seabattle.text.brief import is_brief

_BRACKETED_END = re.compile(r" \((?:[^()]|\([^()]*\))*\)$")


def width(text: str) -> int:
    """Count the terminal cells that the text takes."""
    if text.isascii():  # The quick commands then load nothing.
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def clipped(text: str, limit: int) -> str:
    """Cut the text to this width, and mark the cut with an ellipsis.

    Words in brackets at the end, such as the folder beside a bot's name, are kept if they can be.
    """
    if width(text) <= limit:
        return text
    if (end := _BRACKETED_END.search(text)) and end.start() > 1:
        text = padded(text, max(limit - width(end[0]) - 1, 1)) + "…" + end[0]
    return text if width(text) <= limit else padded(text, limit - 1) + "…"


def padded(text: str, size: int) -> str:
    """Cut or fill the text to exactly this width."""
    from rich.cells import set_cell_size

    return set_cell_size(text, size)


def wrapped(prose: str) -> list[str]:
    """Wrap prose into lines that fit an 80-column terminal, with room for a scroll bar."""
    return wrap(prose, 78, break_on_hyphens=False)


def table(
    rows: Sequence[Sequence[str]], right: Collection[int] = (), *, headed: bool = True
) -> list[str]:
    """Lay rows of equal length out as a table. The columns numbered in `right` are aligned right.

    With `--brief` each value is told with its heading, since a listener cannot look up a column.
    """
    if headed and is_brief():
        return [_sentence(rows[0], row) for row in rows[1:]]
    from tabulate import tabulate

    aligned = ["right" if at in right else "left" for at in range(len(rows[0]) if rows else 0)]
    options: dict[str, Any] = {"disable_numparse": True, "preserve_whitespace": True}
    return str(tabulate(rows, tablefmt="plain", colalign=aligned, **options)).splitlines()


def _sentence(headings: Sequence[str], row: Sequence[str]) -> str:
    told = (
        f"{heading}: {value}" if heading else value
        for heading, value in zip(headings, map(str.strip, row), strict=True)
        if value not in ("", "-", ".")  # These stand for no value.
    )
    return "; ".join(told) + "."
