"""The supervisor: a small process that launches bots for the referee, one at a time.

Being apart from the referee gives it three things. Its clock is not held up by the referee's other
work. Every orphan that it inherits is the last bot's. And it outlives a referee that is killed: its
input then ends, and it kills the running bot and removes the bots' copies.

It reads pickled `Order`s, and answers each with the program's process id and then a `Launch`, or
with an error: the `OSError` that kept the program from starting, or a failure of the sandbox
or of the order's preparation.
"""

import os
import pickle
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from seabattle.contest.process.launching import (
    Order,
    PreparationError,
    ProcessTree,
    Running,
    SandboxLostError,
    run,
)
from seabattle.contest.process.removal import remove

if sys.platform == "linux":
    from seabattle.contest.process.confined import Sandboxes
    from seabattle.contest.process.posix import end_services
else:
    Sandboxes: Any = None


def serve(scratch: list[str]) -> None:
    """Run orders until the input ends, and then remove the `scratch` folders."""
    ProcessTree.prepare()
    orders: SimpleQueue[Order | None] = SimpleQueue()
    dismissed = threading.Event()
    running: list[Running] = []

    def listen() -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                orders.put(pickle.load(sys.stdin.buffer))
        dismissed.set()
        orders.put(None)
        for tree in running[:]:
            tree.kill()

    def on_start(tree: Running) -> None:
        running[:] = [tree]
        if dismissed.is_set():
            tree.kill()
        _answer(tree.pid)

    threading.Thread(target=listen, daemon=True).start()
    _answer("ready")
    sandboxes = Sandboxes() if sys.platform == "linux" else None
    while order := orders.get():
        try:
            if sandboxes and not order.confinement:
                sandboxes.close()  # They would be taken for children that the program has left.
            launch = sandboxes.run if sandboxes and order.confinement else run
            outcome: object = launch(order, on_start)
        except (OSError, SandboxLostError, PreparationError) as error:
            outcome = error
        running.clear()
        if not dismissed.is_set():  # A bot that we killed for our own reasons has not crashed.
            _answer(outcome)
    if sys.platform == "linux" and sandboxes:
        sandboxes.close()
        end_services()
    for folder in scratch:
        remove(Path(folder))
    os._exit(0)  # A thread may still be reading a bot's pipe.


def _answer(message: object) -> None:
    data = pickle.dumps(message)
    with suppress(OSError):  # The referee is gone, which `listen` is about to find out.
        while data:
            data = data[os.write(sys.stdout.fileno(), data) :]
