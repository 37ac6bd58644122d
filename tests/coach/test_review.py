"""A review's chances and its verdict on a fleet.

scripts/coach/check_review.py tries whole games.
"""

from random import Random

import pytest

from seabattle import Fleet, Rules, computer, odds
from seabattle.ai.styles import generate
from seabattle.coach.concealment import Concealment, Grade, concealment_of
from seabattle.coach.hints import advise
from tests.ai.charts import REFERENCE, charts_of


def test_a_count_that_is_not_exact_is_right_to_five_places():
    for chart, layouts, chances in REFERENCE:
        if layouts < 10**11:
            hint = advise(chart, exact_work=0)
            assert not hint.exact
            assert hint.chances == pytest.approx(chances, abs=1e-5)
            assert [bool(each) for each in hint.chances] == [bool(each) for each in chances]
            unshot = [cell for cell in chart.rules.cells if not cell.mask & chart.shot]
            assert hint.is_best(max(unshot, key=lambda cell: chances[cell.index]))


@pytest.mark.parametrize(
    "rules", [Rules.named("western"), Rules(6, (5, 4, 4, 3, 3, 3, 2, 2, 2, 2), touching=True)]
)
def test_an_estimate_is_about_as_near_as_it_says(rules):
    order = Random(1).sample(rules.cells, len(rules.cells) // 2)
    chart = list(charts_of(generate("uniform", 1, 1, rules), order))[-1]
    hint = advise(chart, work=0, fleets=3000)
    assert 0 < hint.doubt < 0.07
    assert hint.chances == pytest.approx(odds(chart).chances, abs=2 * hint.doubt)


def test_a_fleet_spread_over_the_middle_is_weak_and_one_of_hards_is_better_than_random():
    middle = Fleet.parse("B2-E2 H2-H4 B5-D5 G7-H7 B8-B9 E8-E9 F5 J10 J1 J5")
    assert concealment_of(middle).grade is Grade.WEAK
    hidden = concealment_of(computer("hard", 100).place())
    assert hidden.grade in (Grade.GOOD, Grade.STRONG)
    assert hidden.random == pytest.approx(57.5, abs=2.5)


def test_the_grade_follows_from_the_three_means():
    assert [Concealment(shots, 57, 65).grade for shots in (54, 58, 61, 64)] == list(Grade)
