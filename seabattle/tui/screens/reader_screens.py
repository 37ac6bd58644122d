"""Screens of text to scroll through, and the help: the rules, the marks and the keys."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from seabattle.rules.chart import Mark
from seabattle.rules.ruleset import NAMED, Rules
from seabattle.text.language import N_, _
from seabattle.text.rulebook import rules_sentences, rules_title
from seabattle.tui import palette
from seabattle.tui.screens.base import BaseScreen
from seabattle.tui.widgets.cells import sample
from seabattle.tui.widgets.controls import Scroll


class ReaderScreen(BaseScreen):
    AUTO_FOCUS = "Scroll"

    def __init__(self, heading: str, text: Text) -> None:
        super().__init__(heading)
        self._text = text

    def body(self) -> ComposeResult:
        yield Scroll(Static(self._text, id="text"))
        yield Static(id="remark")


_LEGEND = {
    Mark.UNKNOWN: N_("water"),
    Mark.DECK: N_("ship"),
    Mark.MISS: N_("miss"),
    Mark.HIT: N_("hit"),
    Mark.SUNK: N_("sunk"),
    Mark.CLEARED: N_("surely empty"),
}
_SECTIONS = {
    N_("Firing"): N_(
        "Aim with the arrows or type a cell's name, then press Enter. With the mouse, click "
        "a cell to aim and once more to fire. A repeated shot costs nothing. M shows each "
        "cell's chance of a hit, and goes into the protocol as a hint."
    ),
    N_("Keys"): N_(
        "The keys that work just now are listed at the foot of the screen. They can be clicked, "
        "and work on the Russian layout too. Every move is saved at once, so you can quit "
        "at any moment."
    ),
    N_("Review"): N_(
        "The heat map shows the chart as the shooter saw it, with the cursor on the shot and * on "
        "the best one. P and N go to the previous and the next mistake, PgUp and PgDn move by ten "
        "events, and Home and End go to the start and the end."
    ),
}


class HelpScreen(ReaderScreen):
    def __init__(self, rules: Rules | None) -> None:
        """With no rules, it tells all the named sets."""
        first, *others = map(_rules_section, [rules] if rules else map(Rules.named, NAMED))
        legend = (Text.assemble(sample(mark), " ", _(word)) for mark, word in _LEGEND.items())
        sections = (_section(_(title), _(prose)) for title, prose in _SECTIONS.items())
        text = Text("\n\n").join([Text("  ").join(legend), first, *sections, *others])
        super().__init__(_("Rules and keys"), text)


def _rules_section(rules: Rules) -> Text:
    return _section(rules_title(rules), " ".join(rules_sentences(rules)))


def _section(title: str, prose: str) -> Text:
    return Text.assemble((title, palette.ACCENT), "\n", prose)
