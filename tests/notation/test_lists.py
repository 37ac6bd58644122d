"""Lists of ships: ordinary forms are read, slips are refused, and each choice is said."""

import json
from random import Random

import pytest

from seabattle.errors import BadFileError, SeaBattleError
from seabattle.rules.fleet import Fleet
from seabattle.rules.ruleset import Rules
from tests.notation import forms

FLEET = Fleet.parse("B2-E2 H1-H3 A5-A7 D5-E5 J5-J6 F9-G9 G6 C8 A10 J10")
NAMES = ["линкор", *["крейсер"] * 2, *["эсминец"] * 3, *["катер"] * 4]
ALMOST = "F9-I9 E2-E4 J3-J5 I1-J1 G2-G3 D7-D8 B5 G6 J7"
FROM_0, FROM_1 = "the numbers count from 0", "the numbers count from 1"
COLUMN, INDEX = "the column comes first", "the cells are numbered row by row from 0"


def decks(header, form, first=0, fleet=FLEET):
    """Write a line for each deck."""
    lines = [
        form.format(id=at + first, x=cell.x + first, y=cell.y + first, cell=cell, n=ship.length)
        for at, ship in enumerate(fleet.ships)
        for cell in ship.cells
    ]
    return "\n".join([header, *lines]).strip()


def objects(number=int, **extra):
    return [
        {"name": name, "x": number(ship.bow.x), "y": number(ship.bow.y)}
        | {"length": number(ship.length), "horizontal": ship.bow.y == ship.stern.y, **extra}
        for name, ship in zip(NAMES, FLEET.ships, strict=True)
    ]


def cells(name, gap=" ", fleet=FLEET):
    """Write a line for each ship, with all of its cells."""
    return "\n".join(gap.join(map(name, ship.cells)) for ship in fleet.ships)


def read(text, rules=FLEET.rules):
    choices = []
    return Fleet.parse(text, rules=rules, on_choice=choices.append), [c.fill() for c in choices]


INDEXES = [[cell.index for cell in ship.cells] for ship in FLEET.ships]
TWO_DIGITS = cells(lambda cell: f"{cell.x}{cell.y}")
FORMS = {
    "as we write it": (str(FLEET), []),
    "a grid": (FLEET.grid(), []),
    "in prose": ("I have a battleship at " + str(FLEET).replace(" ", " and a ship at "), []),
    "under a title with a cell": (f"Group B2\n{FLEET}", []),
    "with lengths": (" ".join(f"{ship} ({ship.length})" for ship in FLEET.ships), []),
    "with one name": (str(FLEET).replace(" ", "\n").replace("E2", "E2 Aurora"), []),
    "over a date": (f"{FLEET}\nSaved 2026-12-30 10:15:00", []),
    "with short labels": ("\n".join(f"s{n}: {s}" for n, s in enumerate(FLEET.ships, 1)), []),
    "with number signs": ("\n".join(f"Ship #{n} {s}" for n, s in enumerate(FLEET.ships, 1)), []),
    "among long notes": ("I think it is a good one.\n" * 200 + f"Here: {FLEET}", []),
    "ends by axis": (
        "x1,x2,y1,y2\n"
        + "\n".join(f"{s.bow.x},{s.stern.x},{s.bow.y},{s.stern.y}" for s in FLEET.ships),
        ["x is the column", FROM_0],
    ),
    "a deck to a line": (decks("ship_id,row,col", "{id},{y},{x}"), [FROM_0]),
    "decks from 1": (decks("col;row;ship", "{x};{y};{id}", 1), [FROM_1]),
    "decks in Russian": (decks("строка\tкорабль\tстолбец", "{y}\t{id}\t{x}"), [FROM_0]),
    "decks with more columns": (
        decks("game,id,size,row,col,hit", "7,{id},{n},{y},{x},0"),
        [FROM_0],
    ),
    "decks in Markdown": (
        decks("|id|y|x|\n|-|-|-|", "|{id}|{y}|{x}|"),
        ["x is the column", FROM_0],
    ),
    "decks with no header": (decks("", "{id} {x} {y}"), [COLUMN, FROM_0]),
    "lettered decks": (decks("ship,cell", "{id},{cell}"), []),
    "indexes": (json.dumps(INDEXES), [INDEX]),
    "flat indexes": (json.dumps({"size": 10, "decks": sum(INDEXES, [])}), [INDEX]),  # noqa: RUF017
    "indexes in lines": (cells(lambda cell: str(cell.index), ", "), [INDEX]),
    "indexes from 1": (cells(lambda cell: str(cell.index + 1)), [INDEX.replace("0", "1")]),
    "two digits": (TWO_DIGITS, ["the first digit is the column", FROM_0]),
    "two digits by a header": ("row col\n" + cells(lambda cell: f"{cell.y}{cell.x}"), [FROM_0]),
    "escapes": (json.dumps(objects()), ["x is the column", FROM_0]),
    "floats": (json.dumps(objects(float), indent=2), ["x is the column", FROM_0]),
    "JSON Lines": ("\n".join(map(json.dumps, objects())), ["x is the column", FROM_0]),
    "more keys": (json.dumps(objects(hits=[], sunk=False, player=1)), ["x is the column", FROM_0]),
    "escaped cells": (json.dumps([ship.name("ru") for ship in FLEET.ships]), []),
    "rows from 0": (cells(lambda c: f"{str(c)[0]}{c.y}"), ["the rows count from 0"]),
    "lettered rows": (
        "\n".join(map("{} {}".format, forms.LATIN, FLEET.grid().split())),
        ["the grid is taken as it is drawn, with A1 at the top left"],
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_an_ordinary_list_is_read_and_its_choices_are_told(form):
    text, choices = FORMS[form]
    assert read(text) == (FLEET, choices)


def test_indexes_count_by_the_size_of_the_board():
    fleet = Fleet.parse("A1-C1 G2-G3 A7-B7 D4 G7", rules=(rules := Rules.named("quick")))
    assert read(cells(lambda c: str(rules.index(c)), fleet=fleet), rules) == (fleet, [INDEX])


@pytest.mark.parametrize("header", ["ship_id,row,col", "# row and column"])
def test_the_ids_of_decks_tell_touching_ships_apart(header):
    fleet = Fleet.parse("A1-E1 A2-D2 A3-C3 A4-C4 A5-B5", rules=(rules := Rules.named("western")))
    assert read(decks(header, "{id},{y},{x}", fleet=fleet), rules)[0] == fleet


@pytest.mark.parametrize("gap", [" ", ", ", "\n", ";"])
@pytest.mark.parametrize("stray", ["0", "1", "4", "77", "Z", "x", "K11", "1,1"])
def test_a_stray_token_is_refused_wherever_it_stands(gap, stray):
    ships = [*ALMOST.split(), "A1"]
    for at in (0, 1, 7, 10):
        with pytest.raises(SeaBattleError):
            Fleet.parse(gap.join([*ships[:at], stray, *ships[at:]]))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{ALMOST} A1 0", "“0” does not fit"),
        (f"{ALMOST} A1 0".replace(" ", "\n"), "Line 11 is wrong: “0”"),
        (f"{ALMOST} oops A1", "“oops” does not fit"),
        (f"{ALMOST} A0", "rows count from 0.*A0 is in row 10"),
        (str(FLEET).replace("A10", "A0"), "A0 a slip for row 10"),
        (FORMS["a deck to a line"][0] + "\n9,9,9", "J10 more than once"),
        (FORMS["a deck to a line"][0].replace("0,1,1", "0,-1,1"), "off the board"),
        (FORMS["a deck to a line"][0].replace("0,1,2", "0,NaN,2"), "Line 3 .*“row=NaN”"),
        (decks("", "{id},{x},{y}").replace("0,2,1", "0,NaN,1"), "Line 2 .*NaN"),
        (json.dumps(objects()).replace('"x": 7', '"x": null'), "null"),
        (json.dumps(INDEXES).replace("11", "NaN"), "“NaN”"),
        (json.dumps(objects()).replace('"x": 7', '"x": "n/a"'), "n/a"),
        (json.dumps(objects(float)).replace("1.0", "1.5", 1), r"1\.5"),
    ],
)
def test_a_slip_is_named(text, cause):
    with pytest.raises(SeaBattleError, match=cause):
        Fleet.parse(text)


