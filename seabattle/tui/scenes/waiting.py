"""The pauses of a game between two people."""

from dataclasses import replace

from rich.text import Text

from seabattle.rules.events import Player
from seabattle.text.language import _
from seabattle.text.reports import state_lines
from seabattle.tui import palette
from seabattle.tui.keys import Key
from seabattle.tui.live import LiveGame
from seabattle.tui.news import badge, news_line, short_name
from seabattle.tui.picture import Notice, Panel, Picture, Tone, overview
from seabattle.tui.scenes.scene import LiveScene


class HandingOver(LiveScene):
    """The keyboard changes hands, and the screen holds only what both players know."""

    def __init__(self, session: LiveGame, player: Player) -> None:
        super().__init__(session)
        self.player = player

    def picture(self) -> Picture:
        game, view = self.session.shown, self.session.shown.view
        who = short_name(view, self.player)
        call = Text(_("{who}, take the keyboard and press Space.").format(who=who), palette.ACCENT)
        notice = Notice([news_line(game), call, self.remark()], Tone.URGENT)
        warning = _("Both fleets are hidden. {other}, please look away.")
        prose = [
            Text(_("Next to play:")),
            Text(),
            badge(who, palette.ACCENT),
            Text(),
            Text(warning.format(other=short_name(view, self.player.other)), palette.FAINT),
        ]
        return replace(overview(game, notice), panel=Panel(_("Hand-over"), prose=prose))

    def shortcuts(self) -> list[Key]:
        # Not Enter: one press too many after a shot would uncover the other player's fleet.
        return [Key("space", self._take_over, _("Show my fleet"))]

    def _take_over(self) -> None:
        self.session.viewer = self.player


class Waiting(LiveScene):
    """There is nothing to do here until somebody moves elsewhere."""

    def picture(self) -> Picture:
        view, shown = self.session.view, self.session.shown
        tip = self.invitation(view.viewer.other) if view.viewer else ""
        state = Text(" ".join(state_lines(shown)), palette.STRONG)
        lines = [news_line(shown), state, self.remark(tip)]
        return overview(shown, Notice(lines))
