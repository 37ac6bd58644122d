"""A referee's events in words."""

from seabattle.rules.events import Clocked, Forfeited, Reason, Warned


def reason_name(reason: Reason) -> str:
    return str(reason)


def ruling_text(event: Warned | Clocked | Forfeited, who: str) -> str:
    """One line of the protocol."""
    raise NotImplementedError
