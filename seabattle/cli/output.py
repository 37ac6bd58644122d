"""Writing to the terminal or a pipe: text, JSON, colour and progress bars."""

import codecs
import io
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import typer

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

_CYRILLIC = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
_ROMANISED = "a b v g d e e zh z i j k l m n o p r s t u f h c ch sh sch ' y ' e yu ya"
_STAND_INS = {
    "…": "...",
    "“": '"',
    "”": '"',
    "«": '"',
    "»": '"',
    "—": "-",
    "–": "-",
    "−": "-",
    "±": "+/-",
    "×": "x",
    "≈": "~",
    "№": "N",
    "·": ".",
    "█": "#",
    **dict(zip(_CYRILLIC, _ROMANISED.split(), strict=True)),
    **dict(zip(_CYRILLIC.upper(), _ROMANISED.title().split(), strict=True)),
}


def prepare_streams() -> None:
    """Make a character that the output's encoding lacks print as something like it."""
    codecs.register_error("stand-in", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="stand-in")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start : error.end]
    return "".join(_STAND_INS.get(char, "?") for char in lacking), error.end


def abandon_stdout() -> None:
    """If stdout cannot be written, keep the interpreter's last flush from failing loudly too."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def say(*lines: str) -> None:
    # Given the stream, Typer keeps its encoding, and only adapts colours to an old Windows console.
    typer.echo("\n".join(lines), file=sys.stdout)


def note(line: str) -> None:
    """A line on stderr, apart from the result."""
    typer.echo(line, file=sys.stderr)


def say_json(*objects: object) -> None:
    """One line of ASCII for each object."""
    if objects:
        say(*map(json.dumps, objects))


def note_json(content: object) -> None:
    note(json.dumps(content))


def on_terminal() -> bool:
    """Whether stdout is a terminal that understands colours and cursor movements."""
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def is_interactive() -> bool:
    return on_terminal() and sys.stdin is not None and sys.stdin.isatty()


def painter() -> Paint:
    return _coloured if on_terminal() and not os.environ.get("NO_COLOR") else plain


def _coloured(text: str, *inks: Ink) -> str:
    style = {key: value for ink in inks for key, value in _STYLES[ink].items()}
    return typer.style(text, **style)


@contextmanager
def progress(label: str, total: int | None, done: int = 0) -> Iterator[Callable[[int], None]]:
    """A progress bar on stderr, if that is a terminal. Call the result with each amount done."""
    if not sys.stderr.isatty():
        yield lambda amount: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total, completed=done)
        yield lambda amount: bar.advance(task, amount)


@contextmanager
def tracked(label: str, ids: Sequence[int]) -> Iterator[Iterable[int]]:
    """The ids one by one, with a progress bar of how many have been taken."""

    def counted(advance: Callable[[int], None]) -> Iterator[int]:
        for each in ids:
            yield each
            advance(1)

    with progress(label, len(ids)) as advance:
        yield counted(advance)
