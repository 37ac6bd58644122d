"""What one moment of a game puts on the screen, as data: the boards, the panel and the news.

A picture is made from a `Snapshot` alone, so it holds no secret. Players' names go into `Text` as
they are, and never through markup.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby
from typing import Any

from rich.style import Style
from rich.text import Text

from seabattle.coach.hints import Hint
from seabattle.games.snapshot import Snapshot
from seabattle.rules.cells import Cell, Letters, mask_of
from seabattle.rules.chart import Result
from seabattle.rules.events import Player, Shot
from seabattle.rules.view import SeenBoard, View
from seabattle.text.columns import clipped, width
from seabattle.text.language import _, ngettext
from seabattle.text.naming import cell_name, player_name, player_title, result_name
from seabattle.tui import palette

_CAPTION_WIDTH = 20


@dataclass(frozen=True, slots=True)
class DrawnBoard:
    """One board, and what is drawn over it. The integers are masks of cells."""

    owner: Player
    caption: str
    seen: SeenBoard
    letters: Letters
    active: bool = False
    """Whether the next move is made on this board."""
    fresh: int = 0
    """The cells of the latest shots."""
    cursor: Cell | None = None
    heat: Hint | None = None
    starred: Collection[Cell] = ()
    """The cells that the heat map marks with a star."""
    ghost: int = 0
    """A ship that is not placed yet."""
    ghost_fits: bool = True
    barred: int = 0
    """Where no more ships may go."""


class Tone(StrEnum):
    """The mood of the status, which gives its border a colour."""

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
    """Everything that a screen with boards draws between its title and its footer."""

    boards: Sequence[DrawnBoard]
    panel: Panel
    status: Sequence[Text]
    """The lines under the boards: the news, the state of play, and a remark."""
    tone: Tone = Tone.CALM

    def over(self, owner: Player, **drawn: Any) -> "Picture":
        """Return the picture with these fields of one player's board changed."""
        boards = [replace(each, **drawn) if each.owner is owner else each for each in self.boards]
        return replace(self, boards=boards)


def board_of(view: View, owner: Player, news: Sequence[Shot] = ()) -> DrawnBoard:
    """Return a player's board, on which the shots in `news`, and what they sank, stand out."""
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
    return DrawnBoard(owner, caption, view.boards[owner], view.setup.letters, active, fresh)


def overview(
    game: Snapshot,
    status: Sequence[Text],
    tone: Tone = Tone.CALM,
    news: Sequence[Shot] | None = None,
) -> Picture:
    """Return a picture of every board beside the move log. `news` defaults to the last shots."""
    news = game.last_shots if news is None else news
    boards = [board_of(game.view, owner, news) for owner in game.setup.defenders]
    return Picture(boards, Panel(_("Protocol"), game), status, tone)


_NAME_WIDTH = 14
_SHOTS_TOLD = 3
_LINE_WIDTH = 76


def short_name(view: View, player: Player) -> str:
    return clipped(player_name(view.setup, player), _NAME_WIDTH)


def badge(word: str, style: Style) -> Text:
    """Return the word in reversed capitals, so that it stands out with or without colour."""
    return Text.assemble((f" {word.upper()} ", style + Style(bold=True, reverse=True)))


def result_badge(result: Result) -> Text:
    return badge(result_name(result), palette.RESULTS[result])


def _shot_text(shot: Shot, view: View) -> Text:
    result = (result_name(shot.result), palette.RESULTS[shot.result])
    return Text.assemble(shot.cell.name(view.setup.letters), " ", result)


def news_line(game: Snapshot, shots: Sequence[Shot] = ()) -> Text:
    """Return a line that tells the last few shots, and ends with the latest one's result."""
    shots, view = shots or game.last_shots, game.view
    if not shots:
        return Text(_opening(view) if view.turn else "", palette.FAINT)
    *earlier, latest = [list(run) for _player, run in groupby(shots, lambda shot: shot.player)]
    last = latest[-1]
    # Once the viewer has a run of hits going, the other's last miss is old news.
    if len(latest) > 1 and view.viewer in (last.player, None):
        earlier = []
    parts = [_run_text(run[-1:], view) for run in earlier]
    parts.append(_run_text(latest[-_SHOTS_TOLD:], view, loud=True))
    if last.ship:
        decks = ngettext("{decks} deck", "{decks} decks", last.ship.length)
        parts[-1].append(" " + decks.format(decks=last.ship.length), palette.FAINT)
    line = Text("   ").join(parts)
    return line if line.cell_len <= _LINE_WIDTH else parts[-1]


def _opening(view: View) -> str:
    if not (count := view.setup.remembered):
        return _("The battle begins.")
    remembers = ngettext(
        "The battle begins. The computer remembers {count} game with you.",
        "The battle begins. The computer remembers {count} games with you.",
        count,
    )
    return remembers.format(count=count)


def _run_text(run: Sequence[Shot], view: View, *, loud: bool = False) -> Text:
    last = run[-1]
    words = [_shot_text(shot, view) for shot in run]
    if loud:
        words[-1] = Text.assemble(cell_name(view.setup, last.cell), " ", result_badge(last.result))
    who = _("You") if last.player is view.viewer else short_name(view, last.player)
    return Text.assemble((f"{who}: ", palette.FAINT), Text(", ").join(words))
