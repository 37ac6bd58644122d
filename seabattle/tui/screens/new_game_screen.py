"""The form for a new game. Enter starts it from any row."""

from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Input, Static

from seabattle.games.choices import Choices, LastFleets, Placing
from seabattle.games.saves import NAME_LIMIT, Saves
from seabattle.rules.cells import Letters
from seabattle.rules.events import Mode, Player
from seabattle.rules.levels import Level
from seabattle.rules.ruleset import NAMED, Rules
from seabattle.text.language import N_, _, pgettext, spoken, usual_letters
from seabattle.text.naming import level_name
from seabattle.text.rulebook import placing_rules, turn_rule
from seabattle.tui.keys import Bindings, bind
from seabattle.tui.screens.base_screen import BaseScreen
from seabattle.tui.widgets.controls import Choice

_MODES = {
    Mode.HVC: (N_("vs computer"), N_("You against the computer.")),
    Mode.HVH: (N_("two players"), N_("Two people take turns at this keyboard.")),
    Mode.SOLO: (N_("alone"), N_("Sink a hidden fleet in few shots. Nobody shoots back.")),
    Mode.CVC: (N_("two computers"), N_("Watch two computers play, at your own pace.")),
}
_PLACINGS = {
    Placing.AUTO: N_("automatic"),
    Placing.MANUAL: N_("by hand"),
    Placing.LAST: N_("my last fleet"),
}
_CAPTIONS = {
    "mode": N_("Mode"),
    "rules": N_("Rules"),
    "level": N_("Level"),
    "level2": N_("Second level"),
    "placing": N_("Placement"),
    "first": N_("First shot"),
    "letters": N_("Columns"),
    "name": N_("Name"),
    "name2": N_("Second name"),
    "memory": N_("Memory"),
}
"""The form has a row for each field of `Choices`, with this caption."""


class NameInput(Input):
    BINDINGS: ClassVar[Bindings] = [bind("enter", "screen.start", N_("Start"))]

    def __init__(self, name: str) -> None:
        super().__init__(name, _("optional"), max_length=NAME_LIMIT, compact=True)


class NewGameScreen(BaseScreen):
    AUTO_FOCUS = "Choice"
    VERTICAL_BREAKPOINTS = [(0, "low"), (28, "tall")]  # noqa: RUF012 - Textual's own type
    BINDINGS: ClassVar[Bindings] = [
        bind("down,tab", "app.focus_next", N_("Next row"), label="↑↓"),
        bind("up,shift+tab", "app.focus_previous"),
        bind("enter", "start", N_("Start")),
    ]

    def __init__(self, saves: Saves, last: Choices, fleets: LastFleets) -> None:
        super().__init__(_("New game"))
        self._saves, self._fleets = saves, fleets
        self._usual_letters = usual_letters(Letters(spoken()))
        levels = {level: level_name(level) for level in Level}
        options: dict[str, dict[Any, str]] = {
            "mode": {mode: _(words[0]) for mode, words in _MODES.items()},
            "rules": _rule_sets(),
            "level": levels,
            "level2": levels,
            "placing": {placing: _(caption) for placing, caption in _PLACINGS.items()},
            "first": {Player.ONE: _("player 1"), Player.TWO: _("player 2"), None: _("by lot")},
            "letters": {each: each.columns for each in Letters},
            "memory": {True: pgettext("memory", "on"), False: pgettext("memory", "off")},
        }
        last = replace(last, letters=usual_letters(last.letters or self._usual_letters))
        self._fields: dict[str, Choice[Any] | NameInput] = {
            key: Choice(options[key], getattr(last, key))
            if key in options
            else NameInput(getattr(last, key))
            for key in _CAPTIONS
        }
        self._rows = {
            key: Horizontal(Static(Text(_(caption))), self._fields[key])
            for key, caption in _CAPTIONS.items()
        }

    @property
    def _choices(self) -> Choices:
        chosen = Choices(**{key: field.value for key, field in self._fields.items()})  # type: ignore[arg-type]
        return replace(chosen, letters=None) if chosen.letters is self._usual_letters else chosen

    def body(self) -> ComposeResult:
        start = Button(Text(f"[ {_('Start')} ]"), compact=True, action="screen.start")
        start.can_focus = False
        yield Vertical(Static(id="about"), *self._rows.values(), start, id="form")
        yield Static(id="remark")

    def redraw(self) -> None:
        super().redraw()
        choices, placing = self._choices, self._fields["placing"]
        self.rules = choices.rules
        self.write("#about", Text(self._about(choices)))
        for key, row in self._rows.items():
            row.display = choices.asks(key)
            row.set_class(self._fields[key] is self.focused, "focused")
        offered = list(Placing) if choices.last_fleet(self._fleets) else list(Placing)[:-1]
        assert isinstance(placing, Choice)
        placing.offer({each: _(_PLACINGS[each]) for each in offered})

    def _about(self, choices: Choices) -> str:
        """Return a sentence that explains the row under the cursor."""
        if self._fields["rules"].has_focus:
            return " ".join([*placing_rules(choices.rules), turn_rule(choices.rules)])
        if self._fields["memory"].has_focus:
            return _(
                "With its memory on, the computer learns from your earlier games by this name."
            )
        return _(_MODES[choices.mode][1])

    def on_choice_clicked(self) -> None:
        self.redraw()

    def on_descendant_focus(self) -> None:
        self.redraw()

    def on_input_changed(self) -> None:
        self.redraw()

    def action_start(self) -> None:
        start = partial(self._saves.start_chosen, self._choices, self._usual_letters, self._fleets)
        self.enter_game(start)


def _rule_sets() -> dict[Rules, str]:
    captions = {
        "russian": pgettext("rules", "Russian"),
        "quick": pgettext("rules", "quick"),
        "western": pgettext("rules", "western"),
        "salvo": pgettext("rules", "salvo"),
    }
    return {Rules.named(name): captions[name] for name in NAMED}
