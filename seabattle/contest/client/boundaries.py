"""How the client works out where one game has ended and the next has begun.

No server announces a new game. Usually the folder shows it at the new game's first launch, and
`has_ended` says so. But if the server cleans nothing and the opponent moves first, the opening
report looks like the answer to a miss in the old game, and the journal runs on into the new one.
That comes to light when the journal can no longer be one game under the rules. `latest_game` then
cuts the old game off.

The exact turn of the cut is seldom known. So the cut is made at the earliest likely turn, and
`Journal.doubt` notes how much later the truth may be. Cutting too early leaves a few old answers on
the chart, and they go when new answers contradict them. Cutting too late would make the client
forget its own shots, and repeat them.

A repeated shot of the opponent's is never a sign by itself, since the rules allow it as a miss.

One case is not told apart. If the first ship that the client sinks happens to complete the old
chart before any sign has come, it takes that for a win, and starts again with a new fleet.
"""

from collections.abc import Sequence
from typing import NamedTuple

from seabattle.ai.puzzle import puzzle_of, witness
from seabattle.contest.client.journal import Answer, Journal, Turn, chart_of
from seabattle.contest.file_protocol import Report
from seabattle.errors import SeaBattleError
from seabattle.rules.cells import Cell, mask_of
from seabattle.rules.chart import Chart, Result
from seabattle.rules.ruleset import RUSSIAN

_FEW_DECKS = 4
"""An opponent is likely to sink no more decks than this in the turn with which it wins."""


class Sight(NamedTuple):
    """What a launch finds in its folder."""

    report: Report | None
    missing: int = 0
    """A bit for each fleet file that is not there."""
    home: str = "0"
    """A hash of the folder's path."""


def new_shots(journal: Journal, shots: Sequence[Cell]) -> tuple[tuple[Cell, ...], bool]:
    """Pick the opponent's new shots from a report, and say whether it listed the old ones too.

    A turn holds one miss at most. So a report with several misses, in which most of the known
    shots stand again, comes from a server that lists all the shots every time.
    """
    if not shots:
        return (), False
    known, reported = journal.enemy, set(shots)
    again = sum(cell in reported for cell in known)
    misses = _misses(shots, journal.heading.decks)
    if not (0 < again == len(known) or (misses > 1 and 2 * again >= len(known))):
        return tuple(shots), False
    fresh = list(shots)
    for cell in known:
        if cell in fresh:
            fresh.remove(cell)
    return tuple(fresh), True


def _misses(shots: Sequence[Cell], decks: int) -> int:
    """Count the shots that miss these decks. A second shot at a deck is a miss."""
    return len(shots) - (mask_of(set(shots)) & decks).bit_count()


def has_ended(journal: Journal, sight: Sight) -> bool:
    """Say whether the journal's game is over, so that this launch is the first of a new game."""
    if not journal.turns:
        return False
    has_lost_file = _lost_fleet_file(journal, sight)
    if sight.report is None:
        return has_lost_file or bool(journal.answers)
    if has_lost_file and not _fleet_was_read_again(journal, sight.missing):
        return True
    return _has_won(journal, sight.report) or _is_beaten(journal, sight.report)


def _lost_fleet_file(journal: Journal, sight: Sight) -> bool:
    """Say whether a fleet file has been cleaned away since the launch before.

    Some servers take the file once they have read it, and some after every launch. Neither counts.
    """
    if len(journal.turns) == 1:
        # An entry that was tried once and then copied must not bring that fleet to every game.
        return bool(sight.missing) and sight.home != journal.heading.home
    return bool(sight.missing & ~journal.turns[-1].missing)


def _fleet_was_read_again(journal: Journal, missing: int) -> bool:
    """Say whether the server has taken the fleet file because the last launch began a game.

    That is so if it took the same file earlier, and the last report could have opened a game.
    """
    *earlier, last = journal.turns
    is_new_loss = bool(missing & ~last.missing)
    is_its_habit = bool(journal.doubt) or any(turn.missing == missing for turn in earlier[1:])
    return is_new_loss and is_its_habit and bool(last.answer and last.enemy)


