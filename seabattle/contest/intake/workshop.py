"""The workshop: temporary folders where entries are unpacked and built, away from the originals."""

import os
import re
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property
from itertools import dropwhile
from pathlib import Path
from typing import Self

from seabattle.contest.errors import BadBotError
from seabattle.contest.intake.folders import copy_folder, is_protocol_file
from seabattle.contest.intake.runnable import VARIABLE, BotCommand, order_for, resolve
from seabattle.contest.process.launching import Launch
from seabattle.contest.process.removal import remove
from seabattle.contest.process.runner import Runner
from seabattle.contest.terms import Terms
from seabattle.contest.trouble import require_room
from seabattle.errors import excerpt
from seabattle.notation.files import decode

BUILD_SECONDS = 60

_COMPLAINT = re.compile(
    r"error\b|fatal|undefined reference|multiple definition|\.go:\d|ошибка", re.I
)
_QUOTED_LINES = 3
_NOT_FOUND = 127
"""The status with which a shell or the system's loader says that a file is missing."""
_NO_LIBRARY = re.compile(  # These are the words of Wine and of Mono.
    r"import_dll Library (\S{1,100}) |Could not load file or assembly '([\w.]{1,100})"
)
_NO_MODULE = re.compile(r"^ModuleNotFoundError: No module named '([\w.]{1,100})'", re.M)


class Workshop:
    """Holds the folders of loaded entries. Their bots can run until its `with` block ends."""

    def __init__(self, *, sandbox: bool = False, memory_limit: int = 0) -> None:
        """A build may use the usual amount of memory, or `memory_limit` MB if that is more."""
        self.sandbox = sandbox
        memory_limit = max(memory_limit, Terms().memory_limit)
        self._terms = Terms(sandbox=sandbox, memory_limit=memory_limit)
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    @cached_property
    def _runner(self) -> Runner:
        runner = self._cleanup.enter_context(Runner())
        runner.engage_supervisor()  # It clears the folders away even if we are killed.
        return runner

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._runner.folders[0]))

    def copy_of(self, folder: Path) -> Path:
        copy = self.new_folder()
        copy_folder(folder, copy)
        return copy

    def resolve(self, words: Sequence[str], folder: Path) -> BotCommand:
        return resolve(words, folder, sandbox=self.sandbox)

    def build(self, commands: Sequence[BotCommand], folder: Path) -> None:
        """Run the commands in the folder until one succeeds, or report the first failure."""
        failures = []
        for command in commands:
            launch = self._run(command, folder, BUILD_SECONDS)
            if launch.exceeded:
                raise BadBotError(
                    "The build was stopped at a limit of the sandbox ({resource}).",
                    resource=launch.exceeded,
                )
            if launch.late:
                raise BadBotError("The build was stopped after {limit} s.", limit=BUILD_SECONDS)
            if not launch.status:
                return
            failures.append(launch)
        require_room(self._runner.folders[0])
        raise BadBotError(
            "The build failed: {tool} exited with status {status}. {words}",
            tool=_tool_of(commands[0]),
            status=failures[0].status,
            words=_complaint(failures[0]),
        )

    def require_start(self, command: BotCommand, folder: Path) -> None:
        """Refuse a bot that cannot start, because a package, a library or a program is missing.

        The bot is launched once, in a copy that is thrown away. What it prints could be made up,
        so it decides only about this entry, and only before any game has been played.
        """
        copy = self.copy_of(folder)
        launch = self._run(command, copy, self._terms.allowed(first=True))
        has_placed = os.access(copy, os.R_OK | os.X_OK) and any(
            map(is_protocol_file, copy.iterdir())
        )
        remove(copy)
        if has_placed or launch.status <= 0:
            return
        if library := _NO_LIBRARY.search(decode(launch.output)):
            raise BadBotError(
                "It needs the library {name}, which is neither beside it nor installed.",
                name=library[1] or library[2],
            )
        if module := _NO_MODULE.search(decode(launch.output)):
            raise BadBotError(
                "It needs the Python package {name}, which is not installed.", name=module[1]
            )
        if launch.status == _NOT_FOUND and self.sandbox:
            raise BadBotError(
                "It needs a program or a library that is not installed for the whole system, so "
                "the sandbox does not have it: {words}",
                words=_complaint(launch),
            )

    def _run(self, command: BotCommand, folder: Path, limit: float) -> Launch:
        launch = self._runner.launch(replace(order_for(command, folder, self._terms), limit=limit))
        if isinstance(launch, OSError):
            raise BadBotError(
                "{tool} cannot be started: {cause}.",
                tool=_tool_of(command),
                cause=launch.strerror,
            )
        return launch


def _tool_of(command: BotCommand) -> str:
    return Path(next(dropwhile(VARIABLE.fullmatch, map(str, command)))).name


def _complaint(launch: Launch) -> str:
    """Pick the lines of a failed program's output that are likeliest to give the cause."""
    lines = [line.strip() for line in decode(launch.output).splitlines() if line.strip()]
    # A compiler's first errors are the cause of the rest. Other tools end with their reason.
    quoted = list(filter(_COMPLAINT.search, lines))[:_QUOTED_LINES] or lines[-_QUOTED_LINES:]
    return " | ".join(excerpt(line, 200) for line in quoted)
