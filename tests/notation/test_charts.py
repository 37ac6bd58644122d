"""Charts as people write them, and every board that we print, read back."""

import re
from itertools import cycle
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seabattle.coach.heat_map import heat_lines
from seabattle.coach.hint_words import chart_lines
from seabattle.errors import BadFileError, ImpossibleChartError, SeaBattleError
from seabattle.notation.labels import Labels, label
from seabattle.rules.cells import Cell, Letters
from seabattle.rules.chart import Chart
from seabattle.rules.fleet import Fleet
from seabattle.rules.ruleset import Rules
from seabattle.rules.written_chart import written_chart
from seabattle.text.boards import board_lines
from tests.notation import forms
from tests.samples import FLEET

ROWS = ["...o......", ".o........", "." * 10, "......o...", ".....ox...", "......o..."]
TEXT = "\n".join(ROWS + ["." * 10] * 4)
CHART = Chart.parse(TEXT)
WESTERN = Rules.named("western")
randoms = st.integers(0, 2**32).map(Random)


def redrawn(unknown, miss, hit):
    marks = {".": unknown, "o": miss, "x": hit}
    return "\n".join(",".join(marks[mark] for mark in row) for row in TEXT.split())


@pytest.mark.slow
@settings(max_examples=300)
@given(randoms)
def test_every_board_that_we_print_reads_back(rng):
    fleet = forms.any_fleet(rng, rules := forms.any_rules(rng))
    chart, letters = forms.any_chart(rng, fleet), rng.choice(list(Letters))
    labels = Labels(*(tuple(map(label, side)) for side in forms.any_labels(rng, rules.size)))
    printed = chart_lines(chart, labels)
    assert Fleet.parse(str(fleet), rules=rules) == fleet
    for text in (str(chart), "\n".join(printed)):
        assert Chart.parse(text, rules=rules) == chart
    if not rules.touching:
        own = "\n".join(board_lines(chart.rows(fleet.mask), letters))
        assert Fleet.parse(own, rules=rules) == Fleet.parse(fleet.grid(), rules=rules) == fleet
    if not rules.touching and chart.afloat:
        shares = [rng.choice([0, 0.001, 1, rng.random()]) for _ in rules.cells]
        best = next(cell for cell in rules.cells if cell.mask & chart.unknown or not chart.unknown)
        shares[rules.index(best)] = 1
        heat = "\n".join(heat_lines(shares, letters, chart=chart, starred=[best]))
        assert Chart.parse(heat, rules=rules) == chart


@pytest.mark.slow
@settings(max_examples=300)
@given(randoms)
def test_a_chart_of_any_form_is_read_with_its_labels(rng):
    rules = Rules.named(rng.choice(["russian", "quick"]))
    chart = forms.any_chart(rng, forms.any_fleet(rng, rules))
    marks = rng.choice([".ox#-", "~oX#-", "·•х#–", ["", "o", "x", "#", "-"], "🟦⚪💥💀-"])
    rows = [[marks[".ox#-".index(mark)] for mark in row] for row in chart.rows()]
    labels = forms.any_labels(rng, rules.size)
    found = written_chart(forms.any_grid(rng, rows, forms.LABELLED, labels), rules)
    assert Chart(*found.fields) == chart
    assert found.table.labels("en") == tuple(tuple(map(label, side)) for side in labels)


@pytest.mark.parametrize(
    "marks", ["~.x", ("", "·", "х"), "_*X", ".•×", "-OX", "0MH", "🌊💦🔥", "OoX", "□.✖"]
)
def test_marks_of_plain_meaning_are_taken(marks):
    assert Chart.parse(redrawn(*marks)) == CHART


@pytest.mark.parametrize(
    ("marks", "doubt"),
    [
        (".o*", "“o”, “*”"),
        (".~x", "“.”, “~”"),
        ("012", "“1”, “2”"),
        (".Xx", "“X”, “x”"),
        (".o■", "“■”"),
    ],
)
def test_marks_in_doubt_are_named_with_the_option_that_settles_them(marks, doubt):
    with pytest.raises(BadFileError) as refusal:
        Chart.parse(redrawn(*marks))
    assert f"in doubt: {doubt}." in str(refusal.value)
    assert "--marks '" in str(refusal.value)
    assert Chart.parse(redrawn(*marks), marks="{}=unknown, {}=miss,{}=hit".format(*marks)) == CHART


@pytest.mark.parametrize(
    ("marks", "note"),
    [
        (".xo", "Legend: . = unknown, x = miss, o = hit"),
        ("~XO", "X: miss  O: hit"),
        (".х*", "«х» — мимо; «*» — попадание"),
        ("012", "(0=unknown, 1=miss, 2=hit)"),
        (".ox", "Miss: o - Hit: x"),
        (".ox", "x = hit, x = sunk"),
        (("unknown", "miss", "hit"), ""),
        (("EMPTY", "MISS", "HIT"), ""),
    ],
)
def test_a_chart_may_say_itself_what_its_marks_are(marks, note):
    assert Chart.parse(f"{redrawn(*marks)}\n\n{note}") == CHART


