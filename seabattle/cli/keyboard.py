"""The prompt loop's input, and the curtain behind which one of two people at a keyboard works."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, Queue
from threading import Thread
from typing import TextIO

from seabattle.cli.output import is_interactive
from seabattle.notation.files import lines_of

_LONGEST_LINE = 4096
_MOMENT = 0.2


class Keyboard:
    """Lines from stdin. A thread reads them, so that the loop can watch the game meanwhile."""

    def __init__(self) -> None:
        self.is_terminal = sys.stdin is not None and sys.stdin.isatty()
        self._lines: Queue[str | None] = Queue(maxsize=1)
        self._ended = False
        Thread(target=self._read_all, args=[sys.stdin], daemon=True).start()

    def poll(self) -> str | None:
        """The next line, or None if there is none within a moment. At the end, `EOFError`."""
        if not self._ended:
            try:
                line = self._lines.get(timeout=_MOMENT)
            except Empty:
                return None
            if line is not None:
                return line.strip()
        self._ended = True
        raise EOFError

    def read(self) -> str:
        while (line := self.poll()) is None:
            pass
        return line

    def _read_all(self, stdin: TextIO | None) -> None:
        with suppress(OSError, ValueError):  # A closed stdin is an empty one.
            if self.is_terminal and isinstance(stdin, io.TextIOWrapper):
                stdin.reconfigure(errors="replace")
            if stdin:
                for line in stdin if self.is_terminal else lines_of(stdin.buffer, _LONGEST_LINE):
                    self._lines.put(line)
        self._lines.put(None)


@contextmanager
def curtain() -> Iterator[bool]:
    """Wipe whatever is typed or printed inside. Yields False where that cannot be done."""
    from rich.console import Console

    console = Console()
    # The alternate screen has no scrollback to find a fleet in.
    if not (is_interactive() and console.set_alt_screen(True)):
        yield False
        return
    try:
        yield True
    finally:
        console.clear()
        console.set_alt_screen(False)
