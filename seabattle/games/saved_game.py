"""Saved games: loading one by replaying its events, and choosing the current one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from seabattle.errors import Phrase, SeaBattleError
from seabattle.games.upgrades import upgraded
from seabattle.rules.audit import BrokenRecordError, audit
from seabattle.rules.events import Event, GameEnded, GameStarted, Mode
from seabattle.rules.game import Game
from seabattle.store.codec import Record, Row, from_row
from seabattle.store.database import Store
from seabattle.store.errors import BadEventError, DamagedError, replaced
from seabattle.store.log import GameRow, Log

JOINED = "joined/"
"""The start of the name of a joined game's stream of notes. The game's id follows it.

Such a game has an id but no events here until it is over.
"""


class NoGameError(SeaBattleError):
    """There is no such game."""

    code = "no_game"


class ElsewhereError(SeaBattleError):
    """The game was joined from here and is not over, so its events are still with its host."""

    code = "unfinished"

    def __init__(self, game: int) -> None:
        super().__init__("Game {game} stays with its host until it is over.", game=game)
        self.game = game


@dataclass(frozen=True, slots=True)
class Saved:
    """A game as the save file held it at one moment."""

    id: int
    records: tuple[Record, ...]
    game: Game

    @property
    def version(self) -> int:
        """The number of the last event."""
        return len(self.records)

    @property
    def events(self) -> list[Event]:
        return [record.event for record in self.records]

    def since(self, version: int) -> list[tuple[int, Record]]:
        """Give the records after that version, each with its number."""
        return list(enumerate(self.records[version:], version + 1))


def load(store: Store, game_id: int | None = None) -> Saved:
    """Load the game with this id, or the current game."""
    with store.reading() as log:
        if game_id is None and (game_id := log.current()) is None:
            raise NoGameError(
                "There is no current game. Start one with “sb new”, or choose one with “sb resume”."
            )
        rows = log.rows(game_id)
        if not rows and not log.has(game_id):
            raise NoGameError("There is no game {game}. “sb list” shows them.", game=game_id)
        if not rows and log.notes.length(f"{JOINED}{game_id}"):
            raise ElsewhereError(game_id)
    return rebuild(game_id, rows)


def rebuild(game_id: int, rows: Mapping[int, Row]) -> Saved:
    """Replay a game's rows, checking each against the rules."""
    records = []
    for seq in range(1, len(rows) + 1):
        try:
            records.append(from_row(rows[seq]))
        except KeyError:
            raise _damaged(game_id, Phrase("event {seq} is missing", seq=seq)) from None
        except BadEventError as error:
            fault = Phrase("event {seq} cannot be read: {fault}", seq=seq, fault=error.phrase)
            raise _damaged(game_id, fault) from None
    records = upgraded(records)
    try:
        return Saved(game_id, tuple(records), audit([record.event for record in records]))
    except BrokenRecordError as error:
        raise _damaged(game_id, error.phrase) from None


def _damaged(game_id: int, fault: Phrase) -> DamagedError:
    return DamagedError(
        "Game {game} is damaged: {fault}. The other games do not depend on it.",
        code="damaged_game",
        game=game_id,
        fault=fault,
    )


@dataclass(frozen=True, slots=True)
class Damaged:
    """A game that cannot be loaded, with the reason."""

    id: int
    error: DamagedError


def load_each(store: Store, ids: Iterable[int]) -> Iterator[Saved | Damaged]:
    """Load games one at a time, so that a damaged one does not keep the others from loading.

    Games that are still with their hosts are passed over.
    """
    for game_id in ids:
        try:
            yield load(store, game_id)
        except ElsewhereError:
            continue
        except DamagedError as error:
            unreadable = _damaged(game_id, Phrase("its part of the file cannot be read"))
            yield Damaged(game_id, error if error.code == "damaged_game" else unreadable)


def game_ids(store: Store, *, contest: bool = True, limit: int | None = None) -> list[int]:
    """The ids of the saved games, the highest first."""
    with store.reading() as log:
        return log.ids(contest=contest, limit=limit)


def joined_ids(store: Store, *, elsewhere: bool = False) -> set[int]:
    """The ids of the games that were joined from here. With `elsewhere`, of the unfinished ones."""
    with store.reading() as log:
        return {each for each in joined_here(log) if not (elsewhere and log.version(each))}


def joined_here(log: Log) -> set[int]:
    """The ids of the games that were joined from here."""
    names = (name.removeprefix(JOINED) for name in log.notes.streams(JOINED))
    return {int(name) for name in names if name.isdecimal()}


def add_game(log: Log, setup: GameStarted, rows: Sequence[Row]) -> int:
    """Save a new game that begins with this event, and give its id."""
    place = (setup.fixture.tournament, setup.fixture.number) if setup.fixture else ()
    return log.add(GameRow(setup.uuid, setup.mode is Mode.CONTEST, *place), rows)


def unfinished_ids(store: Store) -> list[int]:
    """The ids of the games that have not ended. None is replayed to find that out."""
    with store.reading() as log:
        return log.not_ending_with(GameEnded.STORED_AS[0])


def current_id(store: Store) -> int | None:
    with store.reading() as log:
        return log.current()


def choose(store: Store, game_id: int) -> None:
    """Make a game the current one."""
    if current_id(store) != game_id:
        with store.writing() as log:
            log.choose(game_id)


def refreshed(store: Store, saved: Saved) -> Saved:
    """Load the game as it stands now. If nobody has moved, this gives back the same object.

    It is cheap enough to call several times a second.
    """
    with store.reading() as log:
        rows = log.rows(saved.id)
    require_continued(store, saved, rows)
    return rebuild(saved.id, rows) if len(rows) > saved.version else saved


def require_continued(store: Store, saved: Saved, rows: Mapping[int, Row]) -> None:
    """Refuse rows that do not begin with the very events that were read before."""
    try:
        now = upgraded(from_row(rows[seq]) for seq in range(1, saved.version + 1))
    except (KeyError, BadEventError):
        raise replaced(store.path) from None
    if tuple(now) != saved.records:
        raise replaced(store.path)
