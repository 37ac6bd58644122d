"""One open game: what is saved, how much of that is shown yet, and who is looking."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from seabattle.errors import SeaBattleError
from seabattle.games.saved import Saved, refreshed
from seabattle.rules.events import Mode, Player, Shot
from seabattle.rules.game import evolve
from seabattle.rules.view import View
from seabattle.store.database import Store
from seabattle.store.errors import ConflictError
from seabattle.text.language import _
from seabattle.text.refusals import refusal_text

T = TypeVar("T")


class Runner(Protocol):
    def __call__(
        self,
        work: Callable[[], T],
        done: Callable[[T], object],
        refused: Callable[[SeaBattleError], object],
    ) -> None:
        """Do the work on another thread, and report on this one."""


class Session:
    def __init__(self, store: Store, saved: Saved, seat: Player | None, runner: Runner) -> None:
        self.store = store
        self.saved = saved
        self.shown = saved
        """The game so far as it is drawn. It follows `saved` one shot at a time."""
        setup = saved.view().setup
        self.shared_keyboard = setup.mode is Mode.HVH and seat is None
        self.viewer = seat if seat in setup.humans else saved.view().viewer
        """At a shared keyboard, nobody until a player has taken it."""
        self.placed_by_hand = False
        self.busy = False
        self.complaint = ""
        """Why the last key did nothing."""
        self.trouble = ""
        """Why the save file cannot be read just now."""
        self._runner = runner
        self._polling = False

    @property
    def view(self) -> View:
        return self.shown.view(self.viewer)

    @property
    def behind(self) -> bool:
        return self.shown.version < self.saved.version

    @property
    def state(self) -> tuple[object, ...]:
        """Differs whenever there is something new to draw."""
        return self.saved.version, self.shown.version, self.busy, self.complaint, self.trouble

    def run(self, work: Callable[[], T], done: Callable[[T], object]) -> None:
        """Start slow work, unless some is under way: moves are never queued."""

        def finish(result: T) -> None:
            self.busy = False
            done(result)

        if not self.busy:
            self.busy = True
            self._runner(work, finish, self._refuse)

    def move(self, use_case: Callable[[Store, Saved], Saved]) -> None:
        """Make a move in the game as the player sees it. If it has moved on, that is refused."""
        shown = self.shown
        self.run(lambda: use_case(self.store, shown), self.adopt)

    def poll(self) -> None:
        """Look for moves made from another terminal."""

        def found(saved: Saved) -> None:
            self._polling, self.trouble = False, ""
            self.adopt(saved)

        def failed(error: SeaBattleError) -> None:
            self._polling, self.trouble = False, refusal_text(error)

        if not (self._polling or self.busy or self.saved.view().ending):
            self._polling, saved = True, self.saved
            self._runner(lambda: refreshed(self.store, saved), found, failed)

    def adopt(self, saved: Saved) -> None:
        if saved.version <= self.saved.version:
            return
        was_behind, self.saved = self.behind, saved
        if not self.view.setup.humans:
            self.catch_up()
        elif not was_behind:
            self.advance()

    def advance(self) -> None:
        """Show one more shot, and whatever else happened before the next."""
        game, version, shots = self.shown.game, self.shown.version, 0
        for event in self.saved.events[version:]:
            shots += isinstance(event, Shot)
            if shots > 1:
                break
            game, version = evolve(game, event), version + 1
        self.shown = Saved(self.saved.id, self.saved.records[:version], game)

    def catch_up(self) -> None:
        self.shown = self.saved

    def _refuse(self, error: SeaBattleError) -> None:
        self.busy = False
        if isinstance(error, ConflictError):
            self.complaint = _("The game has moved on in another terminal, so that was not done.")
        else:
            self.complaint = refusal_text(error, self.view.setup.letters)
