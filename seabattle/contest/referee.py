"""Refereeing one game. The rules core judges every fleet and shot; this only keeps the order."""

from collections.abc import Iterator, Mapping
from typing import Protocol
from uuid import uuid4

from seabattle.contest.program import ForfeitError
from seabattle.contest.terms import Terms
from seabattle.games.draft import Draft
from seabattle.rules.cells import Cell
from seabattle.rules.commands import Confirm, Fire, Forfeit, Place, Remark
from seabattle.rules.events import (
    Clocked,
    Fixture,
    Forfeited,
    GameStarted,
    Mode,
    Player,
    Seat,
    Shot,
    Warned,
)
from seabattle.rules.fleet import Fleet


class Side(Protocol):
    """One side of a game. `place` and `shoot` raise `ForfeitError` rather than answer wrongly."""

    def place(self) -> Fleet: ...
    def shoot(self) -> Cell: ...
    def hear(self, shot: Shot) -> None: ...
    def warnings(self) -> list[Warned]: ...
    def clock(self) -> Clocked: ...


Sides = Mapping[Player, Side]


def new_draft(
    names: tuple[str | None, str | None],
    first: Player,
    terms: Terms,
    fixture: Fixture | None = None,
) -> Draft:
    seats = (Seat(names[0]), Seat(names[1]))
    return Draft(
        GameStarted(
            uuid4(), Mode.CONTEST, seats, first, repeats_miss=not terms.strict, fixture=fixture
        )
    )


def referee(draft: Draft, sides: Sides) -> Iterator[None]:
    """Play the game into the draft, pausing after the placing and after each move."""
    _place(draft, sides)
    yield
    while player := draft.game.turn:
        _move(draft, sides, player)
        yield


def _place(draft: Draft, sides: Sides) -> None:
    first, offences = draft.game.setup.first, []
    for player in (first, first.other):
        try:
            draft.play(Place(player, sides[player].place().ships))
            draft.play(Confirm(player))
        except ForfeitError as forfeit:
            offences.append(forfeit.event)
        _record_warnings(draft, sides[player])
    if offences:
        _forfeit(draft, sides, offences)


def _move(draft: Draft, sides: Sides, player: Player) -> None:
    try:
        cell = sides[player].shoot()
    except ForfeitError as forfeit:
        _record_warnings(draft, sides[player])
        _forfeit(draft, sides, [forfeit.event])
        return
    _record_warnings(draft, sides[player])
    target = draft.game.board(player.other)
    if not target.decks & ~target.chart.shot & ~cell.mask:  # Nothing can follow the winning shot.
        _record_clocks(draft, sides)
    shot = draft.play(Fire(player, cell))[0]
    assert isinstance(shot, Shot)
    for side in sides.values():
        side.hear(shot)


def _forfeit(draft: Draft, sides: Sides, offences: list[Forfeited]) -> None:
    _record_clocks(draft, sides)
    draft.play(Forfeit(tuple(offences)))


def _record_warnings(draft: Draft, side: Side) -> None:
    for warning in side.warnings():
        draft.play(Remark(warning))


def _record_clocks(draft: Draft, sides: Sides) -> None:
    for side in sides.values():
        draft.play(Remark(side.clock()))
