"""Two known fleets, and short ways to build games of them."""

import sqlite3
import stat
import sys
from contextlib import closing
from uuid import uuid4

import pytest

from seabattle.games.draft import Draft
from seabattle.rules.cells import BOARD, Cell, cells_in
from seabattle.rules.commands import Confirm, Fire, Place
from seabattle.rules.events import GameStarted, Mode, Player, Seat
from seabattle.rules.fleet import Fleet
from seabattle.rules.levels import Level

FLEET = Fleet.parse("A1-A4 C1-C3 E1-E3 G1-G2 I1-I2 A6-B6 D6 F6 H6 J6")
FLEET2 = Fleet.parse("G10-J10 J1-J3 A10-C10 A1-A2 D4-E4 G7-H7 C1 F1 B6 E8")
FLEETS = {Player.ONE: FLEET, Player.TWO: FLEET2}
CROWDING = "F2 B6 C9 F8 B2-B3 I4-I5 E5-F5 I7-I9"
"""Legal ships that leave no room for the rest."""


def decks(fleet):
    return [str(cell) for ship in fleet.ships for cell in ship.cells]


def water(fleet):
    return [str(cell) for cell in cells_in(BOARD & ~fleet.mask)]


def setup(mode=Mode.HVH, **options):
    computer = Seat(level=Level.NORMAL)
    seats = {Mode.HVC: (Seat(), computer), Mode.CVC: (computer, computer)}
    options = {"seats": seats.get(mode, (Seat(), Seat())), "seed": 987654321} | options
    return GameStarted(uuid4(), mode, **options)


def battle(mode=Mode.HVH, shots=(), by_hand=False, **options):
    """An unsaved game of the two fleets, after these shots by whoever was on turn."""
    draft = Draft(setup(mode, **options))
    for player in draft.game.setup.defenders:
        draft.play(Place(player, FLEETS[player].ships, by_hand=by_hand))
        draft.play(Confirm(player))
    for cell in shots:
        draft.play(Fire(draft.game.turn, Cell.parse(cell)))
    return draft


def sql(path, script):
    """Run SQL on a save file as another program would."""
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


needs_modes = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)
