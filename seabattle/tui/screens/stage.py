"""The page that draws a scene: boards, a panel beside them, and a notice below."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, Horizontal
from textual.timer import Timer

from seabattle.play.snapshot import Snapshot
from seabattle.text.language import _, pgettext
from seabattle.text.names import pairing
from seabattle.tui import palette
from seabattle.tui.keys import Key
from seabattle.tui.layout import layout
from seabattle.tui.picture import Notice, Question, Tone
from seabattle.tui.scenes.scene import Scene
from seabattle.tui.screens.page import Page
from seabattle.tui.widgets.board import BoardView
from seabattle.tui.widgets.buttons import Clickable, button
from seabattle.tui.widgets.panel import PanelView


class Stage(Page):
    def __init__(self, saved: Snapshot, scene: Scene) -> None:
        super().__init__()
        self.scene = scene
        self._heading = _("Game {game}: {pairing}").format(
            game=saved.id, pairing=pairing(saved.setup)
        )
        self._boards = (BoardView(), BoardView())
        self._panel = PanelView()
        self._table = Container(Horizontal(*self._boards, id="boards"), self._panel, id="table")
        self._notice = Clickable(id="notice")
        self._beat: Timer | None = None

    def body(self) -> ComposeResult:
        yield self._table
        yield self._notice

    def heading(self) -> str:
        return self._heading

    def shortcuts(self) -> list[Key]:
        if question := self.scene.question:
            return [*self._answer_keys(question), *super().shortcuts()]
        # A scene lists its keys in the order shown, and a later one overrides an earlier.
        own = {key.name: key for key in self.scene.shortcuts()}
        return [*own.values(), *self.help_keys(), self.way_out(), *super().shortcuts()]

    def _answer_keys(self, question: Question) -> list[Key]:
        def answer(agreed: bool) -> None:
            self.scene.question = None
            if agreed:
                question.action()

        def switch() -> None:
            question.agreed = not question.agreed

        return [
            Key("←→", None, _("Choose")),
            Key("enter", partial(answer, question.agreed), pgettext("key", "Answer")),
            Key("escape", partial(answer, False), _("Cancel")),
            *(Key(name, switch) for name in ("left", "right", "tab")),
            Key("yes", partial(answer, True)),
            Key("no", partial(answer, False)),
        ]

    def redraw(self) -> None:
        picture = self.scene.picture()
        plan = layout(self.app.size, len(picture.seas))
        for board, sea in zip(self._boards, [*picture.seas, None], strict=False):
            board.show(sea, plan.scale)
        self._panel.show(picture)
        self._panel.styles.width, self._panel.styles.height = plan.panel
        self._table.styles.padding = (plan.margin, 0, 0, 0)
        self._table.set_class(plan.panel_below, "stacked")
        notice = _asking(self.scene.question) if self.scene.question else picture.notice
        self._notice.styles.width, self._notice.styles.height = plan.notice
        if not self._notice.has_class(notice.tone):
            self._notice.set_classes(notice.tone)
        self.write("#notice", Text("\n").join(notice.lines), fixed_size=True)
        super().redraw()
        if not self._beat and (delay := self.delay()) is not None:
            self._beat = self.set_timer(delay, self._on_beat)

    def delay(self) -> float | None:
        """Nothing moves by itself while it cannot be seen."""
        return self.scene.delay if self.is_active and not self.cramped else None

    def beat(self) -> None:
        self.scene.beat()

    def _on_beat(self) -> None:
        self._beat = None
        if self.delay() is not None:
            self.beat()
            self.redraw()


def _asking(question: Question) -> Notice:
    def choice(caption: str, name: str, chosen: bool) -> Text:
        text = Text(f"[ {caption} ]", palette.CHOSEN) if chosen else Text(f"  {caption}  ")
        return button(text, name)

    yes, no = (
        choice(question.yes, "yes", question.agreed),
        choice(question.no, "no", not question.agreed),
    )
    return Notice(
        [Text(question.text, palette.ACCENT), Text(), Text("  ").join([yes, no])], Tone.URGENT
    )
