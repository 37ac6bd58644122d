"""A person's results so far: a projection of the finished games. "You" are player 1."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from seabattle.games.saved import Damaged, Saved
from seabattle.rules.cells import CELLS, Cell, cells_in
from seabattle.rules.events import Mode, Player, Reason
from seabattle.rules.game import Game
from seabattle.rules.levels import Level


@dataclass(slots=True)
class Tally:
    games: int = 0
    wins: int = 0
    fleets_sunk: int = 0
    """The wins by sinking the whole fleet. Only they say how many shots that takes."""
    shots: int = 0

    @property
    def mean_shots(self) -> float | None:
        return self.shots / self.fleets_sunk if self.fleets_sunk else None


@dataclass(slots=True)
class Stats:
    total: Tally = field(default_factory=Tally)
    by_mode: defaultdict[Mode, Tally] = field(default_factory=lambda: defaultdict(Tally))
    by_level: defaultdict[Level, Tally] = field(default_factory=lambda: defaultdict(Tally))
    fleets: int = 0
    decks: Counter[Cell] = field(default_factory=Counter)
    damaged: list[int] = field(default_factory=list)

    @property
    def habits(self) -> list[float]:
        """For each cell in reading order, the share of your fleets that had a deck there."""
        return [self.decks[cell] / (self.fleets or 1) for cell in CELLS]


def statistics(games: Iterable[Saved | Damaged]) -> Stats:
    stats = Stats()
    for saved in games:
        if isinstance(saved, Damaged):
            stats.damaged.append(saved.id)
        elif saved.game.ending and saved.game.setup.humans:
            _count(stats, saved.game)
    return stats


def _count(stats: Stats, game: Game) -> None:
    assert game.ending
    won = game.ending.winner is Player.ONE
    tallies = [stats.total, stats.by_mode[game.setup.mode]]
    if level := game.setup.seat(Player.TWO).level:
        tallies.append(stats.by_level[level])
    for tally in tallies:
        tally.games += 1
        tally.wins += won
        if won and game.ending.reason is Reason.FLEET_SUNK:
            tally.fleets_sunk += 1
            tally.shots += game.board(Player.TWO).shots_taken
    if (own := game.board(Player.ONE)).confirmed:
        stats.fleets += 1
        stats.decks.update(cells_in(own.decks))
