from random import Random

import pytest

from seabattle.ai.berths import rim
from seabattle.ai.sparring import BenchGame, Mean
from seabattle.ai.styles import STYLES, generate
from seabattle.coach.bench import share_won
from seabattle.coach.bench_words import duel_line
from seabattle.rules.cells import BOARD, cells_in
from tests.samples import FLEET, FLEET2


def bench_game(fleet, misses):
    water = Random(1).sample(cells_in(BOARD & ~fleet.mask), misses)
    return BenchGame(fleet, (*water, *cells_in(fleet.mask)), 0, 0)


def test_a_mean_has_its_standard_error():
    assert Mean.of([50, 52, 54, 56]) == Mean(53, pytest.approx((20 / 3) ** 0.5 / 2))
    assert Mean.of([50]) == Mean(50, None)


@pytest.mark.parametrize(("our_misses", "share"), [(9, 1), (10, 0.5), (11, 0)])
def test_fewer_misses_win_and_a_tie_goes_to_whoever_starts(our_misses, share):
    ours, theirs = bench_game(FLEET, our_misses), bench_game(FLEET2, 10)
    assert share_won([ours] * 4, [theirs] * 4).value == share


@pytest.mark.parametrize("style", STYLES)
def test_a_style_gives_fresh_fleets_and_the_same_ones_for_a_seed(style):
    fleets = [generate(style, 1, number) for number in range(3)]
    assert len(set(fleets)) == 3
    assert generate(style, 1, 2) == fleets[2]


def test_the_rim_and_the_centre_are_what_they_are_called():
    for number in range(10):
        assert all(not s.mask & ~rim() for s in generate("rim", 1, number).ships[:6])
        assert all(not s.mask & rim() for s in generate("centre", 1, number).ships[:6])


@pytest.mark.slow
def test_a_seed_gives_the_same_games_on_any_number_of_cores_and_nothing_is_saved(sb_process, db):
    options = ("bench", "--level", "easy", "--games", 12, "--seed", 5, "--json")
    one, two = (sb_process(*options, "--jobs", jobs).json for jobs in (1, 2))
    assert (one["shots"], one["histogram"]) == (two["shots"], two["histogram"])
    assert sum(one["histogram"].values()) == one["games"] == 12
    assert not db.exists()


def test_each_layout_of_a_file_is_played_once(sb, tmp_path):
    file = tmp_path / "layouts.txt"
    file.write_text(f"# two fleets\r\n{FLEET.grid().replace(chr(10), '')}\r\n\r\n{FLEET2}\r\n")
    text = sb("bench", "--layouts", file, "--jobs", 1).out
    assert "2 games" in text
    assert " ± " in text
    assert "█" in text


def test_a_bad_layout_is_refused_by_its_line(sb, tmp_path):
    (tmp_path / "layouts.txt").write_text(f"{FLEET}\n{'0' * 100}\n")
    refused = sb("bench", "--layouts", tmp_path / "layouts.txt")
    assert (refused.status, refused.out) == (1, "")
    assert "line 2" in refused.err


def test_hard_beats_easy_head_to_head(sb):
    duel = sb("bench", "--versus", "easy", "--games", 6, "--seed", 1, "--jobs", 1, "--json").json
    assert (duel["fleets"], duel["versus"]["fleets"]) == ("uniform", "hard")
    assert duel["won"]["value"] > 0.8


@pytest.mark.parametrize(
    "options",
    [
        ("--style", "zigzag"),
        ("--style", "rim", "--versus", "easy"),
        ("--games", 0),
        ("--level", "x"),
    ],
)
def test_options_that_make_no_sense_are_usage_errors(sb, options):
    assert sb("bench", *options).status == 2


def test_a_clean_sweep_is_not_given_as_a_certainty():
    won = share_won([bench_game(FLEET, 0)] * 50, [bench_game(FLEET2, 10)] * 50)
    assert (won.value, won.low, won.high) == (1, pytest.approx(0.913, abs=0.001), 1)
    assert "won 100.0 % (95% interval: 91.3 to 100.0)" in duel_line("hard", "easy", won)


def test_the_error_of_a_series_is_taken_across_the_series():
    assert Mean.across([1, 9, 2, 8, 3, 7], 2) == Mean(5, 0)


def test_in_a_series_hard_learns_the_one_fleet_of_a_file(sb, tmp_path):
    (tmp_path / "one.txt").write_text("A1-A5 B1-B4 J1-J3 D9-F9 E5-E6\n")
    options = ("--layouts", tmp_path / "one.txt", "--rules=western", "--seed=1", "--jobs=1")
    found = sb("bench", *options, "--series=3", "--games=4", "--json").json
    assert (found["games"], found["series"], found["rules"]["touching"]) == (6, 3, True)
    assert found["by_game"][0]["value"] > 25 > found["by_game"][2]["value"]


@pytest.mark.parametrize("rules", ["quick", "salvo"])
def test_two_who_remember_play_head_to_head_under_other_rules(sb, rules):
    said = sb("bench", "--rules", rules, "--versus=hard", "--series=2", "--games=2", "--jobs=1").out
    assert said.count("Game of the series") == 2
    assert "95% interval" in said
