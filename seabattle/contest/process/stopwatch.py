"""Timing one launch, so that a busy or a sleeping machine costs the program nothing.

At any moment a program is running, asleep, or ready to run and waiting for a core. The waiting is
not its fault. So it is charged its processor time and its sleep, but never more than the time that
has really passed. Linux counts the processor time. The sleep is found by looking about a hundred
times a second whether any thread of the program wants a core. Linux's own count of the waiting
(`schedstat`) would not do: it is lost when a child exits, and threads add to it by waiting for
each other.

A child that lives for a moment can end before its processor time has been counted. So while a
program's processes come and go, it is charged at least the share of the time in which the machine
had a core for it, by the length of the run queue. With a free core, that is all of the time.

Where the system tells nothing, all the time counts. On every system, a gap between two looks that
is far too long means that the whole machine stood still, and it is left out.
"""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

_SEES_WAITING = sys.platform == "linux"
_NAP = 0.01
"""The mean number of seconds between two looks."""
_STANDSTILL = 0.2
_LEAST_WAIT = 0.025
"""A shorter wait is within the error of the looks, so it is taken off only to avert a timeout."""
_PATIENCE = 10
"""After this many times the limit, the stopwatch checks that the machine really is so busy."""

# On a busy machine a new thread takes longer to start than a small bot to play, so they are reused.
# Two serve at a time, but one can be stuck on a pipe that a process beyond our reach holds open.
threads = ThreadPoolExecutor(max_workers=10_000)


class Activity(NamedTuple):
    """What one look at a running program has found."""

    cpu_seconds: float
    """The processor time of all its processes so far."""
    is_asleep: bool
    """Whether none of its threads wants a core, or waits for a disk."""
    share: float | None = None
    """Its share of the time, if one of its processes has begun or ended since the last look."""


class Stopwatch:
    """The clock of one launch. `look` returns None where the system tells nothing."""

    def __init__(self, limit: float, look: Callable[[], Activity | None]) -> None:
        self._limit, self._look = limit, look
        self._armed, self._stopped = threading.Event(), threading.Event()
        self._began = self._ended = self._passed = self._asleep = self._offered = 0.0
        self._uncounted = self.cpu_seconds = 0.0

    @contextmanager
    def timing(self, kill: Callable[[], None]) -> Iterator[None]:
        """Time the block, which starts a program, calls `arm` and waits for the program's end."""
        watchdog = threads.submit(self._watch, kill)
        self._began = time.perf_counter()
        try:
            yield
        finally:
            self._ended = time.perf_counter()
            self._stopped.set()
            self._armed.set()
            watchdog.result()

    def arm(self) -> None:
        """Let the watching begin, now that there is a program to kill."""
        self._armed.set()

    @property
    def seconds(self) -> float:
        """The time that the program is charged."""
        if not _SEES_WAITING:
            return self._passed
        own = max(self.cpu_seconds + max(self._uncounted, 0) + self._asleep, self._offered)
        is_close = self._passed - own < _LEAST_WAIT and self._passed <= self._limit
        return self._passed if is_close else min(own, self._passed)

    def count_cpu(self, seconds: float) -> None:
        """Take in a figure for the processor time. None is too high, so the highest is kept."""
        self.cpu_seconds = max(self.cpu_seconds, seconds)

    def _watch(self, kill: Callable[[], None]) -> None:
        """Look at the program until it ends, or kill it when its time is up."""
        self._armed.wait()
        before, is_asleep, patience = self._began, False, _PATIENCE * max(self._limit, 0.5)
        while self.seconds <= self._limit:
            # A program can wait for ever by giving its turns away. So in the end this thread
            # stops napping, and the program is charged the processor time that this thread gets.
            is_racing, spent = self._passed > patience, time.thread_time()
            nap = 0 if is_racing else _NAP * (0.5 + os.urandom(1)[0] / 255)  # None can foresee it.
            has_stopped = self._stopped.wait(nap)
            now = self._ended if has_stopped else time.perf_counter()
            step = max(now - before, 0) if now - before < nap + _STANDSTILL else nap
            if not has_stopped and (activity := self._look()):
                is_asleep = activity.is_asleep
                if activity.share is not None and not is_asleep:
                    counted = max(activity.cpu_seconds - self.cpu_seconds, 0)
                    self._uncounted += step * activity.share - counted
                self.count_cpu(activity.cpu_seconds)
            self._passed += max(now - before, 0) if _SEES_WAITING else step
            self._asleep += step if is_asleep else 0
            self._offered += time.thread_time() - spent if is_racing else 0
            if has_stopped:
                return
            before = now
        kill()
