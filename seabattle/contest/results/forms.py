"""The contest commands' results as JSON."""

from collections.abc import Sequence
from dataclasses import asdict

from seabattle.contest.results.efficiency import Needed
from seabattle.contest.results.outcomes import Outcome
from seabattle.contest.results.standings import Results, Standing
from seabattle.contest.tournaments.amendments import Amendment
from seabattle.rules.events import Player
from seabattle.store.json_values import Json


def results_json(outcomes: Sequence[Outcome], rows: Sequence[Standing], *, sandbox: bool) -> Json:
    names = {row.index: row.entrant.title for row in rows}
    return {
        "games": [_game_json(outcome, names) for outcome in outcomes],
        "standings": [_standing_json(row, rows) for row in rows],
        "sandbox": sandbox,
    }


def tournament_json(results: Results) -> Json:
    edition = results.plan.latest
    return results_json(results.outcomes, results.rows, sandbox=results.sandboxed) | {
        "id": results.plan.id,
        "scheduled": edition.size,
        "amendments": [_amendment_json(each, results) for each in results.amendments],
        "skipped": edition.skipped,
        "passed_over": edition.passed_over,
    }


def _amendment_json(change: Amendment, results: Results) -> Json:
    return {
        "at": change.at and change.at.isoformat(),
        "entered": [each.key for each in change.entered],
        "resubmitted": [each.key for each in change.resubmitted],
        "withdrawn": [each.key for each in change.withdrawn],
        "games": change.games,
        "annulled": results.annulled_ids(change),
        "moved": change.moved,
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
    found = row.findings
    return {
        "place": row.place,
        "name": row.entrant.title,
        "folder": row.entrant.folder,
        "games": row.games,
        "wins": row.wins,
        "losses": row.losses,
        "forfeits": dict(row.forfeits),
        "warnings": {each.code: each.count for each in found},
        "warning_games": {each.code: each.games for each in found if each.games},
        "luck": next((asdict(each.luck) for each in found if each.luck), None),
        "same_as": [copy.key for each in found for copy in each.copies],
        "mean_shots": row.mean_shots and round(row.mean_shots, 2),
        "shooting": _needed_json(row.shooting),
        "hiding": _needed_json(row.hiding),
        "slowest_ms": row.slowest_ms,
        "elo": row.rating.elo,
        "elo_low": row.rating.low,
        "elo_high": row.rating.high,
        "wins_over": {each.entrant.title: row.beat[each.index] for each in rows if each is not row},
    }


def _needed_json(needed: Needed | None) -> Json | None:
    return (
        {key: part and round(part, 2) for key, part in asdict(needed).items()} if needed else None
    )
