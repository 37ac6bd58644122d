"""Ending a program and all its descendants on Linux and macOS.

A process group covers the ordinary children. One that leaves the group (`setsid`, a daemon) is
caught on Linux only: orphans are handed to us rather than to `init`, and we kill what we inherit.
"""

import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

assert sys.platform != "win32"

_PR_SET_CHILD_SUBREAPER = 36


class ProcessTree:
    """A program and its descendants. The process that makes one may have no other children."""

    pid = 0

    @staticmethod
    def prepare() -> None:
        """Call once, before the first launch."""
        if sys.platform == "linux":
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))
        # Only the end of its orders stops it. A handler, unlike SIG_IGN, is not inherited.
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, lambda *_: None)

    def start(self, command: Sequence[str], **options: Any) -> "subprocess.Popen[bytes]":
        # Not a session of its own: Linux makes a new one wait for a core, on the program's clock.
        process = subprocess.Popen(command, process_group=0, **options)
        self.pid = process.pid
        return process

    def kill(self) -> None:
        if self.pid:
            _kill(self.pid)

    def kill_remaining(self) -> bool:
        """After the program's exit, end the rest. Tells whether anything was still running."""
        if sys.platform != "linux":
            return kill_group(self.pid)
        found = _has_children()
        while _has_children() and (killed := list(filter(_kill, _children()))):
            for pid in killed:
                os.waitpid(pid, 0)  # Its own children are ours from now on.
        return found


def kill_group(leader: int) -> bool:
    with suppress(ProcessLookupError, PermissionError):
        if leader:  # 0, for a program that never started, would mean our own group.
            os.killpg(leader, signal.SIGKILL)
            return True
    return False


def _kill(pid: int) -> bool:
    with suppress(ProcessLookupError, PermissionError):
        # The whole group at one stroke, or a child that keeps forking would stay ahead of us.
        if (group := os.getpgid(pid)) != os.getpgrp():
            kill_group(group)
        os.kill(pid, signal.SIGKILL)
        return True
    return False


def _has_children() -> bool:
    """Whether any is running. Those that have ended are reaped."""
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
