"""A bot: a folder that has been checked, and the command that runs it."""

import os
import sys
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from seabattle.contest.errors import BadBotError
from seabattle.contest.folders import copy_folder, fingerprint
from seabattle.contest.manifest import MANIFEST_FILE, Manifest, parse_manifest
from seabattle.contest.protocol import PROGRAM_FILE
from seabattle.contest.runnable import Command, resolve
from seabattle.notation.files import naming_file, read_text
from seabattle.rules.levels import Level


@dataclass(frozen=True, slots=True)
class Bot:
    name: str | None
    """The name that it gives itself."""
    source: Path | bytes
    """Its folder; for one of our own levels, its whole `Client.exe`."""
    command: Command
    fingerprint: str
    first_result: bool = True

    def install(self, target: Path) -> tuple[str, ...]:
        """Copy the bot into an empty folder, and give the command that runs the copy."""
        if isinstance(self.source, Path):
            copy_folder(self.source, target)
        else:
            (target / PROGRAM_FILE).write_bytes(self.source)
        return tuple(
            str(target / word) if isinstance(word, Path) else word for word in self.command
        )


def load_bot(folder: Path) -> Bot:
    """Refuses a folder whose bot is missing or cannot run, and names the folder."""
    require_folder(folder)
    manifest = Manifest()
    if os.path.isfile(folder / MANIFEST_FILE):  # noqa: PTH113 - pathlib raises in a locked folder
        text = read_text(folder / MANIFEST_FILE)
        with naming_file(folder / MANIFEST_FILE):
            manifest = parse_manifest(text)
    source = folder.resolve()
    with naming_file(folder):
        digest = fingerprint(source)
        command = resolve(manifest.command or [_default_program(source)], source)
    return Bot(manifest.name, source, command, digest, manifest.first_result)


def require_folder(folder: Path) -> None:
    if not os.path.isdir(folder):  # noqa: PTH112 - as above
        raise BadBotError("There is no folder {path}.", code="no_folder", path=folder)


def house_bot(level: Level) -> Bot:
    """Our own client, launched and timed like any other, by the Python that runs the referee."""
    from seabattle.contest.entry.bundle import archive, client_sources
    from seabattle.contest.entry.launchers import FLAGS

    command = (sys.executable, *FLAGS, Path(PROGRAM_FILE))
    return Bot(f"sb-{level}", archive(client_sources(level)), command, level.value)


def with_distinct_names(bots: dict[str, Bot]) -> dict[str, Bot]:
    """Bots that go by one name, as copies of an example do, get their keys after it."""
    names = {key: bot.name for key, bot in bots.items() if bot.name}
    while shared := {name for name, count in Counter(names.values()).items() if count > 1}:
        names = {key: f"{name} ({key})" if name in shared else name for key, name in names.items()}
    return {key: replace(bot, name=names.get(key)) for key, bot in bots.items()}


def _default_program(folder: Path) -> str:
    names = {path.name.lower(): path.name for path in folder.iterdir() if path.is_file()}
    if (folder / PROGRAM_FILE).is_file():
        return PROGRAM_FILE
    if name := names.get(PROGRAM_FILE.lower()):
        return name
    if misnamed := names.get(f"{MANIFEST_FILE}.txt"):
        raise BadBotError("Rename {name} to bot.toml: the editor has added .txt.", name=misnamed)
    raise BadBotError("There is no Client.exe here, and no bot.toml with a “command”.")
