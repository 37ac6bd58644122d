"""One of a few values, side by side in a row."""

from collections.abc import Mapping
from typing import ClassVar, Generic, TypeVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget

from seabattle.text.language import N_
from seabattle.tui import palette
from seabattle.tui.keys import Bindings, bind

T = TypeVar("T")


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
