"""From a program that has been found to a folder and a command, compiling it if it is source."""

import codecs
import os
import re
import sys
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from seabattle.contest.errors import BadBotError
from seabattle.contest.file_protocol import PROGRAM_FILE
from seabattle.contest.intake.languages import HEADERS, Toolchain
from seabattle.contest.intake.program_search import Found, source_text
from seabattle.contest.intake.runnable import Command, on_path
from seabattle.contest.intake.workshop import Workshop
from seabattle.notation.files import decode

_SOURCE_FOLDERS = ("src", "source", "sources")
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def prepare(
    found: Found, folder: Path, files: Sequence[Path], workshop: Workshop
) -> tuple[Path, Command]:
    """The bot's own folder within `folder`, which is our copy, and the command to run there."""
    language, home = found.language, found.main.parent
    if language is None:
        return home, (Path(found.main.name),)
    headers = [path for path in files if path.suffix.lower() in HEADERS]
    if language.builds:
        home = _project_folder([*found.sources, *headers], folder)
        for path in (*found.sources, *headers):
            _recode(path, language)
    values = {
        "{python}": [sys.executable],
        "{main}": [_word(found.main, home)],
        "{sources}": [_word(path, home) for path in found.sources],
        "{includes}": sorted({f"-I{os.path.relpath(path.parent, home)}" for path in headers}),
        "{class}": [_main_class(found.main)] if "{class}" in language.run else [],
    }

    def commands(templates: Sequence[str]) -> list[Command]:
        filled = (
            [word for each in template.split() for word in values.get(each, [each])]
            for template in _installed(templates, language)
        )
        return [workshop.resolve(words, home) for words in filled]

    if language.builds:
        workshop.build(commands(language.builds), home)
    return home, commands([language.run])[0]


def _installed(templates: Sequence[str], language: Toolchain) -> list[str]:
    tools = [template.split()[0] for template in templates]
    usable = [
        template
        for template, tool in zip(templates, tools, strict=True)
        if tool in ("{python}", PROGRAM_FILE) or on_path(tool)
    ]
    if not usable:
        raise BadBotError(
            "It is written in {language}, which needs {tool}, and that is not on the PATH.",
            language=language.name,
            tool=tools[0],
        )
    return usable


def _project_folder(sources: Sequence[Path], folder: Path) -> Path:
    """The folder that holds all the sources, or the one above their `src`, where its data lie."""
    parts = Path(os.path.commonpath([path.parent for path in sources])).relative_to(folder).parts
    return folder.joinpath(*takewhile(lambda part: part.lower() not in _SOURCE_FOLDERS, parts))


def _word(path: Path, home: Path) -> str:
    name = str(path.relative_to(home))
    return f"./{name}" if name.startswith(("-", "@")) else name  # Or it would be read as an option.


def _recode(path: Path, language: Toolchain) -> None:
    """Editors on Windows save sources in encodings that the compilers here do not read."""
    data = path.read_bytes()
    if not path.is_symlink() and (language.needs_utf8 or data.startswith(_UTF16_MARKS)):
        path.write_bytes(decode(data).lstrip("\ufeff").encode())


def _main_class(path: Path) -> str:
    """The outer class in which Java's `main` stands, with its package."""
    before = re.split(r"\bvoid\s+main\s*\(", source_text(path))[0]
    package = re.findall(r"^\s*package\s+([\w.]+)\s*;", before, re.M)
    classes = re.findall(r"^(?:\w+[ \t]+)*class\s+(\w+)", before, re.M)
    return ".".join(
        [*package[:1], classes[-1] if classes and path.stem not in classes else path.stem]
    )
