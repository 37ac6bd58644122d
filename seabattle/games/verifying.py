"""Checking a whole save file."""

from collections.abc import Iterable
from dataclasses import dataclass

from seabattle.contest.tournaments.plans import DamagedPlan, read_plans
from seabattle.errors import Phrase
from seabattle.games.saved import Damaged, load_each
from seabattle.store.database import Store
from seabattle.store.errors import DamagedError


@dataclass(frozen=True, slots=True)
class Verification:
    games: int
    faults: list[Phrase]
    """What is wrong with the file itself."""
    damaged: list[Damaged]

    @property
    def ok(self) -> bool:
        return not self.faults and not self.damaged


def verify(store: Store, ids: Iterable[int]) -> Verification:
    """Check the file's structure, and replay each of these games against the rules."""
    count, damaged = 0, []
    for game in load_each(store, ids):
        if isinstance(game, Damaged):
            damaged.append(game)
        count += 1
    return Verification(count, _file_faults(store), damaged)


def _file_faults(store: Store) -> list[Phrase]:
    try:
        with store.reading() as log:
            found, missing = log.structural_faults(), log.missing_guards()
            log.notes.read_all("")
            log.excluded(), log.seats()
            plans = read_plans(log)
    except DamagedError as error:
        return [error.phrase]
    faults = [Phrase("SQLite's own check failed: {fault}", fault=fault) for fault in found]
    if missing:
        faults.append(Phrase("Triggers that protect the log are gone: {names}.", names=missing))
    return faults + [plan.error.phrase for plan in plans if isinstance(plan, DamagedPlan)]
