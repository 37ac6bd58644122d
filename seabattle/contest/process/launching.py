"""One launch of a program: start it, time it, keep the end of its output, and end all of it."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass

if sys.platform == "win32":
    from seabattle.contest.process.windows import ProcessTree
else:
    from seabattle.contest.process.posix import ProcessTree

OUTPUT_LIMIT = 2000
"""How many of its last bytes are kept."""

__all__ = ["Launch", "Order", "ProcessTree", "run"]

# On a busy machine a new thread takes longer to start than a small bot to play, so they are reused.
# Two serve at a time, but one can be stuck on a pipe that a process beyond our reach holds open.
_threads = ThreadPoolExecutor(max_workers=10_000)


@dataclass(frozen=True, slots=True)
class Order:
    command: tuple[str, ...]
    folder: str
    limit: float
    """Seconds."""


@dataclass(frozen=True, slots=True)
class Launch:
    seconds: float
    status: int
    """The exit status, or minus the number of the signal that ended it."""
    output: bytes = b""
    late: bool = False
    left_children: bool = False


def run(order: Order, on_start: Callable[[ProcessTree], None]) -> Launch:
    """Raises OSError if the program cannot be started.

    A wait with a time-out would poll, and charge the program for its naps. So this waits for the
    exit alone (not for the pipe, which a child may hold open), and another thread kills on time.
    """
    if sys.platform != "win32":
        os.environ["PWD"] = order.folder
    tree, tail = ProcessTree(), bytearray()
    began, ended = threading.Event(), threading.Event()

    def kill_when_late() -> None:
        began.wait()
        if not ended.wait(started + order.limit - time.perf_counter()):
            tree.kill()

    # All of our own preparation comes before the clock starts.
    source, sink = os.pipe()
    reader = _threads.submit(_keep_tail, source, tail)
    watchdog = _threads.submit(kill_when_late)
    started = time.perf_counter()
    try:
        process = tree.start(
            order.command, cwd=order.folder, stdin=subprocess.DEVNULL, stdout=sink, stderr=sink
        )
        began.set()
        on_start(tree)
        status = process.wait()
        seconds = time.perf_counter() - started
    finally:
        ended.set()
        began.set()
        watchdog.result()
        left_children = tree.kill_remaining()
        os.close(sink)
    wait([reader], timeout=1)
    return Launch(seconds, status, bytes(tail), seconds > order.limit, left_children)


def _keep_tail(source: int, tail: bytearray) -> None:
    while chunk := os.read(source, 2**16):
        tail += chunk
        del tail[:-OUTPUT_LIMIT]
    os.close(source)
