"""Reading what a host says, and checking it by the rules. None of its own sentences is shown.

A finished game comes with both fleets, so `rules/audit.py` checks it as it checks any saved game.
That audit cannot run while a fleet is hidden. Until the end, each move that needs no secret is
decided again, and an answer from a hidden fleet only has to be possible.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from seabattle.errors import SeaBattleError
from seabattle.games.presence import Presence, Sighting
from seabattle.games.saved_game import Saved
from seabattle.games.session import snapshot_of
from seabattle.games.snapshot import Entry, Snapshot
from seabattle.hosting.errors import bad_host, other_version, went_back
from seabattle.hosting.rounds import MOST_EVENTS, MOST_ROUNDS
from seabattle.rules.audit import audit, command_behind
from seabattle.rules.chart import Result
from seabattle.rules.commands import Fire
from seabattle.rules.decide import decide, keeps_turn
from seabattle.rules.events import (
    NAME_LIMIT,
    Event,
    FleetConfirmed,
    GameStarted,
    Player,
    ShipPlaced,
    ShipRemoved,
    Shot,
)
from seabattle.rules.game import Game, evolve
from seabattle.rules.view import HiddenShip, SeenEvent, view
from seabattle.store.codec import EVENT_TYPES, Record, from_line
from seabattle.store.json_values import Json, stored_time

_LONGEST_GAME = 2 * MOST_EVENTS + 300
_SHIP_EVENTS = (ShipPlaced.STORED_AS[0], ShipRemoved.STORED_AS[0])
_ANY_SHIP = "A1"


@dataclass(frozen=True, slots=True)
class News:
    """A host's reply whose form is right. `first_seen` and `updated` check it by the rules."""

    round: int
    seat: Player | None
    version: int
    entries: tuple[Entry, ...]
    """The latest entries of the move log. In a finished game, all of them."""
    over: bool
    unplaced: dict[Player, tuple[int, ...]]
    presence: Presence


