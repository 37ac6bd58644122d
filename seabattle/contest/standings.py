"""Results and standings: projections of the saved games, which hold nothing of their own."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from seabattle.contest.program import WarningCode
from seabattle.contest.ratings import Rating, ratings
from seabattle.games.saved import Saved
from seabattle.rules.events import (
    Clocked,
    Forfeited,
    GameEnded,
    GameStarted,
    Player,
    Reason,
    Warned,
)


@dataclass(frozen=True, slots=True)
class SideResult:
    """How one side did in one game."""

    entrant: int
    decks: int
    shots: int
    slowest_ms: int
    warnings: Counter[str]
    forfeit: Forfeited | None


@dataclass(frozen=True, slots=True)
class Outcome:
    """What the standings need of a game: a tournament's thousands need not all be kept whole."""

    id: int
    setup: GameStarted
    ending: GameEnded
    sides: dict[Player, SideResult]

    @property
    def forfeits(self) -> list[Forfeited]:
        return [side.forfeit for side in self.sides.values() if side.forfeit]


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    """Entrants with as many wins share one."""
    entrant: int
    name: str
    games: int
    wins: int
    losses: int
    forfeits: Counter[Reason]
    warnings: Counter[str]
    """In how many games each was given."""
    mean_shots: float | None
    """Over the games in which it sank the whole fleet."""
    slowest_ms: int
    rating: Rating
    beat: Sequence[int]
    """Its wins over each entrant."""


class _Played(NamedTuple):
    side: SideResult
    sank_fleet: bool


def outcome_of(saved: Saved, entrants: tuple[int, int] = (0, 1)) -> Outcome:
    game, events = saved.game, saved.events
    assert game.ending  # The referee saves only whole games.

    def result_of(player: Player) -> SideResult:
        own = [
            e for e in events if isinstance(e, Warned | Clocked | Forfeited) and e.player is player
        ]
        return SideResult(
            entrants[player - 1],
            game.board(player).decks,
            game.board(player.other).shots_taken,
            max((event.slowest_ms for event in own if isinstance(event, Clocked)), default=0),
            Counter(event.warning for event in own if isinstance(event, Warned)),
            next((event for event in own if isinstance(event, Forfeited)), None),
        )

    return Outcome(saved.id, game.setup, game.ending, {each: result_of(each) for each in Player})


def standings(names: Sequence[str], outcomes: Sequence[Outcome]) -> list[Standing]:
    """Best first: by wins, then by rating."""
    wins = [[0] * len(names) for _ in names]
    played: list[list[_Played]] = [[] for _ in names]
    for outcome in outcomes:
        winner, sides = outcome.ending.winner, outcome.sides
        if winner:
            wins[sides[winner].entrant][sides[winner.other].entrant] += 1
        for player, side in sides.items():
            sank_fleet = player is winner and outcome.ending.reason is Reason.FLEET_SUNK
            played[side.entrant].append(_Played(side, sank_fleet))
    rows = [
        _standing(entrant, names[entrant], played[entrant], wins, rating)
        for entrant, rating in enumerate(ratings(wins))
    ]
    return sorted(rows, key=lambda row: (row.place, -row.rating.elo, row.entrant))


def _standing(
    entrant: int, name: str, played: list[_Played], wins: list[list[int]], rating: Rating
) -> Standing:
    sides = [each.side for each in played]
    shots = [each.side.shots for each in played if each.sank_fleet]
    warnings = Counter(code for side in sides for code in side.warnings)
    fleets = [side.decks for side in sides if side.decks]
    if reused := len(fleets) - len(set(fleets)):
        warnings[WarningCode.SAME_FLEET.value] = reused
    return Standing(
        place=1 + sum(sum(row) > sum(wins[entrant]) for row in wins),
        entrant=entrant,
        name=name,
        games=len(played),
        wins=sum(wins[entrant]),
        losses=sum(row[entrant] for row in wins),
        forfeits=Counter(side.forfeit.reason for side in sides if side.forfeit),
        warnings=warnings,
        mean_shots=fmean(shots) if shots else None,
        slowest_ms=max((side.slowest_ms for side in sides), default=0),
        rating=rating,
        beat=wins[entrant],
    )
