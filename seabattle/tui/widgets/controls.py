"""The widgets that are not boards: the footer, a list, scrolling text and a row of options."""

from collections.abc import Mapping
from typing import ClassVar, Generic, TypeVar

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import OptionList, Static

from seabattle.text.language import N_, _
from seabattle.tui import palette
from seabattle.tui.keys import Bindings, bind

T = TypeVar("T")

_LAST = ("escape", "ctrl+q")
"""These keys are listed last, so that the others stay in their places when these change."""


class KeysFooter(Static):
    """The keys that work just now, each with its caption. A click on one presses it.

    Textual's own footer neither translates the captions nor folds a line that is too long.
    """

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._list_keys)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)

    def _list_keys(self, screen: Screen[object]) -> None:
        first_of_action: dict[str, Binding] = {}
        for active in screen.active_bindings.values():
            if active.binding.show:
                first_of_action.setdefault(active.binding.action, active.binding)
        lines: list[Text] = []
        for binding in sorted(first_of_action.values(), key=lambda each: each.key in _LAST):
            key = (self.app.get_key_display(binding), palette.ACCENT)
            entry = Text.assemble(key, " ", _(binding.description), meta={"key": binding.key})
            if lines and lines[-1].cell_len + entry.cell_len + 3 < self.app.size.width:
                lines[-1].append("  ").append(entry)
            else:
                lines.append(entry)
        if (listed := Text("\n").join(lines)) != self.content:
            self.update(listed, layout=len(lines) != self.size.height)


class Rows(OptionList):
    """A list whose chosen line is reversed and pointed at, so that it shows without colour too."""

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
    """A row of options, of which one is chosen with the arrows or the mouse."""

    BINDINGS: ClassVar[Bindings] = [
        bind("right,space", "shift(1)", N_("Change"), label="←→"),
        bind("left", "shift(-1)"),
    ]

    class Clicked(Message):
        """An option has been chosen with the mouse."""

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
