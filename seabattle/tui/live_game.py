"""The state of an open game on the screen: how much of it is shown yet, and who is looking."""

from dataclasses import dataclass
from enum import Enum, auto

from seabattle.games.session import Session
from seabattle.games.snapshot import Action, Snapshot
from seabattle.hosting.links import Link
from seabattle.rules.events import Player


@dataclass(frozen=True, slots=True)
class Pace:
    """The screen's delays, in seconds."""

    shot: float = 0.4
    """The pause between the opponent's shots, so that each can be seen to land."""
    poll: float = 0.3
    """The pause between looks for moves made elsewhere."""
    bounce: float = 0.4
    """An Enter this soon after another is a slip of the finger."""


class Situation(Enum):
    """What the viewer has to do in a game just now. Each situation has a screen of its own."""

    HAND_OVER = auto()
    PLACING = auto()
    WAITING = auto()
    BATTLE = auto()
    SPECTATING = auto()
    FINISHED = auto()


class LiveGame:
    """A session, and the snapshot of it that is on the screen. It outlives the game's screens."""

    def __init__(self, session: Session, pace: Pace, link: Link | None, *, paused: bool) -> None:
        self.session, self.pace, self.paused = session, pace, paused
        self.link = link
        """The guest's link, in a game that is hosted here."""
        self.latest = session.snapshot
        self.shown = session.snapshot
        """The game as far as it is shown. It follows `latest` one shot at a time."""
        self.looking: Player | None = None
        """Which of two people at one keyboard has asked for their fleet. It lasts for a turn."""
        self.trouble = ""
        """Why the game cannot be read just now."""

    @property
    def seen(self) -> Snapshot:
        """The snapshot to draw: `shown`, with the fleet of the player who has asked to see it."""
        if self.looking:
            return self.session.look(self.looking).until(self.shown.version)
        return self.shown

    @property
    def situation(self) -> Situation:
        game = self.shown
        match game.action:
            case Action.PLACE:
                hidden = game.shared and not self.looking
                return Situation.HAND_OVER if hidden else Situation.PLACING
            case Action.WAIT if not (game.view.turn and game.view.viewer):
                return Situation.WAITING
            case Action.STEP:
                return Situation.SPECTATING
            case Action.NONE:
                return Situation.FINISHED
        return Situation.BATTLE

    @property
    def behind(self) -> bool:
        """Whether some moves have been made and are not shown yet."""
        return self.shown.version < self.latest.version

    def follow(self) -> bool:
        """Begin to show the session's new moves, and return whether there were any."""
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
        shots = [seq for seq in self.latest.shots if seq > self.shown.version]
        self._show(self.latest.until(shots[1] - 1) if shots[1:] else self.latest)

    def catch_up(self) -> None:
        self._show(self.latest)

    def _show(self, game: Snapshot) -> None:
        if (game.mover, game.action) != (self.shown.mover, self.shown.action):
            self.looking = None
        self.shown = game
