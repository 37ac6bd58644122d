"""The page of a tournament's results, with its games to step through."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from math import ceil
from pathlib import PureWindowsPath

from jinja2.utils import htmlsafe_json_dumps

from seabattle.contest.intake.classes import student_of
from seabattle.contest.referee.rulings import cause_key, cause_text
from seabattle.contest.results.fair_play import MOST_IDS, finding_text
from seabattle.contest.results.outcomes import Outcome, outcome_of
from seabattle.contest.results.standings import Standing, TournamentResults
from seabattle.contest.results.standings_table import notes_on, shown_columns, status_text
from seabattle.contest.results.words import amendment_text, caveat_lines, outcome_lines, result_text
from seabattle.contest.tournaments.plans import Entrant
from seabattle.games.saved_game import load
from seabattle.games.session import snapshot_of
from seabattle.pages.rendering import render
from seabattle.pages.stepping import game_data
from seabattle.rules.events import Forfeited, Player
from seabattle.store.database import Store
from seabattle.store.errors import DamagedError
from seabattle.store.json_values import Json
from seabattle.text.escaping import inert
from seabattle.text.language import _
from seabattle.text.naming import local_time, reason_name

MOST_BYTES = 4_800_000
_LINK_BYTES = 300  # The size of a game's links in the lists of its two players.
_CROSS_WIDTH = 96  # The characters of scores that one line of an A4 page can hold.


def tournament_page(store: Store, results: TournamentResults) -> str:
    """Make the page. It holds as many games as fit, first those that a note or amendment names."""
    entrants = [_entrant(row, results) for row in results.rows]
    named = {game for each in entrants for note in each["notes"] for game in note["games"]}
    named |= {game.replaced_by for game in results.schedule.annulled.values()}
    games, room = {}, MOST_BYTES - len(_render(results, entrants, {}).encode())
    for number, game in _games(store, results, first=named):
        room -= len(htmlsafe_json_dumps(game)) + _LINK_BYTES * (1 + (number in named))
        if room < 0:
            break
        games[number] = game
    return _render(results, entrants, games)


def _games(store: Store, results: TournamentResults, first: set[int]) -> Iterator[tuple[int, Json]]:
    """Give the ids and the data of the annulled games, and then of those that count."""
    for game in results.schedule.annulled.values():
        with suppress(DamagedError):
            if game.players:
                data = _game(store, outcome_of(load(store, game.id)), game.players)
                yield game.id, data | {"annulled": True}
    for outcome in sorted(results.outcomes, key=lambda each: each.id not in first):
        yield outcome.id, _game(store, outcome, results.entrants)


def _game(store: Store, outcome: Outcome, entrants: Sequence[Entrant]) -> Json:
    return game_data(snapshot_of(load(store, outcome.id))) | {
        "names": [inert(entrants[outcome.sides[player].entrant].label) for player in Player],
        "result": result_text(outcome, entrants),
        "forfeits": [(each.player - 1, _forfeit_text(each)) for each in outcome.forfeits],
        "report": "\n".join(outcome_lines(outcome, entrants)) if outcome.forfeits else "",
    }


def _render(results: TournamentResults, entrants: list[Json], games: Mapping[int, Json]) -> str:
    plan, meetings = results.plan, defaultdict(list)
    for outcome in results.outcomes:
        if outcome.id in games:
            for player, side in outcome.sides.items():
                pair = side.entrant, outcome.sides[player.other].entrant
                meetings[pair].append((outcome.id, player is outcome.ending.winner))
    ranking, others = shown_columns(results.rows)
    begun = plan.readable[0].at
    score_width = 1 + 2 * len(str(max(max(row.beat) for row in results.rows)))
    blocks = ceil(len(entrants) / (_CROSS_WIDTH // score_width))
    return render(
        "contest/web/tournament.html",
        ["pages/web/stepper.js", "contest/web/tournament.js", "contest/web/tournament.css"],
        title=inert(PureWindowsPath(plan.latest.folder).name),  # It splits at / and at \.
        begun=begun and local_time(begun, seconds=False),
        played=len(results.outcomes),
        held=sum(outcome.id in games for outcome in results.outcomes),
        caveats=caveat_lines(results),
        columns=ranking + others,
        cross_columns=ceil(len(entrants) / blocks),
        amendments=[
            (amendment_text(each, results), results.annulled_by(each)) for each in plan.amendments
        ],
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
    """Give a note for each cause of the entrant's forfeits, the most frequent first."""
    causes: dict[object, dict[int, str]] = defaultdict(dict)
    for outcome in outcomes if row.forfeits else ():
        for side in outcome.sides.values():
            if side.forfeit and side.entrant == row.index:
                causes[cause_key(side.forfeit)][outcome.id] = _forfeit_text(side.forfeit)
    for texts in sorted(causes.values(), key=len, reverse=True):
        games = sorted(texts)
        text = texts[games[0]]
        if len(set(texts.values())) > 1:
            text = _("{cause} (in game {game}; the others are alike)").format(
                cause=text, game=games[0]
            )
        yield {"kind": "forfeit", "text": text, "games": games}


def _forfeit_text(forfeit: Forfeited) -> str:
    return ": ".join(filter(None, (reason_name(forfeit.reason), cause_text(forfeit))))
