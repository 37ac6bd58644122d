"""One of a few values, side by side in a row of a form."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget

from seabattle.tui import palette

T = TypeVar("T")


class Choice(Widget, Generic[T], can_focus=True):
    class Changed(Message):
        pass

    def __init__(self, options: Mapping[T, str], value: T) -> None:
        super().__init__()
        self._options = options
        self.value = value

    def render(self) -> Text:
        line = Text(no_wrap=True)
        for at, (value, caption) in enumerate(self._options.items()):
            if value == self.value:
                text, style = f"[{caption}]", palette.CHOSEN if self.has_focus else palette.STRONG
            else:
                text, style = f" {caption} ", palette.FAINT
            line.append(text, style + Style.from_meta({"option": at}))
        return line

    def on_key(self, event: events.Key) -> None:
        if step := {"left": -1, "right": 1, "space": 1}.get(event.key):
            self._choose(list(self._options).index(self.value) + step)

    def on_click(self, event: events.Click) -> None:
        if (at := event.style.meta.get("option")) is not None:
            self._choose(at)

    def _choose(self, at: int) -> None:
        self.value = list(self._options)[at % len(self._options)]
        self.refresh()
        self.post_message(self.Changed())
