"""The news: the JSON in which a route tells one viewer of one game.

It is made from that viewer's snapshot alone, so it cannot hold a secret.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from seabattle.errors import excerpt
from seabattle.games.forms import entry_json, summary_json
from seabattle.games.presence import Presence, presence_json
from seabattle.games.snapshot import Entry, Snapshot
from seabattle.hosting.register import Round
from seabattle.rules.events import Player, Seat, Shot
from seabattle.rules.ships import Ship
from seabattle.rules.view import SeenBoard, View
from seabattle.store.json_values import Json, timestamp
from seabattle.text.move_log import event_text
from seabattle.text.naming import player_name
from seabattle.text.reports import state_lines
from seabattle.text.rulebook import rules_sentences

_FROM_SUMMARY = ("rules", "letters", "phase", "turn", "shots_left", "winner", "reason")


def news_json(game: Snapshot, number: int, rounds: Sequence[Round], after: int) -> Json:
    """Give the news of round `number`, with the events after number `after`.

    The round's number takes the place of the game's id, which means nothing to a guest.
    """
    view, summary = _with_short_names(game.view), summary_json(game)
    presence = game.presence or Presence()

    def lines(entries: Iterable[Entry]) -> list[Json]:
        return [entry_json(number, e) | {"text": event_text(e.event, view)} for e in entries]

    return {
        "round": number,
        "rounds": len(rounds),
        "seat": view.viewer,
        "version": game.version,
        **{key: summary[key] for key in _FROM_SUMMARY},
        "action": game.action,
        "placing": view.placing,
        "rematch": rounds[number].starter if number < len(rounds) else None,
        **presence_json(presence),
        "may_abandon": presence.may_abandon,
        "abandon_from": presence.abandon_from and timestamp(presence.abandon_from),
        "columns": game.setup.letters.columns[: game.setup.rules.size],
        "status": state_lines(replace(game, view=view)),
        "rulebook": rules_sentences(game.setup.rules),
        "players": {
            each: _player_json(game, each, player_name(view.setup, each)) for each in Player
        },
        "events": lines(game.since(after)),
        "whole": lines(game.entries) if view.ending else None,
    }


def _with_short_names(view: View) -> View:
    """Cut long names short. A name stands in every sentence, so it would swell the reply."""
    one, two = (Seat(seat.name and excerpt(seat.name)) for seat in view.setup.seats)
    return replace(view, setup=replace(view.setup, seats=(one, two)))


def _player_json(game: Snapshot, player: Player, title: str) -> Json:
    shots = (e for e in game.events if isinstance(e, Shot) and e.player is not player)
    return {
        "name": game.setup.seat(player).name,
        "title": title,
        "sunk": [_ship_json(shot.ship) for shot in shots if shot.ship],
        **_board_json(game.view.boards[player]),
    }


@lru_cache(maxsize=2048)  # A shot changes only one of the two boards.
def _board_json(board: SeenBoard) -> Json:
    return {
        "rows": board.rows,
        "ships": None if board.ships is None else [_ship_json(ship) for ship in board.ships],
        "afloat": board.chart.afloat,
        "unplaced": board.unplaced,
    }


@cache
def _ship_json(ship: Ship) -> Json:
    return {"ship": str(ship), "cells": [str(cell) for cell in ship.cells]}
