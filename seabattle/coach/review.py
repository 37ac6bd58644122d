"""A finished game's review: each shot against the best one there was, and skill apart from luck.

`review` does it all. A screen that must open at once takes `review_shots` one by one instead, and
then gives them to `summarise`.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from statistics import fmean

from seabattle.coach.concealment import Concealment, concealment_of
from seabattle.coach.hints import Hint, advise
from seabattle.coach.parallel import in_parallel
from seabattle.cores import cores
from seabattle.errors import IllegalMoveError
from seabattle.rules.cells import Cell
from seabattle.rules.chart import Chart, Result
from seabattle.rules.events import Event, GameStarted, HintTaken, Player, Shot
from seabattle.rules.fleet import Fleet
from seabattle.rules.game import Game, evolve, replay

_WHOLE_GAME = 60_000_000
"""If the empty chart, the slowest, takes no more work than this, every chart is counted:
the slower ones to five decimal places, which takes half the time."""
_WORK, _FLEETS = 4_000_000, 5_000
"""Otherwise each chart gets about a fiftieth of a second to count, and as much to estimate."""
WEAK_SHARE, GREAT_COST = 0.5, 0.1
"""A mistake has less than this share of the best chance, or gives up this much of a chance."""
_COSTLIEST, _LEAST_COST = 3, 0.01
_MOST_JOBS, _EVENTS_PER_JOB = 4, 25
"""A process takes as long to start as a few early charts take to count."""


@dataclass(frozen=True, slots=True)
class ShotReview:
    seq: int
    """The number of the shot's event, as the replay shows it."""
    number: int
    """Among this player's shots, from 1."""
    player: Player
    cell: Cell
    result: Result
    chance: float
    best: Cell
    """The shot itself, if none was better."""
    best_chance: float
    hint: Hint = field(repr=False)
    """The chances of all the cells before the shot."""

    @property
    def chart(self) -> Chart:
        """What the shooter knew before the shot."""
        return self.hint.chart

    @property
    def exact(self) -> bool:
        return self.hint.exact

    @property
    def could_hit(self) -> bool:
        return self.chance > 0

    @property
    def accuracy(self) -> float:
        """The shot's chance as a share of the best chance."""
        return self.chance / self.best_chance

    @property
    def cost(self) -> float:
        """The chance of a hit that the shot gave up."""
        return self.best_chance - self.chance

    @property
    def mistake(self) -> bool:
        return self.accuracy < WEAK_SHARE or self.cost >= GREAT_COST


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
    costliest: tuple[ShotReview, ...]
    """Up to three shots, the worst first."""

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
    placements: dict[Player, Concealment]
    """The people's fleets; in a game between programs, both."""


def review(events: Sequence[Event]) -> Review:
    """Review a finished game. One still in play is refused: its review would be a free hint."""
    jobs = min(cores(), _MOST_JOBS, len(events) // _EVENTS_PER_JOB)
    return summarise(events, review_shots(events, jobs=max(1, jobs)))


def review_shots(
    events: Sequence[Event], player: Player | None = None, *, jobs: int = 1
) -> Iterator[ShotReview]:
    """All the shots, or one player's, in order. One job works each out when it is asked for."""
    games = accumulate(events, evolve, initial=Game.start(_finished(events).setup))
    fired = [
        (seq, event, game.board(event.player.other))
        for seq, (event, game) in enumerate(zip(events, games, strict=False), 1)
        if isinstance(event, Shot) and player in (None, event.player)
    ]
    hints = in_parallel(_hint, [board.chart for _, _, board in fired], jobs)
    return (
        _judged(seq, board.shots_taken + 1, shot, hint)
        for (seq, shot, board), hint in zip(fired, hints, strict=True)
    )


def _judged(seq: int, number: int, shot: Shot, hint: Hint) -> ShotReview:
    best = shot.cell if hint.is_best(shot.cell) else hint.best[0]
    chances = (hint.of_hit(shot.cell), best, hint.at(best))
    return ShotReview(seq, number, shot.player, shot.cell, shot.result, *chances, hint)


def summarise(events: Sequence[Event], shots: Iterable[ShotReview]) -> Review:
    """The review that these shots add up to. Judging the placements takes a moment."""
    game, listed = _finished(events), tuple(shots)
    placements = {
        player: concealment_of(Fleet(game.board(player).ships, game.setup.rules))
        for player in game.setup.humans or Player
        if game.board(player).confirmed
    }
    return Review(game.setup, listed, player_reviews(events, listed), placements)


def player_reviews(
    events: Sequence[Event], shots: Sequence[ShotReview]
) -> tuple[PlayerReview, ...]:
    """The figures of each player who fired any of these shots."""
    return tuple(
        PlayerReview(
            player,
            shots=len(own),
            hits=sum(shot.result is not Result.MISS for shot in own),
            expected_hits=sum(shot.chance for shot in own),
            accuracy=fmean(shot.accuracy for shot in own),
            wasted=sum(not shot.could_hit for shot in own),
            hints=sum(isinstance(each, HintTaken) and each.player is player for each in events),
            costliest=_costliest(own),
        )
        for player in Player
        if (own := [shot for shot in shots if shot.player is player])
    )


def _hint(chart: Chart) -> Hint:
    opening = advise(Chart(rules=chart.rules), work=_WHOLE_GAME, fleets=_FLEETS)
    if not chart.shot:
        return opening
    work = _WHOLE_GAME if opening.exact else _WORK
    return advise(chart, work=work, exact_work=_WORK, fleets=_FLEETS)


def _costliest(shots: Sequence[ShotReview]) -> tuple[ShotReview, ...]:
    costly = (shot for shot in shots if shot.cost >= _LEAST_COST)
    return tuple(sorted(costly, key=lambda shot: -shot.cost)[:_COSTLIEST])


def _finished(events: Sequence[Event]) -> Game:
    setup = events[0]
    assert isinstance(setup, GameStarted)
    game = replay(setup, events)
    if not game.ending:
        raise IllegalMoveError(
            "This game is not over, so it cannot be reviewed yet. “sb hint” helps during a game.",
            code="game_not_over",
        )
    return game
