"""Training on the board: a position, one shot, its score with the heat map, and the next."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import work

from seabattle.errors import SeaBattleError
from seabattle.play.saves import Saves
from seabattle.play.training import Attempt, Position, Training
from seabattle.rules.cells import Cell, Letters
from seabattle.rules.chart import Chart
from seabattle.rules.events import Player
from seabattle.rules.ruleset import RUSSIAN
from seabattle.rules.view import SeenBoard
from seabattle.text.language import N_, _, spoken
from seabattle.text.training import position_title, score_sentences, sitting_text
from seabattle.tui import palette
from seabattle.tui.aim import Aim
from seabattle.tui.keys import Bindings, bind
from seabattle.tui.picture import Board, Panel, Picture, Tone
from seabattle.tui.screens.cursor import CursorScreen
from seabattle.tui.threads import in_thread


class TrainingScreen(CursorScreen):
    BINDINGS: ClassVar[Bindings] = [
        bind("enter", "fire", N_("Answer")),
        bind("enter", "deal", N_("Next position")),
        bind("m", "give_up", N_("Show the answer")),
    ]

    def __init__(self, saves: Saves) -> None:
        super().__init__(_("Training"), RUSSIAN, Letters(spoken()))
        self.aim = Aim(self.letters, self.rules.size)
        self._saves, self._busy = saves, False
        self._training: Training | None = None
        self._position: Position | None = None
        self._answer: Attempt | None = None

    def on_mount(self) -> None:
        self.action_deal()

    def picture(self) -> Picture:
        position, answer = self._position, self._answer
        heat = answer.hint if answer else None
        seen = SeenBoard(position.chart if position else Chart(), None, (), 0)
        drawn = {"cursor": self.aim.cell, "heat": heat, "best": heat and heat.best[0]}
        board = Board(Player.TWO, _("Hidden fleet"), seen, self.letters, active=True)
        if self._busy:
            state, tone = _("One moment…"), Tone.CALM
        elif answer:
            state = _("Right!") if answer.right else _("There was a better shot.")
            tone = Tone.GOOD if answer.right else Tone.BAD
        else:
            state, tone = _("Find the best shot."), Tone.URGENT
        status = [Text(), self.target_line(state, heat), self.remark(self.aiming_tip(None))]
        panel = Panel(_("Training"), self._prose())
        return Picture([board], panel, status, tone).over(board.owner, **drawn)

    def _prose(self) -> list[Text]:
        if not (self._training and self._position):
            return [Text(_("Looking for mistakes in your games…"), palette.FAINT)]
        task = _("Choose the cell that is likeliest to hit.")
        lines = [Text(position_title(self._position), palette.ACCENT), Text()]
        lines += map(Text, score_sentences(self._answer) if self._answer else [task])
        if answers := self._training.answers:
            lines += [Text(), Text(sitting_text(answers), palette.FAINT)]
        return lines

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        awaits_answer = self._position and not self._answer
        if action in (("deal",) if awaits_answer else ("fire", "give_up")):
            return False
        if action == "deal" and self._busy:
            return False
        return super().check_action(action, parameters)

    def fire(self, cell: Cell | None) -> None:
        if self._training and self._position and not self._answer:
            self._ask(partial(self._training.answer, self._position, cell))

    def action_give_up(self) -> None:
        self.fire(None)

    def action_deal(self) -> None:
        def deal() -> Position:
            self._training = self._training or self._saves.training(self.letters)
            return self._training.position()

        self._ask(deal)

    def _ask(self, call: Callable[[], Position | Attempt]) -> None:
        if not self._busy:
            self._busy = True
            self._await(call)

    @work
    async def _await(self, call: Callable[[], Position | Attempt]) -> None:
        try:
            self._take(await in_thread(call))
        except SeaBattleError as error:
            self.complain(error)
        self._busy = False
        self.redraw()

    def _take(self, found: Position | Attempt) -> None:
        if isinstance(found, Attempt):
            self._answer = found
        else:
            self._position, self._answer = found, None
            self.rules, self.letters = found.chart.rules, found.letters
            self.aim = Aim(self.letters, self.rules.size)
