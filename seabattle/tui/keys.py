"""Bindings that work in either letter case and on the Russian layout.

Where cells are typed, the letters left for shortcuts are those whose keys carry a column of neither
alphabet: M, N, O, S, V, W, X and Z.
"""

from textual import events
from textual.binding import Binding, BindingType

Bindings = list[BindingType]

_RUSSIAN = dict(zip("qwertyuiopasdfghjklzxcvbnm", "йцукенгшщзфывапролдячсмить", strict=True))


def bind(
    keys: str, action: str, caption: str = "", *, label: str | None = None, priority: bool = False
) -> Binding:
    """Make a binding for every spelling of these keys.

    If it has a caption, the footer lists the first of the keys, and translates the caption.
    """
    spellings = ",".join(each for key in keys.split(",") for each in spellings_of(key))
    return Binding(spellings, action, caption, bool(caption), label, priority)


def spellings_of(key: str) -> list[str]:
    """Return every name that a terminal may report for the key, in either case and layout.

    Some terminals report the Cyrillic letter even while Ctrl is held.
    """
    modifier, plus, letter = key.rpartition("+")
    if letter not in _RUSSIAN:
        return [key]
    letters = (letter, _RUSSIAN[letter])
    if plus:
        return [f"{modifier}+{each}" for each in letters]
    return [name for each in letters for name in (each, each.upper(), f"shift+{each}")]


def character(event: events.Key) -> str:
    """Return the character that the key types, or an empty string."""
    *modifiers, _key = event.key.split("+")
    typed = event.is_printable and set(modifiers) <= {"shift"}
    return (event.character or "") if typed else ""
