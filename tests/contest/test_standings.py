from collections import Counter
from itertools import combinations
from random import Random

import pytest

from seabattle.contest.ratings import ratings
from seabattle.contest.schedule import round_robin
from seabattle.contest.standings import standings
from seabattle.text.columns import width
from seabattle.text.standings import cross_table_lines, standings_csv, standings_lines


@pytest.mark.parametrize(("entrants", "games"), [(2, 5), (5, 1), (6, 3), (30, 1), (30, 2)])
def test_every_pair_meets_equally_and_starts_are_shared(entrants, games):
    schedule = round_robin(entrants, games)
    assert [pairing.number for pairing in schedule] == list(range(1, len(schedule) + 1))
    for pair in combinations(range(entrants), 2):
        firsts = [pairing.first for pairing in schedule if pairing.entrants == pair]
        assert firsts == [firsts[0], firsts[0].other] * (games // 2) + [firsts[0]] * (games % 2)
    starts = Counter(pairing.entrants[pairing.first - 1] for pairing in schedule)
    assert all(abs(2 * starts[each] - games * (entrants - 1)) <= 1 for each in range(entrants))


def test_three_wins_to_one_are_191_points_with_the_binomial_error():
    best, other = ratings([[0, 3000], [1000, 0]])
    assert best.elo - other.elo == pytest.approx(191, abs=1)
    assert best.margin == other.margin == 6  # 1.96 * 173.7 / sqrt(4000 * 3 / 16) / 2


@pytest.mark.parametrize("wins", [0, 10, 100_000])
def test_a_clean_sweep_is_finite(wins):
    best, other = ratings([[0, wins], [0, 0]])
    assert 1500 <= best.elo == 3000 - other.elo < 3000
    assert 0 < best.margin < 1000
    assert (best.interval[0] > 1500) == bool(wins)


def test_the_interval_holds_the_true_rating_95_times_in_100():
    rng, inside = Random(1), []
    for _ in range(100):
        true = [rng.gauss(0, 200) for _ in range(8)]
        wins = [[0] * 8 for _ in true]
        for a, b in combinations(range(8), 2):
            chance = 1 / (1 + 10 ** ((true[b] - true[a]) / 400))
            wins[a][b] = sum(rng.random() < chance for _ in range(4))
            wins[b][a] = 4 - wins[a][b]
        for elo, rating in zip(true, ratings(wins), strict=True):
            inside.append(abs(1500 + elo - sum(true) / 8 - rating.elo) <= rating.margin)
    assert 0.93 <= sum(inside) / len(inside) <= 0.97


def test_thirty_long_and_hostile_names_fit_the_screen():
    rows = standings([f"\x1b[31m Константин Константинопольский {n}" for n in range(30)], [])
    lines = standings_lines(rows) + cross_table_lines(rows)
    assert all(line.isprintable() and width(line) <= 80 for line in lines)
    assert sum(line.count("0:0") for line in lines) == 30 * 29


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("+7", "'+7"),
        (" @x", "' @x"),
        ("-1", "'-1"),
        ("\t=1", "\\t=1"),
        ("a;=1", "a;'=1"),
        ("a-b", "a-b"),
    ],
)
def test_no_name_is_a_formula(name, cell):
    assert standings_csv(standings([name, "z"], [])).decode().splitlines()[1].split(",")[1] == cell
