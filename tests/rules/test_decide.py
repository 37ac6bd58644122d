"""Given these events, when this command, then these events or this refusal."""

import pytest

from seabattle.errors import SeaBattleError
from seabattle.rules.cells import Cell
from seabattle.rules.chart import Result
from seabattle.rules.commands import Confirm, Fire, Forfeit, Place, Remark, Remove, Surrender
from seabattle.rules.decide import decide
from seabattle.rules.events import (
    FleetConfirmed,
    Forfeited,
    GameEnded,
    Mode,
    Player,
    Reason,
    ShipPlaced,
    ShipRemoved,
    Shot,
    Surrendered,
    Warned,
)
from seabattle.rules.game import Phase, replay
from seabattle.rules.ships import Ship, parse_ships
from tests.samples import CROWDING, FLEET, FLEET2, battle, decks, setup

ONE, TWO = Player


def placed(player, ships):
    return [ShipPlaced(player, ship) for ship in parse_ships(str(ships))]


def given(*events, mode=Mode.HVH):
    return replay(setup(mode), events)


def fire(player, cell):
    return Fire(player, Cell.parse(cell))


def shot(player, cell, result, turn, ship=None):
    return Shot(player, Cell.parse(cell), Result(result), turn, ship and Ship.parse(ship))


def place(player, ships):
    return Place(player, tuple(parse_ships(ships)))


def refusal(command, game):
    with pytest.raises(SeaBattleError) as caught:
        decide(command, game)
    return caught.value.code


def test_a_miss_passes_the_turn():
    assert decide(fire(ONE, "B1"), battle().game) == [shot(ONE, "B1", "miss", TWO)]


def test_a_hit_keeps_the_turn():
    assert decide(fire(ONE, "A1"), battle().game) == [shot(ONE, "A1", "hit", ONE)]


def test_the_last_deck_sinks_the_ship():
    assert decide(fire(ONE, "A2"), battle(shots=["A1"]).game) == [
        shot(ONE, "A2", "sunk", ONE, "A1-A2")
    ]


def test_a_one_cell_ship_is_sunk_rather_than_hit():
    assert decide(fire(ONE, "C1"), battle().game) == [shot(ONE, "C1", "sunk", ONE, "C1")]


def test_a_shot_beside_a_sunk_ship_is_a_legal_miss():
    assert decide(fire(ONE, "D1"), battle(shots=["C1"]).game) == [shot(ONE, "D1", "miss", TWO)]


def test_the_last_ship_ends_the_game():
    *earlier, last = decks(FLEET2)
    assert decide(fire(ONE, last), battle(shots=earlier).game) == [
        shot(ONE, last, "sunk", None, last),
        GameEnded(ONE, Reason.FLEET_SUNK),
    ]


def test_in_solo_play_a_miss_keeps_the_turn():
    assert decide(fire(ONE, "B1"), battle(Mode.SOLO).game) == [shot(ONE, "B1", "miss", ONE)]


@pytest.mark.parametrize("shots", [["A1"], ["C1"], ["B1", "J10"]])
def test_a_repeated_shot_is_refused(shots):
    assert refusal(fire(ONE, shots[0]), battle(shots=shots).game) == "already_shot"


def test_under_the_contest_option_a_repeated_shot_is_a_miss_that_changes_no_mark():
    before, after = (battle(Mode.CONTEST, ["A1"] * n, repeats_miss=True) for n in (1, 2))
    assert after.records[-1].event == shot(ONE, "A1", "miss", TWO)
    assert after.game.board(TWO).chart == before.game.board(TWO).chart


def test_nobody_fires_out_of_turn():
    assert refusal(fire(TWO, "A1"), battle().game) == "not_your_turn"


def test_nothing_happens_after_the_end():
    game = battle(shots=decks(FLEET2)).game
    assert {refusal(move, game) for move in (fire(ONE, "B1"), Surrender(TWO))} == {"game_over"}


def test_a_surrender_gives_the_game_to_the_other():
    assert decide(Surrender(TWO), battle().game) == [
        Surrendered(TWO),
        GameEnded(ONE, Reason.SURRENDER),
    ]


def test_nobody_surrenders_for_the_computer():
    assert refusal(Surrender(TWO), battle(Mode.HVC).game) == "not_human"


@pytest.mark.parametrize("ship", ["G10-J10", "J7-J10", "A10", "J1"])
def test_a_ship_may_lie_along_the_last_row_or_column(ship):
    assert decide(place(ONE, ship), given()) == placed(ONE, ship)


@pytest.mark.parametrize("ship", ["A4", "B1", "B5", "A5-A6", "C1-F1", "C1-G1"])
def test_a_ship_that_overlaps_touches_or_is_one_too_many_is_refused(ship):
    assert refusal(place(ONE, ship), given(*placed(ONE, "A1-A4"))) == "bad_fleet"


def test_ships_that_leave_no_room_for_the_rest_are_refused_at_once():
    assert refusal(place(ONE, CROWDING), given()) == "no_room"


def test_a_ship_is_taken_back_by_any_of_its_cells():
    game = given(*placed(ONE, "A1-A4"))
    assert decide(Remove(ONE, Cell.parse("A3")), game) == [ShipRemoved(ONE, Ship.parse("A1-A4"))]
    assert refusal(Remove(ONE, Cell.parse("B3")), game) == "no_ship"


def test_nine_ships_cannot_be_confirmed():
    assert refusal(Confirm(ONE), given(*placed(ONE, FLEET)[:9])) == "bad_fleet"


def test_the_battle_starts_when_both_fleets_are_confirmed():
    events = [*placed(ONE, FLEET), *placed(TWO, FLEET2), FleetConfirmed(TWO)]
    assert refusal(fire(ONE, "A1"), given(*events)) == "still_placing"
    game = given(*events, FleetConfirmed(ONE))
    assert (game.phase, game.turn) == (Phase.BATTLE, ONE)


def test_a_confirmed_fleet_stays_where_it_is():
    assert refusal(Remove(ONE, Cell.parse("A1")), battle().game) == "not_placing"


def test_one_forfeit_loses_and_two_bad_fleets_are_void():
    one, two = (Forfeited(player, Reason.BAD_FLEET, 0, 5) for player in Player)
    game = given(mode=Mode.CONTEST)
    assert decide(Forfeit((one,)), game) == [one, GameEnded(TWO, Reason.BAD_FLEET)]
    assert decide(Forfeit((one, two)), game) == [one, two, GameEnded(None, Reason.VOID)]


def test_only_a_contest_has_a_referee():
    assert refusal(Remark(Warned(ONE, "repeated_shot")), battle().game) == "illegal_move"
