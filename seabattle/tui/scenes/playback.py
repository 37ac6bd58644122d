"""Pause and speed, for the scenes that run by themselves."""

from dataclasses import dataclass
from functools import partial

from rich.text import Text

from seabattle.text.language import _, pgettext
from seabattle.tui import palette
from seabattle.tui.keys import Key

_DELAYS = (1.5, 0.8, 0.4, 0.15, 0.02)


@dataclass(slots=True)
class Playback:
    running: bool
    speed: int = 2

    @property
    def delay(self) -> float | None:
        return _DELAYS[self.speed] if self.running else None

    def shortcuts(self) -> list[Key]:
        return [
            Key("space", self._toggle, _("Pause") if self.running else pgettext("key", "Play")),
            Key("↑↓", None, _("Speed")),
            *(Key(name, partial(self._hasten, 1)) for name in ("up", "+", "=")),
            *(Key(name, partial(self._hasten, -1)) for name in ("down", "-")),
        ]

    def text(self) -> Text:
        return Text.assemble(
            (_("Playing.") if self.running else _("Paused."), palette.STRONG),
            "  ",
            _("Speed {speed} of {top}").format(speed=self.speed + 1, top=len(_DELAYS)),
        )

    def _toggle(self) -> None:
        self.running = not self.running

    def _hasten(self, change: int) -> None:
        self.speed = min(max(self.speed + change, 0), len(_DELAYS) - 1)
