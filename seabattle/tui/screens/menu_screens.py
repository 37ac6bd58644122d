"""The menu, and the list of saved games that it opens."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from seabattle.games.choices import Choices, LastFleets
from seabattle.games.memory import Recollection
from seabattle.games.saves import Damaged, Saves
from seabattle.games.snapshot import Snapshot
from seabattle.text.columns import clipped, padded
from seabattle.text.language import N_, _
from seabattle.text.listing import game_row, listing_header
from seabattle.text.naming import pairing
from seabattle.tui import palette
from seabattle.tui.keys import Bindings, bind
from seabattle.tui.screens.base_screen import BaseScreen, in_thread
from seabattle.tui.screens.new_game_screen import NewGameScreen
from seabattle.tui.screens.practice_screens import TrainingScreen
from seabattle.tui.screens.reader_screens import HelpScreen, StatisticsScreen
from seabattle.tui.screens.review_screen import ReviewScreen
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


_BATCH = 30
"""Games are loaded this many at a time, as the cursor nears the end of the list."""


class PastGamesScreen(BaseScreen):
    AUTO_FOCUS = "Rows"
    BINDINGS: ClassVar[Bindings] = [
        bind("w", "watch(False)", N_("Watch")),
        bind("v", "watch(True)", N_("Review")),
    ]

    def __init__(self, saves: Saves) -> None:
        super().__init__(_("Past games"))
        self._saves, self._list = saves, Rows(id="games")
        self._games: list[Snapshot | Damaged] = []
        self._unloaded: list[int] = []
        self._width = 0

    def body(self) -> ComposeResult:
        yield Static(id="columns")
        yield self._list
        yield Static(id="remark")

    def on_mount(self) -> None:
        self._load(None)

    def on_resize(self) -> None:
        self._width, at = self.app.size.width, self._list.highlighted
        self.write("#columns", Text(self._line(listing_header()), palette.FAINT))
        self._list.set_options(Text(self._line(game_row(game))) for game in self._games)
        self._list.highlighted = at

    def _line(self, row: list[str]) -> str:
        number, started, _shots, players, state = row
        room = max(self._width - 30, 10)
        share = room * 3 // 5
        players, state = padded(clipped(players, share), share), clipped(state, room - share)
        return f"{number:>7}  {started:<16}  {players}  {state}"

    @work
    async def _load(self, ids: list[int] | None) -> None:
        """Add the first batch of these games to the list. None stands for all the saved games."""
        with self.complaining():
            ids = ids or await in_thread(self._saves.ids)
            batch = self._saves.snapshots(ids[:_BATCH])
            games = await in_thread(lambda: list(batch))
            self._games += games
            self._unloaded = ids[_BATCH:]
            self._list.add_options(Text(self._line(game_row(game))) for game in games)
            if not self._games:
                self.write("#remark", Text(_("No saved games yet.")))
            elif self._list.highlighted is None:
                self._list.highlighted = 0

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        *_figures, players, state = game_row(self._games[message.option_index])
        self.write("#remark", Text(" · ".join(filter(None, (players, state))), palette.FAINT))
        if self._unloaded and message.option_index >= len(self._games) - _BATCH // 2:
            unloaded, self._unloaded = self._unloaded, []
            self._load(unloaded)

    def on_option_list_option_selected(self) -> None:
        if game := self._chosen():
            fetch = self._saves.open if game.view.ending else self._saves.resume
            self.enter_game(partial(fetch, game.id))

    def action_watch(self, review: bool) -> None:
        if game := self._chosen():
            review = review and bool(game.view.ending)
            recall = partial(self._recollection, game)
            self.app.push_screen(ReviewScreen(game, review=review, recall=recall))

    def _recollection(self, game: Snapshot) -> Recollection | None:
        return self._saves.open(game.id).recollection() if game.setup.remembered else None

    def _chosen(self) -> Snapshot | None:
        if self._list.highlighted is None or not self.is_active:
            return None
        game = self._games[self._list.highlighted]
        if isinstance(game, Damaged):
            self.complain(game.error)
            return None
        return game
