"""What all pages share: the title, the keys at the foot, slow work, and a small terminal."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar, cast

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.screen import Screen
from textual.widgets import Static

from seabattle.errors import SeaBattleError
from seabattle.play.session import Session
from seabattle.text.language import _
from seabattle.text.refusals import refusal_text
from seabattle.tui import palette
from seabattle.tui.keys import Key, character, key_name
from seabattle.tui.layout import SMALLEST
from seabattle.tui.widgets.buttons import Clickable, key_lines

if TYPE_CHECKING:
    from seabattle.tui.app import SeaBattleApp

T = TypeVar("T")


class Page(Screen[None], inherit_bindings=False):
    _entering = False

    def body(self) -> ComposeResult:
        yield from ()

    def heading(self) -> str:
        return ""

    def shortcuts(self) -> list[Key]:
        """Of two keys of one name, the first counts."""
        return [Key("ctrl+q", self.app.exit, _("Quit")), Key("q", self.app.exit)]

    def way_out(self) -> Key:
        return Key("escape", self.sea_battle.go_back, _("Back"))

    def help_keys(self) -> list[Key]:
        return [
            Key("?", self.sea_battle.open_help, _("Help")),
            Key("f1", self.sea_battle.open_help),
        ]

    @property
    def sea_battle(self) -> "SeaBattleApp":
        return cast("SeaBattleApp", self.app)

    @property
    def cramped(self) -> bool:
        return self.app.size.width < SMALLEST.width or self.app.size.height < SMALLEST.height

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        yield Container(*self.body(), id="body")
        yield Container(Clickable(id="keys"), id="foot")
        yield Static(id="cramped")

    def on_mount(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        size = self.app.size
        self.set_class(self.cramped, "cramped")
        notice = _(
            "The window is {size}. The game needs {needed}: enlarge it, "
            "or quit with Ctrl+Q and run “sb play --plain”."
        )
        sizes = {"size": "{}×{}".format(*size), "needed": "{}×{}".format(*SMALLEST)}
        self.write("#cramped", Text(notice.format(**sizes)))
        self.write("#title", Text.assemble((_("SEA BATTLE"), palette.ACCENT), "  ", self.heading()))
        self.write("#keys", key_lines(list(self._keys_by_name().values()), size.width - 2))

    def write(self, selector: str, text: Text, *, fixed_size: bool = False) -> None:
        """Change a piece of text, and spare the page a new layout where possible: it is slow."""
        for widget in self.query(selector).results(Static):
            if widget.content != text:
                widget.update(text, layout=not fixed_size)

    def on_key(self, event: events.Key) -> None:
        # Keys typed ahead can reach a page that has been left.
        if self.cramped or not self.is_active or self.press(key_name(event), character(event)):
            event.stop()

    def on_clickable_pressed(self, message: Clickable.Pressed) -> None:
        if self.is_active:
            self.press(message.key_name)

    def press(self, name: str, typed: str = "") -> bool:
        """Do what the key does here, and say whether it does anything."""
        key = self._keys_by_name().get(name)
        if not (key and key.action):
            return False
        key.action()
        self.redraw()
        return True

    def _keys_by_name(self) -> dict[str, Key]:
        found: dict[str, Key] = {}
        for key in self.shortcuts():
            found.setdefault(key.name, key)
        return found

    def attempt(
        self,
        work: Callable[[], T],
        done: Callable[[T], object],
        refused: Callable[[SeaBattleError], object],
    ) -> None:
        """Do slow work on another thread, so that the screen never freezes."""

        async def job() -> None:
            try:
                result = await asyncio.to_thread(work)
            except SeaBattleError as error:
                refused(error)
            else:
                done(result)
            self.after_work()

        self.run_worker(job)  # type: ignore[arg-type]  # Textual's hint is too narrow.

    def after_work(self) -> None:
        self.redraw()

    def complain(self, error: SeaBattleError) -> None:
        self._entering = False
        self.write("#remark", Text(refusal_text(error, advise=False), palette.BAD))

    def enter_game(self, fetch: Callable[[], Session]) -> None:
        """Start or load a game and open it: once, however often the key is pressed meanwhile."""
        if not self._entering:
            self._entering = True
            self.attempt(fetch, self.sea_battle.open_game, self.complain)

    def resume_game(self, game_id: int) -> None:
        self.enter_game(partial(self.sea_battle.saves.resume, game_id))
