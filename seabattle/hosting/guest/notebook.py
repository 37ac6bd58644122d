"""What the guest's save file holds of a joined game.

While the game lasts it has an id and no events. Its stream of notes holds the seat and what has
been seen, so that the game can be listed, and drawn, while the host is away. At the end its events
are appended, and it is a game like any other.
"""

from dataclasses import dataclass, replace
from typing import Any

from seabattle.errors import SeaBattleError
from seabattle.games.forms import entry_json
from seabattle.games.local import snapshot_of
from seabattle.games.own_games import note_seat
from seabattle.games.saved import JOINED, add_game, joined_ids, load
from seabattle.games.snapshot import Snapshot
from seabattle.hosting.guest.reading_news import News, first_seen, read_news, records_of, same_start
from seabattle.hosting.links import Link
from seabattle.hosting.register import digest, load_register
from seabattle.hosting.secrets import read_secret, write_secret
from seabattle.rules.events import Player
from seabattle.store.codec import to_row
from seabattle.store.database import Store
from seabattle.store.errors import DamagedError
from seabattle.store.json_values import Json
from seabattle.store.log import Log
from seabattle.store.notes import Note


@dataclass(frozen=True, slots=True)
class Joined:
    round: int
    link: str
    """The name of the private file that holds it."""
    seen: Snapshot


def read_joined(store: Store, game_id: int) -> Joined:
    with store.reading() as log:
        notes, is_home = log.notes.read(f"{JOINED}{game_id}"), log.version(game_id) > 0
    try:
        facts = _folded(notes)
        if is_home:
            seat = facts["seat"] and Player(facts["seat"])
        else:
            seen = first_seen(game_id, read_news(facts))
    except (SeaBattleError, LookupError, TypeError, ValueError):
        raise DamagedError(
            "What was saved of the joined game {game} is damaged.",
            code="damaged_game",
            game=game_id,
        ) from None
    seen = snapshot_of(load(store, game_id), seat) if is_home else seen
    return Joined(facts["round"], facts["link"], seen)


def _folded(notes: list[Note]) -> Json:
    """In the form of a host's news, so that the same code reads and checks it."""
    facts: dict[str, Any] = {"events": [], "whole": None, "rematch": None}
    for note in notes:
        if note.type == "game_joined":
            facts |= note.data
        else:
            events = facts["events"][: note.data["after"]] + note.data["events"]
            facts |= {"events": events, "version": len(events), "players": note.data["players"]}
    return facts


def read_link(store: Store, joined: Joined) -> Link:
    if not (text := read_secret(store, joined.link)):
        raise SeaBattleError(
            "The link of game {game} is not on this machine. Give it again with “sb join”.",
            code="bad_link",
            game=joined.seen.id,
        )
    return Link.parse(text)


def note_seen(store: Store, game: Snapshot) -> None:
    """If the save file cannot take it now, the next command asks the host again."""
    store.cache(lambda log: _write(log, game), patient=game.view.ending is not None)


def _write(log: Log, game: Snapshot) -> None:
    if log.uuid(game.id) != game.setup.uuid or log.version(game.id):
        return  # Another command has brought it home, or another file has taken this one's place.
    if game.view.ending:
        log.append(game.id, 0, [to_row(record) for record in records_of(game.entries)])
        return
    stream = f"{JOINED}{game.id}"
    last = log.notes.last(stream)
    # A note that was skipped is made up for, and one that another command wrote is not repeated.
    kept = last.data["after"] + len(last.data["events"]) if last and "after" in last.data else 0
    if kept < game.version:
        data = {
            "after": kept,
            "events": [entry_json(game.id, entry) for entry in game.since(kept)],
            "players": {who: {"unplaced": own.unplaced} for who, own in game.view.boards.items()},
        }
        log.notes.append(stream, [Note("news_seen", data)])


def join(store: Store, link: Link, news: News) -> int:
    """Make the game of this news the current one, with a place in the save file if it has none."""
    game = first_seen(0, news)
    with store.reading() as log:
        game_id = log.find(game.setup.uuid)
    takes_link = game_id is None or _takes_link(store, game_id, game)
    if takes_link:
        write_secret(store, digest(link.url), link.url)
    with store.writing() as log:
        game_id = log.find(game.setup.uuid) or add_game(log, game.setup, [])
        if takes_link:
            facts = {"round": news.round, "seat": news.seat, "link": digest(link.url)}
            log.notes.append(f"{JOINED}{game_id}", [Note("game_joined", facts)])
            note_seat(log, game.setup.uuid, news.seat)
            _write(log, replace(game, id=game_id))
        log.choose(game_id)
    return game_id


def _takes_link(store: Store, game_id: int, game: Snapshot) -> bool:
    """Whether a game that is here already is joined anew. A host cannot pass another off as it."""
    is_joined, seat = game_id in joined_ids(store), game.view.viewer
    ours = read_joined(store, game_id).seen if is_joined else snapshot_of(load(store, game_id))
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
    if not load_register(store).rounds(game.setup.series or game.setup.uuid):
        # Watching takes nobody's seat away, and a game that has come home keeps its own.
        changes_seat = is_joined and seat is not ours.view.viewer
        return not (changes_seat and (seat is None or ours.view.ending))
    if seat is not Player.ONE:
        raise SeaBattleError(
            "Game {game} is hosted from this save file, where you hold seat 1. To use this link "
            "on this machine, open it in a browser, or name another save file with --db.",
            code="not_your_seat",
            game=game_id,
        )
    return False
