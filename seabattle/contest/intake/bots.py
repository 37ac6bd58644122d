"""A bot: an entry that is ready to run, or one of our own levels."""

import os
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from seabattle.contest.errors import BadBotError
from seabattle.contest.file_protocol import PROGRAM_FILE
from seabattle.contest.intake.archives import ARCHIVE_SUFFIX, is_archive
from seabattle.contest.intake.digests import Digests, digests_of
from seabattle.contest.intake.folders import copy_folder
from seabattle.contest.intake.languages import SHELL, language_of
from seabattle.contest.intake.runnable import BotCommand
from seabattle.contest.intake.sources import Likeness
from seabattle.errors import Phrase


@dataclass(frozen=True, slots=True)
class Bot:
    """A program that the referee can copy and launch."""

    name: str | None
    """The name that it gives itself."""
    source: Path | bytes
    """The folder that is copied for a game. One of our levels has its `Client.exe` instead."""
    command: BotCommand
    digests: Digests
    """The hashes of its files, by which a tournament tells one version from another."""
    first_result: bool = True
    origin: Path | None = None
    """The folder, the archive or the single file that was handed in."""
    program: str = PROGRAM_FILE
    """The file in the entry that is run or was built, as it is shown to a person."""
    language: str | None = None
    has_sources: bool = False
    likeness: Likeness = field(default_factory=Likeness)
    folder: str | None = None
    """What its entry is called in the folder of a class or a server."""
    note: Phrase | None = None
    """Why the program that came with its sources is run, if the sources could not be used."""

    @property
    def title(self) -> str:
        """The name of its folder, or of its file without the suffix."""
        if not self.origin:
            return self.name or ""
        return self.origin.name if self.origin.is_dir() else without_suffix(self.origin.name)

    def is_unchanged(self) -> bool:
        """Whether its files are as they were when it was loaded.

        Only a bot that is copied straight from the entrant's folder can change between games.
        """
        if self.origin is None or self.source != self.origin.resolve():
            return True
        return digests_of(self.origin.resolve()) == self.digests

    def install(self, target: Path) -> None:
        """Copy the bot into an empty folder."""
        if isinstance(self.source, Path):
            copy_folder(self.source, target)
        else:
            (target / PROGRAM_FILE).write_bytes(self.source)


def without_suffix(name: str) -> str:
    """Take off the suffix of an archive or of a program, such as `.tar.gz` or `.py`."""
    stem = Path(name).stem if is_program_name(name) else ARCHIVE_SUFFIX.sub("", name)
    return stem or name


def is_program_name(name: str) -> bool:
    """Whether a file of this name may be a whole bot: a source file, an `.exe` or a jar."""
    path = Path(name)
    return language_of(path) not in (None, SHELL) or path.suffix.lower() in (".exe", ".jar")


def is_entry_file(path: Path) -> bool:
    """Whether this is a file that may be an entry by itself: an archive or a program."""
    return is_archive(path) or (is_program_name(path.name) and os.path.isfile(path))  # noqa: PTH113


def require_folder(folder: Path) -> None:
    if not os.path.isdir(folder):  # noqa: PTH112 - pathlib raises in a locked folder
        raise BadBotError("There is no folder {path}.", code="no_folder", path=folder)


def with_distinct_names(bots: dict[str, Bot]) -> dict[str, Bot]:
    """Add each bot's key to its name wherever names are shared, as by copies of an example."""
    names = {key: bot.name for key, bot in bots.items() if bot.name}
    while shared := {name for name, count in Counter(names.values()).items() if count > 1}:
        names = {key: f"{name} ({key})" if name in shared else name for key, name in names.items()}
    return {key: replace(bot, name=names.get(key)) for key, bot in bots.items()}
