"""The screen of the battle, for one player or for two at one keyboard."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from rich.text import Text

from seabattle.ai.puzzle import could_hit
from seabattle.coach.advice import Advice, take_hint
from seabattle.coach.hint_words import advice_sentences, advice_text
from seabattle.games.snapshot import Action
from seabattle.notation.labels import Labels
from seabattle.rules.cells import Cell
from seabattle.rules.chart import Chart
from seabattle.rules.events import Player
from seabattle.text.language import N_, _
from seabattle.tui import palette
from seabattle.tui.keys import Bindings, bind
from seabattle.tui.live_game import LiveGame
from seabattle.tui.picture import Panel, Picture, Tone, news_line, overview, short_name
from seabattle.tui.screens.cursor_screen import Aim, CursorScreen
from seabattle.tui.screens.game_screens import HOSTED_KEYS, GameScreen

_TOO_EARLY = N_("It is not your turn yet.")


class BattleScreen(GameScreen, CursorScreen):
    BINDINGS: ClassVar[Bindings] = [
        bind("enter", "fire", N_("Fire")),
        bind("m", "heat(True)", N_("Heat map")),
        bind("m", "heat(False)", N_("Hide map")),
        bind("space", "look(True)", N_("Show my fleet")),
        bind("space", "look(False)", N_("Hide my fleet")),
        bind("s", "surrender", N_("Surrender")),
        *HOSTED_KEYS,
    ]

    def __init__(self, game: LiveGame) -> None:
        super().__init__(game)
        self._aims = {player: Aim(self.letters, self.rules.size) for player in Player}
        self._hints: dict[Player, Advice] = {}
        self._heat_on: tuple[Player, Chart] | None = None
        """The player and the chart of the open heat map. It is one hint, so a shot closes it."""

    @property
    def aim(self) -> Aim:  # type: ignore[override]  # Each of two people keeps a cursor.
        return self._aims[self._player]

    @property
    def _player(self) -> Player:
        return self.game.shown.view.viewer or self.game.shown.mover or Player.ONE

    @property
    def _chart(self) -> Chart:
        return self.game.shown.view.boards[self._player.other].chart

    @property
    def _heat(self) -> Advice | None:
        return self._hints[self._player] if self._heat_on == (self._player, self._chart) else None

    @property
    def _on_turn(self) -> bool:
        return self.game.shown.action is Action.FIRE and not self.game.behind

    def redraw(self) -> None:
        if self._on_turn and self.complaint == _(_TOO_EARLY):
            self.complaint = ""
        super().redraw()

    def picture(self) -> Picture:
        game, advice = self.game.seen, self._heat
        heat = advice.hint if advice else None
        tip = self.remark(self.aiming_tip(heat) or self._first_tip())
        status = [news_line(game), self.target_line(self._state(), heat), tip]
        picture = overview(game, status, Tone.URGENT if self._on_turn else Tone.CALM)
        picture = picture.over(self._player.other, cursor=self.aim.cell)
        if not advice:
            return picture
        labels = Labels.usual(self.letters, self.rules.size)
        prose = [Text(advice_text(advice, labels), palette.ACCENT)]
        prose.append(Text(" ".join(advice_sentences(advice, labels))))
        picture = picture.over(self._player.other, heat=heat, starred=advice.alike)
        return replace(picture, panel=Panel(_("Hint"), prose))

    def _state(self) -> str:
        view = self.game.shown.view
        if self.busy:
            return _("One moment…")
        if not self._on_turn:
            state = _("{who} is aiming…").format(who=short_name(view, view.turn or self._player))
        elif len(view.setup.humans) > 1:
            state = _("Your turn, {who}.").format(who=short_name(view, self._player))
        else:
            state = _("Your turn.")
        left = _("Shots left: {count}.").format(count=view.shots_left)
        return f"{state} {left}" if view.shots_left else state

    def _first_tip(self) -> str | Text:
        view, other = self.game.shown.view, self._player.other
        if view.turn is other and other in view.setup.humans:
            return "" if view.boards[self._player].shots_taken else self.joining_tip(other)
        if view.boards[other].shots_taken:
            return ""
        tip = _("Aim with the arrows or the mouse, or type a cell such as {cell}.")
        return tip.format(cell=Cell(1, min(6, self.rules.size - 1)).name(self.letters))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        already = {"heat": self._heat, "look": self.game.looking}
        if action in already and parameters == (bool(already[action]),):
            return False
        if action == "look" and not self.game.shown.shared:
            return False
        return super().check_action(action, parameters)

    def point(self, owner: Player, cell: Cell, button: int) -> None:
        if owner is not self._player:
            super().point(owner, cell, button)

    def fire(self, cell: Cell) -> None:
        """Fire at the cell, but ask first if the chart alone shows that the shot will miss."""
        chart, shoot = self._chart, partial(self.game.session.fire, cell, self._player)

        def shoot_unless_hopeless() -> object:
            chart.require_unshot(cell)
            return could_hit(chart, cell) and shoot()

        def ask_unless_fired(fired: object) -> None:
            if not fired:
                text = _("No ship can be at {cell}, so this shot will miss. Fire anyway?")
                text = text.format(cell=cell.name(self.letters))
                self.ask(text, _("Fire anyway"), _("Aim again"), partial(self.move, shoot))

        if self.game.behind:
            self.game.catch_up()
            if self._on_turn and not cell.mask & self._chart.shot:
                self.complaint = _("Enter has skipped to your turn. Press it again to fire.")
        elif self._on_turn:
            self.move(shoot_unless_hopeless, ask_unless_fired)
        else:
            self.complaint = _(_TOO_EARLY)

    def action_heat(self, wanted: bool) -> None:
        self.game.catch_up()
        player, chart = self._player, self._chart

        def show(hint: Advice) -> None:
            self._hints[player], self._heat_on = hint, (player, hint.chart)

        if not wanted:
            self._heat_on = None
        elif (known := self._hints.get(player)) and known.chart == chart:
            show(known)
        else:
            self.move(partial(take_hint, self.game.session, player), show)

    def action_look(self, wanted: bool) -> None:
        self.game.looking = self._player if wanted else None

    def action_surrender(self) -> None:
        surrender = partial(self.game.session.surrender, self._player)
        text = _("Surrender? The game ends, and the ships are revealed.")
        give_up = partial(self.move, surrender, lambda _news: self.game.catch_up())
        self.ask(text, _("Surrender"), _("Play on"), give_up)
