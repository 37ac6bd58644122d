"""A screen that runs by itself, with a pause and a speed."""

from typing import ClassVar

from rich.text import Text

from seabattle.text.language import N_, _
from seabattle.tui import palette
from seabattle.tui.keys import Bindings, bind
from seabattle.tui.screens.boards import BoardsScreen

_DELAYS = (1.5, 0.8, 0.4, 0.15, 0.02)


class PlaybackScreen(BoardsScreen):
    BINDINGS: ClassVar[Bindings] = [
        bind("space", "run(True)", N_("Run")),
        bind("space", "run(False)", N_("Pause")),
        bind("up,plus,equals_sign", "hasten(1)", N_("Speed"), label="↑↓"),
        bind("down,minus", "hasten(-1)"),
    ]

    running = False
    _speed = 2

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if (action, parameters) == ("run", (self.running,)):
            return False
        return super().check_action(action, parameters)

    def action_run(self, running: bool) -> None:
        self.running = running

    def action_hasten(self, change: int) -> None:
        self._speed = min(max(self._speed + change, 0), len(_DELAYS) - 1)

    def delay(self) -> float | None:
        return _DELAYS[self._speed] if self.running else None

    def playback_line(self) -> Text:
        return Text.assemble(
            (_("Playing.") if self.running else _("Paused."), palette.STRONG),
            "  ",
            _("Speed {speed} of {top}").format(speed=self._speed + 1, top=len(_DELAYS)),
        )
