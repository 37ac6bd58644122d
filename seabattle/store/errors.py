"""Refusals that come from the save file."""

from seabattle.errors import SeaBattleError


class SaveFileError(SeaBattleError):
    """The save file cannot be used as it is. It has been left as it was."""

    code = "save_file"


class DamagedError(SaveFileError):
    """The file, or one game in it, holds something that we never wrote."""

    code = "damaged_file"


class ConflictError(SaveFileError):
    """Another process wrote first."""

    code = "conflict"


class BadEventError(SeaBattleError):
    """A row or a line of JSON is not an event. The message quotes no value: it may be a secret."""

    code = "bad_event"
