"""A class's hand-in. Everything in it becomes a bot, a broken entry, or a thing passed over.

It is a folder, or the archive that the course's site gives. Each entry is known by its key, which
is its name there, so a key does not depend on where the archive is unpacked.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from seabattle.contest.errors import BadBotError, RefereeError
from seabattle.contest.intake import folders
from seabattle.contest.intake.archives import is_archive, unpack
from seabattle.contest.intake.bots import Bot, is_entry_file, require_folder, without_suffix
from seabattle.contest.intake.folders import copy_file, reading, require_small
from seabattle.contest.intake.loading import EntryLoader
from seabattle.contest.intake.workshop import Workshop
from seabattle.contest.process.removal import is_real_folder
from seabattle.errors import BadFileError, Lines, Phrase, SeaBattleError
from seabattle.notation.files import naming_file

_LEFT_BY_TOOLS = ("__MACOSX", "__pycache__")
_MOODLE = re.compile(
    r"(?P<key>(?P<name>.+?)_(?P<id>[0-9]+)_assignsubmission_(?P<kind>[a-z]+))(_(?P<file>.*))?", re.S
)
"""Moodle's name for a student's folder. With no folders, it puts this before each file's name."""
_CLASS_ALLOWANCE = 10
"""The archives inside a class's archive may unpack to this many times the limit of one entry."""


class Student(NamedTuple):
    """The person who handed an entry in."""

    name: str
    id: str | None = None
    """The number that the course's site has given, if the entry's name holds one."""

    @property
    def label(self) -> str:
        return f"{self.name} ({self.id})" if self.id else self.name


def student_of(key: str) -> Student:
    """Tell from an entry's name in the hand-in whose it is."""
    moodle = _MOODLE.fullmatch(name := without_suffix(key))
    return Student(moodle["name"], moodle["id"]) if moodle else Student(name)


def shown(key: str) -> str:
    """Name an entry for a person: by its student if Moodle has named it, and else as it is."""
    student = student_of(key)
    return student.label if student.id else key


@dataclass(frozen=True, slots=True)
class HandIn:
    """What a class has handed in, before anything is built."""

    path: Path
    """The folder or the archive that the organiser has named."""
    entries: dict[str, Path] = field(default_factory=dict)
    """Where each entry lies now, by its key. That may be a temporary folder."""
    refused: dict[str, SeaBattleError] = field(default_factory=dict)
    """The students who have handed in nothing that could be loaded."""
    passed_over: dict[str, Phrase] = field(default_factory=dict)
    """The things that are not entries, each with the reason."""


@dataclass(frozen=True, slots=True)
class ClassFolder:
    """A class's entries after they have been loaded, each under its key."""

    path: Path
    bots: dict[str, Bot] = field(default_factory=dict)
    broken: dict[str, SeaBattleError] = field(default_factory=dict)
    written_in: dict[str, tuple[str | None, bool]] = field(default_factory=dict)
    """Each broken entry's language, and whether it has sources, as far as could be seen."""
    passed_over: dict[str, Phrase] = field(default_factory=dict)
    """The things that are not entries, each with the reason."""

    def with_faults(self, error: SeaBattleError) -> SeaBattleError:
        """Add to a refusal the list of everything that was handed in and cannot play."""
        causes = {key: error.phrase for key, error in sorted(self.broken.items())}
        causes |= {
            name: Phrase("It was passed over, as {reason}.", reason=reason)
            for name, reason in self.passed_over.items()
            if not _why_clutter(name)
        }
        if faults := Lines(cause.within(self.path / key) for key, cause in causes.items()):
            error.phrase = Phrase("{sentence}\n{faults}", sentence=error.phrase, faults=faults)
        return error

    def require_sound(self) -> None:
        """Refuse if any entry cannot run, and list them all, so that all can be mended at once."""
        if self.broken:
            raise self.with_faults(
                BadBotError(
                    "No game was played. Mend these entries, or leave them out with --skip-broken:"
                )
            )


@contextmanager
def open_class(path: Path) -> Iterator[HandIn]:
    """List a class's folder or archive. What is unpacked for that lasts until the block ends."""
    with Workshop() as workshop:
        folder = path
        if is_archive(path):
            folder = workshop.new_folder()
            with naming_file(path):
                unpack(path, folder)
            folder = _without_wrapper(folder)
        elif os.path.isfile(path):  # noqa: PTH113 - pathlib raises in a locked folder
            raise BadBotError(
                "{path} is no zip, 7z, rar or tar archive. Name the class's folder or archive.",
                code="no_folder",
                path=path,
            )
        require_folder(folder)
        yield _list_class(HandIn(path), folder, workshop)


