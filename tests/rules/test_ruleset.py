import numpy as np
import pytest

from seabattle import BadRulesError, Cell, Chart, Fleet, Result, Rules, SeaBattleError, Ship
from seabattle.games.draft import Draft
from seabattle.rules.audit import audit
from seabattle.rules.commands import Confirm, Fire, Place
from seabattle.rules.events import Player
from tests.samples import FLEET, setup

SIDE_BY_SIDE = "A1-A5 B1-B4 C1-C3 D1-D3 E1-E2"


def battle(rules, shots):
    """Both players have the same fleet. Gives the game, and who fired each shot."""
    draft, shooters = Draft(setup(rules=rules)), ""
    for player in Player:
        draft.play(Place(player, Fleet.parse(SIDE_BY_SIDE, rules=rules).ships))
        draft.play(Confirm(player))
    for cell in shots.split():
        shooters += str(draft.game.turn)
        draft.play(Fire(draft.game.turn, Cell.parse(cell)))
    assert audit([record.event for record in draft.records]) == draft.game
    return draft.game, shooters


@pytest.mark.parametrize(
    ("turns", "shooters"), [("again", "111221"), ("one", "121212"), ("salvo", "111112")]
)
def test_how_the_turn_passes(turns, shooters):
    rules = Rules(ships=(5, 4, 3, 3, 2), touching=True, turns=turns)
    assert battle(rules, "A1 A2 J1 A3 J2 J3")[1] == shooters


def test_a_salvo_has_a_shot_for_each_ship_afloat():
    game, shooters = battle(Rules.named("salvo"), "E1 E2 J1 J2 J3 J1 J2 J3 J4 J5")
    assert (shooters, game.shots_left) == ("1111122221", 4)


def test_a_sinking_among_touching_ships_takes_only_its_own_decks_and_clears_nothing():
    game, _ = battle(Rules.named("salvo"), "D1 D2 E1 E2")
    chart = game.board(Player.TWO).chart
    assert (chart.rows()[:3], chart.afloat) == (("...x#.....",) * 2 + ("." * 10,), (5, 4, 3, 3))


@pytest.mark.parametrize("ship", [None, Ship.parse("A1-A3"), Ship.parse("B1")])
def test_a_sinking_among_touching_ships_must_name_the_right_ship(ship):
    chart = Chart(rules=Rules.named("western")).after(Cell(0, 0), Result.HIT)
    with pytest.raises(SeaBattleError) as refusal:
        chart.after(Cell(0, 1), Result.SUNK, ship=ship)
    assert refusal.value.code == "bad_ship"


def test_a_small_board_has_no_cells_beyond_it():
    quick = Rules.named("quick")
    chart = Chart(rules=quick).after(Cell.parse("G7"), Result.SUNK)
    assert chart.rows()[-2:] == (".....--", ".....-#")
    assert chart.unknown.bit_count() == 45
    with pytest.raises(SeaBattleError, match="H1 is off the 7×7 board"):
        chart.after(Cell.parse("H1"), Result.MISS)
    with pytest.raises(SeaBattleError, match="F1-H1 is off"):
        Fleet(map(Ship.parse, ["F1-H1", "A1-A2", "C1-C2", "A7", "C7"]), quick)


@pytest.mark.parametrize(
    "values",
    [
        {"size": 4},
        {"size": 11},
        {"ships": ()},
        {"ships": (6,)},
        {"ships": (0,)},
        {"ships": (1,) * 13},
        {"size": 5},
        {"size": 5, "ships": (5,) * 6, "touching": True},
    ],
)
def test_rules_that_cannot_be_played_are_refused(values):
    with pytest.raises(BadRulesError):
        Rules(**values)


def test_rules_are_a_value():
    assert Rules(10, [2, 3, 3, 4, 5], True, "one") == Rules.named("western")
    assert (Rules().name, Rules(size=9).name) == ("russian", None)


def test_any_integer_type_is_taken():
    nine = np.int64(9)
    chart = Chart(np.int64(1)).after(Cell(nine, nine), Result.MISS)
    assert chart == Chart(1 | 1 << 99)
    assert Rules(nine, np.array([3, 2])) == Rules(9, (3, 2))


@pytest.mark.parametrize(
    "call",
    [
        lambda: Cell(1.0, 2),
        lambda: Cell("1", 2),
        lambda: Cell(1, 2).name("de"),
        lambda: Cell.parse(11),
        lambda: Ship("A1", "A2"),
        lambda: Ship.parse(None),
        lambda: Fleet(["A1"]),
        lambda: Fleet(3),
        lambda: Chart(0.5),
        lambda: Chart(rules="western"),
        lambda: Chart().after((1, 2), Result.MISS),
        lambda: Chart().after(Cell(1, 2), "wounded"),
        lambda: FLEET.answer(None, Cell(1, 2)),
        lambda: FLEET.ship_at("A1"),
        lambda: Rules(size=7.0),
        lambda: Rules(ships="321"),
        lambda: Rules(turns="never"),
        lambda: Rules.named("chess"),
    ],
)
def test_other_values_are_refused_at_once(call):
    with pytest.raises(SeaBattleError):
        call()
