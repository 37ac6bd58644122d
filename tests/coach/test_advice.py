"""`sb hint` and `sb review`."""

import re

import pytest

from seabattle import Cell, Chart, Fleet, Rules, advise, odds, play
from seabattle.coach.explaining import why_text
from seabattle.coach.hints import hint_for
from seabattle.rules.cells import cells_in
from tests.ai.charts import REFERENCE
from tests.samples import FLEET2, decks

CHART, LAYOUTS, CHANCES = min(REFERENCE, key=lambda each: abs(each[1] - 10**6))


@pytest.fixture
def paper(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "chart.txt").write_text(text, encoding)
        return tmp_path / "chart.txt"

    return write


def test_a_hint_for_a_game_on_paper_is_exact_and_saves_nothing(sb, paper, db):
    hint = sb("hint", "--chart", paper(str(CHART)), "--json").json
    assert (hint["game"], hint["exact"], hint["layouts"]) == (None, True, LAYOUTS)
    assert hint["chances"] == pytest.approx(CHANCES, abs=1e-9)
    best = max(CHANCES[cell.index] for cell in cells_in(CHART.unknown))
    assert hint["best"][0]["chance"] == pytest.approx(best)
    assert not db.exists()


def test_a_chart_is_read_as_people_save_it(sb, paper):
    clean = sb("hint", "--chart", paper(str(CHART))).out
    rows = [f"{number};" + ";".join(row) for number, row in enumerate(CHART.rows(), 1)]
    saved = "\r\n".join(["Моя партия", "", ";" + ";".join("ABCDEFGHIJ"), *rows])
    assert sb("hint", "--chart", paper(saved, "utf-16")).out == clean
    assert max(map(len, clean.splitlines())) <= 80


def test_a_chart_that_fits_no_fleet_says_how_a_sunk_ship_is_marked(sb, paper):
    refused = sb("hint", "--chart", paper("xo........\no.........\n" + "..........\n" * 8))
    assert refused.status == 1
    assert "No fleet fits this chart" in refused.err
    assert "a sunk ship is marked #" in refused.err


def test_the_opening_hint_is_exact(sb):
    sb("new")
    hint = sb("hint", "--json").json
    assert (hint["exact"], hint["layouts"]) == (True, 1_855_545_978_831_780)
    assert hint["best"][0]["cell"] == "C1"


def test_a_hint_that_is_too_slow_to_count_is_estimated_and_says_so(sb):
    sb("new", "--touching", "--ships", "5,5,4,4,3,3,2,2")
    hint = sb("hint", "--json").json
    assert (hint["exact"], hint["layouts"]) == (False, None)
    assert sum(hint["chances"]) == pytest.approx(28)
    assert "stimate" in sb("hint").out


def test_a_hint_goes_into_the_protocol_and_costs_no_turn(sb):
    sb("new")
    advised = sb("hint", "--json").json["advice"]["cell"]
    last = sb("replay", "--json").json_lines[-1]
    assert last.items() >= {"type": "hint_taken", "player": 1, "cell": advised}.items()
    assert sb("show", "--json").json["turn"] == 1


def test_a_game_in_play_has_no_review_and_a_finished_one_no_hint(sb):
    sb("new", "--rules=quick")
    assert sb("review", "--json").error == "game_not_over"
    sb("surrender")
    assert sb("hint", "--json").error == "game_over"
    assert sb("review", "--json").json["shots"] == []
    assert sb("review").status == 0


def test_exact_best_play_scores_full_marks(sb):
    sb("new", "--mode", "solo", "--rules", "quick", "--seed", 11)
    for _ in range(4):
        sb("fire", sb("hint", "--exact", "--json").json["best"][0]["cell"])
    sb("surrender")
    player = sb("review", "--json").json["players"]["1"]
    assert (player["accuracy"], player["costliest"]) == (1, [])


@pytest.mark.slow
def test_a_review_weighs_each_shot_and_tells_skill_from_luck(sb, fleets):
    sb("new", "--mode", "solo", *fleets[2:])
    cells = [*decks(FLEET2)[:-1], "B1", decks(FLEET2)[-1]]  # B1 is beside a sunk ship.
    sb("play", stdin="\n".join(cells))
    review = sb("review", 1, "--json").json
    shots, player = review["shots"], review["players"]["1"]

    assert [shot["cell"] for shot in shots] == cells
    assert [shot["cell"] for shot in shots if not shot["could_hit"]] == ["B1"]
    assert all(shot["chance"] <= shot["best_chance"] for shot in shots)
    assert (shots[0]["exact"], shots[-1]["exact"]) == (True, True)
    last = FLEET2.ships[-1]
    assert shots[-1]["chance"] == odds(Chart(sunk=FLEET2.mask ^ last.mask)).at(last.bow)

    assert (player["shots"], player["hits"], player["wasted"]) == (21, 20, 1)
    assert player["luck"] == pytest.approx(20 - sum(shot["chance"] for shot in shots))
    assert player["luck"] > 10
    assert 0.5 < player["accuracy"] < 20 / 21
    text = sb("review", 1).out
    assert "B1" in text
    assert max(map(len, text.splitlines())) <= 80


