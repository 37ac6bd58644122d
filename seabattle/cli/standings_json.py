"""The contest commands' results as JSON."""

from collections.abc import Sequence
from dataclasses import asdict

from seabattle.contest.standings import Outcome, Standing
from seabattle.rules.events import Player
from seabattle.store.codec import Json


def results_json(outcomes: Sequence[Outcome], rows: Sequence[Standing]) -> Json:
    names = {row.entrant: row.name for row in rows}
    return {
        "games": [_game_json(outcome, names) for outcome in outcomes],
        "standings": [_standing_json(row, rows) for row in rows],
    }


def _game_json(outcome: Outcome, names: dict[int, str]) -> Json:
    sides = [outcome.sides[player] for player in Player]
    return {
        "id": outcome.id,
        "winner": outcome.ending.winner,
        "reason": outcome.ending.reason,
        "players": [names[side.entrant] for side in sides],
        "first": outcome.setup.first,
        "shots": [side.shots for side in sides],
        "warnings": [dict(side.warnings) for side in sides],
        "forfeits": [asdict(forfeit) for forfeit in outcome.forfeits],
    }


def _standing_json(row: Standing, rows: Sequence[Standing]) -> Json:
    low, high = row.rating.interval
    return {
        "place": row.place,
        "name": row.name,
        "games": row.games,
        "wins": row.wins,
        "losses": row.losses,
        "forfeits": dict(row.forfeits),
        "warnings": dict(row.warnings),
        "mean_shots": row.mean_shots and round(row.mean_shots, 2),
        "slowest_ms": row.slowest_ms,
        "elo": row.rating.elo,
        "elo_low": low,
        "elo_high": high,
        "wins_over": {other.name: row.beat[other.entrant] for other in rows if other is not row},
    }
