"""The list of saved games."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from seabattle.games.saves import Damaged
from seabattle.games.snapshot import Snapshot
from seabattle.rules.events import Player, Reason, Seat
from seabattle.rules.view import View
from seabattle.text.columns import clipped, table, width
from seabattle.text.language import _, pgettext
from seabattle.text.naming import local_time, pairing, player_name

_WIDTH, _STATE_WIDTH, _GAPS = 80, 18, 8
_DATE = len("2027-05-09")
_NAME_WIDTHS = range(40, 3, -1)


def state_name(view: View) -> str:
    if view.ending is None:
        return _("in battle") if view.turn else _("placing")
    if view.ending.winner is None:
        return _("abandoned") if view.ending.reason is Reason.ABANDONED else _("void")
    return _("{who} won").format(who=player_name(view.setup, view.ending.winner))


def game_row(game: Snapshot | Damaged) -> list[str]:
    """Give a game's row of the list: its id, start, shots fired, players and state."""
    if isinstance(game, Damaged):
        return [str(game.id), "", "", "", _("damaged")]
    view = game.view
    shots = sum(board.shots_taken for board in view.boards.values())
    started = local_time(game.entries[0].at, seconds=False)
    return [str(game.id), started, str(shots), pairing(view.setup), state_name(view)]


def listing_header() -> list[str]:
    return [_("Game"), _("Started"), pgettext("list", "Shots"), _("Players"), _("State")]


def listing_lines(games: Iterable[Snapshot | Damaged], current: int | None) -> list[str]:
    """Lay the list of games out in at most 80 columns.

    If it is too wide, the time of day is dropped first, and then long names are cut.
    """
    rows, views = [listing_header()], []
    for game in games:
        number, *rest = game_row(game)
        rows.append([f"* {number}" if game.id == current else number, *rest])
        views.append(game.view if isinstance(game, Snapshot) else None)
    if not views:
        return [_("No saved games yet. Start one with “sb new”.")]
    if sum(_widths(rows)) + _GAPS > _WIDTH:
        for row in rows[1:]:
            row[1] = row[1][:_DATE]
        *fixed, players, state = _widths(rows)
        room = _WIDTH - _GAPS - sum(fixed)
        state = min(state, max(_STATE_WIDTH, room - players))
        for row, view in zip(rows[1:], views, strict=True):
            if view:
                row[3] = _fitted(lambda seen: pairing(seen.setup), view, room - state)
                row[4] = _fitted(state_name, view, state)
    return table(rows, right={0, 2})


def _widths(rows: list[list[str]]) -> list[int]:
    return [max(map(width, column)) for column in zip(*rows, strict=True)]


def _fitted(words: Callable[[View], str], view: View, room: int) -> str:
    """Give the words for this view, with the players' names cut just enough to make them fit."""
    text, setup = words(view), view.setup
    for limit in _NAME_WIDTHS:
        if width(text) <= room:
            break
        one, two = (
            Seat(_shortened(player_name(setup, player), limit), setup.seat(player).level)
            for player in Player
        )
        text = words(replace(view, setup=replace(setup, seats=(one, two))))
    return clipped(text, room)


def _shortened(name: str, limit: int) -> str:
    """Cut a name, but keep a last digit, since that may be all that tells two players apart."""
    digit = name[-1] if name[-1].isdecimal() else ""
    return clipped(name.removesuffix(digit), limit - len(digit)) + digit
