"""Reading what a host says. Nothing in it is taken on trust, and none of its prose is shown."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from seabattle.errors import SeaBattleError
from seabattle.games.local import snapshot_of
from seabattle.games.saved import Saved
from seabattle.games.snapshot import Entry, Snapshot
from seabattle.hosting.rounds import MOST_EVENTS, MOST_ROUNDS
from seabattle.hosting.wire import other_version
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
from seabattle.store.json_values import Json

_LONGEST_GAME = 2 * MOST_EVENTS + 300
_SHIP_EVENTS = (ShipPlaced.STORED_AS[0], ShipRemoved.STORED_AS[0])
_ANY_SHIP = "A1"


@dataclass(frozen=True, slots=True)
class News:
    """It is well formed. Whether it fits the game is for `updated` to say."""

    round: int
    seat: Player | None
    rematch: Player | None
    version: int
    entries: tuple[Entry, ...]
    """The last ones; in a finished game, all."""
    over: bool
    unplaced: dict[Player, tuple[int, ...]]


def bad_host() -> SeaBattleError:
    return SeaBattleError(
        "The host's reply is not a game by the rules, so it was not taken.",
        code="bad_host",
    )


@contextmanager
def _distrusting() -> Iterator[None]:
    try:
        yield
    except (SeaBattleError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise error if getattr(error, "code", "") == "other_version" else bad_host() from None


def read_news(reply: Any) -> News:
    with _distrusting():
        lines, version = reply["whole"] or reply["events"], reply["version"]
        require(type(version) is type(reply["round"]) is int and type(lines) is list)
        require(len(lines) <= version <= _LONGEST_GAME and 1 <= reply["round"] <= MOST_ROUNDS)
        entries = tuple(map(_entry, lines, range(version - len(lines) + 1, version + 1)))
        unplaced = {each: tuple(reply["players"][str(each)]["unplaced"]) for each in Player}
        require(all(type(length) is int for each in unplaced.values() for length in each))
        seat, rematch = (
            None if reply[k] is None else Player(reply[k]) for k in ("seat", "rematch")
        )
        return News(reply["round"], seat, rematch, version, entries, bool(reply["whole"]), unplaced)


def _entry(line: Json, seq: int) -> Entry:
    require(line["seq"] == seq)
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
    """From news that tells the game from its start."""
    return _snapshot(game_id, news.entries, news)


def updated(known: Snapshot, news: News) -> Snapshot:
    """`known` itself if the news tells nothing new. A host may not go back on what it has said."""
    if news.seat is not known.view.viewer or news.version - len(news.entries) > known.version:
        raise bad_host()
    if news.version <= known.version and not news.entries:
        return known
    entries = (*known.entries[: news.version - len(news.entries)], *news.entries)
    again = Snapshot.through(known.id, known.view, entries[: known.version]).entries
    if again != known.entries[: len(again)] or not same_start(known.entries[0], entries[0]):
        raise went_back()
    return known if news.version <= known.version else _snapshot(known.id, entries, news)


def went_back() -> SeaBattleError:
    return SeaBattleError(
        "The host's record of this game differs from what it said before. If its save file was "
        "restored from a copy, “sb join” with the link takes the record as it is now.",
        code="bad_host",
    )


def same_start(one: Entry, other: Entry) -> bool:
    """Whether two first entries are one game's. Only a finished game's has the seed."""
    with _distrusting():
        return one.at == other.at and checked_start(one.event) == checked_start(other.event)


def records_of(entries: Sequence[Entry]) -> tuple[Record, ...]:
    """Of those that are no secret."""
    return tuple(Record(e.at, e.event) for e in entries if not isinstance(e.event, HiddenShip))


def _snapshot(game_id: int, entries: Sequence[Entry], news: News) -> Snapshot:
    with _distrusting():
        require(len(entries) == news.version)
        if news.over:
            checked_start(entries[0].event)
            records = records_of(entries)
            whole = Saved(game_id, records, audit([record.event for record in records]))
            require(whole.game.ending and whole.version == news.version)
            return snapshot_of(whole, news.seat)
        seen = view(checked_in_play([entry.event for entry in entries], news.seat), news.seat)
        # Which of a hidden fleet's ships are still to be placed is told by no event.
        for player in set(seen.placing) - {news.seat}:
            require(Counter(news.unplaced[player]) <= Counter(seen.setup.rules.ships))
            seen.boards[player] = replace(seen.boards[player], unplaced=news.unplaced[player])
        return Snapshot.through(game_id, seen, entries)


class ImpossibleError(ValueError):
    """No game by the rules gives these events."""


def require(condition: object) -> None:
    if not condition:
        raise ImpossibleError


def checked_start(event: SeenEvent) -> GameStarted:
    """Without the seed, as a view of a game in play has it."""
    if not isinstance(event, GameStarted):
        raise ImpossibleError
    audit([replace(event, seed=0)])
    require(event.hosted and event.memory is None)
    require(all(len(seat.name or "") <= NAME_LIMIT for seat in event.seats))
    return replace(event, seed=None)


def checked_in_play(events: Sequence[SeenEvent], seat: Player | None) -> Game:
    """The unfinished game that this seat has seen, with no ships in a hidden fleet."""
    game = Game.start(checked_start(events[0]))
    hidden: Counter[Player] = Counter()
    fleet = len(game.setup.rules.ships)
    for event in events[1:]:
        match event:
            case HiddenShip(player, removed):
                hidden[player] += -1 if removed else 1
                require(player is not seat and player in game.placing)
                require(0 <= hidden[player] <= fleet)
                continue
            case FleetConfirmed(player) if player is not seat:
                require(player in game.placing and hidden[player] == fleet)
            case Shot(player) if player.other is not seat:
                _check_answer(game, event)
            case ShipPlaced(player) | ShipRemoved(player) if player is not seat:
                raise ImpossibleError
            case _:
                _decide_again(game, event)
        game = evolve(game, event)
    return game


def _decide_again(game: Game, event: Event) -> None:
    command = command_behind([event], 0)
    require(command and decide(command, game) == [event])


def _check_answer(game: Game, shot: Shot) -> None:
    decide(Fire(shot.player, shot.cell), game)  # The turn and the cell need no secret.
    require((shot.turn is shot.player) == keeps_turn(game, shot.result) and shot.turn)
    before = game.board(shot.player.other).chart
    after = before.after(shot.cell, shot.result, shot.ship)
    require((shot.ship is not None) == (shot.result is Result.SUNK))
    if shot.ship:
        require(after.sunk ^ before.sunk == shot.ship.mask and shot.ship.length in before.afloat)
    require(0 < sum(after.afloat) - after.hits.bit_count() <= after.unknown.bit_count())
