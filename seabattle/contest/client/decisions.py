"""The client's decisions: which fleet to place, and where to fire."""

import os
from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING

from seabattle.ai.beliefs import NOTHING
from seabattle.ai.shooting import next_shot
from seabattle.contest.client.boundaries import Sight, has_ended, latest_game, needs_cut, new_shots
from seabattle.contest.client.journal import Answer, Heading, Journal, Turn, chart_of
from seabattle.contest.client.remembering import Archive
from seabattle.errors import SeaBattleError
from seabattle.rules.cells import BOARD, CELLS, Cell, beside, cells_in
from seabattle.rules.chart import Chart, Result
from seabattle.rules.levels import Level

if TYPE_CHECKING:
    from seabattle.ai.past_games import PastGame
    from seabattle.rules.fleet import Fleet


def move(
    journal: Journal | None,
    sight: Sight,
    level: str,
    stop: Callable[[], bool],
    archive: Archive | None = None,
) -> Journal:
    """Decide on this launch's shot, and return the present game's journal with that turn added.

    `stop` says when the time for thinking is up. `archive` keeps the games that have ended.
    """
    if journal is None or has_ended(journal, sight):
        if archive and journal:
            archive.add(journal)
        journal = Journal(new_heading(level, sight.home, past=archive.games() if archive else ()))
    is_asked_again = journal.turns and sight.report is None
    journal = _with_report(journal, sight)
    if is_asked_again:  # The server wanted only the fleet before, and wants the same shot now.
        return journal
    shot = None if needs_cut(journal) else _aim(journal, level, stop, archive)
    if shot is None:
        journal = _without_earlier_game(journal, archive)
        shot = _aim(journal, level, stop, archive) or _last_resort(journal)
    *earlier, turn = journal.turns
    return journal._replace(turns=(*earlier, turn._replace(shot=shot)))


def new_heading(
    level: str, home: str, fleet: "Fleet | None" = None, past: tuple["PastGame", ...] = ()
) -> Heading:
    """Begin a game with a new seed. The level places a fleet, unless one is given."""
    from seabattle.ai.players import Computer  # Only a game's first launch needs it.

    seed = _new_seed()
    fleet = fleet or Computer(Level(level), seed, past=past).place()
    return Heading(seed, home, "".join(fleet.grid().split()))


def _new_seed() -> str:
    return os.urandom(16).hex()


def _with_report(journal: Journal, sight: Sight) -> Journal:
    """Add a turn for what this launch has found. Until it has aimed, its shot is the last one."""
    report, answer = sight.report, None
    last_shot = journal.turns[-1].shot if journal.turns else CELLS[0]
    if report and journal.turns:
        # A first `0` may only be the invitation to fire, from a server that ignored the shot.
        unsure = report.result is Result.MISS and not journal.answers
        answer = Answer(last_shot, None if unsure else report.result)
    enemy, listed = new_shots(journal, report.shots if report else ())
    turn = Turn(answer, enemy, sight.missing, last_shot, listed)
    return journal._replace(turns=(*journal.turns, turn))


def _without_earlier_game(journal: Journal, archive: Archive | None) -> Journal:
    """Move an earlier game out of the journal, if the journal has run on from one.

    The fleet stays as it is, since the opponent has already fired at it in the new game.
    """
    later = latest_game(journal)
    cut = len(journal.turns) - len(later.turns)
    if cut <= journal.doubt:  # At most, the last turns of a game that is in the archive have gone.
        return later
    if archive:
        archive.add(journal._replace(turns=journal.turns[:cut]))
    return later._replace(heading=journal.heading._replace(seed=_new_seed()))


def _aim(
    journal: Journal, level: str, stop: Callable[[], bool], archive: Archive | None
) -> Cell | None:
    """Return the level's shot, taking unsure answers for misses. Return None if no fleet fits."""
    chart, unsure = chart_of(journal.answers)
    assumed = Chart(chart.misses | unsure & ~chart.shot, chart.hits, chart.sunk)
    seed = journal.heading.seed
    memory = archive.memory(seed, stop) if archive else NOTHING
    try:
        return next_shot(Level(level), seed, assumed, memory, stop)
    except SeaBattleError:
        return None


def _last_resort(journal: Journal) -> Cell:
    """Choose a shot when no fleet fits: a ship lies where we were unsure, or an answer is wrong."""
    chart, unsure = chart_of(journal.answers)
    unknown = chart.unknown
    never_tried = BOARD & ~chart.shot & ~unsure
    choices = (unknown & unsure, unknown & beside(chart.hits), unknown, never_tried)
    return Random().choice(cells_in(next(filter(None, choices), BOARD)))
