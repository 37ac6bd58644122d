"""The screens of a game in which it is not for the viewer to place or to fire."""

from dataclasses import replace
from typing import ClassVar

from rich.text import Text

from seabattle.text.language import N_, _
from seabattle.text.reports import state_lines
from seabattle.tui import palette
from seabattle.tui.keys import Bindings, bind
from seabattle.tui.live import LiveGame
from seabattle.tui.news import badge, news_line, short_name
from seabattle.tui.picture import Panel, Picture, Tone, overview
from seabattle.tui.screens.boards import PlaybackScreen
from seabattle.tui.screens.game import HOSTED_KEYS, GameScreen


class HandOverScreen(GameScreen):
    """The keyboard changes hands, and the screen holds only what both players know."""

    # Not Enter: one press too many after confirming would uncover the other player's fleet.
    BINDINGS: ClassVar[Bindings] = [bind("space", "take_over", N_("Show my fleet"))]

    def picture(self) -> Picture:
        game = self.game.shown
        assert game.mover
        who, other = (short_name(game.view, each) for each in (game.mover, game.mover.other))
        call = Text(_("{who}, take the keyboard and press Space.").format(who=who), palette.ACCENT)
        warning = _("Both fleets are hidden. {other}, please look away.").format(other=other)
        prose = [
            Text(_("Next to play:")),
            Text(),
            badge(who, palette.ACCENT),
            Text(),
            Text(warning, palette.FAINT),
        ]
        picture = overview(game, [Text(), call, self.remark()], Tone.URGENT)
        return replace(picture, panel=Panel(_("Hand-over"), prose))

    def action_take_over(self) -> None:
        self.game.looking = self.game.shown.mover


class WaitingScreen(GameScreen):
    """The other player is placing ships elsewhere, or the viewer only watches a hosted game."""

    BINDINGS: ClassVar[Bindings] = [*HOSTED_KEYS]

    def picture(self) -> Picture:
        game = self.game.shown
        assert game.mover
        state = Text(" ".join(state_lines(game)), palette.STRONG)
        return overview(game, [news_line(game), state, self.remark(self.joining_tip(game.mover))])


class SpectatingScreen(PlaybackScreen, GameScreen):
    BINDINGS: ClassVar[Bindings] = [bind("right,enter", "step", N_("One shot"))]

    def __init__(self, game: LiveGame) -> None:
        super().__init__(game)
        self.running = not (game.paused or game.shown.last_shots)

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