def _took_fleet_again(journal: Journal) -> bool:
    """Ask `_fleet_was_read_again` about a journal that holds the present launch's turn too."""
    *earlier, present = journal.turns
    before = journal._replace(turns=tuple(earlier))
    return bool(earlier) and _fleet_was_read_again(before, present.missing)


def _has_won(journal: Journal, report: Report) -> bool:
    """Say whether a whole fleet is sunk, with no sign that part of it was in another game."""
    turns = journal.turns
    if _sinkings(turns) + (report.result is Result.SUNK) < len(RUSSIAN.ships):
        return False
    repeats = _repeats(turns)
    # One repeat of the opponent's may be a slip, so it counts only if it has just happened.
    is_telling = len(repeats) > 1 or any(at >= len(turns) - 3 for _, at in repeats)
    has_begun_again = is_telling and _are_recent(repeats, turns)
    if has_begun_again or _sinkings(turns[: journal.doubt + 1]):
        return False
    return _fits(chart_of([*journal.answers, Answer(turns[-1].shot, report.result)])[0])


def _is_beaten(journal: Journal, report: Report) -> bool:
    """Say whether the report ends with the hit that sinks our last ship."""
    shots, _listed = new_shots(journal, report.shots)
    afloat = journal.heading.decks & ~mask_of(journal.enemy)
    # In the middle of a game every report ends in a miss. So one that ends in a hit is the last,
    # and the first launch's report can safely be counted too.
    is_last = bool(shots and shots[-1].mask & afloat)
    return is_last and not afloat & ~mask_of([*shots, *journal.turns[0].enemy])


def _opponent_began_again(journal: Journal) -> bool:
    """Say whether the opponent's latest shots cannot belong to one game with its earlier ones."""
    shots = journal.turns[-1].enemy
    if not shots or len(journal.turns) < 3:
        return False
    decks, earlier = journal.heading.decks, mask_of(journal.enemy[: -len(shots)])
    if _list_began_again(journal.turns) or not decks & ~earlier & ~mask_of(shots):
        return True  # In the second case it has hit all our decks, and yet the game goes on.
    # It has hit a deck for the second time, and kept the turn. Some servers allow that within one
    # game, so an opponent that has long been repeating its shots proves nothing by it.
    return (
        bool(mask_of(shots) & decks & earlier)
        and _misses(shots, decks & ~earlier) > 1
        and _are_recent(_repeats(journal.turns), journal.turns)
    )


def _list_began_again(turns: Sequence[Turn]) -> bool:
    """Say whether a server that lists all the opponent's shots has begun a new list."""
    if turns[-1].listed or not turns[-1].enemy:
        return False
    reports = [turn for turn in turns[1:-1] if turn.enemy][-2:]
    return len(reports) == 2 and all(turn.listed for turn in reports)


def latest_game(journal: Journal) -> Journal:
    """Cut off the turns that belong to an earlier game. A sound journal is returned as it is."""
    turns, last = journal.turns, len(journal.turns) - 1
    if _list_began_again(turns):
        return _since(journal, last, last, careful=False)
    if _took_fleet_again(journal):
        return _since(journal, last - 1, last - 1, careful=False)
    if journal.doubt:
        for start in range(_earliest_in_doubt(journal), min(journal.doubt, last) + 1):
            later = _since(journal, start, journal.doubt, careful=journal.careful)
            if (not start or _can_open(turns[start])) and _is_one_game(later):
                return later
    elif _is_one_game(journal):
        return journal
    return _after_new_cut(journal)


