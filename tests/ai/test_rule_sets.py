"""The computer under rules other than the Russian."""

from statistics import fmean

import numpy as np
import pytest

from seabattle import Cell, Chart, Computer, Level, Rules, SeaBattleError, Ship, computer, odds
from seabattle.ai.hiding import water_beside
from seabattle.ai.puzzle import could_hit
from seabattle.ai.sparring import clear
from seabattle.ai.styles import STYLES, generate
from seabattle.coach.exploit import berths_of
from seabattle.coach.hints import hint_for
from tests.ai.charts import charts_of

RULES = [
    Rules.named("quick"),
    Rules.named("western"),
    Rules(size=5, ships=(5, 5, 5)),
    Rules(size=5, ships=(1,) * 9),
    Rules(size=5, ships=(5, 4, 4, 3, 3, 2, 2, 1), touching=True),
    Rules(size=6, ships=(3, 2, 2, 1, 1, 1, 1)),
]
each_rule_set = pytest.mark.parametrize("rules", RULES, ids=lambda rules: str(rules.ships))


@each_rule_set
@pytest.mark.parametrize("level", Level)
def test_every_level_places_a_fleet_and_sinks_one(level, rules):
    fleet = computer(level, 1, rules=rules).place()
    assert fleet.rules == rules
    shots = clear(fleet, computer(level, 2, rules=rules).aim).shots
    if level is not Level.EASY:
        assert all(map(could_hit, charts_of(fleet, shots), shots))


@pytest.mark.parametrize(("singles", "crowded"), [(2, False), (3, True)])
def test_the_long_ships_are_crowded_only_for_enough_singles(singles, crowded):
    rules = Rules(7, (3, 2, 2, *[1] * singles))

    def water(style):
        fleets = (generate(style, 1, number, rules) for number in range(40))
        return fmean(water_beside(berths_of(fleet)[:3], rules).bit_count() for fleet in fleets)

    assert (water("hard") > water("uniform") + 3) is crowded


@each_rule_set
def test_every_style_gives_a_fleet(rules):
    assert {generate(style, 1, 0, rules).rules for style in STYLES} == {rules}


@each_rule_set
def test_a_hint_has_a_chance_for_each_cell_of_the_board(rules):
    fleet = generate("uniform", 1, 0, rules)
    hint = hint_for(list(charts_of(fleet, rules.cells[::2]))[-1])
    assert [hint.at(cell) for cell in rules.cells] == list(hint.chances)
    assert sum(hint.chances) == pytest.approx(sum(rules.ships), abs=0.01)


@pytest.mark.parametrize(
    "call",
    [
        lambda: odds("A1"),
        lambda: odds(Chart(sunk=3, wrecks=[3])),
        lambda: odds(Chart(sunk=3, wrecks=frozenset({Ship.parse("E5-E6")}))),
        lambda: odds(Chart(rules=RULES[0])).at(Cell(9, 9)),
        lambda: Computer("expert", 1),
        lambda: computer("hard", 1.5),
        lambda: computer("hard", rules="western"),
        lambda: computer("easy").aim(None),
        lambda: computer("easy").aim(Chart(), stop=3),
    ],
)
def test_a_wrong_value_is_refused_at_once(call):
    with pytest.raises(SeaBattleError):
        call()


def test_a_seed_may_be_an_integer_of_any_type():
    assert Computer("hard", np.int8(3)) == computer("hard", np.int64(3)) == computer("hard", 3)
