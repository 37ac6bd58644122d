"""Lines of text in which some words can be clicked."""

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text
from textual import events
from textual.message import Message
from textual.widgets import Static

from seabattle.tui import palette
from seabattle.tui.keys import Key


def button(text: Text, key_name: str) -> Text:
    """The text, made to act as that key when it is clicked in a `Clickable`."""
    text.stylize(Style.from_meta({"key": key_name}))
    return text


class Clickable(Static):
    class Pressed(Message):
        def __init__(self, key_name: str) -> None:
            super().__init__()
            self.key_name = key_name

    def on_click(self, event: events.Click) -> None:
        # The second half of a double click would land on whatever has taken the button's place.
        if (name := event.style.meta.get("key")) and event.button <= 1 and event.chain == 1:
            self.post_message(self.Pressed(name))


def key_lines(keys: Sequence[Key], width: int) -> Text:
    """The keys with their captions, in as few lines as hold them."""
    lines = [Text()]
    for key in keys:
        if key.caption:
            entry = button(Text.assemble((key.label, palette.ACCENT), " ", key.caption), key.name)
            if lines[-1] and lines[-1].cell_len + 2 + entry.cell_len > width:
                lines.append(Text())
            lines[-1] += Text("  " if lines[-1] else "") + entry
    return Text("\n").join(lines)
