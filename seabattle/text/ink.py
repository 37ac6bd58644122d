"""The roles that a piece of text can have. Whoever prints it chooses the colours."""

from collections.abc import Callable
from enum import Enum, auto


class Ink(Enum):
    FAINT = auto()
    STRONG = auto()
    WATER = auto()
    SHIP = auto()
    HIT = auto()
    SUNK = auto()
    FRESH = auto()
    """What has just changed."""


Paint = Callable[..., str]
"""A function that colours text. It is called as `paint(text, *inks)`."""


def plain(text: str, *inks: Ink) -> str:
    """Paint text with no colour at all."""
    return text
