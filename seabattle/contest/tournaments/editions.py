"""One edition of a tournament's plan: who takes part, and on what terms."""

from dataclasses import dataclass
from datetime import datetime
from math import comb

from seabattle.rules.events import Seat

MOST_ENTRANTS = 1000
MOST_GAMES = 10_000
"""For each pair."""
LONGEST_SECONDS = 3600
_LONGEST_TEXT = 5000


@dataclass(frozen=True, slots=True)
class Entrant:
    key: str
    """The name of its folder or zip; for one of our levels, such as `sb/hard`."""
    digest: str
    """Tells one version of the entry from another."""
    name: str | None = None
    """Its name in the results. Plans of version 1.0 left that to the games."""
    likeness: tuple[str, ...] = ()
    """Digests that it shares with any copy of its program or its sources."""

    @property
    def folder(self) -> str | None:
        return None if self.key.startswith("sb/") else self.key

    @property
    def title(self) -> str:
        return self.name or self.key

    @property
    def label(self) -> str:
        return Seat(self.name, folder=self.folder).label or self.key

    @property
    def version(self) -> tuple[str, str]:
        return self.key, self.digest


@dataclass(frozen=True, slots=True)
class Edition:
    folder: str
    entrants: tuple[Entrant, ...]
    games: int
    """For each pair."""
    terms: dict[str, float]
    """The referee's times and switches, by name."""
    at: datetime | None = None
    annulled: tuple[int, ...] = ()
    """The numbers of the games that this edition has struck out."""
    skipped: tuple[str, ...] = ()
    """The entries that could not run."""
    passed_over: tuple[str, ...] = ()
    """What else lay in the folder."""
    takes_zips: bool = True

    @property
    def size(self) -> int:
        """How many games it calls for."""
        return comb(len(self.entrants), 2) * self.games

    @property
    def versions(self) -> set[tuple[str, str]]:
        return {entrant.version for entrant in self.entrants}

    @property
    def is_sound(self) -> bool:
        keys = [entrant.key for entrant in self.entrants]
        names = [entrant.name for entrant in self.entrants if entrant.name is not None]
        texts = [self.folder, *keys, *names, *self.skipped, *self.passed_over]
        return (
            2 <= len(set(keys)) == len(keys) <= MOST_ENTRANTS
            and len(set(names)) == len(names)
            and all(0 < len(text) <= _LONGEST_TEXT and "\0" not in text for text in texts)
            and 1 <= self.games <= MOST_GAMES
            and all(
                isinstance(value, int | float) and 0 <= value <= LONGEST_SECONDS
                for value in self.terms.values()
            )
        )
