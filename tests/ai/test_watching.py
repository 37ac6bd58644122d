"""How `hard` hides from an opponent whose shots it has seen, and the account that limits it."""

from functools import partial
from itertools import pairwise, permutations
from math import exp
from random import Random
from statistics import fmean

import pytest

from scripts.ai.bench_memory import in_order, their_shots
from seabattle.ai.hiding import hide
from seabattle.ai.past_games import REMEMBERED, PastGame
from seabattle.ai.sparring import clear
from seabattle.ai.stakes import blind_search, exposure, search_length
from seabattle.ai.watching import Watcher, lateness_in, watcher_of
from seabattle.rules.cells import CELLS, around, cells_in
from seabattle.rules.chart import Chart
from seabattle.rules.ruleset import RUSSIAN
from tests.samples import FLEET


def water_of(fleet):
    return RUSSIAN.board & ~around(sum(ship.mask for ship in fleet.ships[:6]))


def search(fleet, rng, liking):
    """Sink the long ships at once, and search open water first (1), last (-1) or at random (0)."""
    water = water_of(fleet)
    order = [cell for ship in fleet.ships[:6] for cell in ship.cells] + sorted(
        cells_in(water),
        key=lambda c: (-liking * (around(c.mask) & water).bit_count(), rng.random()),
    )
    return clear(fleet, lambda chart: next(c for c in order if c.mask & chart.unknown)).shots


def accounts(likings, seed=1):
    """Play a game for each liking, and return the watcher and its account after each game."""
    rng, watcher, found = Random(seed), Watcher(RUSSIAN), []
    for liking in likings:
        own = hide(rng, RUSSIAN, watcher.pulls_on)
        watcher.watch(own, search(own, rng, liking))
        found.append(watcher.account)
    return watcher, found


def risk(watcher):
    pulls = watcher.pulls_on(water_of(hide(Random(0))))
    return exposure([exp(pull) for pull in pulls.values()], 4) if pulls else 0


def test_a_stranger_gets_the_safe_plan():
    assert Watcher(RUSSIAN).pulls_on(RUSSIAN.board) == {}


def test_a_steady_habit_fills_the_account_and_the_risk_never_passes_it():
    for games in (1, 3, 8):
        watcher, found = accounts([-1] * games)
        assert 0 < risk(watcher) <= watcher.account
    assert found == sorted(found)
    assert risk(watcher) > 10


def test_a_shooter_who_breaks_its_habit_takes_back_the_account():
    watcher, found = accounts([-1] * 4 + [1])
    assert found[-1] < found[-2] / 2
    assert risk(watcher) < found[-2] / 2


@pytest.mark.slow
def test_forgetting_a_broken_habit_does_not_fill_the_account():
    rng, past, found = Random(1), [], []
    for liking in [-1] * 4 + [1] + [-1] * (REMEMBERED + 2):
        watcher = watcher_of(past[-REMEMBERED:], RUSSIAN)
        own = hide(rng, RUSSIAN, watcher.pulls_on)
        past.append(PastGame(Chart(), own=own, shots=search(own, rng, liking)))
        found.append(watcher.account)
    assert 0 < found[5] < 1 < 10 < found[-1]
    assert all(after < 3 * before for before, after in pairwise(found))


def test_a_shooter_with_no_habit_pays_in_nothing():
    assert fmean(accounts([0] * 6, seed)[1][-1] for seed in range(4)) < 2


def test_it_hides_where_a_fixed_order_comes_last():
    played = [their_shots(partial(in_order, shuffled=False), series, 12) for series in range(3)]
    assert fmean(length for each in played for length in each[-4:]) > 68  # The safe plan gets 62.


def test_the_length_of_a_search_is_that_of_its_last_ship():
    assert search_length([[0, 1, 0, 0], [0, 0, 1, 0]]) == 3
    assert search_length([[0.5, 0, 0, 0.5]]) == 2.5
    assert blind_search(6, 3) == fmean(map(max, permutations(range(1, 7), 3)))
    assert exposure([1] * 9, 1) == pytest.approx(0)
    assert exposure([0] * 8 + [1], 1) == pytest.approx(4)


def test_lateness_follows_the_search_and_ignores_repeated_shots():
    water = [cell for cell in CELLS if not FLEET.ship_at(cell)]
    lateness = lateness_in(FLEET, water)
    assert [lateness[cell.index] for cell in water] == pytest.approx(
        [(at + 0.5) / 100 - 0.5 for at in range(80)]
    )
    assert lateness[0] == pytest.approx(0.4)
    assert lateness_in(FLEET, [cell for cell in water for _twice in range(2)]) == lateness
