"""The benchmark of `sb bench`: many games of `ai.sparring`, and the figures that sum them up.

The games may be played in series, in which each player remembers the games before.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import cycle, islice
from math import ceil
from uuid import UUID

from seabattle.ai.past_games import PastGame
from seabattle.ai.players import computer
from seabattle.ai.sparring import BenchGame, Mean, Task, own_style, play
from seabattle.coach.parallel import in_parallel
from seabattle.rules.chart import Chart
from seabattle.rules.commands import Confirm, Fire, Place
from seabattle.rules.decide import advance
from seabattle.rules.events import GameStarted, Mode, Player
from seabattle.rules.fleet import Fleet
from seabattle.rules.game import Game
from seabattle.rules.levels import Level
from seabattle.rules.ruleset import Rules
from seabattle.store.json_values import Json, fields_of, to_json


@dataclass(frozen=True, slots=True)
class Share:
    """A share of games, with its standard error and its 95% interval."""

    value: float
    error: float | None
    low: float
    high: float

    @classmethod
    def of(cls, wins: Sequence[bool], series: int = 1) -> "Share":
        """Return the share of the games that were won.

        The interval is Agresti and Coull's. It adds two wins and two losses, so that winning every
        game is not reported as a certainty.
        """
        mean, games = Mean.across(wins, series), len(wins) + 4
        middle = (sum(wins) + 2) / games
        error = max((middle * (1 - middle) / games) ** 0.5, mean.error or 0)
        low, high = max(0, middle - 1.96 * error), min(1, middle + 1.96 * error)
        return cls(mean.value, None if mean.error is None else error, low, high)


@dataclass(frozen=True, slots=True)
class Score:
    """How one shooter did over many games."""

    shooter: str
    games: int
    shots: Mean
    histogram: dict[int, int]
    """For each number of shots, in order, how many games took it."""
    mean_ms: float
    slowest_ms: float


def score(shooter: str, results: Sequence[BenchGame], series: int = 1) -> Score:
    """Sum up one shooter's games, which were played in series of this length."""
    lengths = [len(each.shots) for each in results]
    return Score(
        shooter,
        len(results),
        Mean.across(lengths, series),
        dict(sorted(Counter(lengths).items())),
        mean_ms=1000 * sum(each.seconds for each in results) / sum(lengths),
        slowest_ms=1000 * max(each.slowest for each in results),
    )


def by_game(results: Sequence[BenchGame], series: int) -> list[Mean]:
    """Return the mean shots in the first game of a series, in the second, and so on."""
    return [Mean.of([len(each.shots) for each in results[at::series]]) for at in range(series)]


def share_won(ours: Sequence[BenchGame], theirs: Sequence[BenchGame], series: int = 1) -> Share:
    """Pair the two sides' results off as games, and return the share that ours win.

    The sides take turns to start. A player's shots do not depend on the opponent's, so each side
    can be played out beforehand.
    """
    pairs = enumerate(zip(ours, theirs, strict=True))
    wins = [_winner(pair, Player(1 + number % 2)) is Player.ONE for number, pair in pairs]
    return Share.of(wins, series)


def _winner(pair: tuple[BenchGame, BenchGame], first: Player) -> Player | None:
    game = _battle(Mode.CVC, {Player.TWO: pair[0].fleet, Player.ONE: pair[1].fleet}, first)
    shots = [iter(bench_game.shots) for bench_game in pair]
    while game.turn:
        game, _events = advance(game, Fire(game.turn, next(shots[game.turn - 1])))
    return game.ending.winner if game.ending else None


def _battle(mode: Mode, fleets: dict[Player, Fleet], first: Player = Player.ONE) -> Game:
    game = Game.start(GameStarted(UUID(int=0), mode, first=first, rules=fleets[Player.TWO].rules))
    for player, fleet in fleets.items():
        for command in (Place(player, fleet.ships), Confirm(player)):
            game, _events = advance(game, command)
    return game


Series = Sequence[Sequence[Task]]
"""The games of one shooter, or those of two who fire at each other."""


