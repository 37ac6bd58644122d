"""The standings of a match or a tournament.

They are worked out from the saved games, and need none of the bots' folders.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby, pairwise, starmap
from statistics import fmean

from seabattle.ai.sparring import Mean
from seabattle.contest.results.efficiency import hiding, shooting
from seabattle.contest.results.fair_play import Finding, findings
from seabattle.contest.results.memo import Memo
from seabattle.contest.results.outcomes import Outcome, SideResult, outcome_of
from seabattle.contest.results.ratings import Rating, gaps, ratings
from seabattle.contest.tournaments.plans import MOST_GAMES, Amendment, Entrant, TournamentPlan
from seabattle.contest.tournaments.schedule import AnnulledGame, CountedGame, Schedule
from seabattle.games.saved_game import Damaged, load, load_each
from seabattle.rules.events import Reason
from seabattle.store.database import Store
from seabattle.store.errors import DamagedError

_GAMES_ON_A_SHELF = 100


@dataclass(frozen=True, slots=True)
class Standing:
    """One entrant's row of the standings."""

    place: int
    """Entrants with equal wins share a place."""
    index: int
    """Its place in the list of entrants."""
    entrant: Entrant
    games: int
    wins: int
    losses: int
    forfeits: Counter[Reason]
    findings: Sequence[Finding]
    mean_shots: float | None
    """Its mean number of shots in the games in which it sank the whole fleet."""
    shooting: Mean | None
    """The shots that it needs to sink a fleet, with its lost games counted too."""
    hiding: Mean | None
    """The shots that a standard shooter needs to sink its fleets."""
    slowest_ms: int
    rating: Rating
    beat: Sequence[int]
    """Its wins over each entrant, in the order of the list of entrants."""
    stops: int
    """How often it failed while it played on after a lost game."""
    tied_with: Sequence[int]
    """The other entrants that the games cannot tell from it, as places in the list of entrants."""
    games_needed: int | None = None
    """The games for each pair that would tell it from the next row, if its lead is real."""


def standings(
    entrants: Sequence[Entrant], outcomes: Sequence[Outcome], memo: Memo | None = None
) -> list[Standing]:
    """Give a row for each entrant, the best first: by wins, and then by rating."""
    memo = memo or Memo()
    wins = [[0] * len(entrants) for _ in entrants]
    played: list[list[tuple[SideResult, SideResult]]] = [[] for _ in entrants]
    for outcome in outcomes:
        winner = outcome.ending.winner and outcome.sides[outcome.ending.winner]
        for own, foe in outcome.attacks:
            wins[own.entrant][foe.entrant] += own is winner
            played[own.entrant].append((own, foe))
    totals, rated, found = list(map(sum, wins)), ratings(wins), findings(entrants, outcomes, memo)
    compared = list(gaps(wins))

    def standing(index: int) -> Standing:
        sides = [own for own, _foe in played[index]]
        shots = [side.shots for side in sides if side.sank_fleet]
        return Standing(
            place=1 + sum(total > totals[index] for total in totals),
            index=index,
            entrant=entrants[index],
            games=len(sides),
            wins=totals[index],
            losses=sum(row[index] for row in wins),
            forfeits=Counter(side.forfeit.reason for side in sides if side.forfeit),
            findings=found[index],
            mean_shots=fmean(shots) if shots else None,
            shooting=shooting(played[index]),
            hiding=hiding(sides, memo),
            slowest_ms=max((side.slowest_ms for side in sides), default=0),
            rating=rated[index],
            beat=wins[index],
            stops=sum(side.stopped for side in sides),
            tied_with=[at for at, gap in enumerate(compared[index]) if gap.is_tie and at != index],
        )

    def above(row: Standing, below: Standing) -> Standing:
        needed = compared[row.index][below.index].games_needed(row.games / (len(entrants) - 1))
        return replace(row, games_needed=needed if needed and needed <= MOST_GAMES else None)

    rows = [standing(index) for index in range(len(entrants))]
    rows.sort(key=lambda row: (row.place, -row.rating.elo, row.index))
    return [*starmap(above, pairwise(rows)), rows[-1]]


@dataclass(frozen=True, slots=True)
class TournamentResults:
    """Everything that a tournament's report shows."""

    schedule: Schedule
    outcomes: Sequence[Outcome]
    rows: Sequence[Standing]
    damaged: Sequence[Damaged]

    @property
    def plan(self) -> TournamentPlan:
        return self.schedule.plan

    @property
    def entrants(self) -> Sequence[Entrant]:
        return self.schedule.entrants

    def annulled_by(self, change: Amendment) -> list[AnnulledGame]:
        games = self.schedule.annulled
        return [games[number] for number in change.annulled if number in games]


def results_of(
    store: Store, schedule: Schedule, on_game: Callable[[], None] = lambda: None
) -> TournamentResults:
    """Sum up the games that count. Only those whose outcomes are not kept yet are replayed."""
    memo, outcomes, damaged = Memo(store, str(schedule.plan.uuid)), {}, list(schedule.unreadable)
    for shelf, batch in groupby(sorted(schedule.counting), lambda game: game // _GAMES_ON_A_SHELF):
        ids, hashes = list(batch), {}
        with suppress(DamagedError), store.reading() as log:
            hashes = log.fingerprints(ids)
        for game in ids:
            counted = schedule.counting[game]
            try:
                work = partial(_outcome, store, game, counted)
                question = game, counted, hashes.get(game)
                outcomes[game] = (
                    memo.recall(str(shelf), question, Outcome, work) if hashes else work()
                )
            except DamagedError:
                damaged.append(game)
            on_game()
    in_order = [outcomes[game] for game in schedule.counting if game in outcomes]
    table = standings(schedule.entrants, in_order, memo)
    memo.save()
    causes = [game for game in load_each(store, sorted(damaged)) if isinstance(game, Damaged)]
    return TournamentResults(schedule, in_order, table, causes)


def _outcome(store: Store, game: int, counted: CountedGame) -> Outcome:
    return replace(outcome_of(load(store, game), counted.entrants), sandboxed=counted.sandboxed)