def _without_wrapper(folder: Path) -> Path:
    """Go into the only folder of an archive, since a class's folder is often packed as a whole."""
    match [path for path in folder.iterdir() if not _why_clutter(path.name)]:
        case [only] if is_real_folder(only) and not _MOODLE.fullmatch(only.name):
            return _without_wrapper(only)
    return folder


def _list_class(handin: HandIn, folder: Path, workshop: Workshop) -> HandIn:
    """Sort everything in the folder into the hand-in's entries and its other lists."""
    loose, texts = defaultdict(list), []
    with reading(folder):
        paths = sorted(folder.iterdir(), key=lambda path: path.name)
    for path in paths:
        name, moodle = path.name, _MOODLE.fullmatch(path.name)
        if reason := _why_clutter(name):
            handin.passed_over[name] = reason
        elif path.is_symlink() and folder != handin.path:
            handin.refused[name] = BadBotError(
                "{name} is a link that leads out of the entry. Put the file itself there.",
                name=name,
            )
        elif moodle and moodle["kind"] != "file":
            texts.append(moodle["key"])
        elif moodle and moodle["file"] and path.is_file():
            loose[moodle["key"]].append(path)
        elif path.is_dir() or is_entry_file(path):
            handin.entries[name] = path
        else:
            handin.passed_over[name] = Phrase("it is no folder, archive or program")
    for key, files in loose.items():
        _add_loose_files(handin, key, files, workshop)
    for key in texts:
        if student_of(key).id not in {student_of(k).id for k in handin.entries | handin.refused}:
            handin.refused[key] = BadBotError("Only online text was handed in, and no file.")
    return replace(handin, entries=dict(sorted(handin.entries.items())))


def _add_loose_files(handin: HandIn, key: str, files: list[Path], workshop: Workshop) -> None:
    """Make one entry of the files that bear a student's prefix.

    An archive with no program beside it is an entry as it is. Otherwise the files are gathered in a
    folder, under their own names.
    """
    programs = list(filter(is_entry_file, files))
    if len(programs) == 1 and is_archive(archive := programs[0]):
        handin.entries[archive.name] = archive
        reason = Phrase("it lies beside the student's archive")
        handin.passed_over.update((path.name, reason) for path in files if path != archive)
        return
    if key in handin.entries:
        reason = Phrase("the student has a folder too")
        handin.passed_over.update((path.name, reason) for path in files)
        return
    (folder := workshop.new_folder() / key).mkdir()
    try:
        with reading(handin.path):
            require_small(len(files), sum(path.stat().st_size for path in files))
            for path in files:
                copy = folder / path.name.removeprefix(f"{key}_")
                copy_file(path, copy)
                copy.chmod(0o755)  # A site does not say which files are programs.
        handin.entries[key] = folder
    except BadBotError as error:
        handin.refused[key] = error


def _why_clutter(name: str) -> Phrase | None:
    if name.startswith("."):
        return Phrase("it is hidden")
    return Phrase("a tool has left it") if name in _LEFT_BY_TOOLS else None


def require_logs_outside(folder: Path, logs: Path | None) -> None:
    if logs and logs.resolve().is_relative_to(folder.resolve()):
        raise BadFileError(
            "{path} would be taken for an entry. Keep the logs outside the class's folder.",
            path=logs,
        )


def load_class(handin: HandIn, workshop: Workshop) -> ClassFolder:
    """Load every entry. One that cannot run is noted with its cause, and the rest go on."""
    group = ClassFolder(handin.path, broken=dict(handin.refused), passed_over=handin.passed_over)
    group.written_in.update(dict.fromkeys(handin.refused, (None, False)))
    namesakes = Counter(student_of(key).name for key in handin.entries)
    is_packed, size = is_archive(handin.path), 0
    for key, path in handin.entries.items():
        entry, student = EntryLoader(path, workshop, was_packed=is_packed), student_of(key)
        name = student.name if namesakes[student.name] == 1 else student.label
        try:
            bot = entry.load()
            group.bots[key] = replace(bot, name=name) if student.id else bot
        except RefereeError:
            raise
        except SeaBattleError as error:
            group.broken[key] = error
            group.written_in[key] = (entry.language, entry.has_sources)
        size += entry.unpacked_size
        if is_packed and size > (limit := _CLASS_ALLOWANCE * folders.MOST_MEGABYTES) * 2**20:
            raise BadBotError(
                "The archives in {path} unpack to more than {megabytes} MB. If that is as it "
                "should be, unpack it and name the folder.",
                path=handin.path,
                megabytes=limit,
            )
    return group
