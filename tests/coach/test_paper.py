"""`sb hint` for a game on paper: `--chart` in its own labels, and `--paper`."""

import pytest

from seabattle import Cell, Chart, Rules

ROWS = ["...o......", ".o........", "." * 10, "......o...", ".....ox...", "......o..."]
ROWS += ["." * 10] * 4
NUMBERS = range(1, 11)
QUICK = ("--size", 5, "--ships", "3,2")
RULES = Rules(5, (3, 2))


def chart_text(columns, names):
    lines = [f"{name:>2} {' '.join(row)}" for name, row in zip(names, ROWS, strict=True)]
    return "\n".join(["   " + " ".join(map(str, columns)), *lines])


def paper(sb, *lines, options=QUICK):
    return sb("hint", "--paper", *options, stdin="\n".join(lines))


@pytest.mark.parametrize(
    ("columns", "rows", "label"),
    [
        ("ABCDEFGHIJ", range(10), "H4"),
        ("АБВГДЕЖЗИК", NUMBERS, "З5"),
        ("АБВГДЕЁЖЗИ", NUMBERS, "Ж5"),
        ("РЕСПУБЛИКА", NUMBERS, "И5"),
        (NUMBERS, "ABCDEFGHIJ", "E8"),
        (range(10), range(10), "7,4"),
    ],
)
def test_a_hint_is_given_in_the_charts_own_labels(sb, columns, rows, label):
    text = chart_text(columns, rows)
    best = sb("hint", "--chart", "-", "--json", stdin=text).json["best"][0]
    assert best == {"cell": "H5", "label": label, "chance": 1}
    lines = sb("hint", "--chart", "-", stdin=text).out.splitlines()
    assert lines[1].split() == list(map(str, columns))
    assert [line[:2].strip() for line in lines[2:12]] == list(map(str, rows))
    assert lines[12] == f"Advice: {label} 100%"


def test_marks_that_are_not_ours_are_told_and_can_be_given(sb):
    text = "\n".join(ROWS).replace("x", "*")
    assert "--marks 'o=miss,*=hit'" in sb("hint", "--chart", "-", stdin=text).err
    out = sb("hint", "--chart", "-", "--marks", "*=hit", stdin=text).out
    assert all(words in out for words in ("“*” is a hit", "“o” is a miss", "Advice: H5"))
    assert sb("hint", "--chart", "-", "--marks", "*", stdin=text).status == 2


def test_a_refusal_names_cells_as_the_chart_does(sb):
    text = chart_text(NUMBERS, "ABCDEFGHIJ").replace("o", "#")
    assert "at E6 touches" in sb("hint", "--chart", "-", stdin=text).err


def test_each_shot_is_followed_by_advice_and_the_last_chart_reads_back(sb, db):
    done = paper(sb, "a1 miss", "", "C3: hit", "e5 hit", "undo", "hit c4", "quit", "b1 miss")
    assert (done.status, done.err, done.out.count("Advice:")) == (0, "", 6)
    expected = Chart.parse("o..../...../..x../..x../.....", rules=RULES)
    for text in (done.out, "\n".join(done.out.splitlines()[-6:])):
        assert Chart.parse(text, rules=RULES) == expected
    assert not db.exists()


def test_a_russian_line_is_read_and_answered_in_russian_letters(sb):
    done = paper(sb, "д5 ранен", "г5 убит", "а1 мимо", "отмена")
    assert done.out.splitlines()[-6::5] == ["   А Б В Г Д", "5  . . - # #"]
    assert "Russian letter" in paper(sb, "а1 мимо", options=(*QUICK, "--letters", "en")).err


def test_a_line_that_is_wrong_or_impossible_changes_nothing(sb):
    lines = ["a1 hit", "a1 miss", "b2 hit", "e5 sunk", "f1 miss", "c3", "undo", "undo"]
    done = paper(sb, *lines, options=(*QUICK, "--json"))
    codes = [line.split('"')[3] for line in done.err.splitlines()]
    assert codes == ["already_shot", *["impossible_chart"] * 2, *["bad_cell"] * 2, "illegal_move"]
    assert [each["chart"][0] for each in done.json_lines] == [".....", "x....", ".....", "....."]


def test_a_result_alone_is_for_the_advised_cell(sb):
    first, second, _last = paper(sb, "miss", options=(*QUICK, "--json")).json_lines
    missed = Chart(rules=RULES).after(Cell.parse(first["advice"]["cell"]), "miss")
    assert second["chart"] == list(missed.rows())


def test_it_goes_on_from_a_chart_in_that_charts_labels(sb, tmp_path):
    (tmp_path / "c").write_text(chart_text(NUMBERS, "ABCDEFGHIJ"))
    out = paper(sb, "e8 sunk", options=("--chart", tmp_path / "c")).out
    assert out.splitlines()[-6] == "E  . . . . . o # # - ."


def test_among_touching_ships_a_sinking_in_doubt_asks_for_the_ship(sb):
    lines = ["a1 hit", "b1 hit", "c1 sunk", "c1 sunk b1-c1", "a2 hit", "a3 sunk", "e5 miss"]
    done = paper(sb, *lines, options=(*QUICK, "--touching"))
    assert "any of B1-C1, A1-C1" in done.err
    assert done.out.splitlines()[-8::7] == ["All ships sunk", "Sunk: A1-A3 B1-C1"]
    assert not Chart.parse(done.out, rules=Rules(5, (3, 2), touching=True)).misses


@pytest.mark.parametrize(
    "options", [("--paper", "--chart", "-"), ("--marks", "x=hit"), ("--rules", "quick")]
)
def test_options_that_do_not_go_together_are_a_usage_error(sb, options):
    assert sb("hint", *options).status == 2


def test_brief_advice_has_no_board_and_still_ends_with_the_chart(sb):
    out = paper(sb, "b2 hit", options=(*QUICK, "--brief")).out
    assert (out.count("Advice:"), "A   B" in out) == (2, False)
    assert out.endswith("\n...../.x.../...../...../.....\n")
    assert Chart.parse(out, rules=RULES).hits == Cell(1, 1).mask
