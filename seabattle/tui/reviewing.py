"""What the review on the board shows: a moment of a game, and the review as far as it is done."""

from collections.abc import Iterator
from dataclasses import replace

from rich.text import Text

from seabattle.analysis.review import Review, ShotReview, player_reviews, review_shots, summarise
from seabattle.play.snapshot import Snapshot
from seabattle.rules.events import Player, Shot
from seabattle.text.language import _
from seabattle.text.review import summary_lines
from seabattle.tui import palette


def moment(game: Snapshot, seq: int, *, fleets: bool) -> Snapshot:
    """The game after that event. Without `fleets` only the viewer's own ships show."""
    then = game.until(seq, revealed=True)
    boards = {
        owner: board if fleets or owner is game.view.viewer else replace(board, ships=None)
        for owner, board in then.view.boards.items()
    }
    return Snapshot.through(game.id, replace(then.view, boards=boards), then.entries)


def learners(game: Snapshot) -> tuple[Player, ...]:
    """Whose mistakes are of interest: the people's, if any played."""
    return game.setup.humans or tuple(Player)


def shot_to_retry(game: Snapshot, position: int) -> tuple[int, Player] | None:
    """The number and the player of a learner's shot here, or of the next, or else of the last."""
    shots = [
        (entry.seq, entry.event.player)
        for entry in game.entries
        if isinstance(entry.event, Shot) and entry.event.player in learners(game)
    ]
    return next((shot for shot in shots if shot[0] >= position), shots[-1] if shots else None)


class Reviewing:
    """`steps` runs on another thread."""

    def __init__(self, game: Snapshot) -> None:
        self._game = game
        self._review: Review | None = None
        self.shots: dict[int, ShotReview] = {}
        """By the numbers of their events."""
        self.done = False

    def steps(self) -> Iterator[bool]:
        """Each step reviews one more shot, the learners' first. The last judges the fleets.

        Between two steps the work can be dropped.
        """
        events, shots = self._game.open_events, []
        for player in dict.fromkeys((*learners(self._game), *Player)):
            for shot in review_shots(events, player):
                shots.append(shot)
                self.shots = self.shots | {shot.seq: shot}
                players = player_reviews(events, shots)
                self._review = Review(self._game.setup, tuple(shots), players, {})
                yield True
        self._review, self.done = summarise(events, shots), True
        yield True

    def mistakes(self) -> list[int]:
        theirs = (shot for shot in self.shots.values() if shot.player in learners(self._game))
        return sorted(shot.seq for shot in theirs if shot.mistake)

    def costliest(self) -> list[int]:
        """In the order of the summary."""
        players = self._review.players if self._review else ()
        theirs = (each for each in players if each.player in learners(self._game))
        return [shot.seq for each in theirs for shot in each.costliest]

    def summary(self, remark: Text) -> Text:
        total = sum(board.shots_taken for board in self._game.view.boards.values())
        progress = _("Shots reviewed: {done} of {total}…").format(done=len(self.shots), total=total)
        title = _("Review of game {game}").format(game=self._game.id)
        top = Text.assemble(
            (title, palette.ACCENT),
            "  ",
            remark if self.done or remark else (progress, palette.FAINT),
            "\n\n",
        )
        if not self._review:
            return top
        return top + palette.painted(summary_lines(self._review, palette.paint))