def _after_new_cut(journal: Journal) -> Journal:
    """Find the earliest likely turn at which a new game began, and cut the journal there."""
    turns, last = journal.turns, len(journal.turns) - 1
    # If the opponent never repeats a shot within a game, each repeat has the cut between its two
    # turns. It is taken to be so careful unless no cut could part all the pairs.
    repeats = _repeats(turns)
    earliest = max((first + 1 for first, _ in repeats), default=1)
    latest = repeats[0][1] if repeats else last
    if not (careful := earliest <= latest):
        earliest, latest = 1, last
    if journal.was_cut and not (careful and repeats) and not _opponent_began_again(journal):
        # The last cut may have come too late and lost a ship, so that no fleet fits. If so, the
        # ships that are left lie in the unknown cells, and these must be tried before another cut.
        chart, _unsure = chart_of(journal.answers)
        if chart.unknown:
            return journal
    starts = [start for start in range(earliest, last + 1) if _can_open(turns[start])]
    likely = [start for start in starts if start <= latest and _is_near_end(journal, start)]
    for start in (*likely, *starts):
        later = _since(journal, start, latest if start <= latest else last, careful=careful)
        if _is_one_game(later):
            return later
    return journal


def needs_cut(journal: Journal) -> bool:
    """Say whether a sign other than the answers shows that the journal begins in another game."""
    return (
        _took_fleet_again(journal)
        or _opponent_began_again(journal)
        or _earliest_in_doubt(journal) > 0
    )


def _earliest_in_doubt(journal: Journal) -> int:
    """Return the index after the last doubtful turn whose shot a careful opponent has repeated."""
    if not (journal.doubt and journal.careful):
        return 0
    return max((at + 1 for at, _ in _repeats(journal.turns) if at < journal.doubt), default=0)


def _since(journal: Journal, start: int, latest: int, *, careful: bool) -> Journal:
    """Return the journal of a game that began at the turn `start`, or at the latest at `latest`."""
    first, *rest = journal.turns[start:]
    # What looked like the answer to our last shot was the new game's invitation to fire.
    turns = (first._replace(answer=None), *rest)
    return Journal(journal.heading, turns, was_cut=True, doubt=latest - start, careful=careful)


def _can_open(turn: Turn) -> bool:
    """Say whether a game can have begun at this turn: after a sinking, or the opponent's shots."""
    if turn.answer is None or turn.answer.result is Result.HIT:
        return False
    return turn.answer.result is Result.SUNK or bool(turn.enemy)


def _is_near_end(journal: Journal, index: int) -> bool:
    """Say whether either side could easily have won just before the turn at `index`."""
    before = journal._replace(turns=journal.turns[:index])
    afloat = journal.heading.decks & ~mask_of(before.enemy)
    return _sinkings(before.turns) >= len(RUSSIAN.ships) - 1 or afloat.bit_count() <= _FEW_DECKS


def _is_one_game(journal: Journal) -> bool:
    """Say whether the whole journal can be one game that is still going on."""
    if _opponent_began_again(journal):
        return False
    chart, _unsure = chart_of(journal.answers)
    if not chart.hits | chart.sunk:  # Until a hit, every cell that is left is worth a shot anyway.
        return bool(chart.unknown)
    return _fits(chart) and bool(chart.afloat)


def _fits(chart: Chart) -> bool:
    """Say whether any legal fleet agrees with the chart."""
    try:
        witness(puzzle_of(chart))
    except SeaBattleError:
        return False
    return True


def _sinkings(turns: Sequence[Turn]) -> int:
    return sum(turn.answer.result is Result.SUNK for turn in turns if turn.answer)


def _repeats(turns: Sequence[Turn]) -> list[tuple[int, int]]:
    """List the opponent's repeated shots in order, each as the indexes of its two turns."""
    seen: dict[Cell, int] = {}
    repeats = []
    for index, turn in enumerate(turns[1:], 1):
        for cell in turn.enemy:
            if cell in seen:
                repeats.append((seen[cell], index))
            seen[cell] = index
    return repeats


def _are_recent(repeats: Sequence[tuple[int, int]], turns: Sequence[Turn]) -> bool:
    """Say whether the opponent repeated no shot before the last third of the turns."""
    return 3 * repeats[0][1] >= 2 * (len(turns) - 1)
