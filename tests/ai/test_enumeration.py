"""The odds and the search against plain enumeration, on small boards under random rules."""

from collections import Counter
from math import comb
from random import Random

import pytest

from seabattle import BadRulesError, Chart, ImpossibleChartError, Rules, TooManyFleetsError, odds
from seabattle.ai.exact import sweep
from seabattle.ai.puzzle import could_hit
from seabattle.ai.styles import generate
from seabattle.rules.cells import cells_in
from seabattle.rules.ships import positions
from tests.ai.charts import charts_of


def fleets_fitting(chart):
    """Count the fleets that fit by their decks afloat, using nothing but the rules."""
    rules = chart.rules

    def place(lengths, taken, decks, start):
        if not lengths:
            yield from [decks] * (chart.hits & ~decks == 0)
            return
        for at, ship in enumerate(positions(lengths[0], rules.size)[start:], start):
            if not ship.mask & taken and ship.mask & ~chart.hits:
                after = at + 1 if lengths[1:2] == lengths[:1] else 0
                zone = ship.mask if rules.touching else ship.zone
                yield from place(lengths[1:], taken | zone, decks | ship.mask, after)

    return Counter(place(chart.afloat, chart.misses | rules.zone(chart.sunk), 0, 0))


def random_chart(rng):
    """Return a chart from a real game under random rules, now and then with a false miss."""
    size, touching = rng.choice((5, 5, 6)), rng.random() < 0.5
    ships = rng.choices(range(1, 6), k=rng.randint(1, 5))
    try:
        rules = Rules(size, ships, touching)
    except BadRulesError:
        return random_chart(rng)
    order = rng.sample(rules.cells, len(rules.cells))
    fewest = len(order) // 3 if len(ships) > 3 else 0
    charts = list(charts_of(generate("sequential", 0, rng.random(), rules), order))
    chart = rng.choice(charts[fewest : -size * 2])
    false_miss = order[-1].mask * (rng.random() < 0.3)
    return Chart(chart.misses | false_miss, chart.hits, chart.sunk, rules, chart.wrecks)


@pytest.mark.parametrize("seed", range(10))
def test_the_odds_equal_plain_enumeration(seed):
    rng = Random(seed)
    for chart in (random_chart(rng) for _ in range(25)):
        if not (fleets := fleets_fitting(chart)):
            with pytest.raises(ImpossibleChartError):
                odds(chart)
            continue
        counts = tuple(
            sum(count for decks, count in fleets.items() if (decks | chart.sunk) & cell.mask)
            for cell in chart.rules.cells
        )
        found = odds(chart)
        assert (found.layouts, found.counts) == (fleets.total(), counts)
        assert all(could_hit(chart, c) == bool(found.at(c)) for c in cells_in(chart.unknown))


@pytest.mark.slow
def test_the_empty_western_chart_has_the_known_number_of_fleets():
    assert odds(Chart(rules=Rules.named("western"))).layouts == 15_046_987_768


def test_singles_that_may_touch_take_any_cells():
    found = odds(Chart(rules=Rules(ships=[2] + [1] * 11, touching=True)))
    assert found.layouts == 180 * comb(98, 11)


def test_a_count_too_large_for_a_float_is_exact():
    found = odds(Chart(rules=Rules(ships=[3] + [2] * 11, touching=True, size=9)))
    assert found.layouts > 2**53
    assert sum(found.counts) == 25 * found.layouts
    assert found.counts == found.counts[::-1]


def test_a_count_that_would_take_too_much_memory_is_refused(monkeypatch):
    monkeypatch.setattr(sweep, "_MOST_WORDS", 100_000)
    with pytest.raises(TooManyFleetsError, match="more shots"):
        odds(Chart(rules=Rules(ships=(5, 5, 4, 4, 3, 3, 2, 2), touching=True)))
