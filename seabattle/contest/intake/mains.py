"""Which source files are programs, and which are only their parts, their tests or their tools."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from seabattle.contest.file_protocol import COMMAND_FILE
from seabattle.contest.intake.languages import Toolchain, language_of

_TEST = re.compile(r"(.*/)?(tests?/.*|tests?(_.*)?\.\w+|.*([._]test|[._]spec|Test)s?\.\w+)")
_USUAL_STEMS = ("main", "__main__", "client", "bot", "index")
_LARGEST_SOURCE = 2**20

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Found:
    main: Path
    language: Toolchain | None = None
    """None for an executable."""
    sources: tuple[Path, ...] = ()
    """The files to compile."""


@dataclass(frozen=True, slots=True, eq=False)
class _Source:
    path: Path
    language: Toolchain
    starts: bool
    shoots: bool
    """It names the file that a shot is written to."""
    imported: frozenset[str]
    name: str
    """What other files import it as."""


def source_text(path: Path) -> str:
    """Enough of the text to find keywords in, whatever its encoding."""
    with path.open("rb") as file:
        data = file.read(_LARGEST_SOURCE).replace(b"\0", b"")
    return data.decode(errors="ignore").lstrip("\ufeff")


def programs_in_source(folder: Path, files: Sequence[Path]) -> list[Found]:
    known = [(path, language) for path in files if (language := language_of(path))]
    sources = preferring(
        [
            _read(path, language)
            for path, language in known
            if language.builds or language.is_script
        ],
        lambda each: not _TEST.fullmatch(each.path.relative_to(folder).as_posix()),
    )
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
    mains = preferring(list(programs), lambda main: any(each.shoots for each in programs[main]))
    usual = [each for each in mains if each.path.stem.lower() in _USUAL_STEMS]
    if len(usual) == 1:  # Its own modules, and the tools that import it, are not other programs.
        mains = usual + [
            each
            for each in mains
            if each not in programs[usual[0]] and usual[0] not in programs[each]
        ]
    return [Found(main.path, main.language, _to_compile(main, programs[main])) for main in mains]


def _read(path: Path, language: Toolchain) -> _Source:
    text = source_text(path)
    if language.builds:  # An old `main` is often kept in a comment.
        text = re.sub(r"(?s)/\*.*?(?:\*/|\Z)|//[^\n]*", "", text)
    imports = " ".join(re.findall(language.imports, text, re.M)) if language.imports else ""
    starts = bool(language.start and re.search(language.start, text, re.M))
    names = frozenset(re.findall(r"[\w-]+", imports.lower()))
    name = (path.parent.name if path.stem == "__init__" else path.stem).lower()
    return _Source(path, language, starts, COMMAND_FILE in text.lower(), names, name)


def _parts(
    main: _Source, sources: Sequence[_Source], by_name: Mapping[str, list[_Source]]
) -> set[_Source]:
    """The files that make up the program which starts in `main`."""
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
    """C's `#include` puts one source into another, so the compiler must not get it twice."""
    is_textual = "include" in (main.language.imports or "")
    included = {name for each in parts for name in each.imported} if is_textual else set()
    return tuple(sorted(each.path for each in parts if each is main or each.name not in included))


def preferring(choices: list[T], is_better: Callable[[T], bool]) -> list[T]:
    return list(filter(is_better, choices)) or choices
