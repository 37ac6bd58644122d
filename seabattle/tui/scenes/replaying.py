"""Stepping through a saved game, forward and back."""

from dataclasses import replace
from functools import partial

from rich.text import Text

from seabattle.play.snapshot import Snapshot
from seabattle.rules.events import Shot
from seabattle.rules.view import redacted
from seabattle.text.language import _
from seabattle.text.names import local_time
from seabattle.text.protocol import event_text
from seabattle.tui import palette
from seabattle.tui.keys import Key
from seabattle.tui.news import news_line
from seabattle.tui.picture import Notice, Picture, overview, sea
from seabattle.tui.scenes.playback import Playback
from seabattle.tui.scenes.scene import Scene

_LEAP = 10


class Replaying(Scene):
    def __init__(self, saved: Snapshot, until: int | None = None) -> None:
        self._saved = saved
        self._views = list(saved.views())
        self._playback = Playback(running=False)
        self.position = 1
        """How many events have happened."""
        before_shots = (at for at, event in enumerate(saved.events) if isinstance(event, Shot))
        self._go(until or next(before_shots, saved.version))

    def picture(self) -> Picture:
        view, events = self._views[self.position - 1], self._saved.events[: self.position]
        last, game = events[-1], self._saved.until(self.position, revealed=True)
        told = (
            news_line(game, [last])
            if isinstance(last, Shot)
            else Text(event_text(redacted(last, view), view))
        )
        place = _("Event {number} of {total}").format(number=self.position, total=len(self._views))
        at = local_time(self._saved.entries[self.position - 1].at)
        notice = Notice([told, self._playback.text(), Text(f"{place} · {at}", palette.FAINT)])
        seas = [sea(view, owner, [last]) for owner in view.setup.defenders]
        return replace(overview(game, notice), seas=seas)

    def shortcuts(self) -> list[Key]:
        everything = len(self._views)
        steps = {"left": -1, "right": 1, "enter": 1, "pageup": -_LEAP, "pagedown": _LEAP}
        steps |= {"home": -everything, "end": everything}
        return [
            Key("←→", None, _("Step")),
            Key("PgUp/PgDn", None, _("By ten")),
            Key("Home/End", None, _("Start, end")),
            *self._playback.shortcuts(),
            *(Key(name, partial(self._step, step)) for name, step in steps.items()),
        ]

    @property
    def delay(self) -> float | None:
        return self._playback.delay

    def beat(self) -> None:
        self._go(self.position + 1)
        self._playback.running = self.position < len(self._views)

    def _step(self, step: int) -> None:
        self._playback.running = False
        self._go(self.position + step)

    def _go(self, position: int) -> None:
        self.position = min(max(position, 1), len(self._views))
