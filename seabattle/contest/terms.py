"""The terms of a contest that the organiser may choose."""

from dataclasses import dataclass

MOST_SHOTS = 200
"""Twice the board. A bot that needs more will never finish."""


@dataclass(frozen=True, slots=True)
class Terms:
    """Times are in seconds."""

    time_limit: float = 0.5
    margin: float = 0.0
    """Added to every launch, for a slow machine."""
    warm_up: float = 1.0
    """Added to a game's first launch, whose fresh copy no cache or virus scanner has seen yet."""
    strict: bool = False
    """A repeated shot is a forfeit, rather than a miss."""
    sandbox: bool = False
    fresh_fleets: bool = False
    """A fleet that the bot has used before is a forfeit."""
    keep_state: bool = False
    """A bot's working copy lasts from game to game."""

    def allowed(self, *, first: bool) -> float:
        return self.time_limit + self.margin + (self.warm_up if first else 0)