@pytest.mark.slow
def test_a_review_leads_with_its_summary_and_numbers_moves_as_the_replay_does(sb, fleets):
    sb("new", "--level", "easy", *fleets)
    sb("play", stdin="A1\nJ5\nE5\nsurrender\n")
    review, events = sb("review", "--json").json, sb("replay", "--json").json_lines
    shots = [(each["seq"], each["cell"]) for each in events if each["type"] == "shot"]
    assert [(shot["seq"], shot["cell"]) for shot in review["shots"]] == shots
    costs = [shot["best_chance"] - shot["chance"] for shot in review["players"]["1"]["costliest"]]
    assert costs == sorted(costs, reverse=True) != []
    assert list(review["placements"]) == ["1"]
    text, worst = sb("review").out, review["players"]["1"]["costliest"][0]
    order = ["Accuracy", f"Move {worst['seq']}: {worst['cell']}", "Shots to sink it", "Result"]
    assert sorted(order, key=text.index) == order


def test_a_certain_hit_does_not_run_into_the_number_of_its_row(sb, tmp_path):
    (tmp_path / "chart").write_text("..........\n" * 7 + "o.........\nxo........\n..........\n")
    assert "\n10 100* " in sb("hint", "--chart", tmp_path / "chart").out


def small(rows, *ships, touching=False):
    return Chart.parse(rows, rules=Rules(5, ships, touching))


def test_the_advice_varies_among_the_good_cells_and_one_seed_repeats_it():
    advised = [advise(Chart(), seed) for seed in range(12)]
    assert len({each.cell for each in advised}) > 4
    assert all(each.cell in each.alike for each in advised)
    assert all(len(each.alike) % 4 == 0 for each in advised)  # The empty board is symmetric.
    assert advise(Chart(), 3) == advised[3]


@pytest.mark.slow
def test_with_no_seed_each_game_is_drawn_anew_and_keeps_its_pattern():
    assert len({advise(Chart()).cell for _time in range(30)}) > 2
    ending = small("###../...../...../...../.....", 3, 1)
    for chart in (Chart().after(Cell.parse("E5"), "miss"), ending):
        assert len({advise(chart).cell for _time in range(5)}) == 1


def test_following_the_advice_sinks_the_fleet_with_no_hopeless_shot():
    chances = []

    def follow(chart):
        advice = advise(chart, seed=1)
        chances.append(
            (
                advice.chance,
                odds(chart).at(advice.cell),
                max(map(odds(chart).at, chart.unknown_cells())),
            )
        )
        return advice.cell

    play(follow, Fleet.random(1, rules=Rules(6, (3, 2, 1))))
    assert all(0 < given == exact for given, exact, _most in chances)
    assert all(given == 1 for given, _exact, most in chances if most == 1)


def test_a_sure_hit_is_advised_and_written_as_100_percent(sb):
    text = "oo.oo/oo.oo/oo.oo/oo.oo/ooooo"
    hint = sb("hint", "--chart", "-", "--size=5", "--ships=3", stdin=text).out
    assert re.search("^Advice: C[23] 100%$", hint, re.MULTILINE)
    assert "Likeliest: C2 100%, C3 100%, C1 50.0%" in hint


def test_where_cells_are_alike_the_hint_says_so_and_marks_them_all(sb):
    options = ("hint", "--chart", "-", "--size=5", "--ships=3,1")
    text = "###../...../...../...../....o"
    hint = sb(*options, stdin=text).out
    assert "are alike" in " ".join(hint.split())
    assert hint.count("6*") == len(sb(*options, "--json", stdin=text).json["advice"]["alike"]) == 16


@pytest.mark.parametrize(
    ("chart", "cells", "told"),
    [
        (
            small("...../...../...../...../.....", 4),
            "C3",
            "The 4-cell ship can lie in 20 places, and 4 of them cross C3.",
        ),
        (
            small("...../...../...../...../.....", 4),
            "A1 B2",
            "20 places, and 4 of them cross B2, against 2 for A1.",
        ),
        (
            small(".x.../...../...../...../.....", 3),
            "C1",
            "The ship that was hit at B1 can lie in 3 places, and 2 of them cross C1.",
        ),
        # Four places fit the marks, but two of them would leave no room for the other ship.
        (
            small("...../ooooo/ooooo/ooooo/ooooo", 2, 2),
            "A1",
            "A 2-cell ship can lie in 2 places, and 1 of them crosses A1.",
        ),
        (
            small("...../ooooo/ooooo/ooooo/ooooo", 2, 2),
            "C1",
            "No fleet that fits the chart has a ship on C1.",
        ),
        (
            small("#..../...../...../...../.....", 2, 1),
            "B2",
            "B2 is next to a sunk ship, and ships cannot touch.",
        ),
        (
            small("....o/ooooo/ooooo/ooooo/ooooo", 1, touching=True),
            "A1",
            "4 places, and A1 is one of them.",
        ),
    ],
)
def test_the_reason_counts_only_the_places_where_the_ship_can_lie(chart, cells, told):
    assert why_text(hint_for(chart), *map(Cell.parse, cells.split())).endswith(told)


def test_a_shot_that_a_hint_advised_is_never_a_mistake(sb):
    sb("new", "--mode=solo", "--size=6", "--ships=3,2,1", "--seed=1")
    for _shot in range(6):
        sb("fire", sb("hint", "--json").json["advice"]["cell"])
    sb("surrender")
    review = sb("review", "--json").json
    assert [shot["mistake"] for shot in review["shots"]] == [False] * 6
    assert review["players"]["1"]["costliest"] == []
    assert {shot["winning_chance"] for shot in review["shots"]} == {None}
