"""The terms of a contest: the limits and rules that its organiser may choose."""

from dataclasses import dataclass

MOST_SHOTS = 200
"""A bot forfeits after this many shots. It is twice the board, so that bot would never finish."""


@dataclass(frozen=True, slots=True)
class Terms:
    """The limits and rules by which games are refereed. Times are in seconds."""

    time_limit: float = 0.5
    margin: float = 0.0
    """Time that is added to every launch, for a slow machine."""
    warm_up: float = 1.0
    """Time that is added to a game's first launch, since no cache holds the bot's files yet."""
    strict: bool = False
    """Whether a repeated shot is a forfeit, rather than a miss."""
    sandbox: bool = False
    """Whether the bots are confined. The command line turns it on wherever the sandbox works."""
    fresh_fleets: bool = False
    """Whether a fleet that the bot has used before is a forfeit."""
    keep_state: bool = False
    """Whether a bot's working copy lasts from game to game."""
    memory_limit: int = 1024
    """The megabytes that all of a bot's processes may use together in the sandbox."""

    def allowed(self, *, first: bool) -> float:
        """The seconds that a launch may take: the first one of a game, or a later one."""
        return self.time_limit + self.margin + (self.warm_up if first else 0)
