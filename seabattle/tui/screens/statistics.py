"""One person's statistics. The accuracy of games that were never reviewed fills in by itself."""

from functools import partial
from typing import ClassVar, TypeVar

from rich.text import Text
from textual import work

from seabattle.coach.progress import Progress
from seabattle.coach.stats_words import stats_lines
from seabattle.games.saves import Saves
from seabattle.rules.ruleset import Rules
from seabattle.text.language import N_, _
from seabattle.text.safe import inert
from seabattle.tui import palette
from seabattle.tui.keys import Bindings, bind
from seabattle.tui.screens.base import in_thread
from seabattle.tui.screens.help import ReaderScreen

T = TypeVar("T")

_MOST_REVIEWED = 50
"""At one visit."""


class StatisticsScreen(ReaderScreen):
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
        """With no name, for the one last given in the form for a new game."""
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
    """The next one, round and round."""
    at = next((at for at, each in enumerate(values) if each == value), -1)
    return values[(at + 1) % len(values)]
