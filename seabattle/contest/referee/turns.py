"""Taking the turns of one contest game: asking each side, and giving its answer to the rules."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import cycle
from typing import Protocol
from uuid import uuid4

from seabattle.contest.intake.bots import Bot
from seabattle.contest.referee.program import ForfeitError
from seabattle.contest.terms import Terms
from seabattle.errors import SeaBattleError
from seabattle.games.draft import Draft
from seabattle.rules.cells import BOARD, Cell, cells_in
from seabattle.rules.commands import Confirm, Fire, Forfeit, Place, Remark
from seabattle.rules.decide import advance
from seabattle.rules.events import (
    Clocked,
    Fixture,
    Forfeited,
    GameStarted,
    Mode,
    PlayedOn,
    Player,
    Seat,
    Shot,
    Warned,
)
from seabattle.rules.fleet import Fleet
from seabattle.rules.game import Game


class Side(Protocol):
    """One side of a game. `place` and `shoot` raise `ForfeitError` rather than answer wrongly."""

    def place(self) -> Fleet: ...
    def shoot(self) -> Cell: ...
    def hear(self, shot: Shot) -> None: ...
    def warnings(self) -> list[Warned]: ...
    def clock(self) -> Clocked: ...


Sides = Mapping[Player, Side]


def new_draft(
    first: Player, terms: Terms, fixture: Fixture | None = None, bots: Sequence[Bot] = ()
) -> Draft:
    """Begin a contest game. Its seats are named after the `bots`, if they are given."""
    one, two = [Seat(bot.name, folder=bot.folder) for bot in bots] or (Seat(), Seat())
    return Draft(
        GameStarted(
            uuid4(),
            Mode.CONTEST,
            (one, two),
            first,
            repeats_miss=not terms.strict,
            fixture=fixture,
            sandboxed=terms.sandbox,
        )
    )


def place_fleets(draft: Draft, sides: Sides, instead: Mapping[Player, Fleet | None] = {}) -> None:
    """Have both sides place. A fleet in `instead` replaces the one that its side has chosen."""
    first, offences = draft.game.setup.first, []
    for player in (first, first.other):
        try:
            fleet = sides[player].place()
            draft.play(Place(player, (instead.get(player) or fleet).ships))
            draft.play(Confirm(player))
        except ForfeitError as forfeit:
            offences.append(forfeit.event)
        _record_warnings(draft, sides[player])
    if offences:
        _forfeit(draft, sides, offences)


def play_move(draft: Draft, sides: Sides, player: Player, *, plays_on: bool = False) -> Shot | None:
    """Have the player shoot, and return the shot, or None if the player has forfeited.

    With `plays_on`, a winning shot is held back while the loser's shooting is measured.
    """
    try:
        cell = sides[player].shoot()
    except ForfeitError as forfeit:
        _record_warnings(draft, sides[player])
        _forfeit(draft, sides, [forfeit.event])
        return None
    _record_warnings(draft, sides[player])
    if advance(draft.game, Fire(player, cell))[0].ending:  # Nothing can follow the winning shot.
        _record_clocks(draft, sides)
        if plays_on:
            with suppress(SeaBattleError, OSError):  # The game is won, whatever goes wrong now.
                draft.play(Remark(_play_on(draft.game, sides[player.other], player.other)))
    shot = draft.play(Fire(player, cell))[0]
    assert isinstance(shot, Shot)
    for side in sides.values():
        side.hear(shot)
    return shot


def _play_on(game: Game, side: Side, loser: Player) -> PlayedOn:
    """Let the loser sink the fleet in a copy of the game, in which its opponent only misses."""
    game, own = replace(game, setup=replace(game.setup, repeats_miss=True)), game.board(loser)
    water = cells_in(BOARD & ~own.decks)
    misses, cells = cycle(sorted(water, key=lambda cell: bool(cell.mask & own.chart.shot))), []
    try:
        while turn := game.turn:
            cell = side.shoot() if turn is loser else next(misses)
            game, (shot, *_) = advance(game, Fire(turn, cell))
            assert isinstance(shot, Shot)
            side.hear(shot)
            cells += [cell] if turn is loser else []
    except ForfeitError as forfeit:
        return PlayedOn(loser, tuple(cells), forfeit.event.reason)
    return PlayedOn(loser, tuple(cells))


def _forfeit(draft: Draft, sides: Sides, offences: list[Forfeited]) -> None:
    _record_clocks(draft, sides)
    draft.play(Forfeit(tuple(offences)))


def _record_warnings(draft: Draft, side: Side) -> None:
    for warning in side.warnings():
        draft.play(Remark(warning))


def _record_clocks(draft: Draft, sides: Sides) -> None:
    for side in sides.values():
        draft.play(Remark(side.clock()))
