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
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from seabattle.contest.process.stopwatch import Activity
from seabattle.contest.process.usage import ActivityMeter, descendants

assert sys.platform != "win32"

_PR_SET_CHILD_SUBREAPER = 36


class ProcessTree:
    """A program and its descendants. The process that makes one may have no other children."""

    pid = 0
    cpu_seconds = 0.0
    """The processor time that they have used. It is known after `kill_remaining`."""

    def __init__(self) -> None:
        self._cpu_before = _cpu_of_children()
        self._meter = ActivityMeter(self._folders)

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
        """List the folders in `/proc` of the program and of all that it has started."""
        return list(dict.fromkeys([f"/proc/{self.pid}", *descendants("/proc/self")]))

    def kill_remaining(self) -> bool:
        """End the rest after the program's exit, and tell whether anything was still running."""
        if sys.platform != "linux":
            found = kill_group(self.pid)
        else:
            found = _has_children()
            while _has_children() and (killed := list(filter(_kill, _children()))):
                for pid in killed:
                    os.waitpid(pid, 0)  # Its own children are ours from now on.
        self.cpu_seconds = _cpu_of_children() - self._cpu_before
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
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        return False
    return True


def _children() -> list[int]:
    children = []
    for entry in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, IndexError):
            parent = (entry / "stat").read_bytes().rpartition(b")")[2].split()[1]
            if int(parent) == os.getpid():
                children.append(int(entry.name))
    return children
