from random import Random

import pytest

from scripts.contest.simulate_ratings import coverage, round_robin, verdicts
from seabattle.contest.results.ratings import gaps, ratings
from seabattle.contest.tournaments.sprt import SequentialTest
from seabattle.rules.events import Player


def test_three_wins_to_one_are_191_points_with_the_binomial_error():
    best, other = ratings([[0, 3000], [1000, 0]])
    assert best.elo - other.elo == pytest.approx(191, abs=1)
    # Twice 1.96 * 173.7 / sqrt(4000 * 3 / 16) / 2.
    assert best.high - best.low == pytest.approx(12.4, abs=1)


@pytest.mark.parametrize("wins", [0, 10, 100_000])
def test_a_clean_sweep_is_finite(wins):
    best, other = ratings([[0, wins], [0, 0]])
    assert 1500 <= best.elo == 3000 - other.elo < 3000
    assert best.low < best.elo < best.high < 5000
    assert (best.low > 1500) == bool(wins)


@pytest.mark.slow
@pytest.mark.parametrize("spread", [200, 600])
def test_the_interval_holds_the_true_rating_95_times_in_100(spread):
    assert 0.92 <= coverage(Random(1), entrants=10, games=2, spread=spread, fields=100) <= 0.98


def test_more_wins_never_rate_lower_in_a_large_field():
    rng = Random(1)
    wins = round_robin(rng, [rng.gauss(0, 600) for _ in range(100)], 2)
    elos = [
        elo for _, elo in sorted(zip(map(sum, wins), (r.elo for r in ratings(wins)), strict=True))
    ]
    assert elos == sorted(elos)


def test_the_sequential_test_keeps_its_error_rates():
    equal, _length = verdicts(Random(1), 0.5, 400)
    assert 0.92 <= equal[None] / 400 <= 0.98
    ahead, _length = verdicts(Random(1), 0.6, 400)
    assert ahead[Player.ONE] / 400 >= 0.92
    assert ahead[Player.TWO] == 0


def test_twenty_wins_in_a_row_settle_it_and_void_games_count_for_nothing():
    test = SequentialTest()
    for winner in [Player.TWO, None] * 19:
        test.add(winner)
    assert not test.is_over
    test.add(Player.TWO)
    assert (test.is_over, test.verdict) == (True, Player.TWO)


def test_copies_that_won_six_five_and_one_of_twelve_are_tied_but_the_ends_are_not():
    wins = [
        [0, 2, 2, 2, 2, 2, 2],
        [0, 0, 2, 2, 2, 2, 2],
        [0, 0, 0, 2, 2, 2, 2],
        [0, 0, 0, 0, 2, 2, 2],
        [0, 0, 0, 0, 0, 2, 2],
        [0, 0, 0, 0, 0, 0, 1],
        [0, 0, 0, 0, 0, 1, 0],
    ]
    wins[4][3], wins[3][4], wins[3][2], wins[2][3] = 1, 1, 1, 1
    assert list(map(sum, wins))[3:6] == [6, 5, 1]
    table = list(gaps(wins))
    assert all(gap.is_tie for row in table[3:6] for gap in row[3:6])
    assert not table[0][6].is_tie
    assert table[0][6].lead == -table[6][0].lead


def test_an_entrant_that_has_not_played_yet_is_tied_with_everybody():
    *_, late = gaps([[0, 50, 0], [0, 0, 0], [0, 0, 0]])
    assert [(gap.is_tie, gap.games_needed(0)) for gap in late] == [(True, None)] * 3
