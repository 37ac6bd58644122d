"""Watching two computers play."""

from seabattle.text.language import _
from seabattle.tui.keys import Key
from seabattle.tui.live import LiveGame
from seabattle.tui.news import news_line
from seabattle.tui.picture import Notice, Picture, overview
from seabattle.tui.scenes.playback import Playback
from seabattle.tui.scenes.scene import LiveScene


class Spectating(LiveScene):
    def __init__(self, session: LiveGame, paused: bool) -> None:
        super().__init__(session)
        under_way = any(board.shots_taken for board in session.view.boards.values())
        self._playback = Playback(running=not (paused or under_way))

    def picture(self) -> Picture:
        game = self.session.seen
        lines = [news_line(game), self._playback.text(), self.remark()]
        return overview(game, Notice(lines))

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
            self.session.move(self.session.play.step)

    def _step(self) -> None:
        self._playback.running = False
        self.session.move(self.session.play.step)
