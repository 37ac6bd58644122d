"""The rules of `improbable_luck`. Its rates are measured by scripts/contest/simulate_luck.py."""

from functools import cache
from itertools import count, permutations

import pytest

from seabattle.ai.styles import generate
from seabattle.contest.results.fair_play import Finding, finding_text
from seabattle.contest.results.luck import Attack, hard_needs, improbable_luck
from seabattle.rules.cells import Cell, cells_in, mask_of


@cache
def fleet(number):
    return generate("sequential", 1, number).mask


def in_runs(shots):
    """Give the results of sinking a fleet in this many shots, with all the misses in one run."""
    return "." * (shots - 20) + "x" * 20


def marked(entrants, games, results, fixed=(), control=lambda *_: 55):
    """Find the bots that are marked in a round robin.

    `results(shooter, hider, lap)` gives one attack's hits and misses, or a number for `in_runs`.
    """
    attacks, ids = [], count(1)
    for lap in range(games):
        for shooter, hider in permutations(range(entrants), 2):
            game, shots = next(ids), results(shooter, hider, lap)
            shots = in_runs(shots) if isinstance(shots, int) else shots
            decks = fleet(-hider if hider in fixed else game)
            attacks.append(Attack(game, shooter, hider, decks, shots, len(shots)))
    return improbable_luck(attacks, control)


@pytest.mark.parametrize("fixed", [(), (1,)])
def test_a_bot_that_never_misses_is_caught_in_four_games(fixed):
    found = marked(2, 4, lambda shooter, *_: 55 if shooter else 20, fixed)
    assert list(found) == [0]
    assert (found[0].games, found[0].shots) == ([1, 3, 5, 7], 20)
    assert found[0].chance == pytest.approx((5 / 6) ** 80)


def test_a_remembered_fleet_or_one_opponents_habit_is_no_luck():
    assert marked(2, 50, lambda shooter, hider, lap: 20 if lap else 55, fixed=(0, 1)) == {}
    assert marked(2, 50, lambda shooter, *_: 70 if shooter else 24) == {}


def test_a_fleet_that_is_mirrored_or_a_little_changed_may_be_remembered_too():
    def mirrored(decks):
        return mask_of(Cell(9 - cell.x, cell.y) for cell in cells_in(decks))

    def luck(fleets):
        shots = [55, *[20] * 40]
        pairs = enumerate(zip([fleet(0), *fleets], shots, strict=True))
        return improbable_luck([Attack(at, 0, 1, f, in_runs(n), n) for at, (f, n) in pairs])

    one_deck_less = [fleet(0) ^ cell.mask for cell in cells_in(fleet(0))]
    assert luck(one_deck_less + list(map(mirrored, one_deck_less))) == {}
    assert list(luck(map(fleet, range(1, 41)))) == [0]


def test_a_bot_that_needs_too_few_shots_against_everybody_is_caught():
    found = marked(10, 2, lambda shooter, *_: 40 if shooter == 3 else 60)
    assert list(found) == [3]
    assert (len(found[3].games), found[3].shots, found[3].expected) == (18, 40, 55)
    assert found[3].chance < 1e-6


def test_missing_every_other_shot_is_caught_even_where_a_learner_is_as_quick():
    def results(shooter, *_):
        return {3: ".x" * 20, 4: 40}.get(shooter, 60)

    found = marked(10, 2, results, control=lambda *_: 40)
    assert list(found) == [3]
    assert "40 shots for a fleet, and 100% of its misses were followed by a hit" in finding_text(
        Finding("improbable_luck", 18, luck=found[3])
    )


def test_fleets_that_others_clear_as_fast_are_no_evidence():
    assert marked(10, 4, lambda *_: 37) == {}


def test_fleets_that_our_own_player_learns_to_clear_as_fast_are_no_evidence():
    def shots(shooter, *_):
        return 70 if shooter else 42

    def learner(decks, seen):
        return 42 if len(seen) == 17 and decks not in seen else 62

    assert list(marked(10, 2, shots)) == [0]
    assert marked(10, 2, shots, control=learner) == {}


def test_two_easy_opponents_do_not_mark_a_bot():
    assert marked(10, 4, lambda shooter, hider, _: 24 if shooter == 0 and hider < 3 else 55) == {}


def test_the_control_learns_from_the_fleets_that_it_is_shown():
    assert hard_needs(fleet(0), [fleet(0)] * 3) < 30 < hard_needs(fleet(0), [])
