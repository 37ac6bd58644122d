"""Sharing work among the cores: the benchmark's games, and a review's charts."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, suppress
from typing import TypeVar

from seabattle.cores import cores
from seabattle.errors import SeaBattleError

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

_MOST_WORKERS = 61
"""The most workers that Windows allows in one pool."""


def in_parallel(
    work: Callable[[_Task], _Result], tasks: Sequence[_Task], jobs: int | None = None
) -> Generator[_Result, None, None]:
    """Yield the result of `work` for each task, in order. By default every core is used."""
    jobs = min(jobs or cores(), len(tasks), _MOST_WORKERS)
    results: Iterator[_Result] = map(work, tasks)
    with ExitStack() as stack:
        try:
            if jobs > 1:
                with suppress(OSError, NotImplementedError):  # Some systems allow no pool.
                    results = _start(stack, jobs, work, tasks)
            yield from results
        except BrokenProcessPool:
            raise SeaBattleError(
                "A process that shared the work has died, perhaps for lack of memory. "
                "Close other programs, and try again.",
                code="worker_died",
            ) from None


def _start(
    stack: ExitStack, jobs: int, work: Callable[[_Task], _Result], tasks: Sequence[_Task]
) -> Iterator[_Result]:
    with ExitStack() as starting:
        if "PYTHONSAFEPATH" not in os.environ:  # The user's folder may hold a `random.py`.
            os.environ["PYTHONSAFEPATH"] = "1"
            starting.callback(os.environ.pop, "PYTHONSAFEPATH")
        # Forking would copy the lock of a progress bar's thread, in whatever state it is.
        pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _prepare_worker)
        stack.callback(pool.shutdown, cancel_futures=True)
        if sys.platform != "win32":  # A worker that is still loading would die with a traceback.
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            starting.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        return pool.map(work, tasks)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """End this worker when its parent dies. It would otherwise wait for a task for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
