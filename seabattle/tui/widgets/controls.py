"""Textual's footer, list and scrolling text as our screens need them, and a choice in a row."""

from collections.abc import Mapping
from typing import ClassVar, Generic, TypeVar

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalScroll
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Footer, OptionList
from textual.widgets._footer import FooterKey

from seabattle.text.language import N_, _
from seabattle.tui import palette
from seabattle.tui.keys import Bindings, bind

T = TypeVar("T")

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


class Rows(OptionList):
    """The chosen line is reversed and pointed at, so that it shows without colour too."""

    BINDINGS: ClassVar[Bindings] = [
        bind("down", "cursor_down", N_("Choose"), label="↑↓"),
        bind("enter", "select", N_("Open")),
    ]

    def __init__(self, *, id: str) -> None:
        super().__init__(id=id, compact=True)

    def render_line(self, y: int) -> Strip:
        line = super().render_line(y)
        if self.scroll_offset.y + y != self.highlighted:
            return line
        return Strip([Segment("►" + line.text[1:], palette.CHOSEN)], line.cell_length)


class Scroll(VerticalScroll):
    BINDINGS: ClassVar[Bindings] = [bind("down", "scroll_down", N_("Scroll"), label="↑↓")]


class Choice(Widget, Generic[T], can_focus=True):
    BINDINGS: ClassVar[Bindings] = [
        bind("right,space", "shift(1)", N_("Change"), label="←→"),
        bind("left", "shift(-1)"),
    ]

    class Clicked(Message):
        pass

    def __init__(self, options: Mapping[T, str], value: T) -> None:
        super().__init__()
        self.options, self.value = options, value

    def offer(self, options: Mapping[T, str]) -> None:
        """Change the options. If the value is not among them, the first is taken."""
        if options != self.options:
            self.options = options
            self._choose(list(options).index(self.value) if self.value in options else 0)

    def render(self) -> Text:
        line = Text(no_wrap=True)
        for at, (value, caption) in enumerate(self.options.items()):
            if value == self.value:
                text, style = f"[{caption}]", palette.CHOSEN if self.has_focus else palette.STRONG
            else:
                text, style = f" {caption} ", palette.FAINT
            line.append(text, style + Style.from_meta({"option": at}))
        return line

    def action_shift(self, step: int) -> None:
        self._choose(list(self.options).index(self.value) + step)

    def on_click(self, event: events.Click) -> None:
        # The second half of a double click was meant for whatever was here before.
        if (at := event.style.meta.get("option")) is not None and event.chain == 1:
            self._choose(at)
            self.post_message(self.Clicked())

    def _choose(self, at: int) -> None:
        self.value = list(self.options)[at % len(self.options)]
        self.refresh()
