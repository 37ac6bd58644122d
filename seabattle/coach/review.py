"""The review of a finished game: each shot beside the best one, and skill apart from luck.

`review` gives the whole review at once, and `Reviewing` gives it shot by shot, for a screen that
must open at once. `Retry` plays on from one of the game's positions.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, islice
from statistics import fmean
from typing import NamedTuple

from seabattle.coach.concealment import Concealment, concealment_of
from seabattle.coach.concealment_words import placement_json
from seabattle.coach.parallel import in_parallel
from seabattle.coach.shot_review import FiredShot, ShotReview, judge_shot
from seabattle.coach.winning import turning_point, winning_chances
from seabattle.cores import cores
from seabattle.errors import IllegalMoveError
from seabattle.games.memory import NO_RECOLLECTION, Recollection
from seabattle.games.snapshot import Snapshot
from seabattle.rules.cells import Cell
from seabattle.rules.chart import Chart, Result
from seabattle.rules.events import Event, GameStarted, HintTaken, Player, Shot
from seabattle.rules.fleet import Fleet, answer
from seabattle.rules.game import Game, evolve, replay
from seabattle.rules.ships import ship_at
from seabattle.store.json_values import Json, fields_of

_COSTLIEST = 3
_MOST_JOBS, _EVENTS_PER_JOB = 4, 25
"""A short game gets few processes, since each takes as long to start as several counts."""


@dataclass(frozen=True, slots=True)
class PlayerReview:
    """One player's figures for the whole game."""

    player: Player
    shots: int
    hits: int
    expected_hits: float
    """The sum of the chances of the shots."""
    counted: int
    """How many of the shots count toward the accuracy."""
    accuracy: float | None
    """The mean accuracy of the counted shots: 1 for always firing at the likeliest cell."""
    wasted: int
    """The number of shots that could not have hit."""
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
    """The shots, in the order in which they were fired."""
    players: tuple[PlayerReview, ...]
    """The figures of the players who fired at least once."""
    placements: dict[Player, Concealment]
    """How well each person's fleet was hidden. If no person played, both fleets are judged."""
    winning: dict[int, float]
    """Player 1's chance of winning after each shot, by its event's number. Empty in solo play."""

    @property
    def turning_point(self) -> int | None:
        """The event number of the shot that decided the game most."""
        return turning_point(self.winning)


