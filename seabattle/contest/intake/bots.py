"""A bot: an entry that is ready to run, or one of our own levels."""

import os
import sys
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from seabattle.contest.errors import BadBotError
from seabattle.contest.file_protocol import PROGRAM_FILE
from seabattle.contest.intake.digests import Inventory
from seabattle.contest.intake.folders import copy_folder
from seabattle.contest.intake.runnable import Command
from seabattle.rules.levels import Level


@dataclass(frozen=True, slots=True)
class Bot:
    name: str | None
    """The name that it gives itself."""
    source: Path | bytes
    """The folder that is copied for a game; for one of our own levels, its whole `Client.exe`."""
    command: Command
    digest: str
    """What a tournament records of it. Compare a recorded one by `matches`."""
    first_result: bool = True
    origin: Path | None = None
    """The folder or the zip that was handed in."""
    program: str = PROGRAM_FILE
    """What in the entry is run or was built, for a person to read."""
    language: str | None = None
    has_sources: bool = False
    likeness: frozenset[str] = frozenset()
    """Two bots that share one of these digests have the same program or the same sources."""
    inventory: Inventory = field(default_factory=Inventory, compare=False, repr=False)
    folder: str | None = None
    """What its entry is called in the folder of a class or a server."""

    @property
    def title(self) -> str:
        """The name of its folder or its zip."""
        if not self.origin:
            return self.name or ""
        return self.origin.name if self.origin.is_dir() else self.origin.stem

    def matches(self, digest: str) -> bool:
        return digest == self.digest or self.inventory.matches(digest)

    def is_unchanged(self) -> bool:
        """A bot that is copied straight from the entrant's folder can change between games."""
        if self.origin is None or self.source != self.origin.resolve():
            return True
        return Inventory.of(self.origin.resolve()).matches(self.digest)

    def install(self, target: Path) -> None:
        """Copy the bot into an empty folder."""
        if isinstance(self.source, Path):
            copy_folder(self.source, target)
        else:
            (target / PROGRAM_FILE).write_bytes(self.source)


def require_folder(folder: Path) -> None:
    if not os.path.isdir(folder):  # noqa: PTH112 - pathlib raises in a locked folder
        raise BadBotError("There is no folder {path}.", code="no_folder", path=folder)


def house_bot(level: Level) -> Bot:
    """Our own client, launched and timed like any other, by the Python that runs the referee."""
    from seabattle.contest.entry.bundle import archive, client_sources
    from seabattle.contest.entry.launchers import FLAGS

    command = (sys.executable, *FLAGS, Path(PROGRAM_FILE))
    program = archive(client_sources(level))
    return Bot(f"sb-{level}", program, command, level.value, language="Python", has_sources=True)


def with_distinct_names(bots: dict[str, Bot]) -> dict[str, Bot]:
    """Bots that go by one name, as copies of an example do, get their keys after it."""
    names = {key: bot.name for key, bot in bots.items() if bot.name}
    while shared := {name for name, count in Counter(names.values()).items() if count > 1}:
        names = {key: f"{name} ({key})" if name in shared else name for key, name in names.items()}
    return {key: replace(bot, name=names.get(key)) for key, bot in bots.items()}
