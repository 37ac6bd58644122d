"""A person's statistics. They are made of finished games only, so they hold no secret.

`Progress` reads the person's games from the save file, and `Stats` sums up those of one rule set.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from statistics import fmean
from typing import NamedTuple, TypeVar
from uuid import UUID

from seabattle.coach.finished_games import HumanSide, read_sides
from seabattle.coach.review import player_reviews, review_shots
from seabattle.games.noticing import Observation, noticed_in
from seabattle.games.saved_game import Saved, load_each
from seabattle.games.saves import Saves
from seabattle.rules.cells import in_rows
from seabattle.rules.events import Mode, Player
from seabattle.rules.levels import Level
from seabattle.rules.ruleset import RUSSIAN, Rules
from seabattle.store.json_values import Json, fields_of, to_json
from seabattle.store.notes import Note

_STREAM = "accuracy"

Accuracies = dict[tuple[UUID, Player], float | None]
"""The accuracy in each reviewed game; None if none of its shots counted."""


@dataclass(frozen=True, slots=True)
class _Reviewed:
    """The note that keeps one person's accuracy in one game, since a review takes a second."""

    game: UUID
    player: Player
    accuracy: float | None
    counted: int | None = None
    """How many shots counted. A note without it took in the forced shots too, and is not used."""

    def __post_init__(self) -> None:
        if not 0 <= (self.accuracy or 0) <= 1:
            raise ValueError(self.accuracy)


_PERIODS = 8
_USUALLY_REVIEWED, _GAMES_A_REVIEW = 5, 500
"""The latest five games are reviewed unasked, less one for every 500 games that are counted."""

_Key = TypeVar("_Key")


class Tally(NamedTuple):
    """How many games were played, how many were won, and in how many shots."""

    games: int
    wins: int
    mean_shots: float | None
    """The mean over the games that were won by sinking the whole fleet."""


class Period(NamedTuple):
    """A run of consecutive games, which is one row of the trend."""

    first: HumanSide
    last: HumanSide
    tally: Tally
    accuracy: float | None
    """The mean accuracy of the games that have been reviewed."""
    reviewed: int


class Streak(NamedTuple):
    """The number of wins in a row: now, and at the longest."""

    current: int
    longest: int


class HeadToHead(NamedTuple):
    """The score between two named people."""

    names: tuple[str, str]
    wins: tuple[int, int]


