"""Finding the program of an entry that does not name it. Where several could be meant, it says so.

A `Client.exe` that can run here comes first, then a jar, then source, then any other executable.
"""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

from seabattle.contest.errors import BadBotError
from seabattle.contest.file_protocol import COMMAND_FILE, PROGRAM_FILE
from seabattle.contest.intake.archives import OTHER_ARCHIVES, is_zip
from seabattle.contest.intake.languages import JAR, language_of
from seabattle.contest.intake.mains import Found, preferring, programs_in_source, source_text
from seabattle.contest.intake.manifest import MANIFEST_FILE
from seabattle.contest.intake.runnable import require_runnable

_MOST_NAMED = 8


def find_program(folder: Path, files: Sequence[Path]) -> Found:
    """`folder` is our own copy of the entry, where a program may be marked as executable."""
    clients = [path for path in files if path.name.lower() == PROGRAM_FILE.lower()]
    others = [path for path in files if path.suffix.lower() in (".exe", ".out")]
    refusals: list[BadBotError] = []

    def runnable(paths: Sequence[Path]) -> list[Found]:
        found = []
        for path in paths:
            try:
                if not path.is_symlink():
                    path.chmod(0o755)
                require_runnable(path)
                found.append(Found(path))
            except BadBotError as refusal:
                refusals.append(refusal)
        return preferring(found, lambda each: not _is_debug_build(each.main, folder))

    found = (
        runnable(clients)
        or [Found(path, JAR) for path in files if _is_runnable_jar(path)]
        or programs_in_source(folder, files)
        or runnable(others)
    )
    if len(found) > 1:
        raise several_programs(folder, [each.main for each in found])
    if not found:
        raise refusals[0] if refusals else _no_program(files)
    return found[0]


def may_be_a_bot(path: Path) -> bool:
    if language_of(path):
        return COMMAND_FILE in source_text(path).lower()
    return path.name.lower() == PROGRAM_FILE.lower() or is_zip(path)


def several_programs(folder: Path, paths: Sequence[Path]) -> BadBotError:
    names = sorted(path.relative_to(folder).as_posix() for path in paths)
    return BadBotError(
        "Several programs could be meant: {names}. Leave one, or name it in the “command” "
        "of a bot.toml.",
        names=names[:_MOST_NAMED] + ["…"] * (len(names) > _MOST_NAMED),
    )


def _is_debug_build(path: Path, folder: Path) -> bool:
    return any("debug" in part.lower() for part in path.relative_to(folder).parts[:-1])


def _is_runnable_jar(path: Path) -> bool:
    if path.suffix.lower() == JAR.suffixes:
        # A damaged archive can fail in a dozen ways, and each means that it cannot be run.
        with suppress(Exception), ZipFile(path) as jar, jar.open("META-INF/MANIFEST.MF") as file:
            return b"Main-Class:" in file.read(2**16)
    return False


def _no_program(files: Sequence[Path]) -> BadBotError:
    for path in files:
        if path.name.lower() == f"{MANIFEST_FILE}.txt":
            return BadBotError(
                "Rename {name} to bot.toml: the editor has added .txt.", name=path.name
            )
        if path.suffix.lower() == JAR.suffixes:
            return BadBotError("{name} names no Main-Class, or is damaged.", name=path.name)
        if path.suffix.lower() in (*OTHER_ARCHIVES, ".zip"):
            return BadBotError(
                "{name} was not opened. Hand in one folder or one zip archive.", name=path.name
            )
    for path in files:
        if (language := language_of(path)) and not language.builds and not language.is_script:
            return BadBotError(
                "There is no Client.exe here, and sb does not know how to run {language}. "
                "Give a “build” or a “command” in bot.toml.",
                language=language.name,
            )
    return BadBotError(
        "There is no Client.exe here, no bot.toml with a “command”, and no source file "
        "in which a program starts."
    )
