"""Follow a guide as its reader would, and keep the output that it shows true.

    python -m scripts.guides [PAGE...]

This runs the commands of each page, or of all the guides, and rewrites the shown output wherever
it is no longer true. Read the change afterwards, since the prose may need mending too.
`tests/test_guides.py` runs the same commands, and fails where this script would change a page.

A guide is followed in an empty folder, with a save file of its own, in the language of the page.
The words after the opening fence of a block say what to do with it:

    sh           Each line is a command. Its output is not shown.
    console      A line that begins with `$` is a command, and the lines below it are its output.
                 `...` stands for any lines, or for any text within a line. A line that begins with
                 `>` is typed into the running command.
    varies       The figures and the order of the lines differ from run to run.
    fails        The commands exit with status 1.
    friend       The commands run on a second machine, which has its own folder and save file.
    file=PATH    The reader saves this block as a file.

`sb host` listens on loopback only, and serves until the next `sb host` or the end of the guide.
The argument of `sb join` is replaced by the last link that the host has printed.
"""

import os
import re
import shlex
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from pathlib import Path
from tempfile import TemporaryDirectory

from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parent.parent
_NAMES = ("playing", "hosting", "progress", "entrants", "organisers", "assignments")
GUIDES = [
    ROOT / "README.md",
    ROOT / "README.ru.md",
    *(ROOT / folder / f"{name}.md" for folder in ("docs", "docs/ru") for name in _NAMES),
]

_GAP = "..."
_FIGURE = r"(?:\d+(?:[.,]+\d+)*|(?<!\S)-(?!\S))"
"""A number, a range such as `1..3`, or the dash that a table has in place of a number."""
_LINK = re.compile(r"http://\S+")
_PROGRAMS = {"sb": [sys.executable, "-m", "seabattle"], "python": [sys.executable]}
_PATIENCE = 600
"""The seconds that one command may take, on however busy a machine."""


class GuideError(Exception):
    """A command of a guide did not end as the guide says."""


@dataclass(frozen=True)
class SavedFile:
    """A file that the guide tells its reader to make."""

    path: str
    text: str


@dataclass(frozen=True)
class Step:
    """A command of a guide, and the output that the page shows for it."""

    command: str
    flags: Sequence[str]
    line: int
    """The index in the page of the line after the command."""
    shown: list[str] = field(default_factory=list)

    @property
    def typed(self) -> str:
        return "".join(f"{line[2:]}\n" for line in self.shown if _is_typed(line))

    def shows(self, output: Sequence[str]) -> bool:
        """Say whether the page is true to this output."""
        if "console" not in self.flags:
            return True
        shown = [line for line in self.shown if not _is_typed(line)]
        if "varies" in self.flags:
            found = (any(self._fits(s, real) for real in output) for s in shown if s != _GAP)
            return all(found) and (_GAP in shown or len(shown) == len(output))
        pattern = "".join("(?:.*\n)*?" if s == _GAP else f"{self._pattern(s)}\n" for s in shown)
        return bool(re.fullmatch(pattern, "".join(f"{line}\n" for line in output)))

    def refreshed(self, output: Sequence[str]) -> list[str]:
        """Give the lines to show for this output, with the same parts left out as before."""
        if self.shows(output):
            return self.shown
        lines: list[str] = []
        passage: list[str] = []
        for line in self.shown:
            if line != _GAP and not _is_typed(line):
                passage.append(line)
                continue
            found, output = self._find(passage, output, from_start=not lines, to_end=False)
            lines, passage = [*lines, *found, line], []
        if passage or not lines:
            lines += self._find(passage, output, from_start=not lines, to_end=True)[0]
        return lines

    def _find(
        self, passage: list[str], output: Sequence[str], *, from_start: bool, to_end: bool
    ) -> tuple[list[str], Sequence[str]]:
        """Give the run of real lines that is most like a shown passage, and the lines after it."""
        if not (passage or to_end):
            return [], output
        # A shown line that is still true is kept as it was written, with its `...` and figures.
        kept = [next((s for s in passage if self._fits(s, real)), real) for real in output]
        words = _words(passage)

        def likeness(span: tuple[int, int]) -> float:
            found = _words(kept[slice(*span)])
            # Another length costs a little, or a line that has changed much would be dropped.
            growth = abs(span[1] - span[0] - len(passage)) / max(1, len(passage))
            return SequenceMatcher(None, words, found, autojunk=False).ratio() - growth / 3

        size = len(kept)
        spans = [
            (start, end)
            for start in ([0] if from_start else range(size + 1))
            for end in ([size] if to_end else range(start, min(size, start + 2 * len(passage)) + 1))
        ]
        start, end = max(spans, key=likeness)
        return kept[start:end], output[end:]

    def _fits(self, shown: str, real: str) -> bool:
        return bool(re.fullmatch(self._pattern(shown), real))

    def _pattern(self, shown: str) -> str:
        """Give the regular expression for the real lines that a shown line may stand for."""
        parts = shown.split(_GAP)
        if "varies" not in self.flags:
            return ".*".join(map(re.escape, parts))

        def loose(part: str) -> str:
            text = _FIGURE.join(map(re.escape, re.split(_FIGURE, part)))
            return re.sub(r"(\\ )+", " *", text)  # A wider figure moves the columns of a table.

        return " *" + ".*".join(map(loose, parts))


