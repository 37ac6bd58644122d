"""Finding the program of an entry that does not name it in a `bot.toml`.

A `Client.exe` that can run here comes first, then a jar, then a source file in which a program
starts. Any other executable, such as a Windows program, is found by `ready_programs`. If
several could be meant, the entry is refused.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar
from zipfile import ZipFile

from seabattle.contest.errors import BadBotError
from seabattle.contest.file_protocol import COMMAND_FILE, PROGRAM_FILE
from seabattle.contest.intake.archives import is_archive
from seabattle.contest.intake.languages import JAR, Toolchain, language_of
from seabattle.contest.intake.manifest import MANIFEST_FILE
from seabattle.contest.intake.runnable import interpreter_of, is_foreign, require_runnable
from seabattle.contest.intake.source_code import (
    imported_names,
    lexing_deadline,
    source_text,
    starts_program,
    tokens_of,
)
from seabattle.contest.intake.workshop import Workshop
from seabattle.contest.process.sandbox import read_start

_TEST = re.compile(r"(.*/)?(tests?/.*|tests?(_.*)?\.\w+|.*([._]test|[._]spec|Test)s?\.\w+)")
_USUAL_STEMS = ("main", "__main__", "client", "bot", "index")
_MOST_NAMED = 8

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class FoundProgram:
    """The program of an entry: an executable, a jar, or the source file in which it starts."""

    main: Path
    language: Toolchain | None = None
    """This is None for an executable."""
    sources: tuple[Path, ...] = ()
    """The files to compile."""


@dataclass(frozen=True, slots=True, eq=False)
class _Source:
    """What the search needs to know about one source file."""

    path: Path
    language: Toolchain
    starts: bool
    """Whether it has the sign of a program's start, such as `main`."""
    shoots: bool
    """Whether it names the file that a shot is written to."""
    imported: frozenset[str]
    name: str
    """The name by which other files import it."""


def _programs_in_source(folder: Path, files: Sequence[Path]) -> list[FoundProgram]:
    """Find the source files that are programs, and not their modules, their tests or tools."""
    known = [
        (path, language)
        for path in files
        if (language := language_of(path)) and (language.builds or language.is_script)
    ]
    known = _preferring(
        known, lambda each: not _TEST.fullmatch(each[0].relative_to(folder).as_posix())
    )
    # Small files are read first, so that a huge library cannot use up the lexers' time for them.
    known.sort(key=lambda each: each[0].stat().st_size)
    deadline = lexing_deadline()
    sources = [_read(path, language, deadline) for path, language in known]
    # A script with no sign of its start is a program unless another file imports it.
    imported = {name for each in sources for name in each.imported - {each.name}}
    by_name = defaultdict(list)
    for each in sources:
        by_name[each.name].append(each)
    programs = {
        each: _parts(each, sources, by_name)
        for each in sources
        if each.starts or (each.language.is_script and each.name not in imported)
    }

    def shoots(main: _Source) -> bool:
        return any(each.shoots for each in programs[main])

    mains = _preferring(list(programs), shoots)
    if any(map(_is_client, files)):  # A script beside it that never shoots is only a tool.
        mains = [main for main in mains if shoots(main) or not main.language.is_script]
    usual = [each for each in mains if each.path.stem.lower() in _USUAL_STEMS]
    if len(usual) == 1:  # Its own modules, and the tools that import it, are not other programs.
        mains = usual + [
            each
            for each in mains
            if each not in programs[usual[0]] and usual[0] not in programs[each]
        ]
    return [
        FoundProgram(main.path, main.language, _to_compile(main, programs[main])) for main in mains
    ]


def _read(path: Path, language: Toolchain, deadline: float) -> _Source:
    text = source_text(path)
    tokens = tokens_of(text, language, deadline)
    if language.builds:  # An old version of the program is often kept in a comment.
        text = "".join(token.text for token in tokens)
    return _Source(
        path,
        language,
        starts=starts_program(tokens, language),
        shoots=COMMAND_FILE in text.lower(),
        imported=frozenset(imported_names(tokens, language)),
        name=(path.parent.name if path.stem == "__init__" else path.stem).lower(),
    )


def _parts(
    main: _Source, sources: Sequence[_Source], by_name: Mapping[str, list[_Source]]
) -> set[_Source]:
    """Return the files that make up the program which starts in `main`."""
    waiting = [main]
    if main.language.builds:  # A compiler is given every file that is not another program.
        waiting += [each for each in sources if each.language is main.language and not each.starts]
    parts = set(waiting)
    while waiting:
        names = waiting.pop().imported - {main.name}
        named = (each for name in names for each in by_name.get(name, ()))
        used = {each for each in named if each.language is main.language} - parts
        parts |= used
        waiting += used
    return parts