def review(events: Sequence[Event], recalled: Recollection | None = None) -> Review:
    """Review a finished game. A game in play is refused, since its review would be a free hint."""
    jobs = min(cores(), _MOST_JOBS, len(events) // _EVENTS_PER_JOB)
    return summarise(events, review_shots(events, jobs=max(1, jobs)), recalled)


def review_shots(
    events: Sequence[Event], player: Player | None = None, *, jobs: int = 1
) -> Iterator[ShotReview]:
    """Review all the shots, or one player's, in order.

    With one job, each shot is worked out only when the iterator is asked for it.
    """
    games = accumulate(events, evolve, initial=Game.start(_finished(events).setup))
    fired = [
        FiredShot(
            seq, board.shots_taken + 1, event, board.chart, _was_advised(event, events[: seq - 1])
        )
        for seq, (event, game) in enumerate(zip(events, games, strict=False), 1)
        if isinstance(event, Shot) and player in (None, event.player)
        for board in [game.board(event.player.other)]
    ]
    return in_parallel(judge_shot, fired, jobs)


def _was_advised(shot: Shot, earlier: Sequence[Event]) -> bool:
    """Say whether a hint has advised this cell since the player's last shot."""
    for event in reversed(earlier):
        if event == HintTaken(shot.player, shot.cell):
            return True
        if isinstance(event, Shot) and event.player is shot.player:
            break
    return False


def summarise(
    events: Sequence[Event], shots: Iterable[ShotReview], recalled: Recollection | None = None
) -> Review:
    """Add these shots up to a review, and judge the fleets, which takes a second or two."""
    game, coming = _finished(events), iter(shots)
    first = tuple(islice(coming, 1))  # Any helping processes now work while the fleets are judged.
    placements = {
        player: concealment_of(
            Fleet(game.board(player).ships, game.setup.rules), recalled or NO_RECOLLECTION
        )
        for player in game.setup.humans or Player
        # A guest who abandoned the game without its host has never seen the other fleet.
        if game.board(player).confirmed and game.board(player).ships
    }
    listed = (*first, *coming)
    players = player_reviews(events, listed)
    return Review(game.setup, listed, players, placements, winning_chances(events))


def player_reviews(
    events: Sequence[Event], shots: Sequence[ShotReview]
) -> tuple[PlayerReview, ...]:
    """Return the figures of each player who fired any of these shots."""
    return tuple(
        PlayerReview(
            player,
            shots=len(own),
            hits=sum(shot.result is not Result.MISS for shot in own),
            expected_hits=sum(shot.chance for shot in own),
            counted=len(scores := [shot.accuracy for shot in own if shot.counted]),
            accuracy=fmean(scores) if scores else None,
            wasted=sum(not shot.could_hit for shot in own),
            hints=sum(isinstance(each, HintTaken) and each.player is player for each in events),
            costliest=_costliest(own),
        )
        for player in Player
        if (own := [shot for shot in shots if shot.player is player])
    )


def _costliest(shots: Sequence[ShotReview]) -> tuple[ShotReview, ...]:
    costly = (shot for shot in shots if not shot.sound)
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


def learners(setup: GameStarted) -> tuple[Player, ...]:
    """Return the players whose mistakes are shown: the people, or both if no person played."""
    return setup.humans or tuple(Player)


def moment(game: Snapshot, seq: int, *, fleets: bool) -> Snapshot:
    """Return the game after event `seq`. Without `fleets`, only the viewer's own ships show."""
    then = game.until(seq, revealed=True)
    boards = {
        owner: board if fleets or owner is game.view.viewer else replace(board, ships=None)
        for owner, board in then.view.boards.items()
    }
    return Snapshot.through(game.id, replace(then.view, boards=boards), then.entries)


Recall = Callable[[], Recollection | None]
"""A call that reads from the save file what the computer remembered in the game."""


class Reviewing:
    """A review that is being worked out. One thread may read it while another runs `steps`."""

    def __init__(self, game: Snapshot, recall: Recall | None = None) -> None:
        self._game, self._learners, self._recall = game, learners(game.setup), recall
        self.review: Review | None = None
        self.shots: dict[int, ShotReview] = {}
        """The shots reviewed so far, by the numbers of their events."""
        self.done = False

    def steps(self) -> Iterator[bool]:
        """Review one more shot at each step, the learners' shots first, and last judge the fleets.

        The caller may stop between any two steps.
        """
        events, shots = self._game.open_events, []
        winning = winning_chances(events)
        for player in dict.fromkeys((*self._learners, *Player)):
            for shot in review_shots(events, player):
                shots.append(shot)
                self.shots = self.shots | {shot.seq: shot}
                players = player_reviews(events, shots)
                self.review = Review(self._game.setup, tuple(shots), players, {}, winning)
                yield True
        recalled = self._recall() if self._recall else None
        self.review, self.done = summarise(events, shots, recalled), True
        yield True

    def mistakes(self) -> list[int]:
        """Return the event numbers of the learners' mistakes that are known so far."""
        theirs = (shot for shot in self.shots.values() if shot.player in self._learners)
        return sorted(shot.seq for shot in theirs if shot.mistake)

    def costliest(self) -> list[int]:
        """Return the event numbers of the learners' costliest shots, in the summary's order."""
        players = self.review.players if self.review else ()
        theirs = (each for each in players if each.player in self._learners)
        return [shot.seq for each in theirs for shot in each.costliest]

    def shot_to_retry(self, position: int) -> int | None:
        """Return the event number of the first learner's shot from here on, or else of the last."""
        theirs = [seq for seq, shot in self._game.shots.items() if shot.player in self._learners]
        return next((seq for seq in theirs if seq >= position), max(theirs, default=None))


class TriedShot(NamedTuple):
    before: Chart
    cell: Cell
    result: Result


class Retry:
    """Another try at a game, from just before one of its shots. Nothing is saved."""

    def __init__(self, game: Snapshot, seq: int) -> None:
        self.target, self.chart = game.shots[seq].player.other, game.chart_before(seq)
        self.shots: list[TriedShot] = []
        self._ships = game.view.boards[self.target].ships or ()

    def fire(self, cell: Cell) -> None:
        result = answer(self._ships, self.chart, cell)
        if self.chart.afloat:
            self.shots.append(TriedShot(self.chart, cell, result))
            self.chart = self.chart.after(cell, result, ship_at(self._ships, cell))

    def take_back(self) -> None:
        if self.shots:
            self.chart = self.shots.pop().before


_PLAYER_KEYS = (
    *("player", "shots", "hits", "expected_hits", "counted", "accuracy"),
    *("luck", "wasted", "hints"),
)
_SHOT_KEYS = (
    *("seq", "number", "player", "cell", "result", "chance", "best", "best_chance"),
    *("exact", "could_hit", "mistake", "counted"),
)


def review_json(game: Snapshot, review: Review) -> Json:
    def shot(each: ShotReview) -> Json:
        told = {
            "why": each.why(review.setup.letters),
            "winning_chance": review.winning.get(each.seq),
        }
        return fields_of(each, *_SHOT_KEYS) | told

    return {
        "game": game.id,
        "players": {
            each.player: fields_of(each, *_PLAYER_KEYS)
            | {"costliest": list(map(shot, each.costliest))}
            for each in review.players
        },
        "placements": {
            player: placement_json(found) for player, found in review.placements.items()
        },
        "shots": list(map(shot, review.shots)),
        "turning_point": review.turning_point,
    }
