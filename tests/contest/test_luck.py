"""The rules of `improbable_luck`. Its rates are measured by scripts/simulate_luck.py."""

from itertools import count, permutations

import pytest

from seabattle.analysis.layouts import generate
from seabattle.contest.luck import Attack, hard_needs, improbable_luck


def attacks(entrants, games, shots, fixed=()):
    """A round robin in which `shots(shooter, hider, lap)` sink each fleet. A number is a fleet."""
    ids = count(1)
    for lap in range(games):
        for shooter, hider in permutations(range(entrants), 2):
            game, taken = next(ids), shots(shooter, hider, lap)
            fleet = (hider, 0 if hider in fixed else game)
            yield Attack(game, shooter, hider, fleet, taken, 20, taken)


def marked(*arguments, control=lambda *_: 55, **options):
    return improbable_luck(attacks(*arguments, **options), control)


@pytest.mark.parametrize("fixed", [(), (1,)])
def test_a_bot_that_never_misses_is_caught_in_four_games(fixed):
    found = marked(2, 4, lambda shooter, *_: 55 if shooter else 20, fixed=fixed)
    assert list(found) == [0]
    assert (found[0].games, found[0].shots) == ([1, 3, 5, 7], 20)
    assert found[0].chance == pytest.approx((5 / 6) ** 80)


def test_a_remembered_fleet_or_one_opponents_habit_is_no_luck():
    assert marked(2, 200, lambda shooter, hider, lap: 20 if lap else 55, fixed=(0, 1)) == {}
    assert marked(2, 200, lambda shooter, *_: 70 if shooter else 24) == {}


def test_a_bot_that_misses_every_other_shot_is_caught_in_a_class():
    found = marked(10, 2, lambda shooter, *_: 40 if shooter == 3 else 60)
    assert list(found) == [3]
    assert (len(found[3].games), found[3].shots, found[3].expected) == (18, 40, 55)
    assert found[3].chance < 1e-6


def test_fleets_that_others_clear_as_fast_are_no_evidence():
    assert marked(10, 4, lambda *_: 37) == {}


def test_fleets_that_our_own_player_clears_as_fast_are_no_evidence():
    def shots(shooter, *_):
        return 70 if shooter else 37

    assert list(marked(10, 4, shots)) == [0]
    assert marked(10, 4, shots, control=lambda *_: 38) == {}


def test_two_easy_opponents_do_not_mark_a_bot():
    assert marked(10, 10, lambda shooter, hider, _: 24 if shooter == 0 and hider < 3 else 55) == {}


def test_the_control_learns_from_the_fleets_that_it_is_shown():
    fleet = frozenset(generate("uniform", 1, 0).ships)
    assert hard_needs(fleet, [fleet] * 3) < 30 < hard_needs(fleet, [])
