import pytest

from seabattle.errors import AlreadyShotError, BadFileError
from seabattle.rules.cells import Cell, Letters
from seabattle.rules.chart import Chart, Result
from seabattle.text.boards import board_lines
from tests.samples import FLEET


def chart_after(**shots):
    chart = Chart()
    for cell, result in shots.items():
        chart = chart.after(Cell.parse(cell), Result(result))
    return chart


CHART = chart_after(A1="hit", B1="sunk", D1="hit", J1="miss")


def test_a_sinking_marks_the_ship_and_the_water_around_it():
    assert CHART.rows()[:3] == ("##-x.....o", "---.......", "..........")
    assert CHART.afloat == (4, 3, 3, 2, 2, 1, 1, 1, 1)


def test_a_chart_is_read_back_from_its_text():
    assert Chart.parse(str(CHART)) == CHART
    assert Chart.parse(str(CHART).upper().replace("-", ".")) == CHART


def test_a_dash_away_from_any_sunk_ship_is_known_water():
    assert Chart.parse(str(CHART).replace("o", "-")) == CHART


def test_of_two_boards_the_chart_is_the_one_without_ships():
    own, enemy = (board_lines(r, Letters.EN) for r in (Chart().rows(FLEET.mask), CHART.rows()))
    assert Chart.parse("\n".join(map("    ".join, zip(own, enemy, strict=True)))) == CHART


def test_two_different_charts_are_not_guessed_between():
    with pytest.raises(BadFileError, match="Either"):
        Chart.parse("\n".join(f"{row}  .........." for row in CHART.rows()))


def test_a_cell_cannot_be_charted_twice():
    with pytest.raises(AlreadyShotError, match="J1"):
        CHART.after(Cell.parse("J1"), Result.HIT)


def test_a_sheet_that_has_lost_a_column_is_refused_rather_than_shifted():
    rows = [f"{number},,,,,,,,,o" for number in range(1, 11)]
    with pytest.raises(BadFileError, match="10 marks"):
        Chart.parse("\n".join([",A,B,C,E,F,G,H,I,J", *rows]))
