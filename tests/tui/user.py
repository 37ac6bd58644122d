"""A user at the screen, who presses keys, clicks and reads."""

import asyncio
import re
import time
from contextlib import asynccontextmanager
from functools import partial

from textual import events
from textual._xterm_parser import XTermParser
from textual.app import App

from seabattle.games.saved_game import load
from seabattle.hosting.hosted_saves import HostedSaves
from seabattle.rules.cells import Cell
from seabattle.rules.events import Player, Shot
from seabattle.tui.application import SeaBattleApp
from seabattle.tui.live_game import Pace
from seabattle.tui.screens.game_screens import GameScreen
from seabattle.tui.screens.review_screen import ReviewScreen
from seabattle.tui.widgets.board_view import BoardView

BRISK = Pace(shot=0.005, poll=0.05, bounce=0)
DECK = "██"
_PATIENCE = 60


class User:
    """Drives the application through Textual's pilot, and reads what is on its screen."""

    def __init__(self, pilot, store=None):
        self.store = store
        self.pilot, self.app = pilot, pilot.app

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def screen(self):
        return "\n".join(self.lines)

    @property
    def saved(self):
        return load(self.store)

    @property
    def shots(self):
        return [str(event.cell) for event in self.saved.events if isinstance(event, Shot)]

    @property
    def looks(self):
        """Every character on the screen with its style, but for the times."""
        strips = self.app.screen._compositor.render_strips()
        return [
            (re.sub(r"\d\d:\d\d(:\d\d)?|\d{4}-\d\d-\d\d", "", part.text), str(part.style))
            for strip in strips
            for part in strip.simplify()
        ]

    def board(self, number):
        """Return the text in the frame of the first or the second board."""
        x, y, width, height = self._board(number).region
        return "\n".join(line[x : x + width] for line in self.lines[y : y + height])

    def mark(self, number, cell):
        x, y = self._place(number, cell)
        return self.lines[y][x : x + 2]

    def style(self, number, cell):
        return self.app.screen.get_style_at(*self._place(number, cell))

    async def hurry(self, *keys):
        """Press keys without waiting for what they start."""
        for key in keys:
            if len(key) == 1:
                [event] = XTermParser().feed(key)
            else:
                event = events.Key(key, " " if key == "space" else None)
            self.app.post_message(event)
        await self.pilot.pause(0)

    async def press(self, *keys):
        for key in keys:
            asked = self.app.screen.is_modal
            await self.hurry(key)
            for _ in range(3 * asked):  # An answer passes several queues before it is acted on.
                await self.pilot.pause(0)
            await self.until(self._at_rest)
        await self.pilot.pause(0)

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.press()

    async def enter(self, *texts):
        for text in texts:
            await self.hurry(*text)
            await self.press("enter")

    async def click(self, number, cell, button=1):
        await self.pilot.click(offset=self._place(number, cell), button=button)
        await self.press()
        await self.until(self._at_rest)

    async def hover(self, number, cell):
        await self.pilot.hover(offset=self._place(number, cell))

    async def click_on(self, words):
        await self.sees(words)
        y = max(y for y, line in enumerate(self.lines) if words in line)
        await self.pilot.click(offset=(self.lines[y].index(words), y))

    async def sees(self, *texts):
        await self.until(lambda: all(map(self.screen.__contains__, texts)))

    async def until(self, condition):
        deadline = time.monotonic() + _PATIENCE
        while not condition():
            if error := self.app.failure or self.app._exception:
                raise error
            assert time.monotonic() < deadline, self.screen
            await asyncio.sleep(0.02)

    def _at_rest(self):
        screen = self._boards_screen
        if not isinstance(screen, GameScreen):
            return True
        return not (screen.busy or screen.game.behind or screen.outdated)

    @property
    def _boards_screen(self):
        """The screen in sight, under a question if one is asked."""
        return next(each for each in reversed(self.app.screen_stack) if not each.is_modal)

    def _board(self, number):
        return self._boards_screen.query(BoardView)[number - 1]

    def _place(self, number, name):
        board, cell = self._board(number), Cell.parse(name)
        x, y = board.content_region.offset
        return x + board.left + 2 * board.scale * cell.x, y + 1 + board.scale * cell.y


@asynccontextmanager
async def running(store, opening, seat=None, size=(80, 24), pace=BRISK, invite=None):
    app = SeaBattleApp(HostedSaves(store, seat), opening, pace, invite)
    # Textual's own handling makes a crash fail the test at once, with its traceback.
    app._handle_exception = partial(App._handle_exception, app)
    async with app.run_test(size=size) as pilot:
        user = User(pilot, store)
        await user.sees("Ctrl+Q")
        await pilot.pause(0)
        yield user


def playing(store, saved, *, paused=False, seat=None, **options):
    session = HostedSaves(store, seat).open(saved.id)
    return running(store, lambda app: app.open_game(session, paused=paused), seat, **options)


def in_menu(store, **options):
    return running(store, SeaBattleApp.action_menu, **options)


def watching(store, saved, until=None, review=False, **options):
    game = HostedSaves(store).open(saved.id).snapshot
    return running(
        store, lambda app: app.push_screen(ReviewScreen(game, until, review=review)), **options
    )


def surrendered(store, saved):
    HostedSaves(store).open(saved.id).surrender(Player.ONE)
    return load(store, saved.id)
