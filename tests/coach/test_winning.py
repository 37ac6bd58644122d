"""The chance of winning. scripts/coach/check_winning.py checks its calibration in full."""

from dataclasses import replace
from statistics import fmean

import pytest

from scripts.coach.check_winning import positions
from seabattle import Chart, Level, Rules
from seabattle.coach.winning import turning_point, winning_chance, winning_chances
from seabattle.rules.events import Mode, Player
from tests.samples import FLEET, FLEET2, battle, decks


@pytest.mark.slow
@pytest.mark.parametrize("turns", ["again", "salvo"])
def test_the_favourite_wins_about_as_often_as_it_is_said_to(turns):
    found = positions(Rules(6, (3, 2, 1), turns=turns), (Level.HARD, Level.EASY), games=40)
    said = fmean(max(chance, 1 - chance) for chance, _won in found)
    assert fmean(won == (chance > 0.5) for chance, won in found) == pytest.approx(said, abs=0.08)
    assert said > 0.65


@pytest.mark.parametrize("turns", ["again", "one", "salvo"])
def test_with_one_single_left_each_the_chance_is_near_that_of_blind_search(turns):
    def last_single(fleet, cells):
        chart = Chart(sunk=fleet.mask ^ fleet.ships[-1].mask, rules=Rules(turns=turns))
        return replace(chart, misses=sum(each.mask for each in chart.unknown_cells()[cells:]))

    game = battle().game
    charts = (last_single(FLEET, 10), last_single(FLEET2, 5))
    boards = tuple(
        replace(each, chart=chart) for each, chart in zip(game.boards, charts, strict=True)
    )
    assert winning_chance(replace(game, boards=boards, turn=Player.ONE)) == pytest.approx(
        0.8, abs=0.05
    )


def test_the_chance_rises_with_the_hits_and_is_certain_only_at_the_end():
    events = [record.event for record in battle(Mode.HVH, decks(FLEET2)).records]
    *before, last = winning_chances(events).values()
    assert 0.5 < before[0] < before[10] < before[-1] < last == 1


def test_the_turning_point_is_the_last_change_of_the_lead_or_else_the_largest_gain():
    assert turning_point({1: 0.5, 2: 0.2, 3: 0.9, 4: 0.45, 5: 0.1, 6: 0}) == 4
    assert turning_point({1: 0.6, 2: 0.65, 3: 0.9, 4: 1}) == 3
    assert turning_point({1: 0.6}) is None
