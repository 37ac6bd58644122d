"""Under crowded rules the coach does a bounded amount of work. The tests count it, not time it."""

from collections import Counter

import pytest

from seabattle import Chart, Rules
from seabattle.ai.exact import odds_within, sweep
from seabattle.coach import hints, review

LONG_SHIPS = (5, 5, 5, 5, 4, 4, 4, 4, 4, 3, 3, 3)


@pytest.fixture
def work(monkeypatch):
    """Count the edges that the sweeps plan, and the fleets that the estimates draw."""
    done, choose, sample = Counter(), sweep._choose, hints.sample_and_worth

    def counted_choice(*given):
        sources, states = choose(*given)
        done["edges"] += len(sources)
        return sources, states

    def counted_sample(puzzle, rng, fleets):
        done["draws"] += fleets
        return sample(puzzle, rng, fleets)

    monkeypatch.setattr(sweep, "_choose", counted_choice)
    monkeypatch.setattr(hints, "sample_and_worth", counted_sample)
    monkeypatch.setattr(review, "cores", lambda: 1)
    hints._worked_out.cache_clear()
    return done


def test_every_command_is_quick_on_a_board_that_the_ships_fill(sb, work, tmp_path):
    ships = ",".join(map(str, LONG_SHIPS))
    sb("new", "--mode=solo", "--size=7", "--ships", ships, "--touching", "--seed=1")
    assert sb("hint", "--json").json["chances"] == [1] * 49
    for cell in ("D4", "A1", "C4", "G2"):
        sb("fire", cell)
    sb("surrender")
    assert sb("review", "--json").json["players"]["1"]["counted"] == 0
    for command in (["stats"], ["replay", "--html", tmp_path / "game.html"]):
        assert sb(*command).status == 0
    assert sb("train", "--json", "--size=7", "--ships", ships, "--touching").error == "no_lesson"
    assert work["draws"] == 0
    assert 0 < work["edges"] < 3_000_000


def test_a_hopeless_count_is_given_up_long_before_its_limit(work):
    limit = 100_000_000
    assert odds_within(Chart(rules=Rules(10, LONG_SHIPS, touching=True)), limit) is None
    assert 0 < work["edges"] * sweep._EDGE_WORK < limit / 3


def test_a_poor_sample_is_followed_by_one_more_try_and_no_more(work, monkeypatch):
    monkeypatch.setattr(hints, "HINT_WORK", 1_000_000)
    hint = hints.hint_for(
        Chart(rules=Rules(10, (5, 5, 4, 4, 4, 3, 3, 3, 2, 2, 2, 2))), work=0, fleets=500
    )
    assert work["draws"] == 500 + 1500
    assert not hint.exact
    assert hint.doubt > 0.1
