"""The end of a game: who won, and what to do next."""

from functools import partial

from rich.text import Text

from seabattle.games.saved import Saved, current_id, load
from seabattle.games.starting import new_game, rematch_options
from seabattle.rules.events import Mode, Reason
from seabattle.rules.view import View
from seabattle.text.language import _, ngettext
from seabattle.text.protocol import ending_text
from seabattle.text.reports import WHAT_A_SHAME
from seabattle.tui import palette
from seabattle.tui.keys import Key
from seabattle.tui.news import badge, news_line, short_name
from seabattle.tui.picture import Notice, Picture, Tone, overview
from seabattle.tui.scenes.scene import Doors, LiveScene
from seabattle.tui.session import Session


class Finished(LiveScene):
    def __init__(self, session: Session, doors: Doors) -> None:
        super().__init__(session)
        self._doors = doors

    def picture(self) -> Picture:
        view, events = self.session.view, self.session.shown.events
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
        lines = [news_line(events, view), verdict, self.remark(_score(view))]
        return overview(view, events, Notice(lines, tone))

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

    def _rematch(self) -> Saved:
        session, setup = self.session, self.session.view.setup
        if setup.mode is Mode.HVH and not session.shared_keyboard:
            # Both players ask for the rematch, and the second must join the first one's game.
            newest = load(session.store, current_id(session.store) or session.saved.id)
            view = newest.view()
            alike = (view.setup.mode, view.setup.seats) == (setup.mode, setup.seats)
            if newest.id > session.saved.id and alike and not view.ending:
                return newest
        return new_game(session.store, rematch_options(setup, manual=session.placed_by_hand))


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
