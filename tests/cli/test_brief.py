"""`--brief`, questions about a board, and what a newcomer is told."""

import re

import pytest

BOARD = re.compile(r"A +B +C +D")


@pytest.fixture
def game(sb, fleets):
    """Player 1 has sunk A1-A2, hit J1, and missed B9. Player 2 has hit A1, and missed J10."""
    sb("new", "--mode", "hvh", "--name2", "Bob", *fleets)
    for cell in ("A1", "A2", "J1", "B9", "A1", "J10"):
        sb("fire", cell)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("row 1", "The board of Bob: A1 sunk; B1 surely empty; C1 to I1 not shot; J1 hit."),
        (
            "COLUMN b",
            "The board of Bob: B1 to B3 surely empty; B4 to B8 not shot; B9 miss; B10 not shot.",
        ),
        ("клетка J1", "The board of Bob: J1 hit."),
        (
            "my column a",
            "Your board: A1 hit; A2 to A4 ship; A5 not shot; A6 ship; A7 to A10 not shot.",
        ),
    ],
)
def test_a_question_is_answered_by_the_command_and_by_the_loop(sb, game, question, answer):
    assert sb("show", *question.split(), "--player", 1).out == answer + "\n"
    assert answer in sb("play", "--brief", "--player", 1, stdin=question).out


def test_the_fleet_is_told_without_a_hidden_ship(sb, game):
    assert sb("show", "fleet", "--player", 1).out.splitlines() == [
        "Your board: lengths afloat: 4, 3, 3, 2, 2, 2, 1, 1, 1, 1; hit at A1.",
        "Ships: A1-A4, C1-C3, E1-E3, G1-G2, I1-I2, A6-B6, D6, F6, H6, J6.",
        "The board of Bob: lengths afloat: 4, 3, 3, 2, 2, 1, 1, 1, 1; hit at J1.",
        "Sunk: A1-A2.",
    ]


@pytest.mark.parametrize("question", ["row 11", "column K", "cell Z1"])
def test_a_question_off_the_board_is_refused(sb, game, question):
    assert sb("show", *question.split()).status == 1


def test_a_move_tells_only_what_has_changed(sb, game):
    assert sb("--brief", "fire", "C1", "--player", 1).out.splitlines()[:-1] == [
        "Player 1 fires at C1: sunk",
        "The board of Bob: lengths afloat: 4, 3, 3, 2, 2, 1, 1, 1; hit at J1.",
        "Your turn.",
    ]


@pytest.mark.parametrize("mode", ["solo", "hvc", "hvh"])
def test_nothing_prints_a_board(sb, monkeypatch, mode):
    assert BOARD.search(sb("new", "--mode", mode).out)
    monkeypatch.setenv("SB_BRIEF", "1")
    new = f"new --mode {mode} --rules quick"
    for command in [new, "fire B2", "show", "play", "surrender", "replay --boards"]:
        outcome = sb(*command.split(), stdin="c3\nshow\nfleet")
        assert (outcome.status, BOARD.search(outcome.out)) == (0, None), command


def test_a_shot_beside_a_sunk_ship_is_explained(sb, game):
    assert "No ship could be at B1: it is beside a sunk ship" in sb("fire", "B1").out
    assert "No ship could" not in sb("fire", "B1").out


def test_a_new_game_mentions_the_one_that_it_leaves(sb, game):
    assert "“sb resume 1” goes back" in sb("new").out
    sb("surrender")
    assert "sb resume" not in sb("new").out


def test_help_is_the_same_as_the_option(sb):
    for command in ([], ["fire"], ["bot", "check"]):
        assert sb("help", *command) == sb(*command, "--help")
    assert sb("help", "fier").status == 2


def test_the_rules_are_the_current_games_unless_others_are_named(sb, db):
    assert ("never touch" in sb("rules").out, db.exists()) == (True, False)
    sb("new", "--rules", "salvo")
    assert "one shot for each of your ships" in sb("rules").out
    assert sb("rules", "--rules", "quick", "--touching", "--json").json == {
        "name": None,
        "rules": {"size": 7, "ships": [3, 2, 2, 1, 1], "touching": True, "turns": "again"},
    }


def test_a_table_is_told_with_its_headings(sb):
    sb("new", "--mode", "solo", "--name", "Ann", "--size", 5, "--ships", "3,1")
    sb("fire", "A1")
    sb("surrender")
    assert re.match(r"Game: \* 1; Started: .*; Shots: 1; Players: Ann", sb("list", "--brief").out)
    assert "\nAll; Games: 1; Wins: 0; Share: 0%.\n" in sb("stats", "--brief").out
    assert re.search(r"\nMove: \d; Shot: A1; Result: ", sb("review", "--brief").out)


def test_the_list_does_not_deny_the_games_that_it_leaves_out(sb, game):
    sb("exclude", 1)
    assert "see --all and --excluded" in sb("list").out


def test_help_stays_wrapped(sb):
    for command in ([], ["play"], ["show"], ["tournament"]):
        assert max(map(len, sb("help", *command).out.splitlines())) <= 80


def test_a_game_on_paper_takes_questions(sb):
    told = sb("hint", "--paper", "--size", 5, "--ships", "3,2", stdin="b2 hit\nrow 2\nfleet").out
    assert "\nA2 not shot; B2 hit; C2 to E2 not shot.\nAfloat: 3 2\n" in told
