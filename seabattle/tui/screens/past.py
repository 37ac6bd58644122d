"""The list of saved games."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import OptionList, Static

from seabattle.play.saves import Damaged
from seabattle.play.snapshot import Snapshot
from seabattle.text.columns import clipped, padded
from seabattle.text.language import _
from seabattle.text.listing import game_row, listing_header
from seabattle.tui import palette
from seabattle.tui.keys import Key
from seabattle.tui.screens.page import Page
from seabattle.tui.widgets.rows import Rows

_BATCH = 30
"""Games are loaded this many at a time, as the cursor nears the end of the list."""


class PastGamesPage(Page):
    AUTO_FOCUS = "OptionList"

    def __init__(self) -> None:
        super().__init__()
        self._list = Rows(id="games")
        self._games: list[Snapshot | Damaged] = []
        self._unloaded: list[int] = []
        self._width = 0

    def heading(self) -> str:
        return _("Past games")

    def body(self) -> ComposeResult:
        yield Static(id="columns")
        yield self._list
        yield Static(id="remark")

    def shortcuts(self) -> list[Key]:
        return [
            Key("↑↓", None, _("Choose")),
            Key("enter", self._list.action_select, _("Open")),
            Key("w", self._watch_chosen, _("Watch")),
            self.way_out(),
            *super().shortcuts(),
        ]

    def on_mount(self) -> None:
        ids = self.sea_battle.saves.ids
        self.attempt(ids, self._load, self.complain)

    def redraw(self) -> None:
        super().redraw()
        if self._width != self.app.size.width:
            self._width, at = self.app.size.width, self._list.highlighted
            self.write("#columns", Text(self._line(listing_header()), palette.FAINT))
            self._list.set_options(Text(self._line(game_row(game))) for game in self._games)
            self._list.highlighted = at

    def _line(self, row: list[str]) -> str:
        number, started, _shots, players, state = row
        room = self._width - 30
        share = room * 3 // 5
        players, state = padded(clipped(players, share), share), clipped(state, room - share)
        return f"{number:>7}  {started:<16}  {players}  {state}"

    def _load(self, ids: list[int]) -> None:
        def add(games: list[Snapshot | Damaged]) -> None:
            self._games += games
            self._unloaded = ids[_BATCH:]
            self._list.add_options(Text(self._line(game_row(game))) for game in games)
            if not self._games:
                self.write("#remark", Text(_("No saved games yet.")))
            elif self._list.highlighted is None:
                self._list.highlighted = 0

        self._unloaded, saves = [], self.sea_battle.saves
        self.attempt(lambda: list(saves.snapshots(ids[:_BATCH])), add, self.complain)

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        *_figures, players, state = game_row(self._games[message.option_index])
        self.write("#remark", Text(" · ".join(filter(None, (players, state))), palette.FAINT))
        if self._unloaded and message.option_index >= len(self._games) - _BATCH // 2:
            self._load(self._unloaded)

    def on_option_list_option_selected(self) -> None:
        if game := self._chosen():
            if game.view.ending:
                self.enter_game(partial(self.sea_battle.saves.open, game.id))
            else:
                self.resume_game(game.id)

    def _watch_chosen(self) -> None:
        if game := self._chosen():
            self.sea_battle.open_replay(game)

    def _chosen(self) -> Snapshot | None:
        if self._list.highlighted is None or not self.is_active:
            return None
        game = self._games[self._list.highlighted]
        if isinstance(game, Damaged):
            self.complain(game.error)
            return None
        return game
