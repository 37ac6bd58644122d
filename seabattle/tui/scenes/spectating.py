"""Watching two computers play."""

from seabattle.text.language import _
from seabattle.tui import bridge as moves
from seabattle.tui.keys import Key
from seabattle.tui.news import news_line
from seabattle.tui.picture import Notice, Picture, overview
from seabattle.tui.scenes.playback import Playback
from seabattle.tui.scenes.scene import LiveScene
from seabattle.tui.session import Session


class Spectating(LiveScene):
    def __init__(self, session: Session, paused: bool) -> None:
        super().__init__(session)
        under_way = any(board.shots_taken for board in session.view.boards.values())
        self._playback = Playback(running=not (paused or under_way))

    def picture(self) -> Picture:
        view, events = self.session.view, self.session.shown.events
        lines = [news_line(events, view), self._playback.text(), self.remark()]
        return overview(view, events, Notice(lines))

    def shortcuts(self) -> list[Key]:
        step = [Key("right", self._step, _("One shot")), Key("enter", self._step)]
        return [*self._playback.shortcuts(), *step]

    @property
    def delay(self) -> float | None:
        return None if self.session.busy else self._playback.delay

    def beat(self) -> None:
        if self.session.complaint:  # A full disk will not mend by trying again and again.
            self._playback.running = False
        else:
            self.session.move(moves.step)

    def _step(self) -> None:
        self._playback.running = False
        self.session.move(moves.step)
