"""Measuring what a running program uses: processor time, memory, disk space and processes.

The figures come from Linux's `/proc`, which any user may read. Control groups would be exact, but
they are seldom open to an ordinary user. A limit on address space would stop Java and Node, which
reserve far more than they use.
"""

# Paths are plain text here, since `pathlib` would take longer than the measuring does.
# ruff: noqa: PTH101, PTH116, PTH123, PTH208

import errno
import os
import re
import stat
import sys
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from seabattle.contest.process.stopwatch import Activity
from seabattle.cores import cores

assert sys.platform != "win32"

_TICK = 1 / os.sysconf("SC_CLK_TCK")
_PAGE = os.sysconf("SC_PAGE_SIZE")
_OUR_NICENESS = os.nice(0)
_LEAST_FILE = 4096
"""The bytes that even an empty file counts for, so that there cannot be millions of them."""


class Process(NamedTuple):
    """One process, as its file `stat` in `/proc` described it."""

    folder: str
    """Its folder in `/proc`."""
    state: bytes
    own_seconds: float
    children_seconds: float
    """The processor time of the children that have ended."""
    niceness: int
    threads: int
    resident: int
    """Its bytes of memory, including those that it shares with others."""


def read_processes(folders: Iterable[str]) -> list[Process]:
    """Describe the processes or threads that have these folders, except any that have gone."""
    found = []
    for folder in folders:
        if fields := _read(f"{folder}/stat").rpartition(b")")[2].split():
            user, system, child_user, child_system, _, nice, threads = map(int, fields[11:18])
            times = (user + system) * _TICK, (child_user + child_system) * _TICK
            found.append(Process(folder, fields[0], *times, nice, threads, int(fields[21]) * _PAGE))
    return found


def numbered(folder: str) -> list[str]:
    """List the entries of a folder in `/proc` that stand for processes, threads or open files."""
    try:
        return [f"{folder}/{name}" for name in os.listdir(folder) if name.isdigit()]
    except OSError:
        return []


def descendants(folder: str) -> Iterator[str]:
    """List the folders of a process's children, of their children, and so on."""
    waiting = [folder]
    while waiting:
        for thread in numbered(f"{waiting.pop()}/task"):
            children = [f"/proc/{int(pid)}" for pid in _read(f"{thread}/children").split()]
            waiting += children
            yield from children


def _threads_of(processes: Iterable[Process]) -> list[Process]:
    threads = []
    for each in processes:
        threads += [each] if each.threads == 1 else read_processes(numbered(f"{each.folder}/task"))
    return threads


def _is_awake(thread: Process) -> bool:
    """Tell whether a thread is running, or is kept waiting by the machine: for a core or a disk.

    A thread that has lowered its own priority has chosen to wait. So has one that waits for its
    child in `vfork`, although Linux shows that as it shows a wait for a disk.
    """
    if thread.niceness > _OUR_NICENESS:
        return False
    if thread.state == b"D":
        return not re.search(rb"fork|clone", _read(f"{thread.folder}/wchan"))
    return thread.state == b"R"


def _share_of_time(processes: Iterable[Process]) -> float:
    """Estimate the share of the time in which the machine has a core for one of these."""
    ready = max(sum(thread.state == b"R" for thread in _threads_of(processes)), 1)
    # The fourth figure counts the ready threads of the whole machine, among them the one that asks.
    everyones = int(_read("/proc/loadavg").split()[3].partition(b"/")[0]) - 1
    return min(cores() * ready / max(everyones, ready), 1)


def exceeds_memory(processes: Collection[Process], limit: int) -> bool:
    """Tell whether the processes together hold more than `limit` bytes, a shared page once."""
    if sum(process.resident for process in processes) <= limit:
        return False  # This figure is quick to get, and never too small.
    return sum(map(_share_of_memory, processes)) > limit


def _share_of_memory(process: Process) -> int:
    # It is asked of a thread, since the process's own file is empty once its first thread ends.
    for thread in numbered(f"{process.folder}/task"):
        if rest := _read(f"{thread}/smaps_rollup").partition(b"\nPss:")[2]:
            return int(rest.split()[0]) * 1024
    return 0


def nameless_bytes(processes: Iterable[Process], skipped_devices: Collection[int]) -> int:
    """Add up the open files that no folder lists: deleted ones, and those of `memfd_create`."""
    sizes = {}
    for process in processes:
        for descriptor in numbered(f"{process.folder}/fd"):
            with suppress(OSError):
                file = os.stat(descriptor)
                if not file.st_nlink and file.st_dev not in skipped_devices:
                    sizes[file.st_dev, file.st_ino] = file.st_blocks * 512
    return sum(sizes.values())


