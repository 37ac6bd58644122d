"""The end of a game: who won, and what to do next."""

from functools import partial

from rich.text import Text

from seabattle.play.session import Session
from seabattle.rules.events import Mode, Reason
from seabattle.rules.view import View
from seabattle.text.language import _, ngettext
from seabattle.text.protocol import ending_text
from seabattle.text.reports import WHAT_A_SHAME
from seabattle.tui import palette
from seabattle.tui.keys import Key
from seabattle.tui.live import LiveGame
from seabattle.tui.news import badge, news_line, short_name
from seabattle.tui.picture import Notice, Picture, Tone, overview
from seabattle.tui.scenes.scene import Doors, LiveScene


class Finished(LiveScene):
    def __init__(self, session: LiveGame, doors: Doors) -> None:
        super().__init__(session)
        self._doors = doors

    def picture(self) -> Picture:
        game, view = self.session.seen, self.session.view
        assert view.ending
        if view.viewer is None:
            verdict, tone = badge(_("Game over"), palette.ACCENT), Tone.URGENT
        elif view.viewer is view.ending.winner:
            verdict, tone = badge(_("Victory!"), palette.GOOD), Tone.GOOD
        else:
            gave_up = view.ending.reason is Reason.SURRENDER
            verdict, tone = badge(_("Defeat"), palette.BAD), Tone.BAD
            verdict.append(f" {_(WHAT_A_SHAME)}" if gave_up else "")
        verdict.append(" " + ending_text(view.ending, view.setup) + ".", palette.STRONG)
        lines = [news_line(game), verdict, self.remark(_score(view))]
        return overview(game, Notice(lines, tone))

    def shortcuts(self) -> list[Key]:
        saved = self.session.saved
        keys = [
            Key("v", partial(self._doors.open_review, saved), _("Review")),
            Key("w", partial(self._doors.open_replay, saved), _("Watch again")),
        ]
        if self.session.view.setup.mode is Mode.CONTEST:
            return keys
        rematch = partial(self.session.run, self._rematch, self._doors.open_game)
        return [Key("n", rematch, _("Rematch")), *keys]

    def _rematch(self) -> Session:
        return self.session.play.rematch(manual=self.session.placed_by_hand)


def _score(view: View) -> Text:
    parts = []
    for owner in reversed(view.setup.defenders):
        board = view.boards[owner]
        hits, shots = (board.chart.hits | board.chart.sunk).bit_count(), board.shots_taken
        line = ngettext(
            "{who}: {shots} shot, {hits} on target.",
            "{who}: {shots} shots, {hits} on target.",
            shots,
        )
        parts.append(line.format(who=short_name(view, owner.other), shots=shots, hits=hits))
    return Text("  ".join(parts), palette.FAINT)
