from math import inf
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seabattle import Cell, Chart, ImpossibleChartError, computer, odds
from seabattle.ai.berths import by_cell
from seabattle.ai.estimates import sample, shares_by_room
from seabattle.ai.exact import odds_within
from seabattle.ai.exact.counting import count_fleets
from seabattle.ai.exact.greedy import greedy_shot
from seabattle.ai.exact.sweep import plan_sweep
from seabattle.ai.puzzle import could_hit, puzzle_of
from seabattle.rules.cells import BOARD, CELLS, cells_in
from tests.ai.charts import REFERENCE, charts_of, marked
from tests.samples import FLEET, FLEET2

POSITIONS = pytest.mark.parametrize(
    ("chart", "layouts", "chances"), REFERENCE, ids=[str(each[1]) for each in REFERENCE]
)


@POSITIONS
def test_the_odds_match_the_reference(chart, layouts, chances):
    found = odds(chart)
    assert found.layouts == layouts
    assert [found.at(cell) for cell in CELLS] == pytest.approx(chances, abs=1e-9)


@POSITIONS
def test_weighted_samples_come_close_to_the_reference(chart, layouts, chances):
    estimate = by_cell(sample(puzzle_of(chart), Random(layouts), 10_000))
    errors = [abs(estimate[cell.index] - chances[cell.index]) for cell in cells_in(chart.unknown)]
    assert max(errors) < 0.04
    assert sum(errors) / len(errors) < 0.008


@POSITIONS
def test_a_cell_could_hit_exactly_when_its_chance_is_not_zero(chart, layouts, chances):
    unshot = cells_in(BOARD & ~chart.shot)
    assert [c for c in unshot if could_hit(chart, c)] == [c for c in unshot if chances[c.index]]


def test_the_estimate_by_room_picks_nearly_the_best_cell():
    shares = []
    for chart, _, chances in REFERENCE:
        if not chart.hits:
            estimate, cells = by_cell(shares_by_room(puzzle_of(chart))), cells_in(chart.unknown)
            pick = max(cells, key=lambda cell: estimate[cell.index])
            shares.append(chances[pick.index] / max(chances[cell.index] for cell in cells))
    assert len(shares) > 10
    assert sum(shares) / len(shares) > 0.95


def test_exact_greedy_fires_at_a_likeliest_cell():
    for chart, layouts, chances in REFERENCE:
        if layouts < 10**10:
            best = max(chances[cell.index] for cell in cells_in(chart.unknown))
            assert chances[greedy_shot(chart, Random(1)).index] == best


def test_a_sunk_fleet_is_the_only_layout():
    found = odds(Chart(sunk=FLEET.mask))
    assert (found.layouts, sum(found.chances), found.at(Cell.parse("A1"))) == (1, 20, 1)


def test_counting_gives_up_past_its_allowance():
    assert odds_within(Chart(), 1000) is None


@pytest.mark.parametrize(
    ("chart", "cause"),
    [
        (marked(hits="A1 B2"), "no ship afloat can lie at A1"),
        (marked(hits="A1 A2 A3 A4"), "no ship afloat can lie at A1, A2, A3, A4"),
        (marked(hits="A1", misses="A2 B1"), "no ship afloat can lie at A1"),
        (marked(sunk="A1 A2 B1"), "make no ship"),
        (marked(sunk="A1 B2"), "touches another"),
        (marked(sunk="A1 C1 E1 G1 I1"), "too many 1-deck ships"),
        (marked(hits="A1 C2 E3 G4 I5 A7 C8"), "no room"),
        (Chart(misses=BOARD >> 40), "no room"),
        (Chart(misses=1, hits=1), "overlap"),
        (Chart(misses=1 << 100), "off the board"),
    ],
)
def test_an_impossible_chart_is_refused_with_its_cause(chart, cause):
    for ask in (odds, computer("easy").aim, computer("normal").aim, computer("hard").aim):
        with pytest.raises(ImpossibleChartError, match=cause):
            ask(chart)


@pytest.mark.slow
@settings(max_examples=60)
@given(st.permutations(CELLS), st.integers(35, 75), st.sets(st.sampled_from(CELLS), max_size=3))
def test_the_search_and_the_count_agree_on_what_is_possible(order, shots, false_misses):
    chart = list(charts_of(FLEET2, order))[shots]
    misses = chart.misses | sum(cell.mask for cell in false_misses) & ~chart.shot
    chart = Chart(misses, chart.hits, chart.sunk)
    try:
        found = odds(chart)
    except ImpossibleChartError as refusal:
        assert misses & FLEET2.mask
        if "no room" in str(refusal):
            assert counted(chart) == 0
    else:
        assert sum(found.counts) == 20 * found.layouts > 0
        assert all(could_hit(chart, c) == bool(found.at(c)) for c in cells_in(chart.unknown))


def counted(chart):
    """Count the fleets by the sweep alone, without the search that refuses a chart first."""
    return count_fleets(plan_sweep(puzzle_of(chart), inf))[0]