def play_series(series: Series) -> list[list[BenchGame]]:
    """Play one series, and return each side's games.

    Each side fires until the whole fleet is sunk, and so comes to know it.
    """
    played: list[list[BenchGame]] = [[] for _side in series]
    pasts: list[list[PastGame]] = [[] for _side in series]
    for tasks in zip(*series, strict=True):
        if len(tasks) == 1:
            games = [play(tasks[0], pasts[0])]
            pasts[0].append(remembered(ours=games[0]))
        else:
            games = [
                play(_hidden(tasks[side], tasks[1 - side], pasts[1 - side]), pasts[side])
                for side in (0, 1)
            ]
            pasts[0].append(remembered(*games))
            pasts[1].append(remembered(*reversed(games)))
        for side, game in zip(played, games, strict=True):
            side.append(game)
    return played


def remembered(ours: BenchGame | None = None, theirs: BenchGame | None = None) -> PastGame:
    """Return a game as a player remembers it, from its own shots, its opponent's, or both."""
    either = ours or theirs
    assert either
    return PastGame(
        Chart(rules=either.fleet.rules),
        fleet=ours.fleet if ours else None,
        own=theirs.fleet if theirs else None,
        shots=theirs.shots if theirs else (),
    )


def _hidden(task: Task, defender: Task, past: list[PastGame]) -> Task:
    """Return the task with the fleet that its defender places after these past games."""
    if defender.shooter != Level.HARD or not past:
        return task
    seed = f"{task.seed}/fleet/{task.number}"
    return replace(task, target=computer(Level.HARD, seed, past=past, rules=task.rules).place())


@dataclass(frozen=True, slots=True)
class Benchmark:
    """What `sb bench` is asked to play."""

    shooter: str
    seed: int
    rules: Rules
    games: int
    """The least number of games. It is rounded up to whole series."""
    series: int | None = None
    """How many games in a row `hard` remembers. None if each game is a first meeting."""
    versus: str | None = None
    """The opponent, if two shooters play each other, each with a fleet of its own."""
    fleets: str = "uniform"
    """The style of the fleets to sink, or the name of the file that `layouts` came from."""
    layouts: Sequence[Fleet] = ()

    @property
    def sides(self) -> list[tuple[str, str]]:
        """Each shooter, with the name of the fleets that it fires at."""
        if not self.versus:
            return [(self.shooter, self.fleets)]
        return [(self.shooter, own_style(self.versus)), (self.versus, own_style(self.shooter))]

    @property
    def series_count(self) -> int:
        return ceil(self.games / (self.series or 1))

    def all_series(self) -> list[Series]:
        length = self.series or 1
        layouts: Sequence[Fleet | str] = self.layouts
        count = length * self.series_count
        tasks = [
            [
                Task(shooter, target, self.seed, side * count + at, self.rules)
                for at, target in enumerate(islice(cycle(layouts or [fleets]), count))
            ]
            for side, (shooter, fleets) in enumerate(self.sides)
        ]
        return [[side[at : at + length] for side in tasks] for at in range(0, count, length)]


@dataclass(frozen=True, slots=True)
class ShooterResult:
    """One shooter's part of a benchmark's result."""

    score: Score
    fleets: str
    by_game: list[Mean]
    """The shots in each game of a series. Empty if the games were not played in series."""


@dataclass(frozen=True, slots=True)
class BenchResult:
    benchmark: Benchmark
    sides: list[ShooterResult]
    won: Share | None
    """The first shooter's share of the wins, if it had an opponent."""


def run_benchmark(
    benchmark: Benchmark, jobs: int | None, advance: Callable[[int], None]
) -> BenchResult:
    """Play the games on so many cores, and call `advance(1)` after each series."""
    played: list[list[BenchGame]] = [[] for _side in benchmark.sides]
    with closing(in_parallel(play_series, benchmark.all_series(), jobs)) as results:
        for result in results:
            for side, games in zip(played, result, strict=True):
                side += games
            advance(1)
    series = benchmark.series
    sides = [
        ShooterResult(score(shooter, games, series or 1), fleets, by_game(games, series or 0))
        for (shooter, fleets), games in zip(benchmark.sides, played, strict=True)
    ]
    won = share_won(played[0], played[1], series or 1) if benchmark.versus else None
    return BenchResult(benchmark, sides, won)


def bench_json(result: BenchResult) -> Json:
    ours, *theirs = (
        to_json(side.score)
        | {"fleets": side.fleets}
        | ({"series": len(side.by_game), "by_game": to_json(side.by_game)} if side.by_game else {})
        for side in result.sides
    )
    duel = {"versus": theirs[0], "won": to_json(result.won)} if theirs else {}
    return {**ours, **fields_of(result.benchmark, "seed", "rules"), **duel}
