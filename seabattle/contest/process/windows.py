"""Ending a program and all its descendants on Windows, where a job object holds them together."""

import ctypes
import subprocess
import sys
import time
from collections.abc import Sequence
from ctypes import wintypes
from typing import Any

assert sys.platform == "win32"

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = wintypes.HANDLE

_CREATE_SUSPENDED = 0x4
_NO_ERROR_DIALOGUES = 0x8003
_KILL_ON_JOB_CLOSE, _DIE_ON_UNHANDLED_EXCEPTION = 0x2000, 0x400
_ACCOUNTING, _EXTENDED_LIMITS = 1, 9


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags matter here."""

    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_sets", ctypes.c_size_t * 2),
        ("process_limit", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("classes", wintypes.DWORD * 2),
        ("io", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


class _Accounting(ctypes.Structure):
    """JOBOBJECT_BASIC_ACCOUNTING_INFORMATION."""

    _fields_ = (
        ("times", ctypes.c_int64 * 4),
        ("page_faults", wintypes.DWORD),
        ("total", wintypes.DWORD),
        ("active", wintypes.DWORD),
        ("terminated", wintypes.DWORD),
    )


class ProcessTree:
    """A program and its descendants. They die with this process, however it ends."""

    pid = 0
    cpu_seconds = 0.0
    """The processor time that they have used. It is known after `kill_remaining`."""

    def __init__(self) -> None:
        self._job = wintypes.HANDLE(_checked(_kernel.CreateJobObjectW(None, None)))
        limits = _Limits(flags=_KILL_ON_JOB_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION)
        size = ctypes.sizeof(limits)
        _checked(
            _kernel.SetInformationJobObject(self._job, _EXTENDED_LIMITS, ctypes.byref(limits), size)
        )

    @staticmethod
    def prepare() -> None:
        """Keep a crash from waiting for a click on OK. Call it once, before the first launch."""
        _kernel.SetErrorMode(_NO_ERROR_DIALOGUES)

    def start(self, command: Sequence[str], **options: Any) -> "subprocess.Popen[bytes]":
        # It joins the job before its first instruction, so no child of it can be born outside.
        process = subprocess.Popen(command, creationflags=_CREATE_SUSPENDED, **options)
        handle = wintypes.HANDLE(process._handle)  # type: ignore[attr-defined]
        try:
            _checked(_kernel.AssignProcessToJobObject(self._job, handle))
        except OSError:
            process.kill()
            raise
        ctypes.windll.ntdll.NtResumeProcess(handle)
        self.pid = process.pid
        return process

    def kill(self) -> None:
        _kernel.TerminateJobObject(self._job, 1)

    def look(self) -> None:
        """Return nothing, since Windows does not tell whether a program waits for a core."""

    def kill_remaining(self) -> bool:
        """End the rest after the program's exit, and tell whether anything was still running."""
        found = not self._empties_within(0.05)  # The job hears of an exit a moment after we do.
        if found:
            self.kill()
            self._empties_within(5)  # Until then, they keep their files locked.
        job, self._job = self._job, wintypes.HANDLE()
        _kernel.CloseHandle(job)
        return found

    def _empties_within(self, seconds: float) -> bool:
        deadline, counts = time.monotonic() + seconds, _Accounting()
        while True:
            _kernel.QueryInformationJobObject(
                self._job, _ACCOUNTING, ctypes.byref(counts), ctypes.sizeof(counts), None
            )
            self.cpu_seconds = (counts.times[0] + counts.times[1]) / 10**7
            if not counts.active or time.monotonic() > deadline:
                return not counts.active
            time.sleep(0.001)


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result
