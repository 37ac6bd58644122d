"""Russian-rules Battleship: the rules, three computer players, exact odds and advice.

The names in `__all__` are the public library. Everything else in the package is internal.
"""

from importlib import import_module

__all__ = [
    "Advice",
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
    "Mean",
    "Odds",
    "PastGame",
    "Result",
    "Rules",
    "SeaBattleError",
    "Ship",
    "TooManyFleetsError",
    "advise",
    "computer",
    "measure",
    "odds",
    "play",
]

# Every command passes through this file before it can heed Ctrl+C, so it loads nothing until asked.
# An error is in `errors`; this says where each other name is.
_MODULES = {
    "Advice": "coach.advice",
    "Cell": "rules.cells",
    "Chart": "rules.chart",
    "Computer": "ai.players",
    "Fleet": "rules.fleet",
    "Letters": "rules.cells",
    "Level": "rules.levels",
    "Mean": "ai.sparring",
    "Odds": "ai.exact",
    "PastGame": "ai.past_games",
    "Result": "rules.chart",
    "Rules": "rules.ruleset",
    "Ship": "rules.ships",
    "advise": "coach.advice",
    "computer": "ai.players",
    "measure": "coach.own_shooter",
    "odds": "ai.exact",
    "play": "coach.own_shooter",
}

TYPE_CHECKING = False  # Type checkers know the name, and `typing` is slow to load.
if TYPE_CHECKING:
    from seabattle.ai.exact import Odds, odds
    from seabattle.ai.past_games import PastGame
    from seabattle.ai.players import Computer, computer
    from seabattle.ai.sparring import Mean
    from seabattle.coach.advice import Advice, advise
    from seabattle.coach.own_shooter import measure, play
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
        TooManyFleetsError,
    )
    from seabattle.rules.cells import Cell, Letters
    from seabattle.rules.chart import Chart, Result
    from seabattle.rules.fleet import Fleet
    from seabattle.rules.levels import Level
    from seabattle.rules.ruleset import Rules
    from seabattle.rules.ships import Ship
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"seabattle.{_MODULES.get(name, 'errors')}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
