"""Stepping through a game, forward and back. Once it is over, each shot comes with its review."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.widgets import Static

from seabattle.coach.review import Recall, Review, Reviewing, moment
from seabattle.coach.review_words import (
    graph_lines,
    shot_text,
    summary_lines,
    winning_text,
    winning_title,
)
from seabattle.coach.shot_review import ShotReview
from seabattle.contest.referee.rulings import ruling_text
from seabattle.games.snapshot import Snapshot
from seabattle.rules.events import Shot
from seabattle.text.language import N_, _
from seabattle.text.move_log import event_text
from seabattle.text.naming import local_time
from seabattle.text.reports import heading
from seabattle.tui import palette
from seabattle.tui.keys import Bindings, bind
from seabattle.tui.layout import layout
from seabattle.tui.picture import Panel, Picture, Tone, badge, news_line, overview
from seabattle.tui.screens.base_screen import in_thread
from seabattle.tui.screens.boards_screen import PlaybackScreen
from seabattle.tui.screens.practice_screens import RetryScreen
from seabattle.tui.widgets.controls import Scroll

_FILLING_IN = 0.3
"""The seconds between redrawings while the review is being worked out."""
_LARGE_GRAPH, _FEWEST_ROWS = (76, 5), 3
_PANEL_FRAME, _PANEL_PROSE = 4, 12
"""The columns and the lines of the panel that its graph cannot have."""
_FOR_FINISHED_GAMES = ("mistake", "costliest", "heat", "retry", "summary")
_FOR_THE_BOARD = ("run", "hasten", "heat", "fleets", "retry")


class ReviewScreen(PlaybackScreen):
    BINDINGS: ClassVar[Bindings] = [
        bind("right,enter", "step(1)", N_("Step"), label="←→"),
        bind("left", "step(-1)"),
        bind("pagedown", "step(10)"),
        bind("pageup", "step(-10)"),
        bind("home", "go(1)"),
        bind("end", "go(None)"),
        bind("n", "mistake(1)", N_("Mistakes"), label="P N"),
        bind("p", "mistake(-1)"),
        bind("1", "costliest(0)", N_("Costliest shots"), label="1 2 3"),
        bind("2", "costliest(1)"),
        bind("3", "costliest(2)"),
        bind("t", "retry", N_("Try again")),
        bind("m", "heat", N_("Map")),
        bind("f", "fleets", N_("Ships")),
        bind("s", "summary(True)", N_("Summary")),
        bind("s", "summary(False)", N_("Boards")),
    ]

    def __init__(
        self,
        game: Snapshot,
        until: int | None = None,
        *,
        review: bool = False,
        recall: Recall | None = None,
    ) -> None:
        """Open after event `until`. With `review`, start at the summary with the heat map on."""
        super().__init__(heading(game), game.setup.rules, game.setup.letters)
        self._game, self._reviewing = game, Reviewing(game, recall)
        self._heat, self._fleets = review, False
        self._summary = Scroll(Static(id="text"), id="summary")
        self.action_go(until or min(game.shots, default=game.version + 1) - 1)
        self.set_class(review, "summary")

    def body(self) -> ComposeResult:
        yield from super().body()
        yield self._summary

    def on_mount(self) -> None:
        self.action_summary(self.has_class("summary"))
        if self._game.view.ending:
            self._work_out()

    @work
    async def _work_out(self) -> None:
        # Drawing after every shot would take longer than the review itself.
        steps, drawing = self._reviewing.steps(), self.set_interval(_FILLING_IN, self.redraw)
        with self.complaining():
            while await in_thread(partial(next, steps, False)):
                pass
        drawing.stop()
        self.redraw()

    def redraw(self) -> None:
        if self.has_class("summary"):
            self.write("#text", self._summary_text())
        super().redraw()

    def _summary_text(self) -> Text:
        work, total = self._reviewing, len(self._game.shots)
        progress = _("Shots reviewed: {done} of {total}…").format(done=len(work.shots), total=total)
        title = _("Review of game {game}").format(game=self._game.id)
        remark = self.remark("" if work.done else progress)
        lines = []
        if review := work.review:
            graph = graph_lines(review, *_LARGE_GRAPH, review.turning_point)
            lines = summary_lines(review, palette.paint, [winning_title(review.setup), *graph])
        return Text.assemble((title, palette.ACCENT), "  ", remark, "\n\n", palette.painted(lines))

    def picture(self) -> Picture:
        game = moment(self._game, self._position, fleets=self._fleets)
        last, shot = game.entries[-1], self._reviewing.shots.get(self._position)
        news = [last.event] if isinstance(last.event, Shot) else []
        told = (
            news_line(game, news)
            if news
            else Text(event_text(last.event, game.view, rulings=ruling_text))
        )
        place = _("Event {number} of {total}").format(number=last.seq, total=self._game.version)
        where = Text(f"{place} · {local_time(last.at)}  ", palette.FAINT) + self.playback_line()
        status = [told, self._verdict(shot) if news else Text(), self.remark(where)]
        picture = overview(game, status, Tone.BAD if shot and shot.mistake else Tone.CALM, news)
        if not (shot and self._heat):
            return picture
        target = game.view.boards[shot.player.other]
        before = replace(target, chart=shot.chart, ships=target.ships if self._fleets else None)
        drawn = {"seen": before, "heat": shot.hint, "cursor": shot.cell, "starred": [shot.best]}
        if review := self._reviewing.review:
            picture = replace(picture, panel=Panel(_("Review"), self._about(shot, review)))
        return picture.over(shot.player, active=False).over(
            shot.player.other, active=True, fresh=0, **drawn
        )

    def _about(self, shot: ShotReview, review: Review) -> list[Text]:
        """Return the reason for a shot's verdict, under the chance of winning and its graph."""
        why = Text(shot.why(self.letters))
        if not review.winning:
            return [why]
        room = layout(self.app.size, len(self._game.setup.defenders), self.rules).panel
        rows = min(room.height - _PANEL_PROSE, _LARGE_GRAPH[1])
        chance = Text(winning_text(review, shot.seq), palette.STRONG)
        if rows < _FEWEST_ROWS:
            return [Text(" ").join([chance, why])]
        graph = graph_lines(review, room.width - _PANEL_FRAME, rows, shot.seq)
        return [*(Text(line, palette.ACCENT) for line in graph), chance, why]

    def _verdict(self, shot: ShotReview | None) -> Text:
        if not shot:
            return Text(_("One moment…") if self._game.view.ending else "", palette.FAINT)
        words = Text(shot_text(shot, self._game.setup), palette.STRONG)
        return (
            Text.assemble(badge(_("Mistake"), palette.BAD), " ", words) if shot.mistake else words
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        summary = self.has_class("summary")
        if action in _FOR_FINISHED_GAMES and not self._game.view.ending:
            return False
        if action in (_FOR_THE_BOARD if summary else ("costliest",)):
            return False
        if action == "fleets":
            return all(board.ships is not None for board in self._game.view.boards.values())
        return (action, parameters) != ("summary", (summary,)) and super().check_action(
            action, parameters
        )

    def beat(self) -> None:
        self.action_step(1)
        self.running = self._position < self._game.version

    def action_step(self, events: int) -> None:
        self.action_go(self._position + events)

    def action_go(self, seq: int | None) -> None:
        """Go to the moment after this event. None stands for the last event."""
        self._position: int = (
            self._game.version if seq is None else min(max(seq, 1), self._game.version)
        )
        self.action_summary(False)

    def action_mistake(self, direction: int) -> None:
        ahead = [
            seq for seq in self._reviewing.mistakes() if (seq - self._position) * direction > 0
        ]
        self._show_shot(ahead[::direction], _("There are no more mistakes this way."))

    def action_costliest(self, rank: int) -> None:
        self._show_shot(self._reviewing.costliest()[rank:], _("There is no such shot."))

    def _show_shot(self, found: list[int], otherwise: str) -> None:
        if found:
            self._heat = True
            self.action_go(found[0])
        else:
            self.complaint = otherwise if self._reviewing.done else _("One moment…")

    def action_heat(self) -> None:
        self._heat = not self._heat

    def action_fleets(self) -> None:
        self._fleets = not self._fleets

    def action_summary(self, shown: bool) -> None:
        self.running = False
        self.set_class(shown, "summary")
        if self.is_attached:
            self.set_focus(self._summary if shown else None)

    def action_retry(self) -> None:
        self.running = False
        if seq := self._reviewing.shot_to_retry(self._position):
            self.app.push_screen(RetryScreen(self._game, seq))
        else:
            self.complaint = _("There is no shot to try from here.")
