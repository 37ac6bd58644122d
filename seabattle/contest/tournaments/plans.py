"""A tournament's plan: who takes part, how many games each pair plays, and on what terms.

A plan is a list of editions, and each edition is whole in itself. The first is made when the
tournament begins, and every amendment adds another. The plan lists no games: `schedule` works out
which are missing.
"""

from dataclasses import dataclass, field
from datetime import datetime
from itertools import pairwise
from math import comb, inf
from uuid import UUID

from seabattle.contest.intake.classes import Student, shown, student_of
from seabattle.contest.intake.similarity import Similar
from seabattle.rules.events import Seat
from seabattle.text.language import Language, spoken

MOST_ENTRANTS = 1000
MOST_GAMES = 10_000
"""The most games that one pair may play."""
LONGEST_SECONDS = 3600
LEVEL_PREFIX = "sb/"
"""The keys of our own levels begin with this. No folder's name has a slash in it."""
_LONGEST_TEXT = 5000


@dataclass(frozen=True, slots=True)
class Entrant:
    """One version of one entry, as a tournament records it."""

    key: str
    """Its name in the class's folder or archive. One of our levels has a key such as `sb/hard`."""
    digest: str
    """A hash of its files, which tells one version of the entry from another.

    It is empty for an entry that cannot run.
    """
    name: str | None = None
    likeness: tuple[str, ...] = ()
    """Hashes that it shares with any copy of its program or its sources."""
    whole_digest: str | None = field(default=None, metadata={"sparse": True})
    """Today's hash of its files, if `digest` was made in the way of an earlier release."""
    similar_to: tuple[Similar, ...] | None = None
    """The entries whose sources are like its own, or None if they were not compared."""
    note: tuple[str, str] | None = field(default=None, metadata={"sparse": True})
    """Why it cannot run, or what was run in place of its sources, in English and in Russian."""

    @property
    def message(self) -> str | None:
        """Its note in the current language."""
        return self.note and self.note[spoken() is Language.RU]

    @property
    def student(self) -> Student | None:
        return student_of(self.key) if self.folder else None

    @property
    def folder(self) -> str | None:
        return None if self.key.startswith(LEVEL_PREFIX) else self.key

    @property
    def title(self) -> str:
        return self.name or self.key

    @property
    def label(self) -> str:
        """Its name, with its folder beside a name that the bot gave itself."""
        if not self.student or self.name in (self.key, self.student.name, self.student.label):
            return self.title
        return Seat(self.name, folder=shown(self.key)).label or shown(self.key)

    @property
    def version(self) -> str:
        """What a game records of it. The key is there because two entries may be exact copies."""
        return f"{self.key}/{self.digest}"


@dataclass(frozen=True, slots=True)
class Edition:
    """The plan as it stood from one amendment to the next."""

    folder: str
    entrants: tuple[Entrant, ...]
    games: int
    """How many games each pair plays."""
    terms: dict[str, float]
    """The referee's limits and switches, under their names in `Terms`."""
    at: datetime | None = None
    annulled: tuple[int, ...] = ()
    """The `Fixture.number` of each game that this edition strikes out."""
    skipped: tuple[Entrant, ...] = ()
    """The entries that could not run."""
    passed_over: tuple[str, ...] = ()
    """The things in the folder that are not entries."""

    @property
    def by_key(self) -> dict[str, Entrant]:
        return {entrant.key: entrant for entrant in self.entrants}

    @property
    def students(self) -> list[Entrant]:
        """Everybody who has handed something in, whether or not it runs, in the folder's order."""
        return sorted((e for e in (*self.entrants, *self.skipped) if e.folder), key=lambda e: e.key)

    @property
    def size(self) -> int:
        """How many games it calls for in all."""
        return comb(len(self.entrants), 2) * self.games

    @property
    def is_sound(self) -> bool:
        """Whether a command could have made it. One that is read from a file may be anything."""
        keys = [entrant.key for entrant in self.entrants]
        names = [entrant.name for entrant in self.entrants if entrant.name is not None]
        texts = [self.folder, *names, *self.passed_over]
        for each in (*self.entrants, *self.skipped):
            texts += [each.key, *(each.note or ())]
        return (
            2 <= len(set(keys)) == len(keys) <= MOST_ENTRANTS
            and len(set(names)) == len(names)
            and all(0 < len(text) <= _LONGEST_TEXT and "\0" not in text for text in texts)
            and all(0 <= like.share <= 1 for e in self.entrants for like in e.similar_to or ())
            and 1 <= self.games <= MOST_GAMES
            and all(
                isinstance(value, int | float)
                and 0 <= value <= (inf if name == "memory_limit" else LONGEST_SECONDS)
                for name, value in self.terms.items()
            )
        )


@dataclass(frozen=True, slots=True)
class Amendment:
    """What one edition changes in the one before it."""

    at: datetime | None
    entered: list[Entrant]
    resubmitted: list[Entrant]
    withdrawn: list[Entrant]
    games: int | None
    """The new number of games for each pair, if it has changed."""
    annulled: tuple[int, ...]
    moved: bool
    """The class's folder has another name or place."""


def amendment(old: Edition, new: Edition) -> Amendment | None:
    """Compare two editions. Give None if they differ in nothing that a report would mention."""
    was, now = old.by_key, new.by_key
    changes = (
        [each for key, each in now.items() if key not in was],
        [each for key, each in now.items() if was.get(key, each).digest != each.digest],
        [each for key, each in was.items() if key not in now],
        new.games if new.games != old.games else None,
        new.annulled,
        new.folder != old.folder,
    )
    return Amendment(new.at, *changes) if any(changes) else None


@dataclass(frozen=True, slots=True)
class TournamentPlan:
    """A tournament's editions, oldest first. None stands where damage has cost one."""

    uuid: UUID
    editions: tuple[Edition | None, ...]
    id: int = field(default=0, compare=False)
    """Its number in the save file that it was read from."""

    @property
    def readable(self) -> list[Edition]:
        return list(filter(None, self.editions))

    @property
    def latest(self) -> Edition:
        return self.readable[-1]

    @property
    def is_whole(self) -> bool:
        return all(self.editions)

    @property
    def amendments(self) -> list[Amendment]:
        return list(filter(None, (amendment(old, new) for old, new in pairwise(self.readable))))

    @property
    def annulled(self) -> set[int]:
        return {number for edition in self.readable for number in edition.annulled}

    @property
    def all_entrants(self) -> list[Entrant]:
        """The entrants of every edition, oldest first."""
        return [entrant for edition in self.readable for entrant in edition.entrants]

    def ranked(self, edition: Edition) -> dict[int, Entrant]:
        """Sort an edition's entrants by when they first joined, and number them in that order.

        No amendment changes these numbers, so they can decide who sits where and who starts.
        """
        wanted, keys = edition.by_key, dict.fromkeys(entrant.key for entrant in self.all_entrants)
        return {rank: wanted[key] for rank, key in enumerate(keys) if key in wanted}
