"""Fleets as people write them: read rightly, or refused with the doubt named."""

import json
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seabattle.errors import BadFileError, IllegalFleetError, SeaBattleError
from seabattle.rules.cells import around, cells_in, in_rows
from seabattle.rules.chart import Chart
from seabattle.rules.fleet import Fleet
from seabattle.rules.ruleset import RUSSIAN, Rules
from tests.notation import forms

FLEET = Fleet.parse("B2-E2 H1-H3 A5-A7 D5-E5 J6-J7 C9-D9 G6 F8 H10 J1")
ROWS = FLEET.grid().splitlines()
WESTERN = Rules.named("western")
ENDS = ["B2 E2", "H1 H3", "A5 A7", "D5 E5", "J6 J7", "C9 D9", "J1", "G6", "F8", "H10"]
NAMES = ["линкор", *["крейсер"] * 2, *["эсминец"] * 3, *["катер"] * 4]
randoms = st.integers(0, 2**32).map(Random)


def drawn(water, deck, gap=""):
    return [gap.join(deck if digit == "1" else water for digit in row) for row in ROWS]


def each_ship(form):
    def line(ship):
        across = ship.bow.y == ship.stern.y
        values = {"x": ship.bow.x, "y": ship.bow.y, "length": ship.length, "across": across}
        return form.format(**values, way="HV"[not across], code=int(across), ship=ship)

    return "\n".join(map(line, FLEET.ships))


@pytest.mark.slow
@settings(max_examples=400)
@given(randoms)
def test_a_grid_of_any_form_is_its_fleet_under_any_rules(rng):
    fleet = forms.any_fleet(rng, rules := forms.any_rules(rng))
    text = forms.any_grid(rng, forms.fleet_rows(rng, fleet))
    if rules.touching:
        text += f"\n\n{fleet}\n"
    assert Fleet.parse(text, rules=rules) == fleet


@pytest.mark.slow
@settings(max_examples=100)
@given(randoms)
def test_a_list_of_any_form_is_its_fleet_or_its_doubt_is_named(rng):
    fleet = forms.any_fleet(rng, rules := forms.any_rules(rng))
    text = forms.any_list(rng, fleet)
    try:
        found = Fleet.parse(text, rules=rules)
    except BadFileError as doubt:
        found = str(doubt)
    assert found == fleet or "one fleet if read in one way" in found


@pytest.mark.slow
@settings(max_examples=100)
@given(randoms)
def test_no_form_of_an_illegal_grid_is_accepted(rng):
    decks = forms.any_fleet(rng, RUSSIAN).mask
    decks ^= rng.choice([rng.choice(RUSSIAN.cells), rng.choice(cells_in(around(decks)))]).mask
    water, deck = rng.choice(["01", ".#", "-*", "~O", ("", "X")])
    rows = [
        [deck if cell.mask & decks else water for cell in row] for row in in_rows(RUSSIAN.cells)
    ]
    with pytest.raises(IllegalFleetError):
        Fleet.parse(forms.any_grid(rng, rows))


@pytest.mark.slow
@settings(max_examples=100)
@given(randoms)
def test_a_spoilt_text_is_refused_or_read_but_never_crashes(rng):
    fleet = forms.any_fleet(rng, rules := forms.any_rules(rng))
    text = forms.any_grid(rng, forms.fleet_rows(rng, fleet))
    text = forms.spoilt(rng, text if rng.random() < 0.7 else forms.any_list(rng, fleet))
    for kind in (Fleet, Chart):
        with suppress(SeaBattleError):
            found = kind.parse(text, rules=rules)
            assert kind.parse(str(found), rules=rules) == found


