import pytest

from seabattle.errors import AmbiguousCellError, BadCellError, BadShipError
from seabattle.rules.cells import CELLS, Cell, Letters, around, cells_in, groups, mask_of
from seabattle.rules.ships import Ship, parse_ships, positions


@pytest.mark.parametrize("text", ["B1", "b1", "b 1", "b-1", "1b", "1 B", "1-b", " B1\r\n", "b – 1"])
def test_a_cell_is_read_however_it_is_typed(text):
    assert Cell.parse(text) == Cell(1, 0)


@pytest.mark.parametrize("letters", Letters)
def test_every_cell_is_read_back_from_its_name(letters):
    assert [Cell.parse(cell.name(letters), letters) for cell in CELLS] == list(CELLS)


@pytest.mark.parametrize(
    "text",
    ["", "B", "1", "B0", "B11", "K1", "BB1", "A1²", "A1_0", "A１", "A١", "B+1", "B1 B2", "ß1"],
)
def test_what_is_not_a_cell_is_refused(text):
    with pytest.raises(BadCellError):
        Cell.parse(text)


def test_coordinates_off_the_board_are_refused():
    with pytest.raises(BadCellError, match="10,0 is off the board"):
        Cell(10, 0)


def test_the_tenth_russian_letter_is_either_of_two():
    assert Cell.parse("к10", "ru") == Cell.parse("й10", "ru") == Cell(9, 9)


def test_cyrillic_es_is_latin_c():
    assert Cell.parse("с3") == Cell(2, 2)


@pytest.mark.parametrize(
    ("text", "letters", "likely"),
    [
        ("В1", "en", "B1, D1, C1"),
        ("ф2", "en", "A2"),
        ("B1", "ru", "В1, И1, Б1"),
        ("k5", "ru", "К5"),
    ],
)
def test_a_letter_of_the_other_alphabet_is_refused_with_the_likely_cells(text, letters, likely):
    with pytest.raises(AmbiguousCellError, match=f"meant: {likely}\\."):
        Cell.parse(text, letters)


def test_the_cells_around_an_edge_do_not_wrap_to_the_other_side():
    for corner, expected in (("J1", "I1 J1 I2 J2"), ("A10", "A9 B9 A10 B10")):
        assert " ".join(map(str, cells_in(around(Cell.parse(corner).mask)))) == expected
    assert len(list(groups(mask_of([Cell.parse("J1"), Cell.parse("A2")])))) == 2


@pytest.mark.parametrize(
    "text", ["A1-A4", "a4-a1", "A1 – A4", "a1:a4", "1a-4a", "a-1-a-4", "A1..A4"]
)
def test_a_ship_is_read_from_either_end(text):
    assert str(Ship.parse(text)) == "A1-A4"


def test_a_list_of_ships_takes_any_separator():
    assert [str(ship) for ship in parse_ships("a1-a2, c 1;E1")] == ["A1-A2", "C1", "E1"]


@pytest.mark.parametrize("text", ["A1-B2", "A1-", "A1-A2-A3", "A1A4", "ship"])
def test_what_is_not_a_ship_is_refused(text):
    with pytest.raises(BadShipError):
        Ship.parse(text)


def test_each_position_is_counted_once():
    assert [len(set(positions(length))) for length in (1, 2, 3, 4)] == [100, 180, 160, 140]
    assert [len(positions(length)) for length in (1, 2, 3, 4)] == [100, 180, 160, 140]
