"""Trying a finished game again from any position. Each shot is scored, and none is saved."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import work

from seabattle.analysis.hints import Hint, advise
from seabattle.errors import SeaBattleError
from seabattle.play.snapshot import Snapshot
from seabattle.rules.cells import Cell
from seabattle.rules.chart import Chart
from seabattle.rules.events import Player
from seabattle.rules.fleet import answer
from seabattle.rules.ships import ship_at
from seabattle.text.heat import percent
from seabattle.text.language import N_, _
from seabattle.text.names import result_name
from seabattle.tui import palette
from seabattle.tui.aim import Aim
from seabattle.tui.keys import Bindings, bind
from seabattle.tui.news import badge
from seabattle.tui.picture import Panel, Picture, Tone, board_of
from seabattle.tui.screens.cursor import CursorScreen
from seabattle.tui.threads import in_thread


class RetryScreen(CursorScreen):
    BINDINGS: ClassVar[Bindings] = [
        bind("enter", "fire", N_("Fire")),
        bind("m", "heat", N_("Heat map")),
        bind("z", "take_back", N_("Take back")),
    ]

    def __init__(self, game: Snapshot, seq: int, shooter: Player) -> None:
        """From just before event `seq`."""
        heading = _("Game {game}, move {seq}: try again").format(game=game.id, seq=seq)
        super().__init__(heading, game.setup.rules, game.setup.letters)
        self.aim = Aim(self.letters, self.rules.size)
        self._ships = game.view.boards[shooter.other].ships or ()
        board = board_of(game.until(seq - 1).view, shooter.other)
        self._board = replace(board, seen=replace(board.seen, ships=None), active=True)
        self._chart = board.seen.chart
        self._tries: list[tuple[Chart, Cell]] = []
        """Each shot, with the chart before it."""
        self._hints: dict[Chart, Hint] = {}
        self._heat = False

    def on_mount(self) -> None:
        self._advise(self._chart)

    @work
    async def _advise(self, chart: Chart) -> None:
        if chart.afloat and chart not in self._hints:
            self._hints[chart] = await in_thread(partial(advise, chart))
            self.redraw()

    def picture(self) -> Picture:
        heat = self._hints.get(self._chart) if self._heat else None
        board = replace(
            self._board,
            seen=replace(self._board.seen, chart=self._chart),
            fresh=self._tries[-1][1].mask if self._tries else 0,
            cursor=self.aim.cell,
            heat=heat,
            best=heat.best[0] if heat else None,
        )
        scores = [self._score(chart, cell) for chart, cell in self._tries[::-1]]
        about = _("Play on against the same fleet. Each shot is scored, and nothing is saved.")
        panel = Panel(_("Try again"), scores or [Text(about)])
        state = _("Find the best shot.") if self._chart.afloat else _("The whole fleet is sunk.")
        status = [*(scores[:1] or [Text()]), self.target_line(state, heat)]
        return Picture([board], panel, [*status, self.remark(self.aiming_tip(heat))], Tone.URGENT)

    def _score(self, chart: Chart, cell: Cell) -> Text:
        result = answer(self._ships, chart, cell)
        shot = Text.assemble(
            cell.name(self.letters), " ", badge(result_name(result), palette.RESULTS[result]), " "
        )
        if not (hint := self._hints.get(chart)):
            return shot + Text(_("One moment…"), palette.FAINT)
        best, good = hint.best[0], hint.is_best(cell)
        words = _("{chance}%: the best shot.") if good else _("{chance}%, and {best} had {most}%.")
        figures = {"chance": percent(hint.of_hit(cell)), "most": percent(hint.at(best))}
        words = words.format(best=best.name(self.letters), **figures)
        return shot.append(words, palette.GOOD if good else None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("fire", "heat") and not self._chart.afloat:
            return False
        return super().check_action(action, parameters)

    def fire(self, cell: Cell) -> None:
        chart = self._chart
        try:
            result = answer(self._ships, chart, cell)
        except SeaBattleError as error:
            self.complain(error)
            return
        if chart.afloat:
            self._tries.append((chart, cell))
            self._chart = chart.after(cell, result, ship_at(self._ships, cell))
            self._advise(self._chart)

    def action_heat(self) -> None:
        self._heat = not self._heat

    def action_take_back(self) -> None:
        if self._tries:
            self._chart, _cell = self._tries.pop()
