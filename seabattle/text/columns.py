"""Lining text up in columns. Nothing is wrapped, so that a piped line stays one line."""

from collections.abc import Collection, Sequence


def width(text: str) -> int:
    """How many terminal cells the text takes."""
    if all(char < "\u0300" or "А" <= char <= "ё" for char in text):
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def clipped(text: str, limit: int) -> str:
    if width(text) <= limit:
        return text
    while width(text) >= limit:
        text = text[:-1]
    return text + "…"


def padded(text: str, size: int, *, right: bool = False) -> str:
    padding = " " * (size - width(text))
    return padding + text if right else text + padding


def table(rows: Sequence[Sequence[str]], right: Collection[int] = ()) -> list[str]:
    """Rows of equal length as lines. The columns numbered in `right` are aligned right."""
    sizes = [max(map(width, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            padded(text, sizes[at], right=at in right) for at, text in enumerate(row)
        ).rstrip()
        for row in rows
    ]
