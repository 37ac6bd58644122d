"""Keys: what they do, what they are called, and their twins on the Russian layout.

Cells are typed, so the letters left for shortcuts are those whose keys carry a column of neither
alphabet: M, N, O, S, V, W, X and Z.
"""

from collections.abc import Callable
from dataclasses import dataclass

from textual import events

from seabattle.text.language import N_, _

_TO_LATIN = str.maketrans("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm")
_LABELS = {"escape": "Esc", "ctrl+q": "Ctrl+Q", "left": "←", "right": "→"}
_SPACE = N_("Space")


@dataclass(frozen=True, slots=True)
class Key:
    """With a caption it is listed at the foot of the screen; with no action it is only listed."""

    name: str
    action: Callable[[], object] | None
    caption: str = ""

    @property
    def label(self) -> str:
        if self.name == "space":
            return _(_SPACE)
        return _LABELS.get(self.name, self.name[0].upper() + self.name[1:])


def character(event: events.Key) -> str:
    """What the key types, if anything."""
    *modifiers, _key = event.key.split("+")
    typed = event.is_printable and set(modifiers) <= {"shift"}
    return (event.character or "") if typed else ""


def key_name(event: events.Key) -> str:
    """The same name for a key whatever the layout and the letter case."""
    return character(event).strip().lower().translate(_TO_LATIN) or event.key
