"""Printing a game or a move, as text or as JSON."""

from collections.abc import Iterable, Sequence

from seabattle.cli.output import painter, say, say_json
from seabattle.games.saved import Damaged, Saved
from seabattle.rules.events import Event, Player
from seabattle.rules.view import View
from seabattle.store.codec import Json, Record, to_line
from seabattle.text.reports import last_shots, next_command, report


def summary_json(game: Saved | Damaged) -> Json:
    if isinstance(game, Damaged):
        return {"id": game.id, "damaged": True, "message": str(game.error)}
    view = game.view()
    started = to_line(game.id, 1, game.records[0], secret=True)
    return {
        "id": game.id,
        "uuid": started["uuid"],
        "started": started["at"],
        "mode": view.setup.mode,
        "letters": view.setup.letters,
        "seats": started["seats"],
        "phase": view.phase,
        "turn": view.turn,
        "winner": view.ending and view.ending.winner,
        "reason": view.ending and view.ending.reason,
        "shots": {player: view.boards[player.other].shots_taken for player in Player},
        "events": game.version,
    }


def boards_json(view: View) -> Json:
    return {"boards": {player: board.rows for player, board in view.boards.items()}}


def game_json(saved: Saved, view: View) -> Json:
    fleets = {player: view.boards[player] for player in view.setup.defenders}
    return {
        **summary_json(saved),
        **boards_json(view),
        "afloat": {player: board.chart.afloat for player, board in fleets.items()},
        "unplaced": {player: board.unplaced for player, board in fleets.items()},
    }


def events_json(game_id: int, records: Iterable[tuple[int, Record]], view: View) -> list[Json]:
    return [to_line(game_id, seq, each, secret=view.hides(each.event)) for seq, each in records]


def print_game(
    saved: Saved, viewer: Player | None, *, as_json: bool, news: Sequence[Event] | None = None
) -> None:
    """The game as it stands, after the news: by default, the last shots."""
    view = saved.view(viewer)
    if as_json:
        say_json(game_json(saved, view))
        return
    told = last_shots(saved.events, view) if news is None else news
    say(*report(saved.id, view, told, painter()), next_command(saved.id, view))


def print_move(before: Saved, after: Saved, viewer: Player | None, *, as_json: bool) -> None:
    """The events that a command appended."""
    if as_json:
        say_json(*events_json(after.id, after.since(before.version), after.view(viewer)))
    else:
        print_game(after, viewer, as_json=False, news=after.events[before.version :])
