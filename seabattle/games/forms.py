"""The JSON form of a game, and of one line of its move log."""

from dataclasses import replace

from seabattle.games.snapshot import Entry, Snapshot
from seabattle.rules.events import Player, ShipPlaced, ShipRemoved
from seabattle.rules.view import HiddenShip, View
from seabattle.store.codec import Record, line_head, to_line
from seabattle.store.json_values import Json


def entry_json(game_id: int, entry: Entry) -> Json:
    if isinstance(event := entry.event, HiddenShip):
        kind = ShipRemoved if event.removed else ShipPlaced
        return line_head(game_id, entry.seq, entry.at, kind) | {
            "player": event.player,
            "ship": None,
        }
    return to_line(game_id, entry.seq, Record(entry.at, event))


def summary_json(game: Snapshot) -> Json:
    """Give a game without its boards, as `sb list --json` prints it."""
    view = game.view
    started = entry_json(game.id, replace(game.entries[0], event=view.setup))  # The latest names.
    return {
        "id": game.id,
        "uuid": started["uuid"],
        "started": started["at"],
        **{key: started[key] for key in ("mode", "letters", "seats", "rules")},
        **(_hosted_json(game) if view.setup.hosted else {}),
        "phase": view.phase,
        "turn": view.turn,
        "shots_left": view.shots_left,
        "winner": view.ending and view.ending.winner,
        "reason": view.ending and view.ending.reason,
        "shots": {player: view.boards[player.other].shots_taken for player in Player},
        "events": game.version,
    }


def _hosted_json(game: Snapshot) -> Json:
    from seabattle.games.presence import presence_json  # A local game starts without it.

    return {"hosted": True, "seat": game.view.viewer, **presence_json(game.presence)}


def boards_json(view: View) -> Json:
    return {"boards": {player: board.rows for player, board in view.boards.items()}}


def game_json(game: Snapshot) -> Json:
    """Give a game with its boards, as `sb show --json` prints it."""
    fleets = {player: game.view.boards[player] for player in game.setup.defenders}
    return {
        **summary_json(game),
        **boards_json(game.view),
        "afloat": {player: board.chart.afloat for player, board in fleets.items()},
        "unplaced": {player: board.unplaced for player, board in fleets.items()},
    }
