"""The battle as one of its players sees it."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from seabattle.ai.chances import could_hit
from seabattle.errors import AlreadyShotError
from seabattle.play.snapshot import Action
from seabattle.rules.cells import Cell, Letters, cells_in
from seabattle.rules.chart import Chart
from seabattle.rules.events import Player
from seabattle.text.heat import percent
from seabattle.text.language import _
from seabattle.text.refusals import refusal_text
from seabattle.tui import palette
from seabattle.tui.aim import Aim
from seabattle.tui.keys import Key
from seabattle.tui.live import LiveGame
from seabattle.tui.news import news_line, short_name
from seabattle.tui.picture import Notice, Picture, Question, Tone, overview
from seabattle.tui.scenes.scene import LiveScene

if TYPE_CHECKING:
    from seabattle.analysis.hints import Hint

_START = Cell(4, 4)


class Aiming(LiveScene):
    takes_cells = True

    def __init__(self, session: LiveGame, player: Player) -> None:
        super().__init__(session)
        self.player = player
        self.aim = Aim(session.view.setup.letters, _START)
        self._hints: dict[Chart, Hint] = {}
        self._map_of: Chart | None = None
        """The chart whose heat map is open. The next shot closes it: each hint is on record."""
        self._clicked: Cell | None = None

    @property
    def enter_is_final(self) -> bool:
        return True

    @property
    def _chart(self) -> Chart:
        return self.session.view.boards[self.player.other].chart

    @property
    def _open_hint(self) -> "Hint | None":
        return self._hints[self._chart] if self._map_of == self._chart else None

    @property
    def _on_turn(self) -> bool:
        return self.session.seen.action is Action.FIRE and not self.session.behind

    def picture(self) -> Picture:
        game, hint = self.session.seen, self._open_hint
        lines = [news_line(game), self._state(), self.remark(self._tip())]
        picture = overview(game, Notice(lines, Tone.URGENT if self._on_turn else Tone.CALM))
        unknown = cells_in(self._chart.unknown)
        chances = {cell: hint.at(cell) for cell in unknown} if hint else None
        seas = [
            sea if sea.owner is self.player else replace(sea, cursor=self.aim.cell, chances=chances)
            for sea in picture.seas
        ]
        return replace(picture, seas=seas)

    def _state(self) -> Text:
        view = self.session.view
        if self.session.busy:
            state = _("One moment…")
        elif not self._on_turn:
            state = _("{who} is aiming…").format(who=short_name(view, self.player.other))
        elif len(view.setup.humans) > 1:
            state = _("Your turn, {who}.").format(who=short_name(view, self.player))
        else:
            state = _("Your turn.")
        target = self.aim.name + ("_" if self.aim.half_typed else "")
        if (hint := self._open_hint) and self.aim.cell.mask & self._chart.unknown:
            target += "" if self.aim.fault else f" {percent(hint.at(self.aim.cell))}%"
        return Text.assemble(
            (state, palette.STRONG), "  ", _("Target:"), " ", (target, palette.ACCENT)
        )

    def _tip(self) -> str | Text:
        letters = self.aim.letters
        if self.aim.fault and not self.aim.half_typed:
            return Text(self.aim.fault, palette.BAD)
        if hint := self._open_hint:
            return _hint_text(hint, letters)
        if self._clicked == self.aim.cell:
            return _("Click the cell again to fire.")
        view, other = self.session.view, self.player.other
        if view.turn is other and other in view.setup.humans:
            return "" if view.boards[self.player].shots_taken else self.invitation(other)
        if not view.boards[other].shots_taken:
            tip = _("Aim with the arrows or the mouse, or type a cell such as {cell}.")
            return tip.format(cell=Cell(1, 6).name(letters))
        return ""

    def shortcuts(self) -> list[Key]:
        return [
            Key("←↑↓→", None, _("Aim")),
            Key("enter", self._fire, _("Fire")),
            Key("m", self._toggle_map, _("Hide map") if self._open_hint else _("Heat map")),
            Key("s", self._offer_surrender, _("Surrender")),
            *self.aim.shortcuts(),
        ]

    def type(self, character: str) -> None:
        self.aim.type(character)

    def click(self, owner: Player, cell: Cell, *, main_button: bool) -> None:
        """The first click only aims: it may have been meant to bring the window forward."""
        if main_button and owner is not self.player:
            again = cell == self._clicked == self.aim.cell
            self.aim.point(cell)
            self._clicked = cell
            if again:
                self._fire()

    def _fire(self) -> None:
        session, cell, fault = self.session, self.aim.cell, self.aim.fault
        self._clicked = None
        if fault:  # The text stays, so that one more Enter cannot fire at the old cursor.
            session.complaint = fault
            return
        self.aim.forget()
        if session.behind:
            session.catch_up()
        elif self._on_turn:
            self._weigh(cell)
        else:
            session.complaint = _("It is not your turn yet.")

    def _weigh(self, cell: Cell) -> None:
        """Fire, but ask first if the chart alone shows that the shot will miss."""
        session, chart = self.session, self._chart
        try:
            chart.require_unshot(cell)
        except AlreadyShotError as error:
            session.complaint = refusal_text(error, self.aim.letters)
            return

        def shoot() -> object:
            return session.play.fire(cell, self.player)

        def ask() -> None:
            text = _("No ship can be at {cell}, so this shot will miss. Fire anyway?")
            self.question = Question(
                text.format(cell=cell.name(self.aim.letters)),
                _("Fire anyway"),
                _("Aim again"),
                partial(session.run, shoot, session.adopt),
            )

        session.run(
            lambda: shoot() if could_hit(chart, cell) else None,
            lambda saved: session.adopt(saved) if saved else ask(),
        )

    def _toggle_map(self) -> None:
        session, chart = self.session, self._chart
        if chart in self._hints:
            self._map_of = None if self._open_hint else chart
            return
        session.catch_up()

        def show(hint: "Hint") -> None:
            self._hints, self._map_of = {chart: hint}, chart
            session.adopt()

        session.run(partial(session.play.hint, self.player), show)

    def _offer_surrender(self) -> None:
        def surrender() -> None:
            self.session.catch_up()
            self.session.move(partial(self.session.play.surrender, self.player))

        text = _("Surrender? The game ends, and the ships are revealed.")
        self.question = Question(text, _("Surrender"), _("Play on"), surrender)


def _hint_text(hint: "Hint", letters: Letters) -> str:
    exact = _("Exact chances: {cells}. A higher figure is better.")
    rough = _("Estimated chances: {cells}. A higher figure is better.")
    best = (f"{cell.name(letters)} {percent(hint.at(cell))}%" for cell in hint.best[:3])
    return (exact if hint.exact else rough).format(cells=", ".join(best))
