"""Russian-rules Battleship: the rules, three computer players and exact odds.

The names in `__all__` are the public library. Everything else in the package is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from seabattle.errors import (
    AlreadyShotError,
    AmbiguousCellError,
    BadArgumentError,
    BadCellError,
    BadFileError,
    BadLevelError,
    BadRulesError,
    BadShipError,
    IllegalFleetError,
    IllegalMoveError,
    ImpossibleChartError,
    SeaBattleError,
)
from seabattle.rules.cells import Cell, Letters
from seabattle.rules.chart import Chart, Result
from seabattle.rules.fleet import Fleet
from seabattle.rules.levels import Level
from seabattle.rules.ruleset import Rules
from seabattle.rules.ships import Ship

__all__ = [
    "AlreadyShotError",
    "AmbiguousCellError",
    "BadArgumentError",
    "BadCellError",
    "BadFileError",
    "BadLevelError",
    "BadRulesError",
    "BadShipError",
    "Cell",
    "Chart",
    "Computer",
    "Fleet",
    "IllegalFleetError",
    "IllegalMoveError",
    "ImpossibleChartError",
    "Letters",
    "Level",
    "Odds",
    "Result",
    "Rules",
    "SeaBattleError",
    "Ship",
    "computer",
    "odds",
]

# Every command passes through this file, and most have no use for the computer's tables.
_ON_DEMAND = {"Computer": "players", "computer": "players", "Odds": "exact", "odds": "exact"}

if TYPE_CHECKING:
    from seabattle.ai.exact import Odds, odds
    from seabattle.ai.players import Computer, computer
else:

    def __getattr__(name: str) -> object:
        if name not in _ON_DEMAND:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"seabattle.ai.{_ON_DEMAND[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
