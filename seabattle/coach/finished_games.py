"""Reading the finished games from the save file, quickly, as the statistics need them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from uuid import UUID

from seabattle.games import own_games
from seabattle.games.outlines import Outline, outlines
from seabattle.games.saved_game import Damaged, joined_ids, load_each
from seabattle.rules.events import (
    FleetConfirmed,
    GameEnded,
    GameStarted,
    HintTaken,
    Named,
    Player,
    Reason,
    ShipPlaced,
    ShipRemoved,
)
from seabattle.rules.ships import Ship
from seabattle.store.database import Store
from seabattle.store.errors import DamagedError

_AT_ONCE = 500
"""How many games are read in one transaction. Nobody can move during it, so it must be short."""
_REPLAYED = 30
"""How many of the newest games are also replayed, which finds any damage in them."""


@dataclass(frozen=True, slots=True)
class HumanSide:
    """One person's part in one finished game."""

    game: int
    uuid: UUID
    setup: GameStarted
    player: Player
    ours: bool
    """Whether it is this machine's seat: the first, or the guest's in a game joined from here."""
    ended: datetime
    ending: GameEnded
    shots: int
    hints: int
    decks: int
    """The mask of the ships that the person placed by hand; 0 if there were none."""

    @property
    def name(self) -> str | None:
        return self.setup.seat(self.player).name

    @property
    def won(self) -> bool:
        return self.ending.winner is self.player

    @property
    def sank_the_fleet(self) -> bool:
        return self.won and self.ending.reason is Reason.FLEET_SUNK


def read_sides(store: Store) -> tuple[list[HumanSide], list[int]]:
    """Return each person's part in each game, by the time of its end, and the damaged games' ids.

    Excluded games are in neither list, and abandoned games are in nobody's statistics.
    """
    with store.reading() as log:
        ids = log.ids(contest=False, without=own_games.excluded(log))
        seats = own_games.seats(log)
    elsewhere = joined_ids(store, elsewhere=True)
    ids = [game for game in ids if game not in elsewhere]
    damaged = {game.id for game in load_each(store, ids[:_REPLAYED]) if isinstance(game, Damaged)}
    sides: list[HumanSide] = []
    for start in range(0, len(ids), _AT_ONCE):
        for game, outline in _outlines(store, ids[start : start + _AT_ONCE]):
            if outline is None:
                damaged.add(game)
            elif game not in damaged:
                sides += _sides(
                    game,
                    _with_last_names(store, game, outline),
                    seats.get(outline.uuid, Player.ONE),
                )
    return sorted(sides, key=lambda side: (side.ended, side.game)), sorted(damaged, reverse=True)


def _outlines(store: Store, ids: Sequence[int]) -> list[tuple[int, Outline | None]]:
    try:
        with store.reading() as log:
            found = outlines(log, ids)
    except DamagedError:  # One game has spoilt the whole query. Halving finds it.
        if not (half := len(ids) // 2):
            return [(ids[0], None)]
        return _outlines(store, ids[:half]) + _outlines(store, ids[half:])
    return [(game, found.get(game)) for game in ids]


def _with_last_names(store: Store, game: int, outline: Outline) -> Outline:
    """Put in the names that the players of a hosted game gave themselves after its start."""
    if any(type(event) is Named for event in outline.events):
        for saved in load_each(store, [game]):
            if not isinstance(saved, Damaged):
                return outline._replace(setup=replace(outline.setup, seats=saved.game.setup.seats))
    return outline


def _sides(game: int, outline: Outline, ours: Player | None) -> Iterator[HumanSide]:
    ending = next((event for event in outline.events if type(event) is GameEnded), None)
    if not ending or ending.reason is Reason.ABANDONED:
        return
    for player in outline.setup.humans:
        ships: set[Ship] = set()
        by_hand, hints, confirmed = set(), 0, False
        for event in outline.events:
            match event:
                case ShipPlaced() | ShipRemoved() if event.player is player:
                    ships ^= {event.ship}  # A ship that is taken back cancels itself.
                    if isinstance(event, ShipPlaced) and event.by_hand:
                        by_hand.add(event.ship)
                case FleetConfirmed() if event.player is player:
                    confirmed = True
                case HintTaken() if event.player is player:
                    hints += 1
        yield HumanSide(
            *(game, outline.uuid, outline.setup, player, player is ours, outline.last_at, ending),
            shots=outline.shots[player - 1],
            hints=hints,
            decks=sum(ship.mask for ship in ships & by_hand) if confirmed else 0,
        )
