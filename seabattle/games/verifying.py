"""Checking a whole save file."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from seabattle.errors import Phrase
from seabattle.games.exporting import own_marks
from seabattle.games.saved_game import Damaged, load_each
from seabattle.store.database import Store
from seabattle.store.errors import DamagedError
from seabattle.store.log import Log


@dataclass(frozen=True, slots=True)
class Verification:
    """What `sb verify` has found."""

    games: int
    faults: list[Phrase]
    """What is wrong with the file itself."""
    damaged: list[Damaged]

    @property
    def ok(self) -> bool:
        return not self.faults and not self.damaged


RecordCheck = Callable[[Log], Iterable[Phrase]]
"""A feature's check of its own records. It gives a sentence for each fault that it finds."""


def verify(store: Store, ids: Iterable[int], checks: Iterable[RecordCheck] = ()) -> Verification:
    """Check the file's structure and its notes, and replay these games against the rules."""
    count, damaged = 0, []
    for game in load_each(store, ids):
        if isinstance(game, Damaged):
            damaged.append(game)
        count += 1
    faults: dict[str, Phrase] = {}
    for check in (_structure, _notes, *checks):
        try:
            with store.reading() as log:
                found = [*check(log), *log.notes.damaged.values()]
        except DamagedError as error:
            found = [error.phrase]
        faults |= {fault.fill(): fault for fault in found}
    return Verification(count, list(faults.values()), damaged)


def _structure(log: Log) -> Iterator[Phrase]:
    for fault in log.structural_faults():
        yield Phrase("SQLite's own check failed: {fault}", fault=fault)
    if missing := log.missing_guards():
        yield Phrase("Triggers that protect the log are gone: {names}.", names=missing)


def _notes(log: Log) -> list[Phrase]:
    """Read every note, and name those that are unreadable or are missing from their stream."""
    for stream in log.notes.streams():
        numbers = [0, *(note.seq for note in log.notes.read(stream))]
        for before, after in pairwise(numbers):
            if after != before + 1:
                log.notes.pass_over(stream, before + 1)
    own_marks(log)
    return list(log.notes.damaged.values())
