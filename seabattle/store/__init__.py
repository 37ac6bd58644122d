"""The save file: a log of events in SQLite, to which rows are only ever added.

The store knows no event's fields. `codec` and `json_values` do not load SQLAlchemy.
"""

from threading import Event

from seabattle.errors import SeaBattleError

appended = Event()
"""It is set once this process has appended anything, so that a later failure does not deny it."""

passed_over: dict[str, SeaBattleError] = {}
"""The damage that this process has met and worked around, for the front end to tell at the end."""


def pass_over(damage: SeaBattleError) -> None:
    """Add an error to `passed_over`, unless one with the same words is there already."""
    passed_over[str(damage)] = damage
