"""Running launches inside an open sandbox, and stopping a program that passes a limit.

Opening a sandbox takes many times as long as a launch, so a bot's sandbox stays open for its game.
Between launches it holds only the `keeper` and any service, such as Wine's server, and none of the
bot's scratch files. All measuring is done from outside, where the bot cannot interfere with it.
"""

import errno
import marshal
import os
import re
import select
import signal
import socket
import struct
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

from seabattle.contest.process import usage
from seabattle.contest.process.launching import (
    MOST_PROCESSES,
    Confinement,
    Launch,
    Order,
    Resource,
    Running,
    SandboxLostError,
    prepare_for,
    read_output,
)
from seabattle.contest.process.posix import kill_group
from seabattle.contest.process.removal import is_real_folder, remove
from seabattle.contest.process.stopwatch import Activity, Stopwatch

assert sys.platform == "linux"

_DISKS = ("/", "/tmp", "/dev")
"""The sandbox's own disks, which lie in memory. `/dev/shm` is a folder on the last one."""
_SCRATCH_FOLDERS = ("/tmp", "/dev/shm")


class OpenSandbox:
    """One running bubblewrap, in which the programs of one folder are launched one at a time."""

    def __init__(self, confinement: Confinement, folder: str) -> None:
        """Open the sandbox, or raise `SandboxLostError`."""
        self._memory_bytes = confinement.memory_megabytes * 2**20
        self._disk_bytes = confinement.disk_megabytes * 2**20
        self._folder_meter = usage.FolderMeter(folder, self._disk_bytes)
        self._tail = bytearray()
        self._service: list[str] = []
        self._exceeded: Resource | None = None
        self._keeper, self._was_killed, self.is_open = 0, False, True
        self._channel, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs, _memory_file(_call_filter()) as rules, _memory_file(b"") as info:
            keeper = Path(__file__).with_name("keeper.py").read_text(encoding="utf-8")
            self._bwrap = subprocess.Popen(
                [
                    *("bwrap", *confinement.options),
                    *("--seccomp", str(rules.fileno()), "--info-fd", str(info.fileno())),
                    *("--", sys.executable, "-ISc", keeper),
                ],
                stdin=theirs.fileno(),
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                pass_fds=(rules.fileno(), info.fileno()),
                process_group=0,
            )
            theirs.close()
            self.pid = self._bwrap.pid
            try:
                self._survey(info)
            except OSError as error:
                self.close()
                raise SandboxLostError(str(error)) from None

    def _survey(self, info: BinaryIO) -> None:
        """Wait until the keeper is ready, and note what the empty sandbox holds."""
        if self._receive() is None:
            raise self._lost()
        # The first number that bubblewrap reports is the id of the sandbox's first process.
        self._keeper = int(re.findall(rb"\d+", os.pread(info.fileno(), 100, 0))[0])
        self._root = f"/proc/{self._keeper}/root"
        self._devices = {Path(self._root + disk).stat().st_dev for disk in _DISKS}
        self._note_own_files()

    def _note_own_files(self) -> None:
        """Note the files that are here now as the sandbox's own, which are not the program's."""
        self._empty_size, self._furniture = self._disks_size(), self._scratch_files()

    def run(self, order: Order, on_start: Callable[[Running], None]) -> Launch:
        """Run a program to its end. Raises OSError if it cannot be started."""
        self._meter = usage.ActivityMeter(self._program_folders, self._service)
        self._tail = bytearray()
        request = order.command, dict(order.variables), order.starts_service
        stopwatch = Stopwatch(order.limit, self._look)
        on_start(self)
        with stopwatch.timing(self.kill):
            with suppress(ConnectionError):  # `_receive` finds out that the keeper has gone.
                self._channel.send(marshal.dumps(request))
            stopwatch.arm()
            answer = self._receive()
        if isinstance(answer, int):
            self.close()
            raise OSError(answer, os.strerror(answer))
        if answer is None and not self._was_killed:
            raise self._lost()
        status, cpu_seconds, peak, left = answer or (-signal.SIGKILL, 0, 0, 0)
        stopwatch.count_cpu(cpu_seconds + self._meter.service_seconds())
        if order.starts_service and not self._was_killed:
            self._service = self._program_folders()
            self._note_own_files()
        elif not self._was_killed:
            self._check_afterwards(peak, left)
        if self._was_killed:
            self.close()
        seconds, used, tail = stopwatch.seconds, stopwatch.cpu_seconds, bytes(self._tail)
        return Launch(seconds, status, tail, seconds > order.limit, left > 0, used, self._exceeded)

    def kill(self) -> None:
        """Kill the keeper, with which Linux kills every process in the sandbox."""
        self._was_killed = True
        if self.is_open:
            kill_group(self.pid)

    def close(self) -> None:
        """End the sandbox, and wait until nothing in it runs."""
        if not self.is_open:
            return
        self.is_open = False
        self._channel.close()  # The keeper exits at this, and bubblewrap after it.
        with self._bwrap:
            pass
        with suppress(ChildProcessError):  # If bubblewrap was killed, we have adopted the keeper.
            if self._keeper and self._bwrap.returncode < 0:
                os.waitpid(self._keeper, 0)

    def _receive(self) -> Any:
        """Collect the output until the keeper answers. Returns None if the keeper has gone."""
        assert self._bwrap.stdout
        output = self._bwrap.stdout.fileno()
        sources = [output, self._channel.fileno()]
        # The output comes first: all of it has been written by the time of the answer.
        while output in select.select(sources, [], [])[0]:
            if not read_output(output, self._tail):
                sources.remove(output)
        try:
            return marshal.loads(self._channel.recv(1000))
        except (EOFError, ConnectionError):
            return None

    def _lost(self) -> SandboxLostError:
        self.kill()
        self.close()
        lines = self._tail.decode(errors="replace").strip().splitlines()
        # Once the sandbox has opened, the output is the program's and says nothing of the cause.
        cause = lines[-1] if lines and not self._keeper else f"bwrap: {self._bwrap.returncode}"
        return SandboxLostError(cause)

    def _program_folders(self) -> list[str]:
        """List the program's processes. The sandbox has a `/proc` of its own, with the keeper."""
        folders = [each for each in usage.numbered(f"{self._root}/proc") if each[-2:] != "/1"]
        if len(folders) > MOST_PROCESSES:
            self._stop_for(Resource.PROCESSES)
        return folders

    def _look(self) -> Activity:
        """Look at the running program for the stopwatch, and stop it if it is past a limit."""
        activity, processes = self._meter.look(), self._meter.processes
        with suppress(OSError):  # The sandbox has ended, which `run` is about to find out.
            nameless = usage.nameless_bytes(processes, self._devices)
            if nameless + self._stored(is_at_rest=False) > self._disk_bytes:
                self._stop_for(Resource.DISK)
        if usage.exceeds_memory(processes, self._memory_bytes):
            self._stop_for(Resource.MEMORY)
        return activity

    def _check_afterwards(self, peak: int, left: int) -> None:
        """Catch a program that passed a limit since the last look, and clear its scratch files."""
        try:
            if left >= MOST_PROCESSES:
                self._stop_for(Resource.PROCESSES)
            elif self._stored(is_at_rest=True) > self._disk_bytes:
                self._stop_for(Resource.DISK)
            elif peak > self._memory_bytes:
                self._stop_for(Resource.MEMORY)
            elif self._disks_size() != self._empty_size:
                for path in self._scratch_files() - self._furniture:
                    remove(path)
                # A service keeps files of its own, which change with every launch.
                if self._disks_size() != self._empty_size and not self._service:
                    self.kill()  # It has written elsewhere, so its next launch gets a new sandbox.
        except OSError:  # It has locked a scratch folder, or the sandbox has just been killed.
            self.kill()

    def _stop_for(self, resource: Resource) -> None:
        self._exceeded = self._exceeded or resource
        self.kill()

    def _stored(self, *, is_at_rest: bool) -> int:
        """Measure the program's files, in its folder and on the sandbox's own disks."""
        in_folder = self._folder_meter.size(is_at_rest=is_at_rest)
        if in_folder > self._disk_bytes:
            return in_folder
        return in_folder + self._disks_size() - self._empty_size

    def _disks_size(self) -> int:
        return sum(usage.disk_bytes(self._root + disk) for disk in _DISKS)

    def _scratch_files(self) -> set[Path]:
        # A link that the program has put in a folder's place would lead to the organiser's files.
        folders = filter(is_real_folder, (Path(self._root + each) for each in _SCRATCH_FOLDERS))
        return {path for folder in folders for path in folder.iterdir()}


