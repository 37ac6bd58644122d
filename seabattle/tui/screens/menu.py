"""The menu."""

from collections.abc import Callable
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from seabattle.play.snapshot import Snapshot
from seabattle.text.columns import clipped
from seabattle.text.language import _
from seabattle.text.names import pairing
from seabattle.tui import palette
from seabattle.tui.keys import Key
from seabattle.tui.screens.new_game import NewGamePage
from seabattle.tui.screens.page import Page
from seabattle.tui.screens.past import PastGamesPage
from seabattle.tui.widgets.rows import Rows

_SHIP = """\
                   ▐▄▄
                ▄▄▄█▄▄  ▄▄  ▄▄
       ────▄▄▄  ██████▄▄██▄▄██▄  ▄▄▄────
   ▀█▄▄▄▄▄▄███▄▄███████████████▄▄███▄▄▄▄▄▄▄
     ▀████████████████████████████████████▀"""
_WAVES = "~≈~~≈≈~≈~~~≈" * 4


class MenuPage(Page):
    AUTO_FOCUS = "OptionList"

    def __init__(self) -> None:
        super().__init__()
        self._actions: list[Callable[[], object]] = []

    def body(self) -> ComposeResult:
        yield Static(Text.assemble((_SHIP, palette.FAINT), "\n", (_WAVES, palette.SKY)), id="art")
        yield Static(Text(" ".join(_("SEA BATTLE")), palette.ACCENT), id="name")
        yield Rows(id="menu")
        yield Static(id="remark")

    def shortcuts(self) -> list[Key]:
        return [
            Key("↑↓", None, _("Choose")),
            Key("enter", self.query_one(OptionList).action_select, _("Open")),
            *self.help_keys(),
            *super().shortcuts(),
        ]

    def on_mount(self) -> None:
        self._fill(None)
        self.attempt(self.sea_battle.saves.to_continue, self._fill, self.complain)

    def _fill(self, unfinished: Snapshot | None) -> None:
        app = self.sea_battle
        resume = _("Continue")
        if unfinished:
            resume = _("Continue game {game}: {pairing}").format(
                game=unfinished.id, pairing=pairing(unfinished.setup)
            )
        entries: list[tuple[str, Callable[[], object] | None]] = [
            (_("New game"), lambda: app.push_screen(NewGamePage())),
            (clipped(resume, 54), partial(self.resume_game, unfinished.id) if unfinished else None),
            (_("Past games"), lambda: app.push_screen(PastGamesPage())),
            (_("Rules and keys"), app.open_help),
            (_("Quit"), app.exit),
        ]
        self._actions = [action or app.bell for _caption, action in entries]
        menu = self.query_one(OptionList)
        at = menu.highlighted or 0
        menu.set_options(Option(Text(text), disabled=not action) for text, action in entries)
        menu.highlighted = at

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        if self.is_active:
            self._actions[message.option_index]()
