"""The page of a tournament's results, with its games to step through."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PureWindowsPath

from jinja2.utils import htmlsafe_json_dumps

from seabattle.contest.intake.classes import student_of
from seabattle.contest.referee.rulings import cause_text
from seabattle.contest.results.fair_play import MOST_IDS, finding_text
from seabattle.contest.results.outcomes import Outcome
from seabattle.contest.results.standings import Standing, TournamentResults
from seabattle.contest.results.standings_table import notes_on, shown_columns, status_text
from seabattle.contest.results.words import amendment_lines, caveat_lines, outcome_lines
from seabattle.contest.tournaments.plans import Entrant
from seabattle.games.saved_game import load
from seabattle.games.session import snapshot_of
from seabattle.pages.rendering import render
from seabattle.pages.stepping import game_data
from seabattle.rules.events import Player, Reason
from seabattle.store.database import Store
from seabattle.store.json_values import Json
from seabattle.text.escaping import inert
from seabattle.text.naming import local_time, reason_name

MOST_BYTES = 4_800_000
_BUTTON_BYTES = 300  # The size of a game's buttons in the lists of its two players.


def tournament_page(store: Store, results: TournamentResults) -> str:
    """Make the page. It holds as many games as fit, first those with a warning or a forfeit."""
    entrants = [_entrant(row, results) for row in results.rows]
    named = {game for each in entrants for note in each["notes"] for game in note["games"]}
    games, room = {}, MOST_BYTES - len(_render(results, entrants, {}).encode())
    for outcome in sorted(results.outcomes, key=lambda each: each.id not in named):
        game = game_data(snapshot_of(load(store, outcome.id))) | {
            "names": [inert(results.entrants[outcome.sides[at].entrant].label) for at in Player],
            "told": outcome_lines(outcome, results.entrants),
        }
        room -= len(htmlsafe_json_dumps(game)) + _BUTTON_BYTES * (1 + (outcome.id in named))
        if room < 0:
            break
        games[outcome.id] = game
    return _render(results, entrants, games)


def _render(results: TournamentResults, entrants: list[Json], games: Mapping[int, Json]) -> str:
    plan, meetings = results.plan, defaultdict(list)
    for outcome in results.outcomes:
        if outcome.id in games:
            for player, side in outcome.sides.items():
                pair = side.entrant, outcome.sides[player.other].entrant
                meetings[pair].append((outcome.id, player is outcome.ending.winner))
    ranking, others = shown_columns(results.rows)
    begun = plan.readable[0].at
    return render(
        "contest/web/tournament.html",
        ["pages/web/stepper.js", "contest/web/tournament.js", "contest/web/tournament.css"],
        title=inert(PureWindowsPath(plan.latest.folder).name),  # It splits at / and at \.
        begun=begun and local_time(begun, seconds=False),
        played=len(results.outcomes),
        caveats=caveat_lines(results),
        columns=ranking + others,
        amendments=amendment_lines(results),
        entrants=entrants,
        students=list(map(_student, plan.latest.students)),
        meetings=meetings,
        data=games,
    )


def _student(entrant: Entrant) -> Json:
    return {
        "label": inert(student_of(entrant.key).label),
        "played": bool(entrant.digest),
        "status": status_text(entrant),
        "message": inert(entrant.message or ""),
    }


def _entrant(row: Standing, results: TournamentResults) -> Json:
    warnings = [
        {"kind": "warning", "text": finding_text(each), "games": each.games}
        for each in row.findings
    ]
    notes = [*_forfeits(row, results.outcomes), *warnings]
    return {
        "row": row,
        "remarks": list(notes_on(row)),
        "label": inert(row.entrant.label),
        "notes": [n | {"games": n["games"][:MOST_IDS], "count": len(n["games"])} for n in notes],
    }


def _forfeits(row: Standing, outcomes: Sequence[Outcome]) -> Iterator[Json]:
    """Give a note for each reason for which the entrant forfeited, with its first cause."""
    games, causes = defaultdict(list), dict[Reason, str]()
    for outcome in outcomes if row.forfeits else ():
        for side in outcome.sides.values():
            if side.forfeit and side.entrant == row.index:
                games[side.forfeit.reason].append(outcome.id)
                if side.forfeit.reason not in causes:
                    causes[side.forfeit.reason] = cause_text(side.forfeit)
    for reason, ids in games.items():
        text = ": ".join(filter(None, (reason_name(reason), causes[reason])))
        yield {"kind": "forfeit", "text": text, "games": ids}
