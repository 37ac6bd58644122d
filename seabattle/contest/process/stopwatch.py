"""Timing one launch, so that a busy or a sleeping machine costs the program nothing.

At any moment a program is running, asleep, or ready to run and waiting for a core. The waiting is
not its fault. So it is charged its processor time and its sleep, but never more than the time that
has really passed. Linux counts the processor time. The sleep is found by looking about a hundred
times a second whether any thread of the program wants a core. Linux's own count of the waiting
(`schedstat`) would not do: it is lost when a child exits, and threads add to it by waiting for
each other.

Where the system tells nothing, all the time counts. On every system, a gap between two looks that
is far too long means that the whole machine stood still, and it is left out.
"""

import os
import sys
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

_SEES_WAITING = sys.platform == "linux"
_NAP = 0.01
"""The mean number of seconds between two looks."""
_STANDSTILL = 0.2
_LEAST_WAIT = 0.025
"""A shorter wait is within the error of the looks, so it is taken off only to avert a timeout."""
_PATIENCE = 10
"""After this many times the limit, the stopwatch checks that the machine really is so busy."""


class Activity(NamedTuple):
    """What one look at a running program has found."""

    cpu_seconds: float
    """The processor time of all its processes so far."""
    is_asleep: bool
    """Whether none of its threads wants a core."""


class Stopwatch:
    """The clock of one launch. `look` returns None where the system tells nothing."""

    def __init__(self, limit: float, look: Callable[[], Activity | None]) -> None:
        self._limit, self._look = limit, look
        self._armed, self._stopped = threading.Event(), threading.Event()
        self._began = self._ended = self._passed = self._asleep = self._offered = 0.0
        self.cpu_seconds = 0.0

    def start(self) -> None:
        self._began = time.perf_counter()

    def arm(self) -> None:
        """Let the watching begin, now that there is a program to kill."""
        self._armed.set()

    def stop(self) -> None:
        self._ended = self._ended or time.perf_counter()
        self._stopped.set()
        self._armed.set()

    @property
    def seconds(self) -> float:
        """The time that the program is charged."""
        if not _SEES_WAITING:
            return self._passed
        own = max(self.cpu_seconds + self._asleep, self._offered)
        is_close = self._passed - own < _LEAST_WAIT and self._passed <= self._limit
        return self._passed if is_close else min(own, self._passed)

    def count_cpu(self, seconds: float) -> None:
        """Take in a figure for the processor time. None is too high, so the highest is kept."""
        self.cpu_seconds = max(self.cpu_seconds, seconds)

    def watch(self, kill: Callable[[], None]) -> None:
        """Look at the program until it ends, or kill it when its time is up. It needs a thread."""
        self._armed.wait()
        before, is_asleep, patience = self._began, False, _PATIENCE * max(self._limit, 0.5)
        while self.seconds <= self._limit:
            # A program can wait for ever by giving its turns away. So in the end this thread
            # stops napping, and the program is charged the processor time that this thread gets.
            is_racing, spent = self._passed > patience, time.thread_time()
            nap = 0 if is_racing else _NAP * (0.5 + os.urandom(1)[0] / 255)  # None can foresee it.
            has_stopped = self._stopped.wait(nap)
            now = self._ended if has_stopped else time.perf_counter()
            if not has_stopped and (activity := self._look()):
                self.count_cpu(activity.cpu_seconds)
                is_asleep = activity.is_asleep
            step = max(now - before, 0) if now - before < nap + _STANDSTILL else nap
            self._passed += max(now - before, 0) if _SEES_WAITING else step
            self._asleep += step if is_asleep else 0
            self._offered += time.thread_time() - spent if is_racing else 0
            if has_stopped:
                return
            before = now
        kill()
