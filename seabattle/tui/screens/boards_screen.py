"""Screens that draw a `Picture`: boards, a panel beside them, and the status below."""

from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Horizontal
from textual.timer import Timer
from textual.widgets import Static

from seabattle.errors import SeaBattleError
from seabattle.rules.cells import Letters
from seabattle.rules.ruleset import Rules
from seabattle.text.language import N_, _
from seabattle.text.refusals import refusal_text
from seabattle.tui import palette
from seabattle.tui.keys import Bindings, bind
from seabattle.tui.layout import is_cramped, layout
from seabattle.tui.picture import Picture
from seabattle.tui.screens.base_screen import BaseScreen
from seabattle.tui.widgets.board_view import BoardView
from seabattle.tui.widgets.panel_view import PanelView

_DELAYS = (1.5, 0.8, 0.4, 0.15, 0.02)


class BoardsScreen(BaseScreen):
    """A screen that draws whatever its `picture` method returns."""

    rules: Rules

    def __init__(self, heading: str, rules: Rules, letters: Letters) -> None:
        super().__init__(heading)
        self.rules, self.letters = rules, letters
        self.complaint = ""
        """Why the last key did nothing."""
        self._boards, self._panel = (BoardView(), BoardView()), PanelView()
        self._table = Container(Horizontal(*self._boards, id="boards"), self._panel, id="table")
        self._status = Static(id="status")
        self._beat: Timer | None = None

    def picture(self) -> Picture:
        raise NotImplementedError

    def footnotes(self) -> list[Text]:
        """Return the lines that stand under the picture's status, whatever the picture is."""
        return []

    def delay(self) -> float | None:
        """Return the seconds until the next `beat`, or None if the screen waits for the player."""
        return None

    def beat(self) -> None:
        """Take one step that needs no key, such as showing the opponent's next shot."""

    def intercept(self, event: events.Key | events.Paste, *, bounced: bool = False) -> bool:
        """Handle input before the bindings see it, and return whether it is used up.

        `bounced` marks an Enter that came too soon after another.
        """
        self.complaint = ""
        return False

    def ignore_input(self) -> None:
        """Say why a key is being ignored, if the player would not expect that."""

    def body(self) -> ComposeResult:
        yield self._table
        yield self._status

    def complain(self, error: SeaBattleError) -> None:
        self.complaint = refusal_text(error, self.letters, advise=False)
        self.redraw()

    def remark(self, usual: str | Text = "") -> Text:
        """Return the status's last line: why the last key was refused, or else the usual text."""
        if self.complaint:
            return Text(self.complaint, palette.BAD)
        return Text(usual, palette.FAINT) if isinstance(usual, str) else usual

    def redraw(self) -> None:
        picture, footnotes = self.picture(), self.footnotes()
        plan = layout(self.app.size, len(picture.boards), self.rules, len(footnotes))
        for widget, board in zip(self._boards, [*picture.boards, None], strict=False):
            widget.show(board, plan.scale)
        self._panel.show(picture.panel)
        self._panel.styles.width, self._panel.styles.height = plan.panel
        self._table.styles.padding = (plan.margin, 0, 0, 0)
        self._table.set_class(plan.panel_below, "stacked")
        self._status.styles.width, self._status.styles.height = plan.status
        if not self._status.has_class(picture.tone):
            self._status.set_classes(picture.tone)
        self.write("#status", Text("\n").join([*picture.status, *footnotes]), fixed_size=True)
        super().redraw()
        if not self._beat and (delay := self._delay_in_sight()) is not None:
            self._beat = self.set_timer(delay, self._on_beat)

    def _delay_in_sight(self) -> float | None:
        """Return `delay`, but None while the screen is covered or the window is too small."""
        return self.delay() if self.is_active and not is_cramped(self.app.size) else None

    def _on_beat(self) -> None:
        self._beat = None
        if self._delay_in_sight() is not None:
            self.beat()
            self.redraw()


class PlaybackScreen(BoardsScreen):
    """A screen that plays a game by itself, and has keys to pause it and to change its speed."""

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
