"""What every scene can do. Each overrides the little that it needs."""

from abc import ABC, abstractmethod
from typing import Protocol

from rich.text import Text

from seabattle.play.session import Session
from seabattle.play.snapshot import Snapshot
from seabattle.rules.cells import Cell
from seabattle.rules.events import Player
from seabattle.text.language import _
from seabattle.tui import palette
from seabattle.tui.keys import Key
from seabattle.tui.live import LiveGame
from seabattle.tui.picture import Picture, Question


class Doors(Protocol):
    """The ways out of a scene to other pages."""

    def open_game(self, session: Session, *, paused: bool = False) -> None: ...
    def open_replay(self, saved: Snapshot) -> None: ...
    def open_review(self, saved: Snapshot) -> None: ...


class Scene(ABC):
    question: Question | None = None
    takes_cells = False
    """Letters and digits name cells here."""

    @abstractmethod
    def picture(self) -> Picture: ...

    def shortcuts(self) -> list[Key]:
        return []

    def type(self, character: str) -> None:  # noqa: B027 - most scenes ignore it
        """A character that is no shortcut."""

    def click(self, owner: Player, cell: Cell, *, main_button: bool) -> None:  # noqa: B027
        """A click on a cell of that player's board."""

    def hover(self, cell: Cell) -> None:  # noqa: B027
        """The mouse has come to this cell."""

    @property
    def enter_is_final(self) -> bool:
        """Whether what Enter does now cannot be taken back."""
        return False

    @property
    def delay(self) -> float | None:
        """Seconds until the next `beat`, if the scene moves by itself."""
        return None

    def beat(self) -> None:  # noqa: B027
        """Move on by itself."""


class LiveScene(Scene):
    """A scene of a game that is open for play."""

    def __init__(self, session: LiveGame) -> None:
        self.session = session

    def invitation(self, player: Player) -> str:
        text = _("The other player joins with “sb play --game {game} --player {player}”.")
        return text.format(game=self.session.saved.id, player=player)

    def remark(self, usual: str | Text = "") -> Text:
        """The last line of the notice, which gives way to a refusal."""
        if refusal := self.session.complaint or self.session.trouble:
            return Text(refusal, palette.BAD)
        return Text(usual, palette.FAINT) if isinstance(usual, str) else usual