FORMS = {
    "dashes under a title's underline": "My fleet\n----------\n" + "\n".join(drawn("-", "#")),
    "stars on blanks": "\n".join(row.rstrip() for row in drawn(" ", "*")),
    "spaced stars on blanks": "\n".join(row.rstrip() for row in drawn(" ", "*", " ")),
    "true and false": str([[digit == "1" for digit in row] for row in ROWS]),
    "numpy": "[" + "\n ".join(f"[{row}]" for row in drawn("0.", "1.", " ")) + "]",
    "numpy's savetxt": "\n".join(drawn(f"{0:.18e}", f"{1:.18e}", " ")),
    "strings among many keys": str(dict.fromkeys("abcdefg", 1) | {"difficulty": 2, "sea": ROWS}),
    "rows on one line": "/".join(ROWS),
    "emoji of several parts": "\n".join(drawn("🌊", "🏴\u200d☠\ufe0f")),
    "colours": "\n".join(drawn("\x1b[34m.\x1b[0m", "\x1b[1;32mS\x1b[0m", " ")),
    "rows counted upwards": "\n".join(f"{10 - y} {row}" for y, row in enumerate(ROWS)),
    "commented out": "\n".join(f"// {row}" for row in drawn(".", "S", " ")),
    "mid-game in other marks": "\n".join(drawn("~", "O")).replace("O", "X", 3).replace("~", "M", 7),
    "over an empty board": "\n".join(["Mine", *ROWS, "", "Theirs", *["0" * 10] * 10]),
    "ships numbered from 0": "\n".join(
        in_rows(
            "".join(
                str(FLEET.ships.index(s)) if (s := FLEET.ship_at(c)) else "." for c in RUSSIAN.cells
            )
        )
    ),
    "a value to a line": each_ship("- row: {y}\n  col: {x}\n  size: {length}\n  way: {way}"),
    "HTML": "<table>" + "\n".join(f"<tr>{row}</tr>" for row in drawn("<td></td>", "<td>X</td>")),
    "LaTeX": "\n".join(row + r" \\ \hline" for row in drawn("0", "1", " & ")),
    "colons": "\n".join(drawn("0", "1", ":")),
    "doubled marks": "\n".join(drawn("░░", "██")),
    "joined strings": "String sea = " + " +\n".join(f'"{row}\\n"' for row in ROWS) + ";",
    "MATLAB": "sea = [" + ";\n".join(drawn("0", "1", " ")) + "];",
    "a mark to a line": "\n".join("".join(ROWS)),
    "a mark to a line under a title": "My fleet\n" + "\n".join("".join(ROWS)),
    "strings under their numbers": json.dumps(dict(enumerate(drawn(" ", "#"), 1))),
    "labels stuck to the marks": "\n".join(
        f"{y}{r}" for y, r in enumerate(drawn(".", "#", " "), 1)
    ),
    "arrows": str(FLEET).replace("-", "→"),
    "ends under a date": "Игрок 1, партия 2 (25.12.2026)\n" + "\n".join(ENDS),
    "ends": "\n".join(ENDS),
    "ends between commas": ", ".join(ENDS),
    "ends in words": "\n".join("from " + ends.replace(" ", " to ") for ends in ENDS),
    "short ends": "Б-Д2 З1-3 А5-7 Г-Д5 К6-7 В-Г9 К1 Ж6 Е8 З10",
    "by length": "4: B2-E2\n3: H1-H3, A5-A7\n2: D5-E5, J6-J7, C9-D9\n1: J1, G6, F8, H10",
    "a deck to a line": "\n".join(map(str, cells_in(FLEET.mask))),
    "rows from 0": "B1 E1\nH0 H2\nA4 A6\nD4 E4\nJ5 J6\nC8 D8\nJ0\nG5\nF7\nH9",
    "the row first, by its header": "row,col,length,dir\n" + each_ship("{y},{x},{length},{way}"),
    "keys in camel case": each_ship(
        "{{startRow: {y}, startCol: {x}, endRow: {ship.stern.y}, endCol: {ship.stern.x}}}"
    ),
    "keys in sorted order": each_ship(
        '{{"col": {x}, "dir": "{way}", "len": {length}, "row": {y}}}'
    ),
    "keys by axis": each_ship("r1={y} r2={ship.stern.y} c1={x} c2={ship.stern.x}"),
    **{
        header: header + "\n" + each_ship("{y},{x},{ship.stern.y},{ship.stern.x}")
        for header in (
            "r,c,r,c",
            "aRow,aCol,bRow,bCol",
            "STARTROW,STARTCOL,ENDROW,ENDCOL",
            "# Zeile, Spalte",
        )
    },
    "a header under the size": "# 10 x 10\nrow col row col\n"
    + each_ship("{y} {x} {ship.stern.y} {ship.stern.x}"),
    "a number for the direction": "10 10\n" + each_ship("{x} {y} {length} {code}"),
    "calls": each_ship("board.add(new Ship({x}, {y}, {length}, {across}));"),
    "names for the lengths": "\n".join(
        f"{name} {ship.bow.name('ru')} {'гв'[ship.bow.y != ship.stern.y]}"
        for name, ship in zip(NAMES, FLEET.ships, strict=True)
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_forms_that_the_generator_lacks(form):
    assert Fleet.parse(FORMS[form]) == FLEET


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n".join(ENDS).replace("G6", "G4"), "H1-H3 and G4 touch"),
        ("\n".join(ENDS).replace("B2 E2", "B2 E3"), "B2-E3 is not straight"),
        ("\n".join(ENDS[:-1]), r"stand like this: ships are missing \(lengths 1\)\.$"),
        ("\n".join([*ENDS, "A10"]), "too many 1-deck ships"),
        ("\n".join([*ENDS, "A10 B"]), "Line 11 |too many"),
        (each_ship("{ship.bow} {way} {length}").replace("J6 V", "J6 H"), "runs off the board"),
        ("\n".join(drawn("-", "*")).replace("*", "-", 1), r"missing \(lengths 3\)"),
        ("\n".join(drawn(".", "S")).replace(".", "X", 1), "too many 1-deck"),
        ("\n".join(drawn(".", "S")).replace("S.S", "S.o", 1), r"missing \(lengths 1\)"),
        (each_ship("{ship.bow} ? {length}"), "one cell of each ship"),
        ("My fleet\n----------\n" + "\n".join(ROWS[:9]), "Rows found: 9"),
        ("\n".join(f"{y},{row}" for y, row in enumerate(drawn(".", "S", ",")[:9])), "found: 9"),
    ],
)
def test_an_illegal_fleet_is_explained_by_its_likeliest_reading(text, cause):
    with pytest.raises(SeaBattleError, match=cause):
        Fleet.parse(text)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("1,1 1,2 1,3\n3,3", "count from 0.*count from 1"),
        ("0 0 h 3\n4 2 h 1", "column comes first.*row comes first"),
        ("# x is the row, y the column\n0,0 0,2\n4,2", "column comes first.*row comes first"),
        ("@@@..\n.....\n%....\n.....\n+....", r"decks are [%+], @, and another"),
        ("\n\n ***\n\n*\n\n\n\n", "edges"),
    ],
)
def test_a_text_that_is_two_fleets_is_refused_with_the_doubt(text, doubt):
    with pytest.raises(BadFileError, match=doubt):
        Fleet.parse(text, rules=Rules(5, (3, 1)))


