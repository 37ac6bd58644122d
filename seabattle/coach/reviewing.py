"""Going over a finished game: its review as it fills in, another try at it, and their JSON."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import NamedTuple

from seabattle.coach.review import (
    PlayerReview,
    Review,
    ShotReview,
    player_reviews,
    review_shots,
    summarise,
)
from seabattle.games.snapshot import Snapshot
from seabattle.rules.cells import Cell
from seabattle.rules.chart import Chart, Result
from seabattle.rules.events import GameStarted, Player
from seabattle.rules.fleet import answer
from seabattle.rules.ships import ship_at
from seabattle.store.json_values import Json


def learners(setup: GameStarted) -> tuple[Player, ...]:
    """Whose mistakes are of interest: the people's, if any played."""
    return setup.humans or tuple(Player)


def moment(game: Snapshot, seq: int, *, fleets: bool) -> Snapshot:
    """The game after that event. Without `fleets` only the viewer's own ships show."""
    then = game.until(seq, revealed=True)
    boards = {
        owner: board if fleets or owner is game.view.viewer else replace(board, ships=None)
        for owner, board in then.view.boards.items()
    }
    return Snapshot.through(game.id, replace(then.view, boards=boards), then.entries)


class Reviewing:
    """A review as far as it is done. One thread may read it while another takes its `steps`."""

    def __init__(self, game: Snapshot) -> None:
        self._game, self._learners = game, learners(game.setup)
        self.review: Review | None = None
        self.shots: dict[int, ShotReview] = {}
        """By the numbers of their events."""
        self.done = False

    def steps(self) -> Iterator[bool]:
        """Each step reviews one more shot, the learners' first. The last judges the fleets.

        Between two steps the work can be dropped.
        """
        events, shots = self._game.open_events, []
        for player in dict.fromkeys((*self._learners, *Player)):
            for shot in review_shots(events, player):
                shots.append(shot)
                self.shots = self.shots | {shot.seq: shot}
                players = player_reviews(events, shots)
                self.review = Review(self._game.setup, tuple(shots), players, {})
                yield True
        self.review, self.done = summarise(events, shots), True
        yield True

    def mistakes(self) -> list[int]:
        theirs = (shot for shot in self.shots.values() if shot.player in self._learners)
        return sorted(shot.seq for shot in theirs if shot.mistake)

    def costliest(self) -> list[int]:
        """In the order of the summary."""
        players = self.review.players if self.review else ()
        theirs = (each for each in players if each.player in self._learners)
        return [shot.seq for each in theirs for shot in each.costliest]

    def shot_to_retry(self, position: int) -> int | None:
        """A learner's shot here, or the next, or else the last."""
        theirs = [seq for seq, shot in self._game.shots.items() if shot.player in self._learners]
        return next((seq for seq in theirs if seq >= position), max(theirs, default=None))


class TriedShot(NamedTuple):
    before: Chart
    cell: Cell
    result: Result


class Retry:
    """Playing on from just before one of the shots, against the same fleet. Nothing is saved."""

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


def review_json(game: Snapshot, review: Review) -> Json:
    return {
        "game": game.id,
        "players": {each.player: _player_json(each) for each in review.players},
        "placements": {
            player: asdict(found) | {"grade": found.grade}
            for player, found in review.placements.items()
        },
        "shots": [_shot_json(shot) for shot in review.shots],
    }


def _player_json(player: PlayerReview) -> Json:
    keys = ("player", "shots", "hits", "expected_hits", "accuracy", "luck", "wasted", "hints")
    costliest = [_shot_json(shot) for shot in player.costliest]
    return {key: getattr(player, key) for key in keys} | {"costliest": costliest}


def _shot_json(shot: ShotReview) -> Json:
    return {
        "seq": shot.seq,
        "number": shot.number,
        "player": shot.player,
        "cell": str(shot.cell),
        "result": shot.result,
        "chance": shot.chance,
        "best": str(shot.best),
        "best_chance": shot.best_chance,
        "exact": shot.exact,
        "could_hit": shot.could_hit,
        "mistake": shot.mistake,
    }
