"""The keeper: the first process inside a sandbox, which starts the bot for each launch.

It is given to Python as text, so it imports nothing of this package. It reads a command from its
input, which is a socket, runs the command, kills whatever is left, and answers on the same socket.
Only a service, such as Wine's server, stays, and it is stopped from one launch to the next.
Linux lets no process in the sandbox send a signal to the first one.
"""

import ctypes
import marshal
import os
import resource
import signal
import sys
import time
from contextlib import suppress

assert sys.platform == "linux"

_PR_SET_DUMPABLE = 4
_MOST_THREADS = 4096

_service: set[int] = set()


def serve() -> None:
    """Say that the sandbox is ready, and then run commands until the input ends."""
    assert os.getpid() == 1  # Anywhere else, a signal to all processes would reach the user's own.
    ctypes.CDLL(None).prctl(_PR_SET_DUMPABLE, ctypes.c_ulong(0))  # No bot may debug this process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # The supervisor enforces the real limits. These protect the machine between two of its looks.
    for kind, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_NPROC, _MOST_THREADS)):
        if not 0 <= resource.getrlimit(kind)[1] < most:
            resource.setrlimit(kind, (most, most))
    os.write(0, marshal.dumps("ready"))
    while message := os.read(0, 2**18):
        os.write(0, marshal.dumps(_run(*marshal.loads(message))))


def _run(
    command: tuple[str, ...], variables: dict[str, str], starts_service: bool
) -> tuple[int, float, int, int] | int | None:
    """Run the command to its end, or return the number of the error that kept it from starting.

    The result is its status, its processor time, the most bytes of memory that one of its
    processes held, and the number of processes that it left running.
    """
    _signal_all(signal.SIGCONT)
    try:
        program = os.posix_spawn(
            command[0],
            command,
            {**os.environ, **variables},
            file_actions=[(os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0)],
            setpgroup=0,
            setsigdef=(signal.SIGPIPE, signal.SIGXFSZ),
        )
    except OSError as error:
        return error.errno
    status, seconds, kilobytes, left = None, 0.0, 0, 0
    while status is None or (_others() and not starts_service):
        try:
            pid, outcome, usage = os.wait4(-1, 0 if status is None else os.WNOHANG)
        except ChildProcessError:
            break
        if not pid:  # The program has exited, and others are still running.
            _signal_all(signal.SIGSTOP)  # Now none of them can start another.
            left = left or len(_others())
            for other in _others():
                with suppress(ProcessLookupError):
                    os.kill(other, signal.SIGKILL)
            time.sleep(0.0005)  # They are collected as they end.
            continue
        _service.discard(pid)
        seconds += usage.ru_utime + usage.ru_stime
        kilobytes = max(kilobytes, usage.ru_maxrss)
        if pid == program:
            status = os.waitstatus_to_exitcode(outcome)
    assert status is not None
    if starts_service:
        _service.update(_others())
    _signal_all(signal.SIGSTOP)
    # Linux starts the figure for a child at that of its parent, so a smaller one says nothing.
    is_own = kilobytes > resource.getrusage(resource.RUSAGE_SELF).ru_maxrss + 1024
    return status, seconds, kilobytes * 1024 if is_own else 0, left


def _others() -> set[int]:
    """List the processes in the sandbox, except the keeper and the service."""
    return set(map(int, filter(str.isdigit, os.listdir("/proc")))) - {1} - _service  # noqa: PTH208


def _signal_all(number: int) -> None:
    with suppress(ProcessLookupError):
        os.kill(-1, number)


if __name__ == "__main__":
    serve()
