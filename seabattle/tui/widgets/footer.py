"""The keys that work just now, at the foot of the screen."""

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.screen import Screen
from textual.widgets import Footer
from textual.widgets._footer import FooterKey

from seabattle.text.language import _

_LAST = ("escape", "ctrl+q")
"""So that the other keys stay in their places when these change."""
_SPACING = 3
"""One column between a key and its caption, and two before the next key."""


class KeysFooter(Footer):
    """Textual's footer, translated, and folded where one line would cut keys off."""

    _listed: object = None

    def __init__(self) -> None:
        super().__init__(show_command_palette=False, compact=True)

    def compose(self) -> ComposeResult:
        lines: list[list[FooterKey]] = []
        room = 0
        keys = (key for key in super().compose() if isinstance(key, FooterKey))
        for key in sorted(keys, key=lambda key: key.key in _LAST):
            key.description = _(key.description)
            needed = cell_len(key.key_display + key.description) + _SPACING
            if needed > room:
                lines.append([])
                room = self.app.size.width
            lines[-1].append(key)
            room -= needed
        yield from (HorizontalGroup(*line) for line in lines)

    def bindings_changed(self, screen: Screen[object]) -> None:
        """Unlike Textual's, it spares a needless rebuild, and heeds a window out of focus too."""
        shown = [each.binding for each in screen.active_bindings.values() if each.binding.show]
        if (listed := (shown, self.app.size.width)) != self._listed:
            self._listed, self._bindings_ready = listed, True
            self.refresh(recompose=True)
