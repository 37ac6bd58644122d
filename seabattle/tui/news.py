"""Shots in a few coloured words. Names go into `Text` as they are, never through markup."""

from collections.abc import Sequence
from itertools import groupby

from rich.style import Style
from rich.text import Text

from seabattle.games.snapshot import Snapshot
from seabattle.rules.chart import Result
from seabattle.rules.events import Player, Shot
from seabattle.rules.view import View
from seabattle.text.columns import clipped
from seabattle.text.language import _, ngettext
from seabattle.text.names import cell_name, player_name, result_name
from seabattle.tui import palette

_NAME_WIDTH = 14
_SHOTS_TOLD = 3
_LINE_WIDTH = 76


def short_name(view: View, player: Player) -> str:
    return clipped(player_name(view.setup, player), _NAME_WIDTH)


def badge(word: str, style: Style) -> Text:
    return Text.assemble((f" {word.upper()} ", style + Style(bold=True, reverse=True)))


def result_badge(result: Result) -> Text:
    return badge(result_name(result), palette.RESULTS[result])


def _shot_text(shot: Shot, view: View) -> Text:
    result = (result_name(shot.result), palette.RESULTS[shot.result])
    return Text.assemble(shot.cell.name(view.setup.letters), " ", result)


def news_line(game: Snapshot, shots: Sequence[Shot] = ()) -> Text:
    """The latest shot with its result writ large, after what led up to it."""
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
