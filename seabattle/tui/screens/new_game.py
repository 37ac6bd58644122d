"""The form for a new game. Enter starts it from any row."""

from dataclasses import replace
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Input, Static

from seabattle.play.saves import NAME_LIMIT, Options
from seabattle.rules.cells import Letters
from seabattle.rules.events import Mode, Player
from seabattle.rules.levels import Level
from seabattle.text.language import N_, _, pgettext
from seabattle.text.names import level_name
from seabattle.tui import palette
from seabattle.tui.keys import Key
from seabattle.tui.screens.page import Page
from seabattle.tui.widgets.buttons import Clickable, button
from seabattle.tui.widgets.choice import Choice

_MODES = {
    Mode.HVC: (N_("vs computer"), N_("You against the computer.")),
    Mode.HVH: (N_("two players"), N_("Two people take turns at this keyboard.")),
    Mode.SOLO: (N_("alone"), N_("Sink a hidden fleet in few shots. Nobody shoots back.")),
    Mode.CVC: (N_("two computers"), N_("Watch two computers play, at your own pace.")),
}


class NewGamePage(Page):
    AUTO_FOCUS = "Choice"

    def __init__(self) -> None:
        super().__init__()
        levels = {level: level_name(level) for level in Level}
        firsts = {Player.ONE: _("player 1"), Player.TWO: _("player 2"), None: _("by lot")}
        self._mode = Choice({mode: _(words[0]) for mode, words in _MODES.items()}, Mode.HVC)
        self._level, self._level2 = Choice(levels, Level.HARD), Choice(levels, Level.HARD)
        self._manual = Choice({False: _("automatic"), True: _("by hand")}, False)
        self._first: Choice[Player | None] = Choice(firsts, Player.ONE)
        self._letters = Choice({each: each.columns for each in Letters}, Letters.EN)
        self._names = [
            Input(placeholder=_("optional"), max_length=NAME_LIMIT, compact=True)
            for _each in Player
        ]

    def _rows(self) -> list[tuple[str, Widget, set[Mode]]]:
        """Each row's caption and field, and the modes that it applies to."""
        return [
            (_("Mode"), self._mode, set(_MODES)),
            (_("Level"), self._level, {Mode.HVC, Mode.CVC}),
            (_("Second level"), self._level2, {Mode.CVC}),
            (_("Placement"), self._manual, {Mode.HVC, Mode.HVH}),
            (_("First shot"), self._first, {Mode.HVC, Mode.HVH, Mode.CVC}),
            (_("Columns"), self._letters, set(_MODES)),
            (_("Name"), self._names[0], {Mode.HVC, Mode.HVH, Mode.SOLO}),
            (_("Second name"), self._names[1], {Mode.HVH}),
        ]

    def heading(self) -> str:
        return _("New game")

    def body(self) -> ComposeResult:
        rows = [Horizontal(Static(Text(text)), field) for text, field, _modes in self._rows()]
        start = button(Text(f"[ {_('Start')} ]", palette.GOOD), "enter")
        yield Vertical(Static(id="about"), *rows, Clickable(start, id="start"), id="form")
        yield Static(id="remark")

    def shortcuts(self) -> list[Key]:
        return [
            Key("↑↓", None, pgettext("key", "Row")),
            Key("←→", None, pgettext("key", "Change")),
            Key("enter", self._start, _("Start")),
            *(Key(name, self.focus_next) for name in ("down", "tab")),
            *(Key(name, self.focus_previous) for name in ("up", "shift+tab")),
            self.way_out(),
            *super().shortcuts(),
        ]

    def redraw(self) -> None:
        super().redraw()
        self.write("#about", Text(_(_MODES[self._mode.value][1])))
        for _caption, field, modes in self._rows():
            if field.parent:
                field.parent.display = self._mode.value in modes

    def on_choice_changed(self) -> None:
        self.redraw()

    def _options(self) -> Options:
        mode = self._mode.value
        asked = [field for _caption, field, modes in self._rows() if mode in modes]
        one, two = (field.value if field in asked else None for field in self._names)
        options = Options(
            mode,
            manual=self._manual in asked and self._manual.value,
            first=self._first.value if self._first in asked else Player.ONE,
            level=self._level.value,
            names=(one, two),
            letters=self._letters.value,
        )
        if mode is Mode.CVC:  # Unplayed, so that it can be watched.
            return replace(options, level2=self._level2.value, paused=True)
        return options

    def _start(self) -> None:
        self.enter_game(partial(self.sea_battle.saves.start, self._options()))