@contextmanager
def _distrusting() -> Iterator[None]:
    """Turn whatever goes wrong with a host's data into the refusal `bad_host`."""
    try:
        yield
    except (SeaBattleError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise error if getattr(error, "code", "") == "other_version" else bad_host() from None


def read_news(reply: Any) -> News:
    """Read the JSON of a reply, or refuse it if its form is wrong."""
    with _distrusting():
        lines, version = reply["whole"] or reply["events"], reply["version"]
        _require(type(version) is type(reply["round"]) is int and type(lines) is list)
        _require(len(lines) <= version <= _LONGEST_GAME and 1 <= reply["round"] <= MOST_ROUNDS)
        entries = tuple(map(_entry, lines, range(version - len(lines) + 1, version + 1)))
        unplaced = {each: tuple(reply["players"][str(each)]["unplaced"]) for each in Player}
        _require(all(type(length) is int for each in unplaced.values() for length in each))
        seat, rematch = (
            None if reply[k] is None else Player(reply[k]) for k in ("seat", "rematch")
        )
        over, offered = bool(reply["whole"]), rematch not in (None, seat)
        presence = _presence(reply) if "presence" in reply else Presence({}, offered)
        return News(reply["round"], seat, version, entries, over, unplaced, presence)


def _presence(reply: Json) -> Presence:
    players = {}
    for player in Player:
        seen = reply["presence"][str(player)]
        players[player] = Sighting(_flag(seen["connected"]), _time(seen["last_seen"]))
    offered, may_abandon = _flag(reply["rematch_offered"]), _flag(reply["may_abandon"])
    return Presence(players, offered, may_abandon, _time(reply["abandon_from"]))


def _flag(value: object) -> bool:
    _require(type(value) is bool)
    return bool(value)


def _time(text: object) -> datetime | None:
    return None if text is None else stored_time(text)


def _entry(line: Json, seq: int) -> Entry:
    _require(line["seq"] == seq)
    if (line["type"], line["version"]) not in EVENT_TYPES:
        raise other_version()
    line = {key: value for key, value in line.items() if key != "text"}
    if line["type"] in _SHIP_EVENTS and line["ship"] is None:
        record = from_line(line | {"ship": _ANY_SHIP})
        assert isinstance(record.event, ShipPlaced | ShipRemoved)
        hidden = HiddenShip(record.event.player, isinstance(record.event, ShipRemoved))
        return Entry(seq, record.at, hidden)
    record = from_line(line)
    return Entry(seq, record.at, record.event)


def first_seen(game_id: int, news: News) -> Snapshot:
    """Give the game that this news tells from its first event."""
    return _snapshot(game_id, news.entries, news)


def updated(known: Snapshot, news: News) -> Snapshot:
    """Give the game after this news, or `known` itself if nothing is new.

    The news is refused if it contradicts what the host has said before.
    """
    if news.seat is not known.view.viewer or news.version - len(news.entries) > known.version:
        raise bad_host()
    if news.version <= known.version and not news.entries:
        return known
    entries = (*known.entries[: news.version - len(news.entries)], *news.entries)
    again = Snapshot.through(known.id, known.view, entries[: known.version]).entries
    if again != known.entries[: len(again)] or not same_start(known.entries[0], entries[0]):
        raise went_back()
    return known if news.version <= known.version else _snapshot(known.id, entries, news)


def same_start(one: Entry, other: Entry) -> bool:
    """Tell whether two first entries start one game. The seed, which may be hidden, is ignored."""
    with _distrusting():
        return one.at == other.at and _checked_start(one.event) == _checked_start(other.event)


def records_of(entries: Sequence[Entry]) -> tuple[Record, ...]:
    """Give the records of these entries, leaving out those of hidden ships."""
    return tuple(Record(e.at, e.event) for e in entries if not isinstance(e.event, HiddenShip))


def _snapshot(game_id: int, entries: Sequence[Entry], news: News) -> Snapshot:
    with _distrusting():
        _require(len(entries) == news.version)
        if news.over:
            _checked_start(entries[0].event)
            records = records_of(entries)
            whole = Saved(game_id, records, audit([record.event for record in records]))
            _require(whole.game.ending and whole.version == news.version)
            return snapshot_of(whole, news.seat)
        seen = view(_checked_in_play([entry.event for entry in entries], news.seat), news.seat)
        # No event tells which ships of a hidden fleet are still to be placed, so the news does.
        for player in set(seen.placing) - {news.seat}:
            _require(Counter(news.unplaced[player]) <= Counter(seen.setup.rules.ships))
            seen.boards[player] = replace(seen.boards[player], unplaced=news.unplaced[player])
        return Snapshot.through(game_id, seen, entries)


def _require(condition: object) -> None:
    if not condition:
        raise bad_host()


def _checked_start(event: SeenEvent) -> GameStarted:
    """Check a hosted game's first event, and give it without its seed."""
    if not isinstance(event, GameStarted):
        raise bad_host()
    audit([replace(event, seed=0)])
    _require(event.hosted and event.memory is None)
    _require(all(len(seat.name or "") <= NAME_LIMIT for seat in event.seats))
    return replace(event, seed=None)


def _checked_in_play(events: Sequence[SeenEvent], seat: Player | None) -> Game:
    """Check an unfinished game as this seat has seen it, and give it without the hidden ships."""
    game = Game.start(_checked_start(events[0]))
    hidden: Counter[Player] = Counter()
    fleet = len(game.setup.rules.ships)
    for event in events[1:]:
        match event:
            case HiddenShip(player, removed):
                hidden[player] += -1 if removed else 1
                _require(player is not seat and player in game.placing)
                _require(0 <= hidden[player] <= fleet)
                continue
            case FleetConfirmed(player) if player is not seat:
                _require(player in game.placing and hidden[player] == fleet)
            case Shot(player) if player.other is not seat:
                _check_answer(game, event)
            case ShipPlaced(player) | ShipRemoved(player) if player is not seat:
                raise bad_host()
            case _:
                _decide_again(game, event)
        game = evolve(game, event)
    return game


def _decide_again(game: Game, event: Event) -> None:
    command = command_behind([event], 0)
    _require(command and decide(command, game) == [event])


def _check_answer(game: Game, shot: Shot) -> None:
    """Refuse an answer that no hidden fleet could have given, as far as the chart shows."""
    decide(Fire(shot.player, shot.cell), game)  # The turn and the cell need no secret.
    _require((shot.turn is shot.player) == keeps_turn(game, shot.result) and shot.turn)
    before = game.board(shot.player.other).chart
    after = before.after(shot.cell, shot.result, shot.ship)
    _require((shot.ship is not None) == (shot.result is Result.SUNK))
    if shot.ship:
        _require(after.sunk ^ before.sunk == shot.ship.mask and shot.ship.length in before.afloat)
    _require(0 < sum(after.afloat) - after.hits.bit_count() <= after.unknown.bit_count())
