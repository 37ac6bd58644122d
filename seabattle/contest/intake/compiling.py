"""Making the program of an entry ready to run: compiling it if need be, and giving its command."""

import codecs
import os
import re
import sys
from collections.abc import Mapping, Sequence
from itertools import takewhile
from pathlib import Path

from seabattle.contest.errors import BadBotError
from seabattle.contest.file_protocol import PROGRAM_FILE
from seabattle.contest.intake.languages import HEADERS, PACKAGES, Toolchain
from seabattle.contest.intake.program_search import FoundProgram
from seabattle.contest.intake.runnable import VARIABLE, BotCommand, on_path
from seabattle.contest.intake.source_code import main_class
from seabattle.contest.intake.workshop import Workshop
from seabattle.notation.files import decode

_SOURCE_FOLDERS = ("src", "source", "sources")
_INCLUDE = re.compile(rb'(#[ \t]{0,9}include[ \t]{0,9}[<"])([^>"\n]{1,200})')
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def prepare(
    found: FoundProgram,
    folder: Path,
    files: Sequence[Path],
    workshop: Workshop,
    *,
    for_windows: bool = False,
) -> tuple[Path, BotCommand]:
    """Build the program, and return the folder where the bot runs and the command that runs it.

    `folder` is our own copy of the entry, and `files` are the author's files in it.
    """
    language, home = found.language, found.main.parent
    if language is None:
        return home, workshop.resolve([str(found.main)], home)
    headers = [path for path in files if path.suffix.lower() in HEADERS]
    if language.builds:
        home = _project_folder([*found.sources, *headers], folder)
        exact = {os.fsencode(part) for path in files for part in path.relative_to(folder).parts}
        names = {name.lower(): name for name in exact} | {name: name for name in exact}
        for path in (*found.sources, *headers):
            _adapt(path, language, names)
    neighbours = [path for path in found.sources if path.parent == found.main.parent]
    values = {
        "{python}": [sys.executable],
        "{main}": [_argument(found.main, home)],
        "{sources}": [_argument(path, home) for path in found.sources],
        "{neighbours}": [_argument(path, home) for path in neighbours],
        "{package}": [f"./{found.main.parent.relative_to(home)}"],
        "{includes}": sorted({f"-I{os.path.relpath(path.parent, home)}" for path in headers}),
        "{class}": [main_class(found.main, language)] if "{class}" in language.run else [],
    }

    def command(template: str) -> BotCommand:
        settings, words = _split(template)
        filled = [word for each in words for word in values.get(each, [each])]
        return (*settings, *workshop.resolve(filled, home))

    if builds := language.windows_builds if for_windows else language.builds:
        workshop.build(list(map(command, _installed(builds, language))), home)
    return home, command(_installed([language.run], language)[0])


def _split(template: str) -> tuple[list[str], list[str]]:
    """Split a command of the table into the variables that it sets and its other words."""
    words = template.split()
    settings = list(takewhile(VARIABLE.fullmatch, words))
    return settings, words[len(settings) :]


def _installed(templates: Sequence[str], language: Toolchain) -> list[str]:
    """Return the commands whose tool is installed. Refuse the entry if there are none."""
    tools = [_split(template)[1][0] for template in templates]
    usable = [
        template
        for template, tool in zip(templates, tools, strict=True)
        if tool in ("{python}", PROGRAM_FILE) or on_path(tool)
    ]
    if usable:
        return usable
    raise BadBotError(
        "It is written in {language}, which needs {tool}, and that is not on the PATH. Install the "
        "package {package}.",
        language=language.name,
        tool=tools[0],
        package=PACKAGES.get(tools[0], tools[0]),
    )


def _project_folder(sources: Sequence[Path], folder: Path) -> Path:
    """Return the folder that holds all the sources, or the one above their `src` folder."""
    parts = Path(os.path.commonpath([path.parent for path in sources])).relative_to(folder).parts
    return folder.joinpath(*takewhile(lambda part: part.lower() not in _SOURCE_FOLDERS, parts))


def _argument(path: Path, home: Path) -> str:
    """Write a file's path for a command line, so that it cannot be taken for an option."""
    name = str(path.relative_to(home))
    return f"./{name}" if name.startswith(("-", "@")) else name


def _adapt(path: Path, language: Toolchain, names: Mapping[bytes, bytes]) -> None:
    """Rewrite in a source what only Windows understands: its encoding, and the headers' names."""
    data = before = path.read_bytes()
    if language.needs_utf8 or data.startswith(_UTF16_MARKS):
        data = decode(data).lstrip("\ufeff").encode()
    if language.includes_text:
        data = _INCLUDE.sub(lambda line: line[1] + _respelled(line[2], names), data)
    if data != before and not path.is_symlink():
        path.write_bytes(data)


def _respelled(included: bytes, names: Mapping[bytes, bytes]) -> bytes:
    """Spell an included path as Linux needs it: with `/`, and in the letter case of the files."""
    parts = re.split(rb"[/\\]+", included)
    if parts[1:] == [] and included.lower().endswith(b".h") and included.lower() not in names:
        return included.lower()  # It is a header of the system, such as `Windows.h`.
    return b"/".join(names.get(part) or names.get(part.lower(), part) for part in parts)
