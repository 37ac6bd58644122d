"""The benchmark: games between a shooter and a fleet that are played in memory and never saved."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean, stdev
from uuid import UUID

from seabattle.ai.exact.greedy import greedy_shot
from seabattle.ai.past import PastGame
from seabattle.ai.players import computer
from seabattle.ai.styles import generate
from seabattle.rules.cells import Cell
from seabattle.rules.chart import Chart
from seabattle.rules.commands import Confirm, Fire, Place
from seabattle.rules.decide import advance
from seabattle.rules.events import GameStarted, Mode, Player
from seabattle.rules.fleet import Fleet
from seabattle.rules.game import Game
from seabattle.rules.levels import Level
from seabattle.rules.ruleset import RUSSIAN, Rules

GREEDY = "greedy"
SHOOTERS = (*Level, GREEDY)


@dataclass(frozen=True, slots=True)
class Task:
    """One game to play. It is the same game in whichever process it is played."""

    shooter: str
    target: Fleet | str
    """A fleet, or the style in which to generate one."""
    seed: int
    number: int
    rules: Rules = RUSSIAN


@dataclass(frozen=True, slots=True)
class BenchGame:
    """The shots that sank a fleet, and the processor time that choosing them took."""

    fleet: Fleet
    shots: tuple[Cell, ...]
    seconds: float
    slowest: float


@dataclass(frozen=True, slots=True)
class Mean:
    value: float
    error: float | None
    """The standard error; None if there was only one game."""

    @classmethod
    def of(cls, values: Sequence[float]) -> "Mean":
        count = len(values)
        return cls(fmean(values), stdev(values) / count**0.5 if count > 1 else None)

    @classmethod
    def across(cls, values: Sequence[float], series: int) -> "Mean":
        """Games of one series depend on each other, so the error is that of the series' means."""
        return cls.of([fmean(values[at : at + series]) for at in range(0, len(values), series)])


@dataclass(frozen=True, slots=True)
class Share:
    """A share of games, with its standard error and its 95% interval."""

    value: float
    error: float | None
    low: float
    high: float

    @classmethod
    def of(cls, wins: Sequence[bool], series: int = 1) -> "Share":
        """Agresti and Coull add two wins and two losses, so that a clean sweep is not certainty."""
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


def play(task: Task, past: Sequence[PastGame] = ()) -> BenchGame:
    target, seed = task.target, f"{task.seed}/{task.shooter}/{task.number}"
    fleet = (
        target
        if isinstance(target, Fleet)
        else generate(target, task.seed, task.number, task.rules)
    )
    if task.shooter == GREEDY:
        rng = Random(seed)
        return clear(fleet, lambda chart: greedy_shot(chart, rng))
    return clear(fleet, computer(task.shooter, seed, past=past, rules=task.rules).aim)


def clear(fleet: Fleet, aim: Callable[[Chart], Cell]) -> BenchGame:
    game, shots, times = _battle(Mode.SOLO, {Player.TWO: fleet}), [], []
    while game.turn:
        start = time.process_time()
        shots.append(aim(game.board(Player.TWO).chart))
        times.append(time.process_time() - start)
        game, _events = advance(game, Fire(game.turn, shots[-1]))
    return BenchGame(fleet, tuple(shots), sum(times), max(times))


def score(shooter: str, results: Sequence[BenchGame], series: int = 1) -> Score:
    """`series` is how many games in a row belong together."""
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
    """The shots in the first game of a series, in the second, and so on."""
    return [Mean.of([len(each.shots) for each in results[at::series]]) for at in range(series)]


def own_style(shooter: str) -> str:
    """The style in which this player places its own fleet."""
    return "hard" if shooter == Level.HARD else "uniform"


def share_won(ours: Sequence[BenchGame], theirs: Sequence[BenchGame], series: int = 1) -> Share:
    """Pair the results off as games, starts alternating.

    A player's shots do not depend on the opponent's, so each side can be played out beforehand.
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