def disk_bytes(mount: str) -> int:
    """Measure all that is stored on one of the sandbox's own disks."""
    disk = os.statvfs(mount)
    files = disk.f_files - disk.f_ffree
    return (disk.f_blocks - disk.f_bfree) * disk.f_frsize + files * _LEAST_FILE


class FolderMeter:
    """Measures a folder again and again, without spending long on one that has many files.

    The last figure is used again if the walk was slow and recent, and the free space of the disk
    has hardly moved since.
    """

    def __init__(self, folder: str, limit: int) -> None:
        self._folder, self._limit = folder, limit
        self._size = self._free = 0
        self._good_until = 0.0

    def size(self, *, is_at_rest: bool) -> int:
        """Its bytes, or a figure past the limit. It is at rest if no program can change it now."""
        began, free = time.perf_counter(), self._free
        with suppress(OSError):
            disk = os.statvfs(self._folder)
            free = disk.f_bfree * disk.f_frsize
        if began > self._good_until or abs(free - self._free) > (self._limit - self._size) / 10:
            self._good_until, self._free = began, free
            spent = time.thread_time()
            self._size = self._walk(is_at_rest=is_at_rest)
            self._good_until += 50 * max(time.thread_time() - spent - 0.001, 0)
        return self._size

    def _walk(self, *, is_at_rest: bool) -> int:
        total, seen, waiting = 0, set(), [self._folder]
        while waiting:
            try:
                for entry in _entries(waiting.pop(), unlock=is_at_rest):
                    with suppress(FileNotFoundError):
                        file = entry.stat(follow_symlinks=False)
                        total += max(
                            0 if file.st_ino in seen else file.st_blocks * 512, _LEAST_FILE
                        )
                        seen.add(file.st_ino)
                        if stat.S_ISDIR(file.st_mode):
                            waiting.append(entry.path)
                    if total > self._limit:
                        return total
            except OSError as error:
                if error.errno == errno.ENAMETOOLONG:  # Anything could be hidden that deep.
                    return self._limit + 1
                self._free = 0  # The figure is too small, so it must not be used again.
        return total


def _entries(folder: str, *, unlock: bool) -> Iterator[os.DirEntry[str]]:
    """List a folder. With `unlock`, one that the bot has locked is opened up first."""
    if unlock and not os.access(folder, os.R_OK | os.X_OK):
        os.chmod(folder, 0o700)
    with os.scandir(folder) as entries:
        yield from entries


def _read(path: str) -> bytes:
    """Read a file of `/proc`, which counts as empty if its process has gone."""
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read()
    except OSError:
        return b""


class ActivityMeter:
    """Turns each look at a program's processes into what the stopwatch needs to know."""

    def __init__(self, list_folders: Callable[[], Iterable[str]], service: Iterable[str]) -> None:
        """`service` has the folders of those processes that earlier launches have used too."""
        self._list_folders = list_folders
        self._earlier = {each.folder: each.own_seconds for each in read_processes(service)}
        self._seen = dict(self._earlier)
        self._folders: set[str] = set()
        self.processes: list[Process] = []
        """The processes that the last look found."""

    def look(self) -> Activity:
        before, self._folders = self._folders, set(self._list_folders())
        found = self.processes = read_processes(self._folders)
        self._seen |= {each.folder: each.own_seconds for each in found}
        # A child that has ended is counted with its parent, or else as it was last seen.
        in_families = sum(each.own_seconds + each.children_seconds for each in found)
        has_changed = before and before != self._folders
        share = _share_of_time(found) if has_changed else None
        # It is asked twice, as one process may have woken another while they were being read.
        is_asleep = self._all_sleep(found) and self._all_sleep(read_processes(self._list_folders()))
        seconds = max(in_families, sum(self._seen.values())) - sum(self._earlier.values())
        return Activity(seconds, is_asleep, share)

    def service_seconds(self) -> float:
        """The processor time that the service has used during this launch."""
        now = read_processes(self._earlier)
        return sum(each.own_seconds - self._earlier[each.folder] for each in now)

    def _all_sleep(self, processes: list[Process]) -> bool:
        """Tell whether none is awake. A program that has ended is not asleep."""
        own = (each for each in processes if each.folder not in self._earlier)
        is_alive = any(each.state != b"Z" or each.threads > 1 for each in own)
        return is_alive and not any(map(_is_awake, _threads_of(processes)))
