"""Screens of text to scroll through: the help, and one person's statistics."""

from functools import partial
from typing import ClassVar, TypeVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.widgets import Static

from seabattle.coach.stats import Progress
from seabattle.coach.stats_words import stats_lines
from seabattle.games.saves import Saves
from seabattle.rules.chart import Mark
from seabattle.rules.ruleset import NAMED, Rules
from seabattle.text.escaping import inert
from seabattle.text.language import N_, _
from seabattle.text.rulebook import rules_sentences, rules_title
from seabattle.tui import palette
from seabattle.tui.keys import Bindings, bind
from seabattle.tui.screens.base_screen import BaseScreen, in_thread
from seabattle.tui.widgets.board_view import sample
from seabattle.tui.widgets.controls import Scroll


class ReaderScreen(BaseScreen):
    """A screen that shows one text."""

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
        "cell's chance of a hit, with * on the good shots, and goes into the protocol as a hint."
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
    """The rules, the marks and the keys. Given no rules, it explains all the named rule sets."""

    def __init__(self, rules: Rules | None) -> None:
        first, *others = map(_rules_section, [rules] if rules else map(Rules.named, NAMED))
        legend = (Text.assemble(sample(mark), " ", _(word)) for mark, word in _LEGEND.items())
        sections = (_section(_(title), _(prose)) for title, prose in _SECTIONS.items())
        text = Text("\n\n").join([Text("  ").join(legend), first, *sections, *others])
        super().__init__(_("Rules and keys"), text)


def _rules_section(rules: Rules) -> Text:
    return _section(rules_title(rules), " ".join(rules_sentences(rules)))


def _section(title: str, prose: str) -> Text:
    return Text.assemble((title, palette.ACCENT), "\n", prose)


T = TypeVar("T")

_MOST_REVIEWED = 50
"""How many games the statistics review each time that they are opened."""


class StatisticsScreen(ReaderScreen):
    """One person's statistics. The accuracy of games not yet reviewed fills in by itself."""

    BINDINGS: ClassVar[Bindings] = [
        bind("n", "next_name", N_("Another player")),
        bind("r", "next_rules", N_("Other rules")),
    ]

    def __init__(self, saves: Saves) -> None:
        super().__init__(_("Statistics"), Text(_("One moment…")))
        self._saves = saves
        self._progress: Progress | None = None

    def on_mount(self) -> None:
        self._count(None, None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if not (progress := self._progress):
            return False
        return bool(progress.everybody if action == "next_name" else progress.rule_sets[1:])

    def action_next_name(self) -> None:
        assert self._progress
        self._count(_after(self._progress.name, ["", *self._progress.everybody]), None)

    def action_next_rules(self) -> None:
        assert self._progress
        self._count(self._progress.name, _after(self.rules, self._progress.rule_sets))

    @work(exclusive=True)
    async def _count(self, name: str | None, rules: Rules | None) -> None:
        """Show this person's statistics. None stands for the name in the form for a new game."""
        with self.complaining():
            if name is None:
                name = await in_thread(self._saves.last_name)
            self._progress = progress = await in_thread(partial(Progress, self._saves, name))
            stats = progress.stats(rules)
            self.rules = stats.rules
            for side in [*stats.unreviewed[:_MOST_REVIEWED], None]:
                lines = await in_thread(partial(stats_lines, progress, stats, palette.paint))
                self.heading = ": ".join(filter(None, (_("Statistics"), inert(name))))
                self.write("#text", palette.painted(lines))
                busy = _("Working out the accuracy of your games…") if side else ""
                self.write("#remark", Text(busy, palette.FAINT))
                self.redraw()
                if side:
                    await in_thread(partial(progress.review, side))


def _after(value: object, values: list[T]) -> T:
    """Return the value that follows this one in the list, or the first after the last."""
    at = next((at for at, each in enumerate(values) if each == value), -1)
    return values[(at + 1) % len(values)]
