"""A review's chances, its accuracy and its mistakes.

scripts/coach/check_review.py tries whole games.
"""

from random import Random

import pytest

from scripts.coach.check_review import events_of
from seabattle import Fleet, Rules, odds
from seabattle.ai.shooting import good_cells
from seabattle.ai.sparring import clear
from seabattle.ai.styles import generate
from seabattle.coach.hints import hint_for
from seabattle.coach.review import review_shots
from seabattle.coach.shot_review import GREAT_COST
from seabattle.rules.cells import cells_in
from tests.ai.charts import REFERENCE, charts_of


def test_a_count_that_is_not_exact_is_right_to_five_places():
    for chart, layouts, chances in REFERENCE:
        if layouts < 10**11:
            hint = hint_for(chart, exact_work=0)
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
    hint = hint_for(chart, work=0, fleets=3000)
    assert 0 < hint.doubt < 0.07
    assert hint.chances == pytest.approx(odds(chart).chances, abs=2 * hint.doubt)


def solo(sb, tmp_path, cells):
    """Fire at the fleet A1-C1 E5 of a small board, and return the review."""
    (tmp_path / "fleet").write_text("A1-C1 E5")
    sb("new", "--mode=solo", "--size=5", "--ships=3,1", "--fleet2", tmp_path / "fleet")
    for cell in cells.split():
        sb("fire", cell)
    sb("surrender")
    return sb("review", "--json").json


def test_forced_shots_and_those_among_alike_cells_are_left_out_of_the_accuracy(sb, tmp_path):
    review = solo(sb, tmp_path, "A1 B1 E3 C1 A5 D2 B5 E5")
    shots, player = review["shots"], review["players"]["1"]
    counted = [shot for shot in shots if shot["counted"]]
    assert [shot["cell"] for shot in counted] == ["A1", "E3", "D2"]
    assert player["counted"] == 3
    scores = [shot["chance"] / shot["best_chance"] for shot in counted]
    assert player["accuracy"] == pytest.approx(sum(scores) / 3)
    assert {"E3", "D2"} <= {shot["cell"] for shot in shots if shot["mistake"]} <= {"A1", "E3", "D2"}
    assert shots[2]["why"].endswith("1 place, and it covers C1, but none crosses E3.")
    assert "all cells alike: Player 1, 5 of 8." in " ".join(sb("review").out.split())


def test_with_no_shot_that_counts_there_is_no_accuracy(sb):
    sb("new", "--mode=solo", "--size=5", "--ships=1,1"), sb("fire", "C3"), sb("surrender")
    assert (
        sb("review", "--json").json["players"]["1"].items()
        >= {"accuracy": None, "counted": 0}.items()
    )
    for _time in range(2):
        stats = sb("stats")
        assert (stats.status, stats.err) == (0, "")


@pytest.mark.slow
def test_a_less_likely_cell_is_no_mistake_if_it_is_as_good_against_a_careful_hider():
    def least_likely_good_cell(chart):
        return min(cells_in(good_cells(chart)), key=odds(chart).at)

    fleets = (Fleet.random(seed, rules=Rules(6, (3, 2, 1, 1))) for seed in range(4))
    games = (events_of(clear(fleet, least_likely_good_cell)) for fleet in fleets)
    shots = [shot for game in games for shot in review_shots(game)]
    assert any(shot.counted and shot.cost >= GREAT_COST for shot in shots)
    assert not any(shot.mistake for shot in shots)
