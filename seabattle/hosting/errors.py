"""The refusals that more than one part of hosting makes. The host and the guest word them alike."""

from seabattle.errors import IllegalMoveError, SeaBattleError, excerpt
from seabattle.store.errors import ConflictError


class HostAwayError(SeaBattleError):
    """The host of a joined game does not answer. The same move may be made again."""

    code = "host_away"


def only_watching() -> SeaBattleError:
    return SeaBattleError("This link only lets you watch.", code="watching")


def moved_meanwhile() -> ConflictError:
    return ConflictError("You have moved meanwhile, so this move was not made.")


def too_many_moves() -> IllegalMoveError:
    return IllegalMoveError(
        "This game has no room for more take-backs, hints or names of yours. Play on without them.",
        code="too_many_moves",
    )


def bad_request(field: str) -> SeaBattleError:
    return SeaBattleError(
        "The request's “{name}” is missing, unknown or wrong.",
        code="bad_request",
        name=excerpt(field),
    )


def bad_link() -> SeaBattleError:
    return SeaBattleError(
        "The host does not know this link. It may be cut short, or it may have been replaced: "
        "ask for it again.",
        code="bad_link",
    )


def other_version() -> SeaBattleError:
    return SeaBattleError(
        "The host and the guest run versions of sb that cannot play each other. "
        "Update the older one. A browser can open the link as it is.",
        code="other_version",
    )


def bad_host() -> SeaBattleError:
    return SeaBattleError(
        "The host's reply is not a game by the rules, so it was not taken.",
        code="bad_host",
    )


def went_back() -> SeaBattleError:
    return SeaBattleError(
        "The host's record of this game differs from what it said before. If its save file was "
        "restored from a copy, “sb join” with the link takes the record as it is now.",
        code="bad_host",
    )
