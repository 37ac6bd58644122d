"""One launch of a program: start it, time it, keep the end of its output, and end all of it."""

import os
import subprocess
import sys
from collections.abc import Callable, Mapping
from concurrent.futures import wait
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Protocol, Self

from seabattle.contest.process.stopwatch import Stopwatch, threads

if sys.platform == "win32":
    from seabattle.contest.process.windows import ProcessTree
else:
    from seabattle.contest.process.posix import ProcessTree, service_of

OUTPUT_LIMIT = 2**16
"""How many of the last bytes of a program's output are kept."""
MOST_PROCESSES = 200

__all__ = ["ProcessTree"]  # Other modules take it from here, whatever the system.


class Resource(StrEnum):
    """Something that the sandbox limits. A forfeit for `over_limit` has it as its `detail`."""

    MEMORY = "memory"
    DISK = "disk"
    PROCESSES = "processes"


@dataclass(frozen=True, slots=True)
class Confinement:
    """The sandbox that a program is to run in."""

    options: tuple[str, ...]
    """The options that tell bubblewrap what the program may see."""
    memory_megabytes: int
    disk_megabytes: int = 500

    def limit_of(self, resource: Resource) -> int:
        """The limit in megabytes, or as a number of processes."""
        return {
            Resource.MEMORY: self.memory_megabytes,
            Resource.DISK: self.disk_megabytes,
            Resource.PROCESSES: MOST_PROCESSES,
        }[resource]


@dataclass(frozen=True, slots=True)
class Order:
    """What the supervisor is asked to run: a command, in a folder, for at most `limit` seconds."""

    command: tuple[str, ...]
    folder: str
    limit: float
    confinement: Confinement | None = None
    variables: Mapping[str, str] = field(default_factory=dict)
    """What is added to the program's environment."""
    preparation: tuple["Order", ...] = ()
    """The orders that are run once, off the clock, before the first launch in this folder."""
    starts_service: bool = False
    """Whether what it leaves running is a service, as Wine's server is.

    A service stays for the later launches in its folder, and its work is on their clock.
    """

    def showing(self, *paths: object) -> Self:
        """Return this order, with these paths readable in its sandbox if it has one."""
        if not self.confinement:
            return self
        mounts = (word for path in map(str, paths) for word in ("--ro-bind", path, path))
        options = (*self.confinement.options, *mounts)
        return replace(self, confinement=replace(self.confinement, options=options))


@dataclass(frozen=True, slots=True)
class Launch:
    """How one run of a program went."""

    seconds: float
    """The time that the stopwatch has charged."""
    status: int
    """The exit status, or minus the number of the signal that ended it."""
    output: bytes = b""
    late: bool = False
    left_children: bool = False
    cpu_seconds: float | None = None
    exceeded: Resource | None = None
    """The limit of the sandbox that it has passed, if any."""

    @property
    def ms(self) -> int:
        return round(self.seconds * 1000)

    @property
    def cpu_ms(self) -> int | None:
        return None if self.cpu_seconds is None else round(self.cpu_seconds * 1000)


class SandboxLostError(Exception):
    """The sandbox did not open, or ended during a launch. The argument is what it printed."""


class PreparationError(Exception):
    """The preparation for a launch has failed. The argument is what it printed."""


class Running(Protocol):
    """A program that has been started, in the sandbox or outside it."""

    pid: int

    def kill(self) -> None: ...


def prepare_for(order: Order, launch: Callable[[Order], Launch]) -> Launch | None:
    """Run an order's preparation. It runs nothing of the bot's, so a failure is the machine's.

    But the bot's files may leave it no room. A step that passes a limit is returned as the bot's.
    """
    for step in order.preparation:
        if (done := launch(step)).exceeded:
            return done
        if done.status:
            last_line = done.output.decode(errors="replace").strip().rpartition("\n")[2]
            raise PreparationError(last_line or done.status)
    return None


def run(order: Order, on_start: Callable[[Running], None]) -> Launch:
    """Run a program with no sandbox. Raises OSError if it cannot be started.

    A wait with a time-out would poll, and charge the program for its naps. So this waits for the
    exit alone (not for the pipe, which a child may hold open), and another thread kills on time.
    """
    if sys.platform == "win32":
        tree = ProcessTree()
    else:
        os.environ["PWD"] = order.folder
        if not service_of(order.folder):
            prepare_for(order, lambda step: run(step, on_start))
        tree = ProcessTree(order.folder, starts_service=order.starts_service)
    tail, environment = bytearray(), {**os.environ, **order.variables} if order.variables else None
    stopwatch = Stopwatch(order.limit, tree.look)
    # All of our own preparation comes before the clock starts.
    source, sink = os.pipe()
    reader = threads.submit(_read_to_end, source, tail)
    try:
        with stopwatch.timing(tree.kill):
            process = tree.start(
                order.command,
                cwd=order.folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=sink,
                stderr=sink,
            )
            stopwatch.arm()
            on_start(tree)
            status = process.wait()
    finally:
        left_children = tree.kill_remaining()
        os.close(sink)
    wait([reader], timeout=1)
    stopwatch.count_cpu(tree.cpu_seconds)
    seconds, cpu_seconds = stopwatch.seconds, stopwatch.cpu_seconds
    return Launch(seconds, status, bytes(tail), seconds > order.limit, left_children, cpu_seconds)


def read_output(source: int, tail: bytearray) -> bool:
    """Add what a pipe holds to the end of a program's output. Returns False if it has ended."""
    chunk = os.read(source, 2**20)
    tail += chunk
    del tail[:-OUTPUT_LIMIT]
    return bool(chunk)


def _read_to_end(source: int, tail: bytearray) -> None:
    while read_output(source, tail):
        pass
    os.close(source)
