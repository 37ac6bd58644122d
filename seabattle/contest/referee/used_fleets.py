"""Keeping track of the fleets that each bot has used, since every game needs a new one.

`srand(time(0))` and Pascal's `randomize` give the same fleet to games begun in one second. That
is no offence, so where it matters the referee waits for the next second before a bot places.
"""

import math
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext

from seabattle.contest.intake.bots import Bot
from seabattle.rules.events import FleetConfirmed, Player
from seabattle.store.codec import Record

_CLOCK_LAG = 0.02  # C's `time` reads a coarse clock, which is up to a tick behind.


class UsedFleets:
    """The fleets that each bot has placed in one contest. Any thread may use it."""

    def __init__(self, *, forbid_repeats: bool) -> None:
        self._forbid_repeats = forbid_repeats
        self._lock = threading.Lock()
        self._decks: defaultdict[Bot, set[int]] = defaultdict(set)
        self._placings: Counter[Bot] = Counter()
        self._last_placed: dict[Bot, float] = {}

    def add(self, bot: Bot, decks: int) -> None:
        self._decks[bot].add(decks)
        self._last_placed[bot] = time.time()

    def forbids(self, bot: Bot, decks: int) -> bool:
        return self._forbid_repeats and decks in self._decks[bot]

    @contextmanager
    def placing(self, bots: Sequence[Bot]) -> Iterator[None]:
        """Wait, if need be, for a new second. The bots must place inside this block.

        Where a repeat is a forfeit, no bot places twice in one second. Otherwise only its second
        game waits, which is enough to show a fleet that never changes, however short the games.
        """
        with self._lock if self._forbid_repeats else nullcontext():
            for bot in bots:
                self._placings[bot] += 1
                if self._forbid_repeats or self._placings[bot] == 2:
                    due = math.floor(self._last_placed.get(bot, 0)) + 1 + 2 * _CLOCK_LAG
                    time.sleep(min(max(due - time.time(), 0), 2))
                self._last_placed[bot] = time.time()
            yield


def placing_seconds(records: Sequence[Record], player: Player) -> range:
    """Return the seconds that the clock may have shown while this player's bot chose its fleet."""
    placed = next((each for each in records if each.event == FleetConfirmed(player)), records[0])
    began, ended = records[0].at.timestamp() - _CLOCK_LAG, placed.at.timestamp()
    return range(math.floor(began), math.floor(ended) + 1)