def _to_compile(main: _Source, parts: set[_Source]) -> tuple[Path, ...]:
    """Return the files to give the compiler, leaving out those that `#include` pastes in."""
    is_textual = main.language.includes_text
    included = {name for each in parts for name in each.imported} if is_textual else set()
    return tuple(sorted(each.path for each in parts if each is main or each.name not in included))


def _preferring(choices: list[T], is_better: Callable[[T], bool]) -> list[T]:
    """Return the better choices, or all of them if none is better."""
    return list(filter(is_better, choices)) or choices


def find_program(folder: Path, files: Sequence[Path]) -> FoundProgram:
    """Find the one program among an entry's files, or refuse the entry with the cause.

    `folder` must be our own copy of the entry, since programs in it are marked as executable.
    """
    clients = [path for path in files if _is_client(path) and not is_foreign(path)]
    found = (
        [FoundProgram(path) for path in _released(list(filter(_can_run, clients)), folder)]
        or [FoundProgram(path, JAR) for path in files if _is_runnable_jar(path)]
        or _programs_in_source(folder, files)
    )
    if len(found) > 1:
        raise several_programs(folder, [each.main for each in found])
    if not found:
        raise _no_program(files)
    return found[0]


def ready_programs(files: Sequence[Path]) -> list[Path]:
    """List the executables among an entry's files: those named `Client.exe`, or else all."""
    found = [path for path in files if _is_executable(path) and ".vshost." not in path.name]
    return _preferring(found, _is_client)


def choose_ready_program(folder: Path, files: Sequence[Path], workshop: Workshop) -> FoundProgram:
    """Choose the one of `ready_programs` that can run here. `folder` is our own copy."""
    usable, refusals = [], []
    for path in ready_programs(files):
        try:
            _mark_executable(path)
            workshop.resolve([str(path)], folder)
            usable.append(path)
        except BadBotError as refusal:
            refusals.append(refusal)
    usable = _released(_preferring(usable, lambda path: not is_foreign(path)), folder)
    # A student often copies the program from where it was built to the top of the project.
    usable = _preferring(usable, lambda top: all(top.parent in path.parents for path in usable))
    if len(usable) > 1:
        raise several_programs(folder, usable)
    if not usable:
        raise refusals[0]
    return FoundProgram(usable[0])


def _is_executable(path: Path) -> bool:
    if path.suffix.lower() == ".out":  # Such a file may as well hold a program's output.
        return b"\0" in (read_start(path) or b"") or bool(interpreter_of(path))
    return path.suffix.lower() == ".exe"


def _is_client(path: Path) -> bool:
    return path.name.lower() == PROGRAM_FILE.lower()


def _mark_executable(path: Path) -> None:
    if not path.is_symlink():
        path.chmod(0o755)


def _can_run(path: Path) -> bool:
    _mark_executable(path)
    try:
        require_runnable(path)
    except BadBotError:
        return False
    return True


def may_be_a_bot(path: Path) -> bool:
    """Say whether a file is a `Client.exe`, an archive, or a source that mentions `command.txt`."""
    if language_of(path):
        return COMMAND_FILE in source_text(path).lower()
    return path.name.lower() == PROGRAM_FILE.lower() or is_archive(path)


def several_programs(folder: Path, paths: Sequence[Path]) -> BadBotError:
    """Make the error for an entry in which any of these files could be the program."""
    names = sorted(path.relative_to(folder).as_posix() for path in paths)
    return BadBotError(
        "Several programs could be meant: {names}. Leave one, or name it in the “command” "
        "of a bot.toml.",
        names=names[:_MOST_NAMED] + ["…"] * (len(names) > _MOST_NAMED),
    )


def _released(programs: list[Path], folder: Path) -> list[Path]:
    """Leave out the programs in folders such as `Debug`, unless there are no others."""
    return _preferring(
        programs, lambda path: "debug" not in str(path.parent.relative_to(folder)).lower()
    )


def _is_runnable_jar(path: Path) -> bool:
    if path.suffix.lower() == JAR.suffixes:
        # A damaged archive can fail in a dozen ways, and each means that it cannot be run.
        with suppress(Exception), ZipFile(path) as jar, jar.open("META-INF/MANIFEST.MF") as file:
            return b"Main-Class:" in file.read(2**16)
    return False


def _no_program(files: Sequence[Path]) -> BadBotError:
    """Make the error for an entry with no program, naming the likeliest cause."""
    for path in files:
        if path.name.lower() == f"{MANIFEST_FILE}.txt":
            return BadBotError(
                "Rename {name} to bot.toml: the editor has added .txt.", name=path.name
            )
        if path.suffix.lower() == JAR.suffixes:
            return BadBotError("{name} names no Main-Class, or is damaged.", name=path.name)
        if is_archive(path):
            return BadBotError(
                "{name} was not opened. Pack the files once, with no archive inside.",
                name=path.name,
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
