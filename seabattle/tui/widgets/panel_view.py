"""The panel beside the boards, which shows the end of the move log or some lines of prose."""

from collections.abc import Iterator
from itertools import groupby, islice

from rich.padding import Padding
from rich.text import Text
from textual.widget import Widget

from seabattle.contest.referee.rulings import ruling_text
from seabattle.games.snapshot import Entry, Snapshot
from seabattle.rules.events import FleetConfirmed, ShipPlaced, ShipRemoved, Shot
from seabattle.rules.view import HiddenShip, View
from seabattle.text.columns import clipped, padded, width
from seabattle.text.language import _
from seabattle.text.move_log import event_text
from seabattle.text.naming import player_name, result_name
from seabattle.tui import palette
from seabattle.tui.picture import Panel

_SHOT_WIDTH = 14
"""What a shot's line needs besides the name: its number, its cell and its result."""
_Placing = ShipPlaced | ShipRemoved | HiddenShip | FleetConfirmed


class PanelView(Widget):
    _panel = Panel("", ())

    def show(self, panel: Panel) -> None:
        if panel != self._panel:
            self._panel, self.border_title = panel, Text(panel.title)
            self.refresh()

    def render(self) -> Text | Padding:
        if not isinstance(content := self._panel.content, Snapshot):
            return Padding(Text("\n").join([Text(), *content]), (0, 1))
        latest = islice(self._lines_backwards(content), self.size.height)
        return Text("\n", no_wrap=True).join(reversed(list(latest)))

    def _lines_backwards(self, game: Snapshot) -> Iterator[Text]:
        view = game.view
        for placing, run in groupby(reversed(game.entries), _is_placing):
            entries = list(run)
            # Twenty lines of placing would push everything else out of sight.
            if placing and not view.placing:
                yield from self._wrapped(f"{entries[-1].seq}–{entries[0].seq}", _("Placing ships"))
                continue
            for entry in entries:
                if isinstance(entry.event, Shot):
                    yield _shot_line(entry.seq, entry.event, view, self.size.width)
                else:
                    yield from self._wrapped(
                        str(entry.seq), event_text(entry.event, view, rulings=ruling_text)
                    )

    def _wrapped(self, number: str, words: str) -> Iterator[Text]:
        """Yield the lines of one long entry, from the last to the first."""
        margin = max(len(number), 3)
        lines = Text(words).wrap(self.app.console, self.size.width - margin - 1)
        for at, line in reversed(list(enumerate(lines))):
            yield Text(f"{'' if at else number:>{margin}} {line.plain.rstrip()}", palette.FAINT)


def _is_placing(entry: Entry) -> bool:
    return isinstance(entry.event, _Placing)


def _shot_line(seq: int, shot: Shot, view: View, room: int) -> Text:
    names = {owner.other: player_name(view.setup, owner.other) for owner in view.setup.defenders}
    column = min(max(map(width, names.values())), max(room - _SHOT_WIDTH, 2))
    return Text.assemble(
        (f"{seq:>3} ", palette.FAINT),
        padded(clipped(names[shot.player], column), column),
        (f" {shot.cell.name(view.setup.letters):<3} ", palette.STRONG),
        (result_name(shot.result), palette.RESULTS[shot.result]),
    )
