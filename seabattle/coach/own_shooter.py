"""Trying a shooter of one's own. A shooter is any function from a chart to the cell to fire at."""

from collections.abc import Callable

from seabattle.ai.sparring import Mean, clear
from seabattle.ai.styles import STYLES, generate
from seabattle.errors import BadArgumentError, excerpt, integer, require
from seabattle.rules.cells import Cell
from seabattle.rules.chart import Chart
from seabattle.rules.fleet import Fleet
from seabattle.rules.ruleset import RUSSIAN, Rules

Aiming = Callable[[Chart], Cell]


def play(shooter: Aiming, fleet: Fleet) -> list[Cell]:
    """Let the shooter fire until the fleet is sunk, and return the cells that it fired at.

    Raises `AlreadyShotError` if the shooter fires at a cell twice.
    """
    require(shooter, Callable)  # type: ignore[arg-type]
    require(fleet, Fleet)
    return list(clear(fleet, shooter).shots)


def measure(
    shooter: Aiming,
    games: int = 200,
    seed: int = 0,
    *,
    style: str = "uniform",
    rules: Rules = RUSSIAN,
) -> Mean:
    """Return the mean number of shots that the shooter needs for a fleet, with its standard error.

    One seed gives every shooter the same fleets, which are those of `sb bench --seed`.
    """
    require(style, str)
    require(rules, Rules)
    if style not in STYLES:
        raise BadArgumentError(
            "There is no style “{style}”. Choose one of: {styles}.",
            style=excerpt(style),
            styles=list(STYLES),
        )
    if integer(games) < 1:
        raise BadArgumentError("At least one game is needed for a mean.")
    fleets = (generate(style, integer(seed), number, rules) for number in range(games))
    return Mean.of([len(play(shooter, fleet)) for fleet in fleets])
