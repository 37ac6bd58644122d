"""The benchmark: games between a shooter and a fleet that are played in memory and never saved."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean, stdev
from uuid import UUID

from seabattle.ai.exact.greedy import greedy_shot
from seabattle.ai.players import computer
from seabattle.analysis.layouts import generate
from seabattle.rules.cells import Cell
from seabattle.rules.chart import Chart
from seabattle.rules.commands import Command, Confirm, Fire, Place
from seabattle.rules.decide import decide
from seabattle.rules.events import GameStarted, Mode, Player
from seabattle.rules.fleet import Fleet
from seabattle.rules.game import Game, evolve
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


def play(task: Task) -> BenchGame:
    target, seed = task.target, f"{task.seed}/{task.shooter}/{task.number}"
    fleet = (
        target
        if isinstance(target, Fleet)
        else generate(target, task.seed, task.number, task.rules)
    )
    if task.shooter == GREEDY:
        rng = Random(seed)
        return clear(fleet, lambda chart: greedy_shot(chart, rng))
    return clear(fleet, computer(task.shooter, seed, rules=task.rules).aim)


def clear(fleet: Fleet, aim: Callable[[Chart], Cell]) -> BenchGame:
    chart, shots, times = Chart(rules=fleet.rules), [], []
    while chart.sunk != fleet.mask:
        start = time.process_time()
        shots.append(aim(chart))
        times.append(time.process_time() - start)
        chart = chart.after(shots[-1], fleet.answer(chart, shots[-1]), fleet.ship_at(shots[-1]))
    return BenchGame(fleet, tuple(shots), sum(times), max(times))


def score(shooter: str, results: Sequence[BenchGame]) -> Score:
    lengths = [len(each.shots) for each in results]
    return Score(
        shooter,
        len(results),
        Mean.of(lengths),
        dict(sorted(Counter(lengths).items())),
        mean_ms=1000 * sum(each.seconds for each in results) / sum(lengths),
        slowest_ms=1000 * max(each.slowest for each in results),
    )


def own_style(shooter: str) -> str:
    """The style in which this player places its own fleet."""
    return "hard" if shooter == Level.HARD else "uniform"


def share_won(ours: Sequence[BenchGame], theirs: Sequence[BenchGame]) -> Mean:
    """Pair the results off as games, starts alternating.

    A player's shots do not depend on the opponent's, so each side can be played out beforehand.
    """
    pairs = enumerate(zip(ours, theirs, strict=True))
    return Mean.of([_winner(pair, Player(1 + number % 2)) is Player.ONE for number, pair in pairs])


def _winner(pair: tuple[BenchGame, BenchGame], first: Player) -> Player | None:
    game = Game.start(GameStarted(UUID(int=0), Mode.CVC, first=first, rules=pair[0].fleet.rules))

    def make(command: Command) -> None:
        nonlocal game
        for event in decide(command, game):
            game = evolve(game, event)

    for player, bench_game in zip(Player, pair, strict=True):
        make(Place(player.other, bench_game.fleet.ships))
        make(Confirm(player.other))
    shots = [iter(bench_game.shots) for bench_game in pair]
    while game.turn:
        make(Fire(game.turn, next(shots[game.turn - 1])))
    return game.ending.winner if game.ending else None
