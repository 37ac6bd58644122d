"""An open game: how much of it is shown yet, and who is looking."""

from collections.abc import Sequence
from dataclasses import dataclass

from seabattle.play.session import Session
from seabattle.play.snapshot import Action, Snapshot
from seabattle.rules.events import Player, Shot


@dataclass(frozen=True, slots=True)
class Pace:
    """Seconds."""

    shot: float = 0.4
    """Between the opponent's shots, so that each can be seen to land."""
    poll: float = 0.3
    """Between looks for moves made elsewhere."""
    bounce: float = 0.4
    """An Enter this soon after another is a slip of the finger."""


@dataclass(frozen=True, slots=True)
class Invitation:
    """How a guest joins a hosted game."""

    link: str
    qr: Sequence[str] = ()
    """The link's QR code, in lines of block characters whose ink is the light modules."""


class LiveGame:
    def __init__(
        self, session: Session, pace: Pace, invitation: Invitation | None, *, paused: bool
    ) -> None:
        self.session, self.pace, self.invitation, self.paused = session, pace, invitation, paused
        self.latest = session.snapshot
        self.shown = session.snapshot
        """It follows `latest` one shot at a time."""
        self.looking: Player | None = None
        """Which of two people at one keyboard has asked for their fleet. It lasts for a turn."""
        self.placed_by_hand = False
        self.trouble = ""
        """Why the game cannot be read just now."""

    @property
    def seen(self) -> Snapshot:
        """What goes on the screen."""
        if self.looking:
            return self.session.look(self.looking).until(self.shown.version)
        return self.shown

    @property
    def covered(self) -> bool:
        """Whether two people at one keyboard see neither fleet."""
        return self.shown.shared and not self.looking

    @property
    def behind(self) -> bool:
        return self.shown.version < self.latest.version

    def follow(self) -> bool:
        """Take up what the session has learnt, and say whether there was anything."""
        if self.session.snapshot.version <= self.latest.version:
            return False
        was_behind, self.latest = self.behind, self.session.snapshot
        if self.shown.action is Action.STEP:
            self.catch_up()
        elif not was_behind:
            self.advance()
        return True

    def advance(self) -> None:
        """Show one more shot, and whatever else happened before the next."""
        news = self.latest.since(self.shown.version)
        shots = [entry.seq for entry in news if isinstance(entry.event, Shot)]
        self._show(self.latest.until(shots[1] - 1) if shots[1:] else self.latest)

    def catch_up(self) -> None:
        self._show(self.latest)

    def _show(self, game: Snapshot) -> None:
        if (game.mover, game.action) != (self.shown.mover, self.shown.action):
            self.looking = None
        self.shown = game
