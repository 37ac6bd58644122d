"""A finished game's review: each shot against the best one there was, and skill apart from luck."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from seabattle.analysis.hints import Hint, advise
from seabattle.errors import IllegalMoveError
from seabattle.rules.cells import Cell
from seabattle.rules.chart import Chart, Result
from seabattle.rules.events import Event, GameStarted, HintTaken, Player, Shot
from seabattle.rules.game import Game, evolve

# A game has a hundred charts or so, and each may take about a fiftieth of a second.
_WORK = 1_000_000
_FLEETS = 2_000
_DOUBT = 0.03
"""About two standard errors of a chance estimated from that many fleets."""


@dataclass(frozen=True, slots=True)
class ShotReview:
    number: int
    """Among this player's shots, from 1."""
    player: Player
    cell: Cell
    result: Result
    chance: float
    best: Cell
    best_chance: float
    exact: bool

    @property
    def could_hit(self) -> bool:
        return self.chance > 0

    @property
    def accuracy(self) -> float:
        """The shot's chance as a share of the best chance."""
        return self.chance / self.best_chance


@dataclass(frozen=True, slots=True)
class PlayerReview:
    player: Player
    shots: int
    hits: int
    expected_hits: float
    """The sum of the chances of the shots."""
    accuracy: float
    """The mean accuracy of the shots: 1 for always firing at the likeliest cell."""
    wasted: int
    """The shots that could not have hit."""
    hints: int

    @property
    def luck(self) -> float:
        """How many more hits the player had than such shots bring on average."""
        return self.hits - self.expected_hits


@dataclass(frozen=True, slots=True)
class Review:
    setup: GameStarted
    shots: tuple[ShotReview, ...]
    """In the order in which they were fired."""
    players: tuple[PlayerReview, ...]
    """Only those who fired."""


def review(events: Sequence[Event]) -> Review:
    """Review a finished game. One still in play is refused: its review would be a free hint."""
    setup = events[0]
    assert isinstance(setup, GameStarted)
    game = Game.start(setup)
    fired: list[tuple[int, Shot, Chart]] = []
    for event in events:
        if isinstance(event, Shot):
            board = game.board(event.player.other)
            fired.append((board.shots_taken + 1, event, board.chart))
        game = evolve(game, event)
    if not game.ending:
        raise IllegalMoveError(
            "This game is not over, so it cannot be reviewed yet. “sb hint” helps during a game.",
            code="game_not_over",
        )
    hints: dict[Chart, Hint] = {}
    for player in Player:
        hints |= _hints([chart for _, shot, chart in fired if shot.player is player])
    shots = tuple(_judge(number, shot, hints[chart]) for number, shot, chart in fired)
    return Review(setup, shots, tuple(_players(shots, events)))


def _hints(charts: Sequence[Chart]) -> dict[Chart, Hint]:
    """Counting gets dearer toward the start of a game: go backward until it is too dear."""
    hints, work = {}, _WORK
    for chart in dict.fromkeys(reversed(charts)):
        hints[chart] = advise(chart, work=work, fleets=_FLEETS)
        if not hints[chart].exact:
            work = 0
    return hints


def _judge(number: int, shot: Shot, hint: Hint) -> ShotReview:
    repeated = shot.cell.mask & hint.chart.shot
    chance = 0.0 if repeated else hint.at(shot.cell)
    best, best_chance = hint.best[0], hint.at(hint.best[0])
    # The highest of many estimates is too high, and would make a perfect shot look weak.
    if chance and best_chance - chance <= (0 if hint.exact else _DOUBT):
        best, best_chance = shot.cell, chance
    return ShotReview(
        number, shot.player, shot.cell, shot.result, chance, best, best_chance, hint.exact
    )


def _players(shots: Sequence[ShotReview], events: Sequence[Event]) -> Iterator[PlayerReview]:
    for player in Player:
        if own := [shot for shot in shots if shot.player is player]:
            yield PlayerReview(
                player,
                shots=len(own),
                hits=sum(shot.result is not Result.MISS for shot in own),
                expected_hits=sum(shot.chance for shot in own),
                accuracy=fmean(shot.accuracy for shot in own),
                wasted=sum(not shot.could_hit for shot in own),
                hints=sum(isinstance(each, HintTaken) and each.player is player for each in events),
            )
