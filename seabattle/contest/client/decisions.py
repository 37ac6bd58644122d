"""The client's decisions: whether this is still the same game, and where to fire."""

import os
from collections.abc import Callable, Iterable
from functools import reduce
from operator import or_
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from seabattle.ai.beliefs import NOTHING
from seabattle.ai.shooting import next_shot
from seabattle.contest.client.journal import Answer, Heading, Journal, Turn, chart_of
from seabattle.contest.file_protocol import Report
from seabattle.errors import SeaBattleError
from seabattle.rules.cells import BOARD, Cell, beside, cells_in, mask_of
from seabattle.rules.chart import Chart, Result
from seabattle.rules.levels import Level
from seabattle.rules.ruleset import RUSSIAN

if TYPE_CHECKING:
    from seabattle.ai.past_games import PastGame
    from seabattle.contest.client.remembering import Archive
    from seabattle.rules.fleet import Fleet


class Sight(NamedTuple):
    """What a launch finds in its folder."""

    report: Report | None
    missing: int = 0
    """A bit for each fleet file that is not there."""
    home: str = "0"


def move(
    journal: Journal | None,
    sight: Sight,
    level: str,
    stop: Callable[[], bool],
    archive: "Archive | None" = None,
) -> Journal:
    """The journal with this launch's turn added; a new one if a new game has begun."""
    if journal is None or has_ended(journal, sight):
        if archive and journal:
            archive.add(journal)
        journal = Journal(new_heading(level, sight.home, past=archive.games if archive else ()))
    report, turns, seed = sight.report, journal.turns, journal.heading.seed
    if turns and report is None:  # The server only wanted the fleet, and wants the shot now.
        answer, shot = None, turns[-1].shot
    else:
        answer = _answer(journal, report) if turns and report else None
        answers = [*journal.answers, answer] if answer else journal.answers
        memory = archive.memory(seed, stop) if archive else NOTHING
        shot = _aim(lambda chart: next_shot(Level(level), seed, chart, memory, stop), answers)
    # Some servers list all the opponent's shots every time. The first launch's may be stale.
    known = {cell for turn in turns[1:] for cell in turn.enemy}
    enemy = tuple(dict.fromkeys(c for c in report.shots if c not in known)) if report else ()
    return Journal(journal.heading, (*turns, Turn(answer, enemy, sight.missing, shot)))


def new_heading(
    level: str, home: str, fleet: "Fleet | None" = None, past: tuple["PastGame", ...] = ()
) -> Heading:
    from seabattle.ai.players import Computer  # Only a game's first launch needs it.

    seed = os.urandom(16).hex()
    fleet = fleet or Computer(Level(level), seed, past=past).place()
    return Heading(seed, home, "".join(fleet.grid().split()))


def has_ended(journal: Journal, sight: Sight) -> bool:
    """No server announces a new game, so these are its signs."""
    if not journal.turns:
        return False
    if _lost_fleet_file(journal, sight):
        return True
    if sight.report is None:
        return bool(journal.answers)
    results = [sight.report.result, *(answer.result for answer in journal.answers)]
    return results.count(Result.SUNK) >= len(RUSSIAN.ships) or _is_beaten(journal, sight.report)


def _lost_fleet_file(journal: Journal, sight: Sight) -> bool:
    """Some servers take the file away once they have read it, and some after every launch."""
    if len(journal.turns) == 1:
        # An entry that was tried once and then copied must not bring that fleet to every game.
        return bool(sight.missing) and sight.home != journal.heading.home
    return bool(sight.missing & ~journal.turns[-1].missing)


def _is_beaten(journal: Journal, report: Report) -> bool:
    decks = journal.heading.decks
    first, *later = (mask_of(turn.enemy) for turn in journal.turns)
    shots = reduce(or_, later, mask_of(report.shots))
    # The first launch may have read a report of the game before. So its shots count only when this
    # report ends in a hit, which none does in the middle of a game.
    if report.shots and report.shots[-1].mask & decks:
        shots |= first
    return not decks & ~shots


def _answer(journal: Journal, report: Report) -> Answer:
    # A first `0` may only be the invitation to fire, from a server that ignored the shot.
    unsure = report.result is Result.MISS and not journal.answers
    return Answer(journal.turns[-1].shot, None if unsure else report.result)


def _aim(aim: Callable[[Chart], Cell], answers: Iterable[Answer]) -> Cell:
    chart, unsure = chart_of(answers)
    assumed = Chart(chart.misses | unsure & ~chart.shot, chart.hits, chart.sunk)
    try:
        return aim(assumed)
    except SeaBattleError:
        # No fleet fits: a ship is where we were unsure, or else the answers are wrong.
        unknown = chart.unknown
        choices = (unknown & unsure, unknown & beside(chart.hits), unknown, BOARD & ~assumed.shot)
        return Random().choice(cells_in(next(filter(None, choices), BOARD)))
