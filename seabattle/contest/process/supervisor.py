"""The supervisor: a small process that launches bots for the referee, one at a time.

Being apart from the referee gives it three things. Its clock is not held up by the referee's other
work. Every orphan that it inherits is the last bot's. And it outlives a referee that is killed: its
input then ends, and it kills the running bot and removes the bots' copies.

It reads pickled `Order`s, and answers each with the program's process id and then a `Launch`, or
with the `OSError` that kept the program from starting.
"""

import os
import pickle
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

from seabattle.contest.process.launching import Order, ProcessTree, run
from seabattle.contest.process.removal import remove

READY = "ready"


def serve(scratch: list[str]) -> None:
    ProcessTree.prepare()
    orders: SimpleQueue[Order | None] = SimpleQueue()
    dismissed = threading.Event()
    running: list[ProcessTree] = []

    def listen() -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                orders.put(pickle.load(sys.stdin.buffer))
        dismissed.set()
        orders.put(None)
        for tree in running[:]:
            tree.kill()

    def on_start(tree: ProcessTree) -> None:
        running.append(tree)
        if dismissed.is_set():
            tree.kill()
        _answer(tree.pid)

    threading.Thread(target=listen, daemon=True).start()
    _answer(READY)
    while order := orders.get():
        try:
            outcome: object = run(order, on_start)
        except OSError as error:
            outcome = error
        running.clear()
        if not dismissed.is_set():  # A bot that we killed for our own reasons has not crashed.
            _answer(outcome)
    for folder in scratch:
        remove(Path(folder))
    os._exit(0)  # A thread may still be reading a bot's pipe.


def _answer(message: object) -> None:
    data = pickle.dumps(message)
    with suppress(OSError):  # The referee is gone, which `listen` is about to find out.
        while data:
            data = data[os.write(sys.stdout.fileno(), data) :]
