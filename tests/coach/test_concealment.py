"""The grade of a fleet. scripts/coach/check_grades.py measures its yardsticks."""

import pytest

from seabattle import Fleet, Rules, computer
from seabattle.coach.concealment import Concealment, Grade, Yardstick, concealment_of
from seabattle.coach.concealment_words import reasons

QUICK = "A1-C1 E1-F1 A3-A4 D4 G7"
MIRRORED = "E1-G1 B1-C1 G3-G4 D4 A7"


@pytest.fixture
def file_of(tmp_path):
    def write(ships):
        (tmp_path / "fleet").write_text(ships)
        return tmp_path / "fleet"

    return write


@pytest.mark.slow
@pytest.mark.real_grades
def test_a_fleet_on_the_edge_is_weak_though_it_fools_a_plain_shooter(sb, file_of, db):
    file = file_of("A1-D1 F1-H1 J1-J3 J5-J6 J8-J9 G10-H10 A4 A7 A10 D10")
    found = sb("review", "--fleet", file, "--json").json
    assert (found["grade"], found["seen_in"]) == ("weak", [])
    assert found["shots"] < 40 < found["random"] < found["hard"]
    assert found["reasons"][0] == "All 4 one-cell ships are on the edge."
    assert "стоят у края" in sb("review", "--fleet", file, "--lang=ru").out
    assert not db.exists()


@pytest.mark.slow
@pytest.mark.real_grades
def test_a_fleet_spread_over_the_middle_is_weak_and_one_of_hards_is_not():
    middle = concealment_of(Fleet.parse("B2-E2 H2-H4 B5-D5 G7-H7 B8-B9 E8-E9 F5 J10 J1 J5"))
    assert middle.grade is Grade.WEAK
    assert any("keep off the edge" in each for each in reasons(middle))
    hidden = concealment_of(computer("hard", 100).place())
    assert hidden.grade is not Grade.WEAK
    assert hidden.shots > hidden.usual.random
    assert any("leave many cells" in each for each in reasons(hidden))


@pytest.mark.real_grades
def test_the_grade_follows_from_the_three_means():
    assert [Concealment(each, Yardstick(57, 65)).grade for each in (54, 58, 61, 64)] == list(Grade)


@pytest.mark.real_grades
def test_a_fleet_under_rules_of_ones_own_is_graded_too():
    rules = Rules(6, (3, 2, 2), touching=True)
    found = concealment_of(Fleet.parse("B3-D3 B4-C4 D4-E4", rules=rules))
    assert 7 <= found.shots < found.usual.random < 36
    assert any("3 of the 3 ships touch" in each for each in reasons(found))


@pytest.mark.slow
@pytest.mark.real_grades
def test_the_review_says_from_which_games_the_computer_remembered_the_fleet(sb, file_of):
    def game(ships, *options):
        sb("new", "--rules=quick", "--first=2", "--name=Ann", "--fleet", file_of(ships), *options)
        sb("surrender")

    def placement(*which):
        found = sb("review", *which, "--json").json
        return found["placements"]["1"] if "placements" in found else found

    game(QUICK), game(QUICK, "--name=Bob"), game(MIRRORED), game(QUICK), game(QUICK, "--no-memory")
    assert [placement(each)["seen_in"] for each in (1, 4, 5)] == [[], [1, 3], []]
    assert placement(4)["grade"] == "weak"
    text = " ".join(sb("review", 4).out.split())
    assert "The computer remembered this fleet from games 1, 3." in text
    assert "The computer knew the fleet" in text
    before_the_battle = ("--fleet", file_of(QUICK), "--rules=quick")
    assert placement(*before_the_battle, "--name=Bob")["seen_in"] == [2]
    assert placement(*before_the_battle) == placement(1)


@pytest.mark.parametrize("options", [(1, "--fleet=f"), ("--fleet=f", "--watch"), ("--name=Ann",)])
def test_a_fleet_and_a_game_do_not_go_together(sb, options):
    assert sb("review", *options).status == 2
