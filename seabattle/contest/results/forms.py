"""The results of a match or a tournament as JSON."""

from collections.abc import Sequence

from seabattle.contest.intake.classes import student_of
from seabattle.contest.results.outcomes import Outcome
from seabattle.contest.results.standings import Standing, TournamentResults
from seabattle.contest.results.standings_table import standings_json
from seabattle.contest.tournaments.plans import Amendment, Entrant
from seabattle.rules.events import Player
from seabattle.store.json_values import Json, fields_of, to_json


def results_json(outcomes: Sequence[Outcome], rows: Sequence[Standing]) -> Json:
    """Give what a match and a tournament share. `sandbox` is true if every game was confined."""
    names = {row.index: row.entrant.title for row in rows}
    return {
        "games": [_game_json(outcome, names) for outcome in outcomes],
        "standings": standings_json(rows),
        "sandbox": {outcome.sandboxed for outcome in outcomes} == {True},
    }


def tournament_json(results: TournamentResults) -> Json:
    plan = results.plan
    return results_json(results.outcomes, results.rows) | {
        "id": plan.id,
        "scheduled": plan.latest.size,
        "amendments": [_amendment_json(each, results) for each in plan.amendments],
        "annulled_games": [
            game._asdict() | {"players": [each.title for each in game.players]}
            for game in sorted(results.schedule.annulled.values())
        ],
        "skipped": [entrant.key for entrant in plan.latest.skipped],
        "passed_over": list(plan.latest.passed_over),
        "handed_in": list(map(_student_json, plan.latest.students)),
    }


def _student_json(entrant: Entrant) -> Json:
    return {
        **fields_of(student_of(entrant.key), "name", "id"),
        "folder": entrant.key,
        "status": "played" if entrant.digest else "cannot_run",
        "message": entrant.note and entrant.note[0],
    }


def _amendment_json(change: Amendment, results: TournamentResults) -> Json:
    form: Json = to_json(change)
    for part in ("entered", "resubmitted", "withdrawn"):
        form[part] = [entrant["key"] for entrant in form[part]]
    at = change.at and change.at.isoformat()
    return form | {"at": at, "annulled": [game.id for game in results.annulled_by(change)]}


def _game_json(outcome: Outcome, names: dict[int, str]) -> Json:
    sides = [outcome.sides[player] for player in Player]
    return {
        **fields_of(outcome, "id"),
        **fields_of(outcome.ending, "winner", "reason"),
        "players": [names[side.entrant] for side in sides],
        "first": outcome.first,
        "shots": [side.shots for side in sides],
        "warnings": [dict(side.warnings) for side in sides],
        "forfeits": to_json(outcome.forfeits),
        "sandbox": outcome.sandboxed,
    }
