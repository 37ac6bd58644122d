"""The panel beside the boards, which mostly holds the end of the protocol."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rich.padding import Padding
from rich.text import Text
from textual.widget import Widget

from seabattle.rules.events import ShipPlaced, ShipRemoved, Shot
from seabattle.rules.view import SeenEvent, View, redacted
from seabattle.text.columns import clipped, padded, width
from seabattle.text.names import player_name, result_name
from seabattle.text.protocol import event_text
from seabattle.tui import palette
from seabattle.tui.picture import Picture

_SHOT_WIDTH = 14
"""What a shot's line needs besides the name: its number, its cell and its result."""


class PanelView(Widget):
    _picture: Picture | None = None

    def show(self, picture: Picture) -> None:
        old, self._picture = self._picture, picture
        if not old or (old.panel, old.view) != (picture.panel, picture.view):
            self.border_title = Text(picture.panel.title)
            self.refresh()

    def render(self) -> Text | Padding:
        if not self._picture:
            return Text()
        panel, view = self._picture.panel, self._picture.view
        if not panel.events:
            return Padding(Text("\n").join([Text(), *panel.prose]), (0, 1))
        latest = islice(self._lines_backwards(panel.events, view), self.size.height)
        return Text("\n", no_wrap=True).join(reversed(list(latest)))

    def _lines_backwards(self, events: Sequence[SeenEvent], view: View) -> Iterator[Text]:
        for seq, event in reversed(list(enumerate(events, 1))):
            if isinstance(event, Shot):
                yield _shot_line(seq, event, view, self.size.width)
            # Twenty lines of placing would push everything else out of sight.
            elif not isinstance(event, ShipPlaced | ShipRemoved) or view.placing:
                lines = Text(event_text(redacted(event, view), view)).wrap(
                    self.app.console, self.size.width - 4
                )
                for at, line in reversed(list(enumerate(lines))):
                    yield Text(f"{'' if at else seq:>3} {line.plain.rstrip()}", palette.FAINT)


def _shot_line(seq: int, shot: Shot, view: View, room: int) -> Text:
    names = {owner.other: player_name(view.setup, owner.other) for owner in view.setup.defenders}
    column = min(max(map(width, names.values())), max(room - _SHOT_WIDTH, 2))
    return Text.assemble(
        (f"{seq:>3} ", palette.FAINT),
        padded(clipped(names[shot.player], column), column),
        (f" {shot.cell.name(view.setup.letters):<3} ", palette.STRONG),
        (result_name(shot.result), palette.RESULTS[shot.result]),
    )
