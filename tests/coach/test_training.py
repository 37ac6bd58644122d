import json

import pytest

from seabattle import Chart, Rules, odds
from seabattle.coach.training import generated_position
from tests.samples import sql

SMALL = ["--size", 5, "--ships", "3,1"]


@pytest.fixture
def blunder(sb, tmp_path):
    """Ann hits A1 and B1 of the ship A1-C1, and then fires at E3, with C1 certain to hit."""
    (tmp_path / "fleet").write_text("A1-C1 E5")
    sb("new", "--mode", "solo", "--name", "Ann", "--fleet2", tmp_path / "fleet", *SMALL)
    for cell in ("A1", "B1", "E3"):
        sb("fire", cell)
    sb("surrender")


def best_cell(position):
    rules = Rules(**position["rules"])
    marks = dict(zip(rules.cells, "".join(position["chart"]), strict=True))
    chart = Chart(*(sum(c.mask for c in marks if marks[c] == mark) for mark in "ox#"), rules)
    return max((cell for cell in rules.cells if cell.mask & chart.unknown), key=odds(chart).at)


def answer_well(sb):
    """Answer the waiting position with its best cell, and return the position that comes next."""
    position = sb("train", "--json", *SMALL).json["position"]
    result = sb("train", best_cell(position), "--json", *SMALL).json
    assert (result["answer"]["right"], result["answer"]["accuracy"]) == (True, 1)
    return result["position"]


def test_the_worst_mistake_comes_first_and_waits_for_its_answer(sb, blunder):
    dealt = sb("train", "--json").json
    assert dealt == sb("train", "--json").json
    assert (dealt["position"]["game"], dealt["position"]["seq"]) == (1, 7)
    assert dealt["position"]["chart"][0] == "xx..."
    assert sb("train", "A1", "--json").error == "already_shot"
    answer = sb("train", "A2", "--json").json["answer"]
    assert answer.items() >= {"right": False, "accuracy": 0, "best": "C1", "played": "E3"}.items()


def test_a_position_comes_back_until_it_is_answered_well(sb, blunder):
    assert sb("train", "A2", "--json", *SMALL).json["position"]["seq"] != 7
    again = answer_well(sb)
    assert (again["seq"], again["again"]) == (7, True)
    assert [answer_well(sb)["again"] for _ in range(3)] == [False] * 3


@pytest.mark.parametrize("seq", [1, 2, 4])
@pytest.mark.parametrize(
    "damage",
    [
        "data = '{'",
        "type = 'other'",
        "data = json_set(data, '$.position', 5, '$.mistakes', 5)",
    ],
)
def test_a_damaged_note_costs_that_note_alone(sb, db, blunder, seq, damage):
    """The notes are: the game's mistakes, a deal, a wrong answer, and the next deal."""
    sb("train", "A2", "--json", *SMALL)
    row = f"seq = {seq} AND stream LIKE 'training/%'"
    sql(db, f"DROP TRIGGER notes_no_update; UPDATE notes SET {damage} WHERE {row}")
    dealt = sb("train", "--json", *SMALL)
    assert f"note {seq} of “training/" in json.loads(dealt.err)["message"]
    waiting = dealt.json["position"] if seq == 4 else answer_well(sb)
    assert (waiting["seq"], waiting["again"]) == (7, True)


def test_the_loop_scores_each_answer_and_sums_up(sb, blunder):
    out = sb("train", *SMALL, stdin="z9\nc1\nhint\nquit").out
    assert "Your game 1, before move 7" in out
    assert "“z9” is not a cell" in out
    assert "Right: C1 has 100%. Score: 100 of 100.\nIn the game you fired at E3" in out
    assert out.endswith("Right answers: 1 of 2. Mean score: 50.\n")


@pytest.mark.parametrize("whose", [["--name", "Bob\udc80"], ["--rules", "quick"], "excluded"])
def test_someone_with_no_mistakes_gets_a_made_up_position(sb, blunder, whose):
    if whose == "excluded":
        sb("train", "--json")
        sb("exclude", 1)
    position = sb("train", "--json", *(SMALL if whose == "excluded" else whose)).json["position"]
    assert position["game"] is None
    assert {"o", "x"} & set("".join(position["chart"]))


def test_a_question_about_the_position_is_not_an_answer(sb, blunder):
    told = sb("train", "--brief", stdin="cell B1\nfleet\nrow 9\nhelp\nshow\n").out
    assert "\nB1 hit.\n" in told
    assert told.count("Afloat: 3 1") == 3
    assert "There is no “row 9”" in told
    assert "ask about the position" in told
    assert "Score" not in told


def test_a_made_up_position_has_the_letters_of_the_language(sb):
    assert "А Б В Г Д" in sb("train", "--lang", "ru", *SMALL).out
    assert "A B C D E" in sb("train", "--lang", "ru", "--letters", "en", *SMALL).out


@pytest.mark.slow
def test_no_made_up_position_is_a_toss_up():
    charts = [generated_position(seed, Rules(6, (3, 2, 1, 1))) for seed in range(20)]
    assert sum(map(bool, charts)) > 10
    for chart in filter(None, charts):
        chances = [each for cell in chart.unknown_cells() if (each := odds(chart).at(cell))]
        assert max(chart.afloat) > 1
        assert sum(each >= 0.9 * max(chances) for each in chances) <= len(chances) / 2


def test_a_wasted_shot_in_a_toss_up_is_not_dealt(sb, tmp_path):
    (tmp_path / "fleet").write_text("A1-C1 E5")
    sb("new", "--mode", "solo", "--fleet2", tmp_path / "fleet", *SMALL)
    for cell in ("C1", "B1", "A1", "A2"):
        sb("fire", cell)
    sb("surrender")
    assert [each["cell"] for each in sb("review", "--json").json["shots"] if each["mistake"]] == [
        "A2"
    ]
    assert sb("train", "--json", *SMALL).json["position"]["game"] is None


def test_the_answer_says_why(sb, blunder):
    why = sb("train", "E3", "--json").json["answer"]["why"]
    assert why.startswith("The ship that was hit at A1 can lie in 1 place, and it covers C1")
