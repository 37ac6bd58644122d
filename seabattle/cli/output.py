"""Writing to the terminal or a pipe: text, JSON, colour and progress bars."""

import codecs
import errno
import io
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TextIO

import typer

from seabattle.store.json_values import to_json
from seabattle.text.brief import is_brief
from seabattle.text.ink import Ink, Paint, plain

# The terminal's own eight colours, which its theme keeps readable on a light or a dark ground.
_STYLES: dict[Ink, dict[str, Any]] = {
    Ink.FAINT: {"dim": True},
    Ink.STRONG: {"bold": True},
    Ink.WATER: {"fg": "cyan"},
    Ink.SHIP: {"fg": "green", "bold": True},
    Ink.HIT: {"fg": "red", "bold": True},
    Ink.SUNK: {"fg": "magenta", "bold": True},
    Ink.FRESH: {"reverse": True},
}


def prepare_streams() -> None:
    """Make printing safe even if a stream is closed, or its encoding lacks a character."""
    # Each takes the closed descriptor's place. Nobody misses a note, but a result that cannot be
    # written must fail, so stdout is given a descriptor that only reads.
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    codecs.register_error("stand-in", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="stand-in")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    from anyascii import anyascii

    if not isinstance(error, UnicodeEncodeError):
        raise error
    return anyascii(error.object[error.start : error.end]) or "?", error.end


def abandon_streams() -> None:
    """If a stream cannot be written, keep the interpreter's last flush from failing loudly too."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def stdout() -> Iterator[TextIO]:
    """Give the stream for results. On it, a closed pipe is the same error on every system."""
    try:
        yield sys.stdout
        sys.stdout.flush()
    except OSError as error:
        if error.errno == errno.EINVAL:  # So Windows reports it.
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
        raise


def say(*lines: str) -> None:
    """Print these lines as the command's result."""
    # Given the stream, Typer keeps its encoding, and only adapts colours to an old Windows console.
    with stdout() as stream:
        typer.echo("\n".join(lines), file=stream)


def note(line: str) -> None:
    """Print a line on stderr, apart from the result. A failure is ignored, as it cannot be told."""
    with suppress(OSError):
        typer.echo(line, file=sys.stderr)


def say_json(*objects: object) -> None:
    """Print each object as one line of JSON in ASCII. A dataclass is printed by its fields."""
    if objects:
        say(*(json.dumps(to_json(each)) for each in objects))


def note_json(content: object) -> None:
    note(json.dumps(content))


def on_terminal() -> bool:
    """Whether stdout is a terminal that understands colours and cursor movements."""
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def is_interactive() -> bool:
    return on_terminal() and sys.stdin is not None and sys.stdin.isatty()


def painter() -> Paint:
    return _coloured if on_terminal() and not (os.environ.get("NO_COLOR") or is_brief()) else plain


def _coloured(text: str, *inks: Ink) -> str:
    style = {key: value for ink in inks for key, value in _STYLES[ink].items()}
    return typer.style(text, **style)


@contextmanager
def progress(label: str, total: int | None, done: int = 0) -> Iterator[Callable[[int], None]]:
    """Show a progress bar on stderr, if that is a terminal.

    The block gets a function, which it calls with each amount of work that it has done.
    """
    if not sys.stderr.isatty() or is_brief():
        yield lambda amount: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total, completed=done)
        yield lambda amount: bar.advance(task, amount)


@contextmanager
def tracked(label: str, ids: Sequence[int]) -> Iterator[Iterable[int]]:
    """Give the ids one by one, with a progress bar of how many have been taken."""

    def counted(advance: Callable[[int], None]) -> Iterator[int]:
        for each in ids:
            yield each
            advance(1)

    with progress(label, len(ids)) as advance:
        yield counted(advance)
