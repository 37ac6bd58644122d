"""All that one moment of a game puts on the screen, as data. It is made from a `View` alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from rich.text import Text

from seabattle.play.snapshot import Snapshot
from seabattle.rules.cells import Cell, Letters, group_at, mask_of
from seabattle.rules.events import Player, Shot
from seabattle.rules.view import SeenBoard, SeenEvent, View
from seabattle.text.columns import width
from seabattle.text.language import _
from seabattle.text.names import player_name, player_title

_CAPTION_WIDTH = 20


@dataclass(frozen=True, slots=True)
class Sea:
    """One board, and what is drawn over it. The integers are masks of cells."""

    owner: Player
    caption: str
    board: SeenBoard
    letters: Letters
    active: bool = False
    """The next move is made here."""
    fresh: int = 0
    cursor: Cell | None = None
    chances: Mapping[Cell, float] | None = None
    ghost: int = 0
    """A ship that is not placed yet."""
    ghost_fits: bool = True
    barred: int = 0
    """Where no more ships may go."""


class Tone(StrEnum):
    CALM = "calm"
    URGENT = "urgent"
    GOOD = "good"
    BAD = "bad"


@dataclass(frozen=True, slots=True)
class Notice:
    """The words under the boards: a line of news, the state of play, and a remark."""

    lines: Sequence[Text]
    tone: Tone = Tone.CALM


@dataclass(slots=True)
class Question:
    """Asked in place of the notice. The harmless answer is the one chosen at first."""

    text: str
    yes: str
    no: str
    action: Callable[[], None]
    agreed: bool = False


@dataclass(frozen=True, slots=True)
class Panel:
    """The text beside the boards."""

    title: str
    events: Sequence[SeenEvent] = ()
    prose: Sequence[Text] = ()
    """Shown if there are no events."""


@dataclass(frozen=True, slots=True)
class Picture:
    view: View
    seas: Sequence[Sea]
    panel: Panel
    notice: Notice


def sea(view: View, owner: Player, news: Sequence[SeenEvent] = ()) -> Sea:
    """A player's board. The shots among `news` stand out, a sinking with its whole ship."""
    board = view.boards[owner]
    fresh = mask_of(shot.cell for shot in news if isinstance(shot, Shot) and shot.player != owner)
    fresh |= group_at(fresh & board.chart.sunk, board.chart.sunk)
    if owner is view.viewer:
        caption = _("Your fleet")
    elif len(view.setup.defenders) == 1:
        caption = _("Hidden fleet")
    else:
        title = player_title(view.setup, owner)
        caption = title if width(title) <= _CAPTION_WIDTH else player_name(view.setup, owner)
    return Sea(owner, caption, board, view.setup.letters, view.turn is owner.other, fresh)


def overview(game: Snapshot, notice: Notice) -> Picture:
    """Every board with its last shots, beside the protocol."""
    view, events, news = game.view, game.events, game.last_shots
    seas = [sea(view, owner, news) for owner in view.setup.defenders]
    return Picture(view, seas, Panel(_("Protocol"), events), notice)