def _memory_file(data: bytes) -> BinaryIO:
    """Make a nameless file through which data goes to bubblewrap, or comes from it."""
    file = open(os.memfd_create("sb"), "r+b", buffering=0)  # noqa: PTH123, SIM115
    os.pwrite(file.fileno(), data, 0)
    return file


# For each kind of processor, by the code that Linux gives it: the number of the system call
# `prlimit`, and those of `mount`, `fsopen`, `shmget` and `msgget` (and `ipc`, which does both).
_CALLS = {
    0xC000003E: (302, (165, 430, 29, 68)),  # x86-64
    0x40000003: (340, (21, 430, 395, 399, 117)),  # x86
    0xC00000B7: (261, (40, 430, 194, 186)),  # ARM64
}


def _call_filter() -> bytes:
    """Build the seccomp program that refuses the few system calls that would defeat the limits.

    They make disks and shared memory that cannot be measured from outside, or set limits that
    would end the keeper. An instruction is an operation, the steps to skip if its test holds and
    if it does not, and a value.
    """
    load, mask, equals, answer = 0x20, 0x54, 0x15, 0x06
    allow, refuse = (answer, 0, 0, 0x7FFF0000), (answer, 0, 0, 0x50000 | errno.EPERM)
    call_at, processor_at, argument_at = 0, 4, 16
    program = [(load, 0, 0, processor_at)]
    for processor, (prlimit, refused) in _CALLS.items():
        part = [(load, 0, 0, call_at), (mask, 0, 0, 0x3FFFFFFF)]  # The mask covers x32's calls.
        for call in refused:
            part += [(equals, 0, 1, call), refuse]
        part += [(equals, 0, 3, prlimit), (load, 0, 0, argument_at), (equals, 0, 1, 1), refuse]
        program += [(equals, 0, len(part) + 1, processor), *part, allow]
    return b"".join(struct.pack("HBBI", *instruction) for instruction in [*program, allow])


class Sandboxes:
    """The sandboxes that a supervisor keeps open: the last two, which are those of one game."""

    def __init__(self) -> None:
        self._open: dict[tuple[Confinement, int], OpenSandbox] = {}

    def run(self, order: Order, on_start: Callable[[Running], None]) -> Launch:
        assert order.confinement
        key = order.confinement, Path(order.folder).stat().st_ino
        if (sandbox := self._open.pop(key, None)) and sandbox.is_open:
            self._open[key] = sandbox
            with suppress(OSError):  # The last launch may have spoilt it, so a new one is tried.
                return sandbox.run(order, on_start)
            self._open.pop(key).close()
        self.close(keep=1)
        new = self._open[key] = OpenSandbox(order.confinement, order.folder)
        return prepare_for(order, lambda step: new.run(step, on_start)) or new.run(order, on_start)

    def close(self, keep: int = 0) -> None:
        """Close all but the `keep` that were used last."""
        while len(self._open) > keep:
            self._open.pop(next(iter(self._open))).close()