def test_touching_ships_are_told_apart_by_a_list_or_by_their_marks():
    fleet = Fleet.parse("A1-E1 A3-D3 A5-C5 D5-E5 J8-J10", rules=WESTERN)
    with pytest.raises(BadFileError, match=r"more than one way.*List the ships"):
        Fleet.parse(fleet.grid(), rules=WESTERN)
    assert Fleet.parse(f"{fleet.grid()}\n{fleet}", rules=WESTERN) == fleet
    marks = {ship: letter for letter, ship in zip("CBRSD", fleet.ships, strict=True)}
    lettered = in_rows("".join(marks.get(fleet.ship_at(cell), ".") for cell in WESTERN.cells))
    assert Fleet.parse("\n".join(lettered), rules=WESTERN) == fleet


def test_touching_ships_that_can_be_cut_in_one_way_need_no_list():
    fleet = Fleet.parse("A1-E1 F2-I2 A3-C3 A5-C5 A7-B7", rules=WESTERN)
    assert Fleet.parse(fleet.grid(), rules=WESTERN) == fleet


def test_a_fleet_is_found_after_a_megabyte_of_notes_and_more_boards_are_refused():
    assert Fleet.parse("# a note\n\n" * 100_000 + FLEET.grid()) == FLEET
    with pytest.raises(BadFileError, match="far too long"):
        Fleet.parse((FLEET.grid() + "\n") * 9_000)


def test_two_cells_typed_apart_are_two_singles_and_the_dash_is_shown(sb):
    sb("new", "--manual")
    assert "write B2-E2" in sb("place", "B2", "E2").err
    assert sb("place", "J1", "H5").err == ""
    assert sb("show", "--json").json["unplaced"]["1"] == [4, 3, 3, 2, 2, 2]


def test_a_block_too_hard_to_cut_is_refused_with_the_advice_to_list_it():
    rules = Rules(10, (5, 5, 4, 4, 4, 3, 3, 3, 2, 2, 2, 1), touching=True)
    rows = ["1" * 7 + "000"] * 5 + ["1" + "0" * 9] + ["0" * 10] * 3 + ["0" * 7 + "101"]
    with pytest.raises(BadFileError, match="cannot be told apart"):
        Fleet.parse("\n".join(rows), rules=rules)
