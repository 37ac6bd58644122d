"""Refusals that stop a contest before, or between, its games. A bot's own faults are forfeits."""

from seabattle.errors import SeaBattleError


class BadBotError(SeaBattleError):
    """A folder holds no bot that can be run here."""

    code = "bad_bot"


class RefereeError(SeaBattleError):
    """This machine has let the referee down. No bot is to blame, so there is no result."""

    code = "system"


class NoSandboxError(SeaBattleError):
    """The sandbox does not work on this machine. The message names the remedy."""

    code = "no_sandbox"


class BuildError(SeaBattleError):
    """The entry cannot be written, or would replace a file that is not ours."""

    code = "cannot_build"


class TournamentError(SeaBattleError):
    """The tournament cannot begin, or is no longer the one that was begun."""

    code = "tournament_changed"
