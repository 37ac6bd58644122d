"""One open game: what is saved, how much of that is shown yet, and who is looking."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from seabattle.errors import SeaBattleError
from seabattle.play.session import Session
from seabattle.play.snapshot import Snapshot
from seabattle.rules.events import Shot
from seabattle.rules.view import View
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


class LiveGame:
    def __init__(self, session: Session, runner: Runner) -> None:
        self.play = session
        self.saved = self.shown = session.snapshot
        """`shown` follows `saved` one shot at a time."""
        self.viewer = self.shown.view.viewer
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
    def seen(self) -> Snapshot:
        if self.viewer and self.shown.shared:
            return self.play.look(self.viewer).until(self.shown.version)
        return self.shown

    @property
    def view(self) -> View:
        return self.seen.view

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

    def move(self, make: Callable[[], object]) -> None:
        self.run(make, self.adopt)

    def poll(self) -> None:
        """Look for moves made from another terminal."""

        def found(_news: object) -> None:
            self._polling, self.trouble = False, ""
            self.adopt()

        def failed(error: SeaBattleError) -> None:
            self._polling, self.trouble = False, refusal_text(error)

        if not (self._polling or self.busy or self.saved.view.ending):
            self._polling = True
            self._runner(self.play.refresh, found, failed)

    def adopt(self, _news: object = None) -> None:
        saved = self.play.snapshot
        if saved.version <= self.saved.version:
            return
        was_behind, self.saved = self.behind, saved
        if not self.view.setup.humans:
            self.catch_up()
        elif not was_behind:
            self.advance()

    def advance(self) -> None:
        """Show one more shot, and whatever else happened before the next."""
        shots = [e.seq for e in self.saved.since(self.shown.version) if isinstance(e.event, Shot)]
        self.shown = self.saved.until(shots[1] - 1) if shots[1:] else self.saved

    def catch_up(self) -> None:
        self.shown = self.saved

    def _refuse(self, error: SeaBattleError) -> None:
        self.busy = False
        if error.code == "conflict":
            self.complaint = _("The game has moved on in another terminal, so that was not done.")
        else:
            self.complaint = refusal_text(error, self.view.setup.letters, advise=False)
