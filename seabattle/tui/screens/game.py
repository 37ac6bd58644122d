"""The page of an open game. It chooses the scene, and decides which keys reach it."""

from collections.abc import Callable
from time import monotonic

from textual import events

from seabattle.play.session import Session
from seabattle.play.snapshot import Action
from seabattle.rules.cells import Letters
from seabattle.rules.game import Phase
from seabattle.text.language import _
from seabattle.tui.keys import Key, character, key_name
from seabattle.tui.live import LiveGame
from seabattle.tui.scenes.aiming import Aiming
from seabattle.tui.scenes.finished import Finished
from seabattle.tui.scenes.placing import Placing
from seabattle.tui.scenes.scene import Scene
from seabattle.tui.scenes.spectating import Spectating
from seabattle.tui.scenes.waiting import HandingOver, Waiting
from seabattle.tui.screens.stage import Stage
from seabattle.tui.widgets.board import BoardView

# No Russian letter agrees: Д is a column, and Н, on the key of Y, begins the word for “no”.
_ANSWERS = {"y": "yes", "n": "no", "н": "no", "т": "no"}


class GamePage(Stage):
    def __init__(self, session: Session, *, paused: bool) -> None:
        self.session = LiveGame(session, self.attempt)
        super().__init__(session.snapshot, Waiting(self.session))
        self._paused = paused
        self._drawn = self.session.state
        self._scenes: dict[tuple[object, ...], Scene] = {}
        self._typed_ahead: list[events.Key] = []
        self._last_enter: float | None = monotonic()  # An Enter may have opened this page.

    def on_mount(self) -> None:
        self.set_interval(self.sea_battle.pace.poll, self.session.poll)

    def way_out(self) -> Key:
        return Key("escape", self.sea_battle.open_menu, _("Menu"))

    def redraw(self) -> None:
        scene = self._due_scene()
        if scene is not self.scene:
            self.scene.question, self._typed_ahead = None, []
            self.scene = scene
        self._drawn = self.session.state
        super().redraw()

    def _due_scene(self) -> Scene:
        session = self.session
        view = session.view
        awaited = session.shown.mover
        if session.shown.shared and session.viewer is not awaited:
            session.viewer = None
            if awaited:
                return self._scene(HandingOver, awaited)
        if view.ending:
            return self._scene(Finished, self.sea_battle)
        if session.shown.action is Action.STEP:
            return self._scene(Spectating, self._paused)
        if session.viewer and view.phase is Phase.BATTLE:
            return self._scene(Aiming, session.viewer)
        if session.viewer and session.seen.action is Action.PLACE:
            return self._scene(Placing, session.viewer)
        return self._scene(Waiting)

    def _scene(self, kind: Callable[..., Scene], *arguments: object) -> Scene:
        """Each scene is made once, so that a player's cursor is kept through the other's turn."""
        if (key := (kind, *arguments)) not in self._scenes:
            self._scenes[key] = kind(self.session, *arguments)
        return self._scenes[key]

    def delay(self) -> float | None:
        return self.sea_battle.pace.shot if self.session.behind else super().delay()

    def beat(self) -> None:
        if self.session.behind:
            self.session.advance()
        else:
            super().beat()

    def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        event.stop()
        self._take(event)

    def _take(self, event: events.Key) -> None:
        if self.cramped or not self.is_active:
            return
        # Ships can be taken back, so their keys may wait for a save. A shot never waits.
        if self.session.busy and isinstance(self.scene, Placing):
            self._typed_ahead.append(event)
            return
        name = key_name(event)
        previous, self._last_enter = self._last_enter, event.time if name == "enter" else None
        bounced = previous is not None and event.time - previous < self.sea_battle.pace.bounce
        if not (name == "enter" and bounced and self.scene.enter_is_final):
            self.press(name, character(event))

    def press(self, name: str, typed: str = "") -> bool:
        self.session.complaint = ""
        if self.scene.question:
            return super().press(_ANSWERS.get(typed.lower(), name))
        latin = self.session.view.setup.letters is Letters.EN and typed.isascii()
        # The key of Q is also that of Й, the tenth column to many.
        is_column = name == "q" and self.scene.takes_cells and not latin
        if is_column or not super().press(name):
            if typed:
                self.scene.type(typed)
            self.redraw()
        return True

    def after_work(self) -> None:
        if self.session.state != self._drawn:  # Most looks at the save file find nothing.
            self.redraw()
        while self._typed_ahead and not self.session.busy:
            self._take(self._typed_ahead.pop(0))

    def on_board_view_pointed(self, message: BoardView.Pointed) -> None:
        if self.scene.question or not self.is_active:
            return
        if message.button:
            self.session.complaint = ""
            self.scene.click(message.owner, message.cell, main_button=message.button == 1)
        else:
            self.scene.hover(message.cell)
        self.redraw()
