"""The workshop: temporary folders where entries are unpacked and built, away from the originals."""

import re
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Self

from seabattle.contest.errors import BadBotError
from seabattle.contest.intake.folders import copy_folder
from seabattle.contest.intake.runnable import BotCommand, order_for, require_sound_sandbox, resolve
from seabattle.contest.process.launching import Order
from seabattle.contest.process.runner import Runner
from seabattle.contest.terms import Terms
from seabattle.contest.trouble import require_room
from seabattle.errors import excerpt
from seabattle.notation.files import decode

BUILD_SECONDS = 60

_COMPLAINT = re.compile(r"error\b|fatal|undefined reference|multiple definition|ошибка", re.I)
_QUOTED_LINES = 3


class Workshop:
    """Holds the folders of loaded entries. Their bots can run until its `with` block ends."""

    def __init__(self, *, sandbox: bool = False, memory_limit: int = 0) -> None:
        """A build may use the usual amount of memory, or `memory_limit` MB if that is more."""
        self.sandbox = sandbox
        memory_limit = max(memory_limit, Terms().memory_limit)
        self._terms = Terms(BUILD_SECONDS, sandbox=sandbox, memory_limit=memory_limit)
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
            order = order_for(command, folder, self._terms)
            if not (failure := self._failure_of(order, Path(command[0]).name)):
                return
            failures.append(failure)
        require_room(self._runner.folders[0])
        raise failures[0]

    def _failure_of(self, order: Order, tool: str) -> BadBotError | None:
        launch = self._runner.launch(order)
        if isinstance(launch, OSError) or launch.status:
            require_sound_sandbox(order, launch, tool)
        if isinstance(launch, OSError):
            return BadBotError(
                "{tool} cannot be started: {cause}.", tool=tool, cause=launch.strerror
            )
        if launch.exceeded:
            raise BadBotError(
                "The build was stopped at a limit of the sandbox ({resource}).",
                resource=launch.exceeded,
            )
        if launch.late:
            raise BadBotError("The build was stopped after {limit} s.", limit=BUILD_SECONDS)
        if not launch.status:
            return None
        lines = [line.strip() for line in decode(launch.output).splitlines() if line.strip()]
        # The first errors are the cause of the rest. Other tools end with their reason.
        quoted = list(filter(_COMPLAINT.search, lines))[:_QUOTED_LINES] or lines[-_QUOTED_LINES:]
        return BadBotError(
            "The build failed: {tool} exited with status {status}. {words}",
            tool=tool,
            status=launch.status,
            words=" | ".join(excerpt(line, 200) for line in quoted),
        )
