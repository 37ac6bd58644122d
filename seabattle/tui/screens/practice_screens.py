"""Screens for finding the best shot with no opponent: training, and another try at a game."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import work

from seabattle.coach.heat_map import percent
from seabattle.coach.hints import Hint, hint_for
from seabattle.coach.review import Retry
from seabattle.coach.training import Attempt, Position, Training
from seabattle.coach.training_words import position_title, score_sentences, sitting_text
from seabattle.games.saves import Saves
from seabattle.games.snapshot import Snapshot
from seabattle.rules.cells import Cell, Letters
from seabattle.rules.chart import Chart, Result
from seabattle.rules.events import Player
from seabattle.rules.ruleset import RUSSIAN
from seabattle.rules.view import SeenBoard
from seabattle.text.language import N_, _, spoken
from seabattle.tui import palette
from seabattle.tui.keys import Bindings, bind
from seabattle.tui.picture import DrawnBoard, Panel, Picture, Tone, board_of, result_badge
from seabattle.tui.screens.base_screen import in_thread
from seabattle.tui.screens.cursor_screen import Aim, CursorScreen


class TrainingScreen(CursorScreen):
    """Shows a position, takes one shot, scores it on the heat map, and deals the next position."""

    BINDINGS: ClassVar[Bindings] = [
        bind("enter", "fire", N_("Answer")),
        bind("enter", "deal", N_("Next position")),
        bind("m", "give_up", N_("Show the answer")),
    ]

    def __init__(self, saves: Saves) -> None:
        super().__init__(_("Training"), RUSSIAN, Letters(spoken()))
        self.aim = Aim(self.letters, self.rules.size)
        self._saves = saves
        self._training: Training | None = None
        self._position: Position | None = None
        self._answer: Attempt | None = None

    def on_mount(self) -> None:
        self.action_deal()

    def picture(self) -> Picture:
        position, answer = self._position, self._answer
        heat = answer.hint if answer else None
        board = _target(_("Hidden fleet"), position.chart if position else Chart(), self.aim, heat)
        if self.busy:
            state, tone = _("One moment…"), Tone.CALM
        elif answer and not answer.cell:
            state, tone = _("The best shot is marked *."), Tone.CALM
        elif answer:
            state = _("Right!") if answer.right else _("There was a better shot.")
            tone = Tone.GOOD if answer.right else Tone.BAD
        else:
            state, tone = _("Find the best shot."), Tone.URGENT
        status = [Text(), self.target_line(state, heat), self.remark(self.aiming_tip(None))]
        return Picture([board], Panel(_("Training"), self._prose()), status, tone)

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
        if action == "deal" and self.busy:
            return False
        return super().check_action(action, parameters)

    def fire(self, cell: Cell | None) -> None:
        if self._training and self._position and not self._answer:
            self.call(partial(self._training.answer, self._position, cell), self._show_answer)

    def action_give_up(self) -> None:
        self.fire(None)

    def action_deal(self) -> None:
        def deal() -> Position:
            saves = self._saves
            self._training = self._training or Training(
                saves, saves.last_name(), None, self.letters
            )
            return self._training.position()

        self.call(deal, self._show_position)

    def _show_answer(self, answer: Attempt) -> None:
        self._answer = answer

    def _show_position(self, position: Position) -> None:
        self._position, self._answer = position, None
        self.rules, self.letters = position.chart.rules, position.letters
        self.aim = Aim(self.letters, self.rules.size)


class RetryScreen(CursorScreen):
    """Plays on from before one shot of a finished game. Each shot is scored, and none is saved."""

    BINDINGS: ClassVar[Bindings] = [
        bind("enter", "fire", N_("Fire")),
        bind("m", "heat", N_("Heat map")),
        bind("z", "take_back", N_("Take back")),
    ]

    def __init__(self, game: Snapshot, seq: int) -> None:
        heading = _("Game {game}, move {seq}: try again").format(game=game.id, seq=seq)
        super().__init__(heading, game.setup.rules, game.setup.letters)
        self.aim = Aim(self.letters, self.rules.size)
        self._retry = Retry(game, seq)
        self._caption = board_of(game.view, self._retry.target).caption
        self._hints: dict[Chart, Hint] = {}
        self._heat = False

    def on_mount(self) -> None:
        self._advise(self._retry.chart)

    @work
    async def _advise(self, chart: Chart) -> None:
        if chart.afloat and chart not in self._hints:
            self._hints[chart] = await in_thread(partial(hint_for, chart))
            self.redraw()

    def picture(self) -> Picture:
        chart, shots = self._retry.chart, self._retry.shots
        heat = self._hints.get(chart) if self._heat else None
        fresh = shots[-1].cell.mask if shots else 0
        board = _target(self._caption, chart, self.aim, heat, fresh)
        scores = [self._score(*shot) for shot in reversed(shots)]
        about = _("Play on against the same fleet. Each shot is scored, and nothing is saved.")
        panel = Panel(_("Try again"), scores or [Text(about)])
        state = _("Find the best shot.") if chart.afloat else _("The whole fleet is sunk.")
        status = [*(scores[:1] or [Text()]), self.target_line(state, heat)]
        return Picture([board], panel, [*status, self.remark(self.aiming_tip(heat))], Tone.URGENT)

    def _score(self, chart: Chart, cell: Cell, result: Result) -> Text:
        shot = Text.assemble(cell.name(self.letters), " ", result_badge(result), " ")
        if not (hint := self._hints.get(chart)):
            return shot + Text(_("One moment…"), palette.FAINT)
        best, good = hint.best[0], hint.is_best(cell)
        words = _("{chance}%: the best shot.") if good else _("{chance}%, and {best} had {most}%.")
        figures = {"chance": percent(hint.of_hit(cell)), "most": percent(hint.at(best))}
        words = words.format(best=best.name(self.letters), **figures)
        return shot.append(words, palette.GOOD if good else None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("fire", "heat") and not self._retry.chart.afloat:
            return False
        return super().check_action(action, parameters)

    def fire(self, cell: Cell) -> None:
        with self.complaining():
            self._retry.fire(cell)
            self._advise(self._retry.chart)

    def action_heat(self) -> None:
        self._heat = not self._heat

    def action_take_back(self) -> None:
        self._retry.take_back()


def _target(caption: str, chart: Chart, aim: Aim, heat: Hint | None, fresh: int = 0) -> DrawnBoard:
    seen, best = SeenBoard(chart, None, (), 0), heat.best[:1] if heat else ()
    return DrawnBoard(Player.TWO, caption, seen, aim.letters, True, fresh, aim.cell, heat, best)
