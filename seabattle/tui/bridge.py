"""The moves of the full screen, made on a whole saved game."""

from collections.abc import Sequence
from itertools import groupby

from seabattle.games.moves import Arrange, Placement, Step, make_move
from seabattle.games.saved import Saved
from seabattle.rules.cells import Cell
from seabattle.rules.commands import Fire, Surrender, TakeHint
from seabattle.rules.events import Event, Mode, Player, Shot
from seabattle.rules.view import View
from seabattle.store.database import Store


def fire(store: Store, saved: Saved, cell: Cell, player: Player) -> Saved:
    return make_move(store, saved, Fire(player, cell))


def place(store: Store, saved: Saved, changes: Placement, player: Player) -> Saved:
    return make_move(store, saved, Arrange(player, changes))


def surrender(store: Store, saved: Saved, player: Player) -> Saved:
    return make_move(store, saved, Surrender(player))


def step(store: Store, saved: Saved) -> Saved:
    return make_move(store, saved, Step(1))


def record_hint(store: Store, saved: Saved, cell: Cell, player: Player) -> Saved:
    return make_move(store, saved, TakeHint(player, cell))


def last_shots(events: Sequence[Event], view: View) -> list[Event]:
    shots = [event for event in events if isinstance(event, Shot)]
    if view.setup.mode is Mode.SOLO:
        return list(shots[-1:])
    runs = [list(run) for _player, run in groupby(shots, key=lambda shot: shot.player)]
    return [shot for run in runs[-2:] for shot in run]
