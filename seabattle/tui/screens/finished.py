"""The end of a game: who won, and what to do next."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from rich.text import Text

from seabattle.rules.events import Reason
from seabattle.rules.view import View
from seabattle.text.computer_memory import noticed_lines
from seabattle.text.language import N_, _, ngettext
from seabattle.text.move_log import ending_text
from seabattle.text.reports import WHAT_A_SHAME
from seabattle.tui import palette
from seabattle.tui.keys import Bindings, bind
from seabattle.tui.news import badge, news_line, short_name
from seabattle.tui.picture import Panel, Picture, Tone, overview
from seabattle.tui.screens.game import GameScreen
from seabattle.tui.screens.help import ReaderScreen
from seabattle.tui.screens.review import ReviewScreen


class FinishedScreen(GameScreen):
    BINDINGS: ClassVar[Bindings] = [
        bind("n", "rematch", N_("Rematch")),
        bind("v", "watch(True)", N_("Review")),
        bind("w", "watch(False)", N_("Watch again")),
        bind("m", "habits", N_("Your habits")),
    ]

    def picture(self) -> Picture:
        game, view = self.game.shown, self.game.shown.view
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
        picture = overview(game, [news_line(game), verdict, self.remark(_score(view))], tone)
        if not game.noticed:
            return picture
        return replace(picture, panel=Panel(_("Your habits"), [self._noticed(1)]))

    def _noticed(self, most: int | None = None) -> Text:
        return Text(" ".join(noticed_lines(self.game.shown.noticed[:most], self.letters)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        game = self.game.shown
        if not {"rematch": game.can_rematch, "habits": game.noticed}.get(action, True):
            return False
        return super().check_action(action, parameters)

    def action_habits(self) -> None:
        self.app.push_screen(ReaderScreen(_("Your habits"), self._noticed()))

    def action_rematch(self) -> None:
        self.enter_game(partial(self.game.session.rematch, manual=self.game.placed_by_hand))

    def action_watch(self, review: bool) -> None:
        self.app.push_screen(ReviewScreen(self.game.shown, review=review))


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
