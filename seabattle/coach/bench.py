"""The benchmark: games between a shooter and a fleet that are played in memory and never saved."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from seabattle.ai.sparring import BenchGame, Mean
from seabattle.rules.commands import Confirm, Fire, Place
from seabattle.rules.decide import advance
from seabattle.rules.events import GameStarted, Mode, Player
from seabattle.rules.fleet import Fleet
from seabattle.rules.game import Game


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
