"""All that one moment of a game puts on the screen, as data. It is made from a `Snapshot` alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from rich.text import Text

from seabattle.coach.hints import Hint
from seabattle.games.snapshot import Snapshot
from seabattle.rules.cells import Cell, Letters, mask_of
from seabattle.rules.events import Player, Shot
from seabattle.rules.view import SeenBoard, View
from seabattle.text.columns import clipped, width
from seabattle.text.language import _
from seabattle.text.names import player_name, player_title

_CAPTION_WIDTH = 20


@dataclass(frozen=True, slots=True)
class Board:
    """One board, and what is drawn over it. The integers are masks of cells."""

    owner: Player
    caption: str
    seen: SeenBoard
    letters: Letters
    active: bool = False
    """The next move is made here."""
    fresh: int = 0
    cursor: Cell | None = None
    heat: Hint | None = None
    best: Cell | None = None
    """Starred on the heat map."""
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
class Panel:
    """What stands beside the boards: a game's move log, or some lines of prose."""

    title: str
    content: Snapshot | Sequence[Text]


@dataclass(frozen=True, slots=True)
class Picture:
    boards: Sequence[Board]
    panel: Panel
    status: Sequence[Text]
    """The lines under the boards: the news, the state of play, and a remark."""
    tone: Tone = Tone.CALM

    def over(self, owner: Player, **drawn: Any) -> "Picture":
        """The picture with these fields of one player's `Board` changed."""
        boards = [replace(each, **drawn) if each.owner is owner else each for each in self.boards]
        return replace(self, boards=boards)


def board_of(view: View, owner: Player, news: Sequence[Shot] = ()) -> Board:
    """A player's board. The shots among `news` stand out, a sinking with its whole ship."""
    shots = [shot for shot in news if shot.player is not owner]
    fresh = mask_of(
        cell for shot in shots for cell in (shot.ship.cells if shot.ship else [shot.cell])
    )
    if owner is view.viewer:
        caption = _("Your fleet")
    elif len(view.setup.defenders) == 1:
        caption = _("Hidden fleet")
    else:
        title = player_title(view.setup, owner)
        name = clipped(player_name(view.setup, owner), _CAPTION_WIDTH)
        caption = title if width(title) <= _CAPTION_WIDTH else name
    active = view.turn is owner.other
    return Board(owner, caption, view.boards[owner], view.setup.letters, active, fresh)


def overview(
    game: Snapshot,
    status: Sequence[Text],
    tone: Tone = Tone.CALM,
    news: Sequence[Shot] | None = None,
) -> Picture:
    """Every board with the last shots, or with these, beside the protocol."""
    news = game.last_shots if news is None else news
    boards = [board_of(game.view, owner, news) for owner in game.setup.defenders]
    return Picture(boards, Panel(_("Protocol"), game), status, tone)