@dataclass(frozen=True)
class Stats:
    """A person's results under one rule set.

    The best game, the streak and the trend count only the games without hints.
    """

    rules: Rules
    sides: Sequence[HumanSide]
    """The person's games, oldest first."""
    accuracies: Accuracies

    @cached_property
    def unaided(self) -> list[HumanSide]:
        """The games in which the person took no hint."""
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
    def best(self) -> HumanSide | None:
        """The first game to sink the fleet in the fewest shots."""
        sunk = (side for side in self.unaided if side.sank_the_fleet)
        return min(sunk, key=lambda side: side.shots, default=None)

    @property
    def streak(self) -> Streak:
        """The wins in a row. Solo games have no opponent, and neither lengthen nor end a streak."""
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

    def period(self, sides: Sequence[HumanSide]) -> Period:
        known = [found for side in sides if (found := self.accuracy(side)) is not None]
        return Period(
            sides[0], sides[-1], tally(sides), fmean(known) if known else None, len(known)
        )

    def accuracy(self, side: HumanSide) -> float | None:
        return self.accuracies.get((side.uuid, side.player))

    @property
    def unreviewed(self) -> list[HumanSide]:
        """The games of the trend whose accuracy is not known yet, newest first."""
        fired = (side for side in self.unaided[::-1] if side.shots)
        return [side for side in fired if (side.uuid, side.player) not in self.accuracies]

    def due_for_review(self, latest: int | None = None) -> list[HumanSide]:
        """Return the games without an accuracy among so many of the latest.

        By default a few are taken, and fewer in a large file, so that `sb stats` stays quick.
        """
        if latest is None:
            latest = max(0, _USUALLY_REVIEWED - len(self.sides) // _GAMES_A_REVIEW)
        games = {side.game for side in self.unaided[::-1][:latest]}
        return [side for side in self.unreviewed if side.game in games]

    @property
    def scores(self) -> list[HeadToHead]:
        """The score of each pair, the most played first. In a pair, the leader comes first."""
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
        """For each cell in reading order, the share of the hand-placed fleets with a deck."""
        fleets = [side.decks for side in self.sides if side.decks]
        return [
            sum(map(bool, map(cell.mask.__and__, fleets))) / (len(fleets) or 1)
            for cell in self.rules.cells
        ]


def tally(sides: Sequence[HumanSide]) -> Tally:
    shots = [side.shots for side in sides if side.sank_the_fleet]
    return Tally(len(sides), sum(side.won for side in sides), fmean(shots) if shots else None)


def grouped(
    sides: Iterable[HumanSide], key: Callable[[HumanSide], _Key]
) -> dict[_Key, list[HumanSide]]:
    groups = defaultdict(list)
    for side in sides:
        groups[key(side)].append(side)
    return dict(groups)


_LISTED = 20
"""How many of the latest games the JSON gives one by one."""


class Progress:
    """One person's finished games under all rule sets, read from the save file."""

    def __init__(self, saves: Saves, name: str | None = None, *, quick: bool = False) -> None:
        """Read the games played under this name, or with None, those of this machine's own seat.

        An empty name means the games that have no name. With `quick`, the hosts of joined games are
        asked for news only if the current game is such a game.
        """
        saves.catch_up(if_current=quick)
        store = saves.store
        everybody, self.damaged = read_sides(store)
        self.name = name and name.strip()
        self.everybody = sorted({side.name for side in everybody if side.name})
        """Every name that has a finished game."""
        self._sides = _chosen(everybody, self.name)
        with store.reading() as log:
            notes = log.notes.read_as(_STREAM, _Reviewed, ["reviewed"])
        self._store = store
        self._accuracies = {
            (each.game, each.player): each.accuracy
            for _type, each in notes
            if each.counted is not None
        }
        self._by_rules = grouped(self._sides, lambda side: side.setup.rules)

    @property
    def names(self) -> list[str | None]:
        """The names under which the counted games were played, in the order of their first."""
        return list(dict.fromkeys(side.name for side in self._sides))

    @property
    def rule_sets(self) -> list[Rules]:
        """The rule sets that were played: the Russian first, and then the most played."""
        played = self._by_rules
        return sorted(played, key=lambda rules: (rules != RUSSIAN, -len(played[rules])))

    def stats(self, rules: Rules | None = None) -> Stats:
        """Return the statistics under these rules, or by default under the first of `rule_sets`."""
        rules = rules or next(iter(self.rule_sets), RUSSIAN)
        return Stats(rules, self._by_rules.get(rules, []), self._accuracies)

    def noticed(self, stats: Stats) -> tuple[Observation, ...]:
        """Return the habits that the computer has noticed in this person.

        The computer keeps names apart. If several are counted here, the games with no name are
        taken.
        """
        names = {side.name for side in stats.sides if side.setup.mode is Mode.HVC}
        if len(names) > 1:
            names &= {None}
        return noticed_in(self._store, names.pop(), stats.rules) if names else ()

    def review(self, side: HumanSide) -> None:
        """Work out the accuracy of one of `Stats.unreviewed`, and keep it in the save file.

        It takes about a second. A game that proves to be damaged gets no accuracy.
        """
        (saved,) = load_each(self._store, [side.game])
        if isinstance(saved, Saved):
            (found,) = player_reviews(saved.events, list(review_shots(saved.events, side.player)))
            kept = _Reviewed(side.uuid, side.player, found.accuracy, found.counted)
            note = Note("reviewed", to_json(kept))
            self._store.cache(lambda log: log.notes.append(_STREAM, [note]))
            self._accuracies[side.uuid, side.player] = found.accuracy


def _chosen(sides: list[HumanSide], name: str | None) -> list[HumanSide]:
    if not name:  # Two people without a name are not one person, so only ours counts.
        return [side for side in sides if side.ours and (name is None or not side.name)]
    return [
        side for side in sides if side.name == name and (side.ours or not _plays_a_namesake(side))
    ]


def _plays_a_namesake(side: HumanSide) -> bool:
    other = side.player.other
    return other in side.setup.humans and side.setup.seat(other).name == side.name


def progress_json(progress: Progress, stats: Stats) -> Json:
    def game(side: HumanSide) -> Json:
        figures = fields_of(side, "ended", "player", "won", "shots", "hints")
        return {"id": side.game, **figures, "accuracy": stats.accuracy(side)}

    def period(each: Period) -> Json:
        dates = {"from": each.first.ended, "to": each.last.ended}
        return dates | each.tally._asdict() | fields_of(each, "accuracy", "reviewed")

    form = {
        **stats.total._asdict(),
        **fields_of(stats, "rules", "fleets", "with_hints", "without_hints", "streak", "scores"),
        **fields_of(progress, "names", "damaged"),
        "levels": stats.by_level,
        "modes": stats.by_mode,
        "heat": in_rows([round(share, 4) for share in stats.habits]),
        "rule_sets": [
            {"rules": rules, **progress.stats(rules).total._asdict()}
            for rules in progress.rule_sets
        ],
        "accuracy": stats.period(stats.unaided).accuracy if stats.unaided else None,
        "best": stats.best and game(stats.best),
        "trend": list(map(period, stats.trend)),
        "recent": list(map(game, stats.sides[-_LISTED:])),
        "noticed": [
            fields_of(each, "claim", "count", "total", "cell") for each in progress.noticed(stats)
        ],
    }
    return {key: to_json(value) for key, value in form.items()}