def _words(lines: list[str]) -> list[str]:
    """Split lines into words and line ends for comparing, with every figure made the same."""
    return re.findall(r"\S+|\n", re.sub(_FIGURE, "0", "\n".join(lines)))


def _is_typed(line: str) -> bool:
    return line.startswith("> ")


def steps_of(text: str) -> list[Step | SavedFile]:
    """List what a page tells its reader to do, in order."""
    steps: list[Step | SavedFile] = []
    for block in MarkdownIt().parse(text):
        if block.type != "fence" or block.map is None:
            continue
        flags = block.info.split()
        lines = enumerate(block.content.splitlines(), block.map[0] + 2)
        if path := re.search(r"\bfile=(\S+)", block.info):
            steps.append(SavedFile(path[1], block.content))
        elif "sh" in flags:
            steps += [Step(line, flags, after) for after, line in lines]
        elif "console" in flags:
            for after, line in lines:
                if line.startswith("$ "):
                    steps.append(step := Step(line[2:], flags, after))
                else:
                    step.shown.append(line)
    return steps


class Reader:
    """One who follows a guide in an empty folder, on a system that speaks the given language."""

    def __init__(self, folder: Path, language: str) -> None:
        self._folder = folder
        self._language = language
        self._host: subprocess.Popen[bytes] | None = None
        self._link = ""

    def follow(self, text: str) -> Iterator[tuple[Step, list[str]]]:
        """Do all that a page says, and yield each command with the lines that it printed."""
        try:
            for step in steps_of(text):
                if isinstance(step, SavedFile):
                    path = self._folder / "reader" / step.path
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_text(step.text, "utf-8")
                else:
                    yield step, self._run(step)
        finally:
            self._stop_host()

    def _run(self, step: Step) -> list[str]:
        words = shlex.split(step.command, comments=True)
        if words[:2] == ["sb", "host"]:
            return self._serve(step, [*words, "--bind", "127.0.0.1", "--port", "0"])
        if words[:2] == ["sb", "join"]:
            words[2] = self._link
        process = self._start(step, words)
        try:
            process.communicate(step.typed.encode(), _PATIENCE)
        finally:
            process.kill()
        if process.returncode != int("fails" in step.flags):
            raise self._error(step, f"exited with status {process.returncode}")
        return self._printed(step)

    def _serve(self, step: Step, words: list[str]) -> list[str]:
        """Start a host, and give its output once the links are there."""
        self._stop_host()
        self._host = self._start(step, words)
        deadline = time.monotonic() + _PATIENCE
        while not (links := _LINK.findall("\n".join(self._printed(step)))):
            if self._host.poll() is not None or time.monotonic() > deadline:
                raise self._error(step, "printed no link")
            time.sleep(0.05)
        self._link = links[-1]
        return self._printed(step)

    def _stop_host(self) -> None:
        if self._host:
            self._host.kill()
            self._host.communicate()
            self._host = None

    def _start(self, step: Step, words: list[str]) -> subprocess.Popen[bytes]:
        home = self._folder / ("friend" if "friend" in step.flags else "reader")
        home.mkdir(exist_ok=True)
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("SB_") and name not in ("COLUMNS", "FORCE_COLOR")
        } | {
            "SB_DB": f"{home}.db",
            "SB_SANDBOX": "0",  # Not every machine has a sandbox, and these bots are our own.
            "LANGUAGE": self._language,
            "PYTHONUTF8": "1",
        }
        with self._log(step).open("wb") as log:
            return subprocess.Popen(
                [*_PROGRAMS[words[0]], *words[1:]],
                cwd=home,
                env=environment,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
            )

    def _log(self, step: Step) -> Path:
        return self._folder / f"line-{step.line}.log"

    def _printed(self, step: Step) -> list[str]:
        text = self._log(step).read_text("utf-8", "replace")
        return [line.rstrip() for line in text.rstrip().splitlines()]

    def _error(self, step: Step, what: str) -> GuideError:
        return GuideError("\n".join([f"“{step.command}” {what}:", *self._printed(step)]))


def language_of(page: Path) -> str:
    return "ru" if page.parent.name == "ru" or ".ru" in page.suffixes else "en"


def refreshed(page: Path, folder: Path) -> str:
    """Follow a page in this empty folder, and give its text with the output as it really is."""
    text = page.read_text("utf-8")
    lines = text.split("\n")
    for step, output in reversed(list(Reader(folder, language_of(page)).follow(text))):
        lines[step.line : step.line + len(step.shown)] = step.refreshed(output)
    return "\n".join(lines)


def main() -> None:
    for page in [Path(name).resolve() for name in sys.argv[1:]] or GUIDES:
        with TemporaryDirectory() as folder:
            text = refreshed(page, Path(folder))
        print(f"{page}: {'true' if text == page.read_text('utf-8') else 'refreshed'}")
        page.write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    main()
