"""The accuracy of people's games. A review takes a second or so, and is therefore noted down."""

from dataclasses import dataclass
from uuid import UUID

from seabattle.coach.sides import Side
from seabattle.games.saved import Saved, load_each
from seabattle.rules.events import Player
from seabattle.store.database import Store
from seabattle.store.json_values import to_json
from seabattle.store.notes import Note

_STREAM = "accuracy"

Accuracies = dict[tuple[UUID, Player], float]


@dataclass(frozen=True, slots=True)
class _Reviewed:
    game: UUID
    player: Player
    accuracy: float


def noted_accuracies(store: Store) -> Accuracies:
    with store.reading() as log:
        notes = log.notes.read_as(_STREAM, _Reviewed, ["reviewed"])
    return {(each.game, each.player): each.accuracy for _kind, each in notes}


def work_out(store: Store, side: Side) -> Accuracies:
    """Review a person who fired at all. Nothing comes of a game that proves to be damaged."""
    from seabattle.coach.review import player_reviews, review_shots  # It is slow to load.

    (saved,) = load_each(store, [side.game])
    if not isinstance(saved, Saved):
        return {}
    (review,) = player_reviews(saved.events, list(review_shots(saved.events, side.player)))
    note = Note("reviewed", to_json(_Reviewed(side.uuid, side.player, review.accuracy)))
    store.cache(lambda log: log.notes.append(_STREAM, [note]))
    return {(side.uuid, side.player): review.accuracy}
