"""How long things take on the screen."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Pace:
    """Seconds."""

    shot: float = 0.4
    """Between the opponent's shots, so that each can be seen to land."""
    poll: float = 0.3
    """Between looks at the save file, for moves made elsewhere."""
    bounce: float = 0.4
    """An Enter this soon after another is a slip of the finger."""