def test_crosses_with_hardly_a_miss_among_them_may_be_the_misses():
    text = redrawn("O", "X", "*")
    with pytest.raises(BadFileError, match="in doubt: “X”, “\\*”"):
        Chart.parse(text)
    assert Chart.parse(text, marks="X=miss,*=hit") == CHART


def test_too_few_misses_for_the_hits_are_pointed_out_even_in_our_own_marks(sb):
    def warning(text, *options):
        result = sb("hint", "--chart", "-", "--size", 6, "--ships", "2,2", *options, stdin=text)
        assert result.status == 0
        return result.err

    text = "\n".join(["x.....", "......", "....x.", *["......"] * 3])
    assert "--marks x=miss" in warning(text)
    assert warning(text, "--marks", "x=miss") == warning(text.replace("..", "oo", 1)) == ""


def test_an_impossible_chart_in_our_own_marks_is_offered_the_option(sb):
    result = sb("hint", "--chart", "-", stdin="\n".join(["xxxxxx....", *["." * 10] * 9]))
    assert result.status == 1
    assert "say so with --marks" in result.err


@pytest.mark.parametrize(
    "marks",
    [
        {"o": "*", "x": "."},
        {".": [".", ".", ""]},
        {".": ["", "", "", "."]},
        {".": [".", ""], "x": "."},
        {".": ".·"},
        {"o": "oO"},
    ],
)
def test_spellings_that_the_first_release_took_are_read_as_it_read_them(marks):
    turns = {mark: cycle(marks.get(mark, mark)) for mark in ".ox"}
    text = "\n".join(",".join(next(turns[mark]) for mark in row) for row in TEXT.split())
    assert Chart.parse(text) == Chart(CHART.misses, 0 if "x" in marks else CHART.hits)


def test_dots_are_known_water_only_where_they_all_lie_around_ships():
    rows = ["xx.~~~~~~~", "...~~x~o~~", *["~" * 10] * 8]
    assert Chart.parse("\n".join(rows)).rows()[:2] == ("##-.......", "---..x.o..")


def test_circles_among_many_dashes_are_not_taken_for_unknown_water():
    rows = ["XOOOOOOOOO", *["O" * 10] * 6, *["-" * 10] * 3]
    with pytest.raises(BadFileError, match="in doubt: “O”"):
        Chart.parse("\n".join(rows))


def test_doubled_marks_are_one_chart():
    assert Chart.parse(re.sub("(.)", r"\1\1", TEXT)) == CHART


@pytest.mark.parametrize(
    "lines",
    [
        ["/".join(row + ".") for row in TEXT.split()],
        [f"{y:>2} {' '.join(row)} ." for y, row in enumerate(TEXT.split(), 1)],
        [f"{y}{row}~".replace(".", "~") for y, row in enumerate(TEXT.split(), 1)],
        ["   ABCDEFGHIJ", *(f"{y}: {'o' if y % 2 else '  o'}" for y in range(1, 11))],
    ],
    ids=["parted", "labelled", "packed", "pushed along by its label"],
)
def test_a_chart_is_not_shifted_to_make_it_fit(lines):
    with pytest.raises(BadFileError):
        Chart.parse("\n".join(lines))


def test_late_in_a_game_the_commonest_mark_may_be_the_misses():
    rows = ["XXXX*XXX**", "*" * 10, "XXX*XX*XX*", *["*" * 10] * 4, *["-" * 10] * 3]
    with pytest.raises(BadFileError, match="in doubt: “\\*”"):
        Chart.parse("\n".join(rows))


def test_the_marks_are_explained_even_if_they_make_an_impossible_chart(sb, tmp_path):
    (path := tmp_path / "chart.txt").write_text("\n".join(["XXXXXX~~~~", *["~" * 10] * 9]))
    result = sb("hint", "--chart", path)
    assert result.status == 1
    assert "“X” is a hit" in result.out


@pytest.mark.parametrize("marks", ["x", "x=ship", "x=hit,,", "=", 3])
def test_marks_that_say_nothing_are_refused(marks):
    with pytest.raises(SeaBattleError):
        Chart.parse(TEXT, marks=marks)


def test_crosses_that_dots_have_closed_in_are_a_sunk_ship():
    rows = ["xx.~~~~~~~", "...~~x~~~~", *["~" * 10] * 8]
    assert Chart.parse("\n".join(rows)).rows()[:2] == ("##o.......", "ooo..x....")


