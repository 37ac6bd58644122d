"""What one edition of a tournament's plan changes in the one before."""

from dataclasses import dataclass
from datetime import datetime

from seabattle.contest.tournaments.editions import Edition, Entrant


@dataclass(frozen=True, slots=True)
class Amendment:
    at: datetime | None
    entered: list[Entrant]
    resubmitted: list[Entrant]
    withdrawn: list[Entrant]
    games: int | None
    """The new number for each pair."""
    annulled: tuple[int, ...]
    """Games by their numbers in the schedule."""
    moved: bool
    """The class's folder has another name or place."""

    @property
    def is_empty(self) -> bool:
        changes = (self.entered, self.resubmitted, self.withdrawn, self.games, self.annulled)
        return not any(changes) and not self.moved


def amendment(old: Edition, new: Edition) -> Amendment:
    was, now = ({each.key: each for each in edition.entrants} for edition in (old, new))
    return Amendment(
        new.at,
        entered=[each for key, each in now.items() if key not in was],
        resubmitted=[each for key, each in now.items() if was.get(key, each).digest != each.digest],
        withdrawn=[each for key, each in was.items() if key not in now],
        games=new.games if new.games != old.games else None,
        annulled=new.annulled,
        moved=new.folder != old.folder,
    )
