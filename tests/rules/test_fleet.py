from random import Random

import pytest

from seabattle.errors import AmbiguousCellError, BadFileError, IllegalFleetError
from seabattle.rules.cells import Letters
from seabattle.rules.chart import Chart
from seabattle.rules.fleet import Fleet
from seabattle.rules.placement import completion, uniform_ships
from seabattle.rules.ships import parse_ships
from seabattle.text.boards import board_lines
from tests.samples import FLEET, FLEET2, battle, decks

ROWS = FLEET.grid().splitlines()
BOARD = board_lines(Chart().rows(FLEET.mask), Letters.EN)
EMPTY = board_lines(Chart().rows(), Letters.EN)
OTHER = board_lines(Chart().rows(FLEET2.mask), Letters.EN)


def beside(left, right):
    return "\n".join(f"{one:36}{two}" for one, two in zip(left, right, strict=True))


def cells(row, delimiter, deck="X"):
    return delimiter.join(deck if digit == "1" else "" for digit in row)


FORMS = {
    "contest": FLEET.grid(),
    "one line": "".join(ROWS),
    "old Mac line ends": "\r".join(ROWS),
    "title and blank lines": "My fleet, 2026\n----------\n\n" + "\n\n".join(ROWS) + "\n\n",
    "spaces": "\n".join(" ".join(row) for row in ROWS),
    "hashes": FLEET.grid().replace("0", ".").replace("1", "#"),
    "quoted CSV": "\n".join(",".join(f'"{digit}"' for digit in row) for row in ROWS),
    "numbered from 1": "\n".join(f"{n};" + ";".join(row) for n, row in enumerate(ROWS, 1)),
    "numbered from 0": " 0123456789\n" + "\n".join(f"{n} {row}" for n, row in enumerate(ROWS)),
    "our board": "\n".join(["Game 1", *BOARD, "Afloat: 4 3 3 2 2 2 1 1 1 1"]),
    "left of two": beside(BOARD, EMPTY),
    "right of two": beside(EMPTY, BOARD),
    "spreadsheet with blank water": "\n".join(cells(row, ",") for row in ROWS),
    "spreadsheet with numbers": "Флот\n;А;Б;В;Г;Д;Е;Ж;З;И;К\n"
    + "\n".join(f"{n};{cells(row, ';', 'х')}" for n, row in enumerate(ROWS, 1)),
    "columns in another order, and one more": "J,I,H,G,F,E,D,C,B,A,row,note\n"
    + "\n".join(f"{','.join(row[::-1])},{n},ok" for n, row in enumerate(ROWS, 1)),
    "numbers with a point": "\n".join(",".join(f"{digit}.0" for digit in row) for row in ROWS),
    "list in a fence": f"```\n{FLEET}\n```",
    "list": str(FLEET),
    "list with a title and bullets": "Ships:\n" + "\n".join(f"- {s}  # x" for s in FLEET.ships),
    "numbered list": "\n".join(f"{n}. {ship}" for n, ship in enumerate(FLEET.ships, 1)),
    "Russian list": ", ".join(ship.name("ru") for ship in FLEET.ships).lower(),
    "Latin list with Cyrillic С": str(FLEET).replace("C", "С"),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("letters", Letters)
def test_every_way_of_writing_a_fleet_reads_the_same(form, letters):
    assert Fleet.parse(FORMS[form], letters) == FLEET


def test_a_board_pasted_in_mid_game_is_its_fleet():
    game = battle(shots=["A9", *decks(FLEET)[:5], "J10"]).game
    rows = game.boards[0].chart.rows(FLEET.mask)
    assert set("".join(rows)) == set(".ox#-S")
    assert Fleet.parse("\n".join(board_lines(rows, Letters.RU))) == FLEET


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no fleet"),
        ("\n".join(row[:9] for row in ROWS), "Line 1 "),
        ("\n".join(ROWS[:9]), "Rows found: 9"),
        ("\n".join(ROWS + ROWS[:1]), "Rows found: 11"),
        ("\n".join([*ROWS[:3], ROWS[3][:9], *ROWS[4:]]), "Line 4 "),
        ("\n".join([*ROWS[:3], ROWS[3] + "0", *ROWS[4:]]), "Line 4 "),
        ("\n".join([BOARD[0], BOARD[2], BOARD[1], *BOARD[3:]]), "rows are out of order"),
        ("\n".join(["B A C D E F G H I J", *BOARD[1:]]), "columns are out of order"),
        (beside(BOARD, OTHER), "Both boards"),
        ("A1-A4\nand so on", "Line 2 "),
    ],
)
def test_a_text_that_could_be_misread_is_refused_with_the_cause(text, cause):
    with pytest.raises(BadFileError, match=cause):
        Fleet.parse(text)


def test_a_list_in_two_alphabets_is_not_guessed():
    with pytest.raises(AmbiguousCellError):
        Fleet.parse(str(FLEET).replace("B6", "В6"))


def test_every_fault_is_named_with_its_cells():
    with pytest.raises(IllegalFleetError) as refusal:
        Fleet.parse("A1-A5 C1-C3 C3-E3 G1-G2 H3 J1 J5 J7 J9")
    for fault in (
        "missing (lengths 4, 2, 2)",
        "A1-A5 has length 5",
        "C1-C3 and C3-E3 overlap at C3",
        "G1-G2 and H3 touch at G2, H3",
        "too many 1-deck ships (J1, H3, J5, J7, J9)",
    ):
        assert fault in str(refusal.value)


def test_a_bent_ship_in_a_grid_is_named():
    with pytest.raises(IllegalFleetError, match="A6, B6, B7 make no straight ship"):
        Fleet.parse("\n".join([*ROWS[:6], "0100000000", *ROWS[7:]]))


@pytest.mark.slow
def test_uniform_fleets_have_the_exact_share_of_decks_on_the_rim():
    # The exact chances of the 36 rim cells add up to 8.791. Ship by ship gives about 7.3.
    rng = Random(1)
    fleets = [Fleet(uniform_ships(rng)) for _ in range(300)]
    on_rim = [c for f in fleets for ship in f.ships for c in ship.cells if {c.x, c.y} & {0, 9}]
    assert len(on_rim) / len(fleets) == pytest.approx(8.791, abs=0.5)


@pytest.mark.parametrize("placed", ["", "A1-A4", "B2 E2 H2 B5", str(FLEET)])
def test_completion_keeps_the_placed_ships_and_makes_ten(placed):
    ships = parse_ships(placed)
    assert set(ships) <= set(Fleet(ships + completion(ships, Random(3))).ships)
