"""The list of saved games."""

from collections.abc import Iterable

from seabattle.play.saves import Damaged
from seabattle.play.snapshot import Snapshot
from seabattle.rules.view import View
from seabattle.text.columns import table
from seabattle.text.language import _, pgettext
from seabattle.text.names import local_time, pairing, player_name


def state_name(view: View) -> str:
    if view.ending is None:
        return _("in battle") if view.turn else _("placing")
    if view.ending.winner is None:
        return _("void")
    return _("{who} won").format(who=player_name(view.setup, view.ending.winner))


def game_row(game: Snapshot | Damaged) -> list[str]:
    """The id, the start, the shots fired, the players and the state."""
    if isinstance(game, Damaged):
        return [str(game.id), "", "", "", _("damaged")]
    view = game.view
    shots = sum(board.shots_taken for board in view.boards.values())
    started = local_time(game.entries[0].at, seconds=False)
    return [str(game.id), started, str(shots), pairing(view.setup), state_name(view)]


def listing_header() -> list[str]:
    return [_("Game"), _("Started"), pgettext("list", "Shots"), _("Players"), _("State")]


def listing_lines(games: Iterable[Snapshot | Damaged], current: int | None) -> list[str]:
    rows = [listing_header()]
    for game in games:
        number, *rest = game_row(game)
        rows.append([f"* {number}" if game.id == current else number, *rest])
    if len(rows) == 1:
        return [_("No saved games yet. Start one with “sb new”.")]
    return table(rows, right={0, 2})
