"""Watching two computers play."""

from typing import ClassVar

from seabattle.play.snapshot import Action
from seabattle.text.language import N_
from seabattle.tui.keys import Bindings, bind
from seabattle.tui.live import LiveGame
from seabattle.tui.news import news_line
from seabattle.tui.picture import Picture, overview
from seabattle.tui.screens.game import GameScreen
from seabattle.tui.screens.playback import PlaybackScreen


class SpectatingScreen(PlaybackScreen, GameScreen):
    BINDINGS: ClassVar[Bindings] = [bind("right,enter", "step", N_("One shot"))]

    def __init__(self, game: LiveGame) -> None:
        super().__init__(game)
        self.running = not (game.paused or game.shown.last_shots)

    @classmethod
    def suits(cls, game: LiveGame) -> bool:
        return game.shown.action is Action.STEP

    def picture(self) -> Picture:
        game = self.game.shown
        return overview(game, [news_line(game), self.playback_line(), self.remark()])

    def delay(self) -> float | None:
        return None if self.busy else super().delay()

    def beat(self) -> None:
        if self.complaint:  # A full disk will not mend by trying again and again.
            self.running = False
        else:
            self.move(self.game.session.step)

    def action_step(self) -> None:
        self.running = False
        self.move(self.game.session.step)
