"""One launch of a program: start it, time it, keep the end of its output, and end all of it."""

import os
import signal
import socket
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import partial

from seabattle.contest.process.stopwatch import Stopwatch

if sys.platform == "win32":
    from seabattle.contest.process.windows import ProcessTree
else:
    from seabattle.contest.process.posix import ProcessTree

OUTPUT_LIMIT = 2**16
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
    sandboxed: bool = False
    """The command comes from `sandbox.in_sandbox`, and its start is not the program's."""


@dataclass(frozen=True, slots=True)
class Launch:
    seconds: float
    status: int
    """The exit status, or minus the number of the signal that ended it."""
    output: bytes = b""
    late: bool = False
    left_children: bool = False

    @property
    def ms(self) -> int:
        return round(self.seconds * 1000)


def run(order: Order, on_start: Callable[[ProcessTree], None]) -> Launch:
    """Raises OSError if the program cannot be started.

    A wait with a time-out would poll, and charge the program for its naps. So this waits for the
    exit alone (not for the pipe, which a child may hold open), and another thread kills on time.
    """
    if sys.platform != "win32":
        os.environ["PWD"] = order.folder
    tree, tail, stopwatch = ProcessTree(), bytearray(), Stopwatch(order.limit)
    # All of our own preparation comes before the clock starts.
    source, sink = os.pipe()
    reader = _threads.submit(_keep_tail, source, tail)
    watchdog = _threads.submit(stopwatch.watch, tree.kill)
    start = partial(tree.start, order.command, cwd=order.folder, stdout=sink, stderr=sink)
    try:
        if order.sandboxed:
            status, left_inside = _run_in_sandbox(start, tree, stopwatch, on_start)
        else:
            stopwatch.start()
            process = start(stdin=subprocess.DEVNULL)
            stopwatch.arm()
            on_start(tree)
            status, left_inside = process.wait(), False
    finally:
        stopwatch.stop()
        watchdog.result()
        left_outside = tree.kill_remaining()
        os.close(sink)
    wait([reader], timeout=1)
    if status is None:
        raise ChildProcessError(tail.decode(errors="replace").strip())
    seconds, left_children = stopwatch.seconds, left_inside if order.sandboxed else left_outside
    return Launch(seconds, status, bytes(tail), seconds > order.limit, left_children)


def _run_in_sandbox(
    start: Callable[..., "subprocess.Popen[bytes]"],
    tree: ProcessTree,
    stopwatch: Stopwatch,
    on_start: Callable[[ProcessTree], None],
) -> tuple[int | None, bool]:
    """The status, or None if the sandbox did not open; and whether children were left in it.

    `sandbox.py` has the other side of this talk.
    """
    ours, theirs = socket.socketpair()
    with ours, ours.makefile("rb") as lines:
        with theirs:
            process = start(stdin=theirs)
        on_start(tree)
        if not lines.readline():
            process.wait()
            return None, False
        stopwatch.start()
        stopwatch.arm()
        ours.sendall(b"go\n")
        last_words = lines.readline(100).split()
        stopwatch.stop()
    tree.kill()  # The clock has stopped, so nothing in there may go on.
    killed = process.wait()
    if len(last_words) != 2 or not all(map(bytes.isdigit, last_words)):
        return killed, False
    status, processes = map(int, last_words)
    # The shell in there reports a signal as 128 and its number.
    return 128 - status if 128 < status < 128 + signal.NSIG else status, processes > 1


def _keep_tail(source: int, tail: bytearray) -> None:
    while chunk := os.read(source, 2**16):
        tail += chunk
        del tail[:-OUTPUT_LIMIT]
    os.close(source)
