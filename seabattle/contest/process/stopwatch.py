"""Timing one launch. Time during which the whole machine stood still is not the program's.

A machine that sleeps, or a virtual one that is paused, may let its clock run on. So the watching
thread takes short naps, and when one of them lasts far too long, the excess is taken off.
"""

import threading
import time
from collections.abc import Callable

_NAP = 0.05
_STANDSTILL = 0.2


class Stopwatch:
    def __init__(self, limit: float) -> None:
        self._limit = limit
        self._armed, self._stopped = threading.Event(), threading.Event()
        self._began = self._ended = self._lost = 0.0

    def start(self) -> None:
        self._began = time.perf_counter()

    def arm(self) -> None:
        """From now on there is a program to kill."""
        self._armed.set()

    def stop(self) -> None:
        self._ended = self._ended or time.perf_counter()
        self._stopped.set()
        self._armed.set()

    @property
    def seconds(self) -> float:
        """Read it once `watch` has returned."""
        return self._ended - self._began - self._lost

    def watch(self, kill: Callable[[], None]) -> None:
        """Run this in a thread of its own. It calls `kill` when the time is up."""
        self._armed.wait()
        before = self._began
        while (left := self._began + self._lost + self._limit - before) > 0:
            has_stopped = self._stopped.wait(nap := min(left, _NAP))
            now = self._ended if has_stopped else time.perf_counter()
            if now - before - nap > _STANDSTILL:
                self._lost += now - before - nap
            if has_stopped:
                return
            before = now
        kill()
