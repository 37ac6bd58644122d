"""Questions about a board, such as `row 5` or `my column c`, in either language."""

import re

from seabattle.errors import BadCellError, excerpt
from seabattle.games.snapshot import Snapshot
from seabattle.rules.cells import Cell, Letters
from seabattle.rules.chart import Chart
from seabattle.rules.ruleset import Rules
from seabattle.text.boards import afloat_text
from seabattle.text.brief import cells_text, fleet_lines, line_text

_QUESTION = re.compile(
    r"(?P<own>(?:my|мо[йя]) +)?(?:(?P<fleet>fleet|флот)|(?:row|строка|ряд) +(?P<row>.+)"
    r"|(?:column|столбец) +(?P<column>.+)|(?:cell|клетка) +(?P<cell>.+))",
    re.IGNORECASE,
)


def is_question(line: str) -> bool:
    return _QUESTION.fullmatch(line) is not None


def answer_lines(question: str, game: Snapshot) -> list[str]:
    """Answer a question about a game in words.

    It is about the enemy's board, unless it says “my” or the asker is still placing ships.
    """
    view, setup, asked = game.view, game.setup, _QUESTION.fullmatch(question)
    if not asked or asked["fleet"]:
        return fleet_lines(view)
    owners, cells = setup.defenders, _cells_asked(question, setup.rules, setup.letters)
    if asker := view.viewer or (game.mover if setup.humans else None):
        owner = asker if asked["own"] or asker in view.placing else asker.other
        owners = (owner,) if owner in owners else owners
    return [cells_text(view, owner, cells) for owner in owners]


def chart_answer(question: str, chart: Chart, letters: Letters) -> str:
    """Answer a question about a chart that belongs to no game, as in training or on paper."""
    if cells := _cells_asked(question, chart.rules, letters):
        return line_text(chart.rows(), cells, letters)
    return afloat_text(chart)


def _cells_asked(line: str, rules: Rules, letters: Letters) -> list[Cell]:
    """Give the cells of the row, the column or the cell that the line asks about, if any."""
    if not (asked := _QUESTION.fullmatch(line)) or asked["fleet"]:
        return []
    if asked["cell"]:
        return [Cell.parse(asked["cell"], letters, size=rules.size)]
    if asked["row"]:
        cells = [cell for cell in rules.cells if str(cell.y + 1) == asked["row"]]
    else:
        cells = [cell for cell in rules.cells if cell.x == letters.column(asked["column"])]
    if not cells:
        raise BadCellError(
            "There is no “{text}”: the rows are 1 to {size}, and the columns {columns}.",
            text=excerpt(line),
            size=rules.size,
            columns=letters.columns[: rules.size],
        )
    return cells