@pytest.mark.parametrize("rules", ["russian", "western"])
@pytest.mark.parametrize("options", [("--mode", "solo"), ("--letters", "ru")])
def test_what_a_game_shows_reads_back(sb, tmp_path, rules, options):
    fleet = Fleet.parse("A1-E1 A3-D3 A5-C5 D5-E5 J8-J10", rules=WESTERN)
    fleet = fleet if rules == "western" else FLEET
    (tmp_path / "f").write_text(str(fleet))
    own = () if "solo" in options else ("--fleet", tmp_path / "f")
    sb("new", "--rules", rules, *options, *own, "--fleet2", tmp_path / "f", "--seed", 1)
    chart = Chart(rules=fleet.rules)
    for cell in [*fleet.ships[0].cells, fleet.ships[1].bow]:
        chart = chart.after(cell, fleet.answer(chart, cell), fleet.ship_at(cell))
        assert sb("fire", cell, "--json").status == 0
    shown = sb("show").out
    assert Chart.parse(shown, rules=fleet.rules) == chart
    assert not own or Fleet.parse(shown, rules=fleet.rules) == fleet


def test_a_whole_row_of_cleared_water_is_a_row():
    text = "\n".join(["####-###-#", "-" * 10, *["." * 10] * 8])
    assert str(Chart.parse("Our game\n----------\n" + text)) == text


def test_a_spoilt_row_is_not_replaced_by_a_rule_or_by_a_dot():
    lines = [f"{y:02}. {' '.join(row)}" for y, row in enumerate(TEXT.split(), 1)]
    table = [f"|{y}|{'|'.join(row)}|" for y, row in enumerate(TEXT.split(), 1)]
    for spoilt in ([lines[0][:-2], *lines[1:]], ["|-" * 11 + "|", table[0][:-2], *table[1:]]):
        with pytest.raises(BadFileError):
            Chart.parse("\n".join(spoilt))


def test_sunk_ships_that_touch_need_their_list():
    grid = "\n".join(["#####.....", *["." * 10] * 9])
    with pytest.raises(BadFileError, match="List the ships"):
        Chart.parse(grid, rules=WESTERN)
    assert Chart.parse(f"{grid}\nA1-B1 C1-E1", rules=WESTERN).afloat == (5, 4, 3)
    assert Chart.parse(grid.replace("#", ".", 3), rules=WESTERN).afloat == (5, 4, 3, 3)
    with pytest.raises(ImpossibleChartError, match="E1"):
        Chart.parse(grid.replace("#", ".", 4), rules=WESTERN)


def test_the_two_alphabets_are_named_where_their_letters_look_the_same():
    with pytest.raises(SeaBattleError, match=r"a Russian letter.*are Latin"):
        Cell.parse("а1")
    with pytest.raises(SeaBattleError, match=r"a Latin letter.*are Russian"):
        Cell.parse("a1", "ru")


@pytest.mark.parametrize("mark", "-=_*~#—")
@pytest.mark.parametrize("sunk", ["..........", "...-#-...."])
def test_a_decorative_line_does_not_stand_for_a_missing_row(mark, sunk):
    rows = [*ROWS, "." * 10, "." * 10, sunk]
    for lines in ([mark * 10, *rows], [*rows, mark * 10]):
        with pytest.raises(BadFileError, match="Rows found: 9"):
            Chart.parse("\n".join(lines))


def test_a_line_of_dashes_is_no_row_even_where_dashes_are_common():
    rows = [*["-.-.-....."] * 5, *["." * 10] * 4]
    with pytest.raises(BadFileError, match="Rows found: 9"):
        Chart.parse("\n".join([*rows, "-" * 10]))
    labelled = (f"{y} {row}" for y, row in enumerate([*rows, "-" * 10], 1))
    assert Chart.parse("\n".join(labelled)).rows()[9] == "o" * 10


def test_the_rules_of_a_spoilt_box_are_not_taken_for_an_empty_chart():
    rule, row = "+---" * 10 + "+", "| o " + "| . " * 9 + "|"
    with pytest.raises(BadFileError):
        Chart.parse(f"{rule}\n{row}\n" * 9 + f"{rule}\n{row[4:]}\n{rule}")


def test_the_water_beside_sunk_ships_may_be_the_whole_first_row():
    text = "\n".join(["-" * 10, "####-###-#", "-" * 10, *["." * 10] * 7])
    assert str(Chart.parse(text)) == text


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_the_hint_says_which_crosses_it_took_as_sunk(sb, options):
    text = "\n".join(["xx.~~~~~~~", "...~~x~~~~", *["~" * 10] * 8])
    assert sb("hint", "--chart", "-", *options, stdin=text).err == (
        "The chart has no mark for sunk ships. Taken as sunk: A1-B1; as wounded: F2.\n"
    )
    assert sb("hint", "--chart", "-", *options, stdin=text.replace("xx", "##")).err == ""
