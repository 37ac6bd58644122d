"""A person's results under one rule set: sums over their sides of the finished games."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from statistics import fmean
from typing import NamedTuple, TypeVar

from seabattle.coach.accuracy import Accuracies
from seabattle.coach.sides import Side
from seabattle.rules.events import Mode, Player
from seabattle.rules.levels import Level
from seabattle.rules.ruleset import Rules

_PERIODS = 8

_Key = TypeVar("_Key")


class Tally(NamedTuple):
    games: int
    wins: int
    mean_shots: float | None
    """Of the games won by sinking the whole fleet. Only they say how many shots that takes."""


class Period(NamedTuple):
    """Games that followed one another."""

    first: Side
    last: Side
    tally: Tally
    accuracy: float | None
    """The mean of those that have been reviewed."""
    reviewed: int


class Streak(NamedTuple):
    """Wins in a row."""

    current: int
    longest: int


class HeadToHead(NamedTuple):
    """The games between two named people."""

    names: tuple[str, str]
    wins: tuple[int, int]


@dataclass(frozen=True)
class Stats:
    """The best game, the streak and the trend are of the games without hints."""

    rules: Rules
    sides: Sequence[Side]
    """Oldest first."""
    accuracies: Accuracies

    @cached_property
    def unaided(self) -> list[Side]:
        return [side for side in self.sides if not side.hints]

    @property
    def total(self) -> Tally:
        return tally(self.sides)

    @property
    def without_hints(self) -> Tally:
        return tally(self.unaided)

    @property
    def with_hints(self) -> Tally:
        return tally([side for side in self.sides if side.hints])

    @property
    def by_mode(self) -> dict[Mode, Tally]:
        found = grouped(self.sides, lambda side: side.setup.mode)
        return {mode: tally(sides) for mode, sides in found.items()}

    @property
    def by_level(self) -> dict[Level, Tally]:
        found = grouped(self.sides, lambda side: side.setup.seat(side.player.other).level)
        return {level: tally(found[level]) for level in Level if level in found}

    @property
    def best(self) -> Side | None:
        """The first game to sink the fleet in the fewest shots."""
        sunk = (side for side in self.unaided if side.sank_the_fleet)
        return min(sunk, key=lambda side: side.shots, default=None)

    @property
    def streak(self) -> Streak:
        """Solo games, which have no opponent, neither lengthen it nor end it."""
        won = (side.won for side in self.unaided if side.setup.mode is not Mode.SOLO)
        runs = [sum(run) for _won, run in groupby(won)] or [0]
        return Streak(runs[-1], max(runs))

    @property
    def trend(self) -> list[Period]:
        """The games in a few periods of nearly equal numbers, oldest first."""
        sides = self.unaided
        count = min(len(sides), _PERIODS)
        bounds = [len(sides) * at // count for at in range(count + 1)] if sides else []
        return [self.period(sides[start:end]) for start, end in pairwise(bounds)]

    def period(self, sides: Sequence[Side]) -> Period:
        known = [found for side in sides if (found := self.accuracy(side)) is not None]
        return Period(
            sides[0], sides[-1], tally(sides), fmean(known) if known else None, len(known)
        )

    def accuracy(self, side: Side) -> float | None:
        return self.accuracies.get((side.uuid, side.player))

    @property
    def unreviewed(self) -> list[Side]:
        """The games of the trend whose accuracy is not known yet, newest first."""
        return [each for each in self.unaided[::-1] if each.shots and self.accuracy(each) is None]

    @property
    def scores(self) -> list[HeadToHead]:
        """The pairs who have played most come first, and in a pair, the one who is ahead."""
        pairs: defaultdict[frozenset[str], Counter[str]] = defaultdict(Counter)
        for side in self.sides:
            one, two = (side.setup.seat(player).name for player in Player)
            if side.setup.mode is Mode.HVH and one and two and one != two:
                first_won = side.ending.winner is Player.ONE
                pairs[frozenset((one, two))].update({one: int(first_won), two: int(not first_won)})
        ranked = (wins.most_common() for wins in pairs.values())
        scores = [HeadToHead((one[0], two[0]), (one[1], two[1])) for one, two in ranked]
        return sorted(scores, key=lambda score: -sum(score.wins))

    @property
    def fleets(self) -> int:
        return sum(bool(side.decks) for side in self.sides)

    @property
    def habits(self) -> list[float]:
        """For each cell in reading order, the share of the fleets that had a deck there."""
        fleets = [side.decks for side in self.sides if side.decks]
        return [
            sum(map(bool, map(cell.mask.__and__, fleets))) / (len(fleets) or 1)
            for cell in self.rules.cells
        ]


def tally(sides: Sequence[Side]) -> Tally:
    shots = [side.shots for side in sides if side.sank_the_fleet]
    return Tally(len(sides), sum(side.won for side in sides), fmean(shots) if shots else None)


def grouped(sides: Iterable[Side], key: Callable[[Side], _Key]) -> dict[_Key, list[Side]]:
    groups = defaultdict(list)
    for side in sides:
        groups[key(side)].append(side)
    return dict(groups)
