"""Reading the lines that a player types, and hiding them from another player at the keyboard."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, Queue
from threading import Thread
from typing import NamedTuple, TextIO

from seabattle.cli.output import is_interactive
from seabattle.errors import BadFileError, SeaBattleError
from seabattle.notation.files import lines_of, name_guess

_LONGEST_LINE = 4096
_MOMENT = 0.2


class _Line(NamedTuple):
    text: str
    guess: str | None
    """The encoding that was guessed for it, if the guess may be wrong."""


class Keyboard:
    """The lines of stdin. A thread reads them, so that the loop can watch the game meanwhile."""

    def __init__(self, encoding: str | None = None) -> None:
        self.encoding = encoding
        self.is_terminal = sys.stdin is not None and sys.stdin.isatty()
        self._lines: Queue[_Line | BadFileError | None] = Queue(maxsize=1)
        self._guess: str | None = None
        self._ended = False
        Thread(target=self._read_all, args=[sys.stdin], daemon=True).start()

    def poll(self) -> str | None:
        """Return the next line, or None if none comes in a moment. At the end, raise EOFError."""
        if not self._ended:
            try:
                line = self._lines.get(timeout=_MOMENT)
            except Empty:
                return None
            if isinstance(line, BadFileError):
                raise line
            if line is not None:
                self._guess = line.guess
                return line.text.strip()
        self._ended = True
        raise EOFError

    def read(self) -> str:
        while (line := self.poll()) is None:
            pass
        return line

    def explained(self, error: SeaBattleError) -> SeaBattleError:
        """Add to the refusal of the last line that its encoding was guessed, if it was."""
        if self._guess:
            name_guess(error, self._guess)
        return error

    def _read_all(self, stdin: TextIO | None) -> None:
        with suppress(OSError, ValueError):  # A closed stdin is an empty one.
            if self.is_terminal and isinstance(stdin, io.TextIOWrapper):
                stdin.reconfigure(errors="replace")
            if stdin:
                self._queue_lines(stdin)
        self._lines.put(None)

    def _queue_lines(self, stdin: TextIO) -> None:
        guesses: list[str] = []
        redirected = lines_of(stdin.buffer, _LONGEST_LINE, self.encoding, guesses.append)
        try:
            for text in stdin if self.is_terminal else redirected:
                self._lines.put(_Line(text, guesses.pop() if guesses else None))
        except BadFileError as error:
            self._lines.put(error)


@contextmanager
def curtain() -> Iterator[bool]:
    """Wipe whatever is typed or printed inside the block. Yield False if that cannot be done."""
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
