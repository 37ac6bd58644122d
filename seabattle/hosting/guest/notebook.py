"""What the guest's save file holds of a joined game.

While the game lasts it has an id and no events. Its stream of notes holds the seat and the news
seen so far, so that the game can be listed and drawn while the host is away. At the end its events
are appended ("it comes home"), and from then on it is a game like any other.

A game whose host has gone for good cannot come home, because the other fleet is still a secret. The
guest may abandon it alone. That is only a note, which holds until the game is joined again.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from seabattle.errors import SeaBattleError
from seabattle.games import own_games
from seabattle.games.forms import entry_json
from seabattle.games.saved_game import JOINED, add_game, joined_here, joined_ids, load
from seabattle.games.session import snapshot_of
from seabattle.games.snapshot import Entry, Snapshot
from seabattle.hosting.guest.reading_news import News, first_seen, read_news, records_of, same_start
from seabattle.hosting.links import Link, read_secret, write_secret
from seabattle.hosting.register import HostRole, digest, load_register
from seabattle.rules.events import Abandoned, GameEnded, Player, Reason
from seabattle.rules.game import Phase
from seabattle.store.codec import to_row
from seabattle.store.database import Store
from seabattle.store.errors import BadEventError, DamagedError
from seabattle.store.json_values import Json, from_json, to_json
from seabattle.store.log import Log
from seabattle.store.notes import Note

_GAME_JOINED, _NEWS_SEEN, _GAME_ABANDONED = "game_joined", "news_seen", "game_abandoned"


@dataclass(frozen=True, slots=True)
class Joining:
    """How a game was joined. It is the data of a `game_joined` note."""

    round: int
    seat: Player | None
    link: str
    """The name of the private file that holds the link."""


@dataclass(frozen=True, slots=True)
class _NewsSeen:
    """The events after number `after`, and the ships still to be placed, as the host told them."""

    after: int
    events: tuple[Json, ...]
    players: Json


@dataclass(frozen=True, slots=True)
class Joined:
    """A joined game as it was last seen."""

    joining: Joining
    told: Snapshot
    """The game as its host has told it."""
    abandoned_at: datetime | None = None
    """When the guest abandoned it without its host."""

    @property
    def seen(self) -> Snapshot:
        told, at = self.told, self.abandoned_at
        return abandoned_alone(told, at) if at and not told.view.ending else told


def abandoned_alone(game: Snapshot, at: datetime) -> Snapshot:
    """Give the game as the viewer ends it without its host. The other fleet stays unknown."""
    ending = GameEnded(None, Reason.ABANDONED)
    last = (
        Entry(game.version + 1, at, Abandoned(game.view.viewer)),
        Entry(game.version + 2, at, ending),
    )
    view = replace(game.view, phase=Phase.OVER, turn=None, shots_left=None, ending=ending)
    return Snapshot(game.id, view, game.entries + last)


def note_abandoned(store: Store, game: Snapshot) -> Snapshot:
    """End a joined game in this save file alone, and give it as it then is."""
    with store.writing() as log:
        log.notes.append(f"{JOINED}{game.id}", [note := Note(_GAME_ABANDONED, {})])
    return abandoned_alone(game, note.at)


def read_joined(store: Store, game_id: int) -> Joined:
    """Read a joined game from the save file alone, without asking its host."""
    with store.reading() as log:
        joining, seen, abandoned_at = _read_notes(log, game_id)
        is_home = log.version(game_id) > 0
    if is_home:
        return Joined(joining, snapshot_of(load(store, game_id), joining.seat))
    if not seen:
        raise DamagedError(
            "What was saved of the joined game {game} is damaged. "
            "“sb join” with its link fetches it again.",
            code="damaged_game",
            game=game_id,
        )
    return Joined(joining, seen, abandoned_at)


def read_joining(store: Store, game_id: int) -> Joining:
    with store.reading() as log:
        return _read_notes(log, game_id)[0]


def check_notes(log: Log) -> None:
    """Read the notes of every joined game, so that the damaged ones are named."""
    for game_id in joined_here(log):
        _read_notes(log, game_id)


def _read_notes(log: Log, game_id: int) -> tuple[Joining, Snapshot | None, datetime | None]:
    """Read the fields of a `Joined`. The game is its last sound state, or None once it is home."""
    stream, joining, abandoned_at = f"{JOINED}{game_id}", None, None
    events: list[Json] = []
    states: list[tuple[int, Json]] = []
    for note in log.notes.read(stream):
        try:
            if note.type == _GAME_JOINED:
                joining, abandoned_at = from_json(Joining, note.data), None
            elif note.type == _GAME_ABANDONED:
                abandoned_at = note.at
            elif 0 <= (news := from_json(_NewsSeen, note.data)).after <= len(events):
                events = [*events[: news.after], *news.events]
                state = {"events": events, "version": len(events), "players": news.players}
                states.append((note.seq, state))
        except BadEventError:
            log.notes.pass_over(stream, note.seq)
    if not joining:  # The seat is also noted elsewhere. The link has to be given again.
        uuid = log.uuid(game_id)
        joining = Joining(1, own_games.seats(log).get(uuid) if uuid else None, "")
    seen = first_unsound = None
    # Each state is in the form of a host's news, so that the same code reads and checks it.
    rest = {"round": joining.round, "seat": joining.seat, "whole": None, "rematch": None}
    for seq, state in () if log.version(game_id) else reversed(states):
        with suppress(SeaBattleError):
            seen = first_seen(game_id, read_news(state | rest))
            break
        first_unsound = seq
    if first_unsound:
        log.notes.pass_over(stream, first_unsound)
    return joining, seen, abandoned_at


def read_link(store: Store, game_id: int, joining: Joining) -> Link:
    """Read the link by which a game was joined from its private file."""
    if not (text := read_secret(store, joining.link)):
        raise SeaBattleError(
            "The link of game {game} is not on this machine. Give it again with “sb join”.",
            code="bad_link",
            game=game_id,
        )
    return Link.parse(text)


def note_seen(store: Store, game: Snapshot, after: int) -> int:
    """Save the game's events after number `after`, and give the number of the last one saved.

    A save file that is busy or read-only goes without them. The next command asks the host again.
    """
    kept = after

    def write(log: Log) -> None:
        nonlocal kept
        _write(log, game, after)
        kept = game.version

    store.cache(write, patient=game.view.ending is not None)
    return kept


def _write(log: Log, game: Snapshot, after: int) -> None:
    if log.uuid(game.id) != game.setup.uuid or log.version(game.id):
        return  # Another command has brought it home, or another file has taken this one's place.
    if game.view.ending:
        log.append(game.id, 0, [to_row(record) for record in records_of(game.entries)])
        return
    events = tuple(entry_json(game.id, entry) for entry in game.since(after))
    players = {str(who): {"unplaced": own.unplaced} for who, own in game.view.boards.items()}
    news = _NewsSeen(after, events, players)
    log.notes.append(f"{JOINED}{game.id}", [Note(_NEWS_SEEN, to_json(news))])


def join(store: Store, link: Link, news: News) -> int:
    """Make the game of this news the current one, and give its id. A new game is added first."""
    game = first_seen(0, news)
    with store.reading() as log:
        game_id = log.find(game.setup.uuid)
    takes_link = game_id is None or _takes_link(store, game_id, game)
    if takes_link:
        write_secret(store, digest(link.url), link.url)
    with store.writing() as log:
        game_id = log.find(game.setup.uuid) or add_game(log, game.setup, [])
        if takes_link:
            joining = Joining(news.round, news.seat, digest(link.url))
            log.notes.append(f"{JOINED}{game_id}", [Note(_GAME_JOINED, to_json(joining))])
            own_games.note_seat(log, game.setup.uuid, news.seat)
            _write(log, replace(game, id=game_id), 0)
        log.choose(game_id)
    return game_id


def _takes_link(store: Store, game_id: int, game: Snapshot) -> bool:
    """Tell whether a game that is in the save file already goes on by the new link.

    It refuses a host whose game only claims to be ours, and a seat that this file cannot hold.
    """
    is_joined, seat = game_id in joined_ids(store), game.view.viewer
    try:
        ours = read_joined(store, game_id).told if is_joined else snapshot_of(load(store, game_id))
    except DamagedError:
        if game_id not in joined_ids(store, elsewhere=True):
            raise
        return True
    if (
        not ours.setup.hosted
        or not same_start(ours.entries[0], game.entries[0])
        or (ours.view.ending and ours.entries != game.entries)
    ):
        raise SeaBattleError(
            "The host's game claims to be your game {game}, and is not. Nothing here has changed.",
            code="bad_host",
            game=game_id,
        )
    if not (role := load_register(store).roles.get(game.setup.series or game.setup.uuid)):
        # The watcher's link takes nobody's seat away, and a game that has come home keeps its seat.
        changes_seat = is_joined and seat is not ours.view.viewer
        return not (changes_seat and (seat is None or ours.view.ending))
    if seat is not (None if role is HostRole.WATCHES else Player.ONE):
        raise SeaBattleError(
            "Game {game} is hosted from this save file, and this link's place in it is not yours. "
            "To use the link on this machine, open it in a browser, or name another save file "
            "with --db.",
            code="not_your_seat",
            game=game_id,
        )
    return False
