"""The small board of docs/algorithm.md: its pictures and numbers are those that the code gives."""

from pathlib import Path

import pytest

from scripts.ai.optimum import Solver, all_fleets
from seabattle import Cell, Chart, Fleet, Letters, Result, Rules, odds
from seabattle.ai.sparring import clear
from seabattle.rules.cells import mask_of
from seabattle.rules.ships import positions

DOCS = Path(__file__).parents[2] / "docs"
RULES = Rules(5, (4, 3))
CHART = Chart(mask_of(map(Cell.parse, ("B1", "A2", "D2", "E3", "C5"))), rules=RULES)
EVERY_FLEET = [Fleet(ships, RULES) for ships in all_fleets(RULES)]
FITTING = sorted(
    (fleet for fleet in EVERY_FLEET if not fleet.mask & CHART.misses),
    key=lambda fleet: (fleet.ships[1].bow.y, fleet.ships[1].bow.x, fleet.ships[0].mask),
)
[SHOT] = odds(CHART).best
HIT, MISS = (CHART.after(SHOT, result) for result in (Result.HIT, Result.MISS))

PAGES = {Letters.EN: DOCS / "algorithm.md", Letters.RU: DOCS / "ru" / "algorithm.md"}
SENTENCES = {
    Letters.EN: (
        "leave {berths} berths for the longer ship",
        "Only {fleets} fleets *fit*",
        "is {shot}, which holds a deck in {count} fleets of {fleets}. Its chance is {chance:.0%}",
        "so {next} is the next shot, with a chance of {next_chance:.0%}",
        "we miss {misses} times in all over the five fleets, or 0.{tenths} times in a game",
    ),
    Letters.RU: (
        "у четырёхпалубного осталось {berths} позиций",
        "только {fleets} расстановок",
        "{shot}: палуба стоит на ней в {count} расстановках из {fleets}.",
        "Её шанс равен {chance:.0%}",
        "следующий выстрел — {next}, с шансом {next_chance:.0%}",
        "придётся {misses} промаха, то есть 0,{tenths} промаха на партию",
    ),
}
each_language = pytest.mark.parametrize("letters", PAGES)


def marks(chart, others):
    """Return a mark for each cell: the chart's own, or else the one in `others`."""
    return [
        "o" if cell.mask & chart.misses else "x" if cell.mask & chart.hits else str(other)
        for cell, other in zip(RULES.cells, others, strict=True)
    ]


def decks(fleet):
    return [ship.length if (ship := fleet.ship_at(cell)) else "." for cell in RULES.cells]


def picture(boards, letters):
    """Draw the boards side by side."""
    lines = ["  " + "    ".join([" ".join(letters.columns[:5])] * len(boards))]
    for row in range(5):
        parts = (" ".join(board[5 * row : 5 * row + 5]) for board in boards)
        lines.append(f"{row + 1} {'    '.join(parts)}")
    return "\n".join([*lines, "```"])


def misses_by_the_chances():
    """Count the misses over all five fleets, from the example's chart on."""

    def aim(chart):
        earlier = [cell for cell in RULES.cells if cell.mask & CHART.misses & ~chart.misses]
        return earlier[0] if earlier else odds(chart).best[0]

    known = CHART.misses.bit_count() + sum(RULES.ships)
    return sum(len(clear(fleet, aim).shots) - known for fleet in FITTING)


@each_language
def test_the_pictures_show_the_fleets_that_fit_and_their_counts(letters):
    page = PAGES[letters].read_text("utf-8")
    for boards in (
        [marks(CHART, "." * 25)],
        [marks(CHART, decks(fleet)) for fleet in FITTING],
        [marks(CHART, odds(CHART).counts)],
        [marks(chart, odds(chart).counts) for chart in (HIT, MISS)],
    ):
        assert picture(boards, letters) in page


@each_language
def test_the_sentences_give_the_numbers_of_the_code(letters):
    page = " ".join(PAGES[letters].read_text("utf-8").split())
    before, after, misses = odds(CHART), odds(HIT), misses_by_the_chances()
    numbers = {
        "berths": sum(not ship.mask & CHART.misses for ship in positions(4, RULES.size)),
        "fleets": before.layouts,
        "shot": SHOT.name(letters),
        "count": max(before.counts),
        "chance": before.at(SHOT),
        "next": after.best[0].name(letters),
        "next_chance": after.at(after.best[0]),
        "misses": misses,
        "tenths": 10 * misses // before.layouts,
    }
    for sentence in SENTENCES[letters]:
        assert sentence.format(**numbers) in page


def test_no_order_of_shots_does_better():
    assert Solver(RULES).fewest_misses(CHART.misses) == misses_by_the_chances()
