"""Ending a program and all its descendants on Linux and macOS.

A process group covers the ordinary children. One that leaves the group (`setsid`, a daemon) is
caught on Linux only: orphans are handed to us rather than to `init`, and we kill what we inherit.
"""

import ctypes
import os
import resource
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from seabattle.contest.process.stopwatch import Activity
from seabattle.contest.process.usage import ActivityMeter, descendants

assert sys.platform != "win32"

_PR_SET_CHILD_SUBREAPER = 36

_services: dict[int, str] = {}
"""The children that stay from launch to launch, each with the folder that it serves."""


def service_of(folder: str) -> list[int]:
    """List the processes that serve a folder. Those of a folder that has been removed are ended."""
    if _services:
        _has_children()
        end_services(keep=os.path.isdir)
    return [pid for pid, served in _services.items() if served == folder]


def end_services(keep: Callable[[str], bool] = lambda _: False) -> None:
    """End every service, except those whose folder is to be kept."""
    for pid in [pid for pid, folder in _services.items() if not keep(folder)]:
        del _services[pid]
        _kill(pid)
        os.waitpid(pid, 0)


class ProcessTree:
    """A program and its descendants. Its maker may have no other children but services."""

    pid = 0
    cpu_seconds = 0.0
    """The processor time that they have used. It is known after `kill_remaining`."""

    def __init__(self, folder: str, *, starts_service: bool) -> None:
        self._folder, self._starts_service = folder, starts_service
        self._meter = ActivityMeter(self._folders, [f"/proc/{pid}" for pid in service_of(folder)])
        self._cpu_before = _cpu_of_children()

    @staticmethod
    def prepare() -> None:
        """Make this process adopt the programs' orphans. Call it once, before the first launch."""
        if sys.platform == "linux":
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))
        # No signal may stop the supervisor. A handler, unlike SIG_IGN, is not inherited by bots.
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, lambda *_: None)

    def start(self, command: Sequence[str], **options: Any) -> "subprocess.Popen[bytes]":
        # It gets no session of its own, since Linux makes a new session wait for a core.
        process = subprocess.Popen(command, process_group=0, **options)
        self.pid = process.pid
        return process

    def kill(self) -> None:
        if self.pid:
            _kill(self.pid)

    def look(self) -> Activity | None:
        return self._meter.look() if sys.platform == "linux" else None

    def _folders(self) -> list[str]:
        """List the folders in `/proc` of the program and of all that it has started or uses."""
        others = {f"/proc/{pid}" for pid, folder in _services.items() if folder != self._folder}
        return list({f"/proc/{self.pid}", *descendants("/proc/self")} - others)

    def kill_remaining(self) -> bool:
        """End the rest after the program's exit, and tell whether anything was still running."""
        found = False
        if sys.platform != "linux":
            found = kill_group(self.pid)
        elif self._starts_service:
            _services.update(dict.fromkeys(_children(), self._folder))
        else:
            while _has_children() and (killed := list(filter(_kill, _children()))):
                found = True
                for pid in killed:
                    os.waitpid(pid, 0)  # Its own children are ours from now on.
        self.cpu_seconds = _cpu_of_children() - self._cpu_before + self._meter.service_seconds()
        return found


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def kill_group(leader: int) -> bool:
    """Kill a process group, and tell whether there was one."""
    with suppress(ProcessLookupError, PermissionError):
        if leader:  # 0, for a program that never started, would mean our own group.
            os.killpg(leader, signal.SIGKILL)
            return True
    return False


def _kill(pid: int) -> bool:
    with suppress(ProcessLookupError, PermissionError):
        # Kill the whole group at once, or a child that keeps forking would stay ahead of us.
        if (group := os.getpgid(pid)) != os.getpgrp():
            kill_group(group)
        os.kill(pid, signal.SIGKILL)
        return True
    return False


def _has_children() -> bool:
    """Collect the children that have ended, and tell whether any is still running."""
    try:
        while pid := os.waitpid(-1, os.WNOHANG)[0]:
            _services.pop(pid, None)
    except ChildProcessError:
        return False
    return True


def _children() -> list[int]:
    """List our children, except the services."""
    children = []
    for entry in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, IndexError):
            parent = (entry / "stat").read_bytes().rpartition(b")")[2].split()[1]
            if int(parent) == os.getpid() and int(entry.name) not in _services:
                children.append(int(entry.name))
    return children
