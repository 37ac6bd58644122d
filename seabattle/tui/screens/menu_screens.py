"""The menu."""

from collections.abc import Callable
from functools import partial

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from seabattle.games.choices import Choices, LastFleets
from seabattle.games.saves import Saves
from seabattle.games.snapshot import Snapshot
from seabattle.text.columns import clipped
from seabattle.text.language import _
from seabattle.text.names import pairing
from seabattle.tui import palette
from seabattle.tui.screens.base import BaseScreen, in_thread
from seabattle.tui.screens.help import HelpScreen
from seabattle.tui.screens.new_game import NewGameScreen
from seabattle.tui.screens.past import PastGamesScreen
from seabattle.tui.screens.practice import TrainingScreen
from seabattle.tui.screens.statistics import StatisticsScreen
from seabattle.tui.widgets.controls import Rows

_SHIP = """\
                   ▐▄▄
                ▄▄▄█▄▄  ▄▄  ▄▄
       ────▄▄▄  ██████▄▄██▄▄██▄  ▄▄▄────
   ▀█▄▄▄▄▄▄███▄▄███████████████▄▄███▄▄▄▄▄▄▄
     ▀████████████████████████████████████▀"""
_WAVES = "~≈~~≈≈~≈~~~≈" * 4


class MenuScreen(BaseScreen):
    AUTO_FOCUS = "Rows"

    def __init__(self, saves: Saves) -> None:
        super().__init__()
        self._saves, self._rows = saves, Rows(id="menu")
        self._actions: list[Callable[[], object] | None] = []

    def body(self) -> ComposeResult:
        yield Static(Text.assemble((_SHIP, palette.FAINT), "\n", (_WAVES, palette.SKY)), id="art")
        yield Static(Text(" ".join(_("SEA BATTLE")), palette.ACCENT), id="name")
        yield self._rows
        yield Static(id="remark")

    def on_mount(self) -> None:
        self._fill(None)
        self._find_unfinished()

    @work
    async def _find_unfinished(self) -> None:
        with self.complaining():
            self._fill(await in_thread(self._saves.to_continue))

    def _fill(self, unfinished: Snapshot | None) -> None:
        saves, push = self._saves, self.app.push_screen
        caption, resume = _("Continue"), None
        if unfinished:
            caption = _("Continue game {game}: {pairing}").format(
                game=unfinished.id, pairing=pairing(unfinished.setup)
            )
            resume = partial(self.enter_game, partial(saves.resume, unfinished.id))
        entries: list[tuple[str, Callable[[], object] | None]] = [
            (_("New game"), partial(self.call, saves.last_chosen, self._open_form)),
            (clipped(caption, 54), resume),
            (_("Past games"), lambda: push(PastGamesScreen(saves))),
            (_("Training"), lambda: push(TrainingScreen(saves))),
            (_("Statistics"), lambda: push(StatisticsScreen(saves))),
            (_("Rules and keys"), lambda: push(HelpScreen(None))),
            (_("Quit"), self.app.exit),
        ]
        self._actions = [action for _caption, action in entries]
        at = self._rows.highlighted or 0
        self._rows.set_options(Option(Text(text), disabled=not action) for text, action in entries)
        self._rows.highlighted = at

    def _open_form(self, last: tuple[Choices, LastFleets]) -> None:
        if self.is_active:
            self.app.push_screen(NewGameScreen(self._saves, *last))

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        if self.is_active and (action := self._actions[message.option_index]):
            action()