@pytest.mark.slow
def test_a_stray_number_in_a_list_of_any_form_never_changes_the_fleet_unsaid():
    for rng in map(Random, range(25)):
        fleet = forms.any_fleet(rng, FLEET.rules)
        words = forms.any_list(rng, fleet).split(" ")
        words.insert(rng.randrange(len(words) // 2, len(words)) + 1, rng.choice(["0", "7", "35"]))
        try:
            found = Fleet.parse(" ".join(words))
        except SeaBattleError:
            continue
        assert found == fleet  # The number fell into a title or a note.


@pytest.mark.parametrize("mark", "-=_*~#—")
@pytest.mark.parametrize("at", [0, 5, 9])
def test_a_decorative_line_does_not_stand_for_a_missing_row(mark, at):
    rows = Fleet.parse(f"{ALMOST} A1").grid().split()[:9]
    with pytest.raises(BadFileError, match="Rows found: 9"):
        Fleet.parse("\n".join([*rows[:at], mark * 10, *rows[at:]]))


def test_a_single_ship_that_has_lost_a_number_is_not_moved():
    text = "v 1,4 4\nh 5,4 2\nh 5,6 2\nh 5,8 2\nh ,7 1"
    with pytest.raises(BadFileError, match="Line 5"):
        Fleet.parse(text, rules=Rules(10, (4, 2, 2, 2, 1)))


def test_dashes_under_a_title_may_be_its_underline_even_where_the_water_is_dashes():
    fleet = Fleet.parse("A2-D2 F2-H2 A4-C4 E4-F4 H4-I4 A6-B6 D6 F6 H6 J6")
    grid = fleet.grid().replace("0", "-").replace("1", "#")
    with pytest.raises(BadFileError, match="underline"):
        Fleet.parse(f"My fleet\n{grid}")
    for text in (grid, f"My fleet\n\n{grid}", f"My fleet\n----------\n{grid}"):
        assert Fleet.parse(text) == fleet


@pytest.mark.parametrize(
    "command",
    [
        ["new", "--json", "--fleet"],
        ["new", "--mode", "solo", "--fleet2"],
        ["place", "--json", "--file"],
        ["play", "--fleet"],
        ["bench", "--level", "easy", "--json", "--layouts"],
    ],
)
def test_each_command_says_what_it_chose_in_one_line_and_shows_no_ship(sb, tmp_path, command):
    for text, said in ((TWO_DIGITS, True), (str(FLEET), False)):
        (path := tmp_path / "fleet.txt").write_text(text)
        if "place" in command:
            sb("new", "--manual")
        done = sb(*command, path)
        line = f"{path} was read like this: the first digit is the column; {FROM_0}."
        assert done.status == 0
        assert [each for each in done.err.splitlines() if "was read" in each] == [line] * said


def test_the_prompt_loop_says_what_it_chose(sb, tmp_path):
    (path := tmp_path / "fleet.txt").write_text(TWO_DIGITS)
    assert "the first digit is the column" in sb("play", "--manual", stdin=f"file {path}\n").err
