import pytest

from tests.contest.bots import DECKS, FIRE, PATIENT, WATER, make_bot, needs_sh

pytestmark = needs_sh

EVERY_CELL = DECKS + WATER


def check(sb, folder, *options, **bot):
    make_bot(folder / "bot", **{"shots": EVERY_CELL} | bot)
    return sb("bot", "check", folder / "bot", *PATIENT, *options)


def test_a_good_bot_is_shown_step_by_step_and_nothing_is_saved(sb, tmp_path, db):
    outcome = check(sb, tmp_path, move=f"echo thinking $n; {FIRE}", shoots_at_once=True)
    assert outcome.status == 0
    assert outcome.out.count(" sunk\n") == 10
    for said in ("| thinking 2", "slowest", "also shoots", "same fleet", "Passed"):
        assert said in outcome.out
    assert not db.exists()


def test_a_bot_that_would_forfeit_is_told_why(sb, tmp_path):
    outcome = check(sb, tmp_path, move="echo oops; echo 3 4 > command.txt")
    assert outcome.status == 1
    for said in ("move 1", "bad shot", "“3 4”", "| oops", "Failed"):
        assert said in outcome.out


def test_a_bot_with_no_fleet_fails(sb, tmp_path):
    outcome = check(sb, tmp_path, "--json", place="true")
    assert (outcome.status, outcome.json["forfeit"]["reason"]) == (1, "bad_fleet")


@pytest.mark.parametrize(
    ("options", "reason"), [((), "too_many_shots"), (("--strict",), "repeated_shot")]
)
def test_a_bot_that_repeats_for_ever_fails(sb, tmp_path, options, reason):
    outcome = check(sb, tmp_path, "--json", *options, shots=["4,4"])
    assert (outcome.status, outcome.json["forfeit"]["reason"]) == (1, reason)


def test_a_bot_that_can_only_start_fails(sb, tmp_path):
    outcome = check(sb, tmp_path, move=f"[ $n = 1 ] && grep -q , result.txt || {FIRE}")
    assert outcome.status == 1
    assert "which the opponent started" in outcome.out


@pytest.mark.parametrize(
    ("needs", "setting", "suits", "status"),
    [
        ("-f", "true", "written", 0),
        ("-f", "false", "written", 1),
        ("! -f", "true", "left_out", 1),
        ("! -f", "false", "left_out", 0),
    ],
)
def test_it_says_which_setting_suits_the_bot(sb, tmp_path, needs, setting, suits, status):
    move = f"[ $n != 1 ] || [ {needs} result.txt ] && {FIRE}"
    outcome = check(sb, tmp_path, "--json", move=move, toml=f"first_result = {setting}")
    assert (outcome.json["first_result"], outcome.status) == (suits, status)
