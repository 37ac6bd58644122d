"""Making the program of an entry ready to run: compiling it if need be, and giving its command."""

import codecs
import os
import sys
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from seabattle.contest.errors import BadBotError
from seabattle.contest.file_protocol import PROGRAM_FILE
from seabattle.contest.intake.languages import HEADERS, Toolchain
from seabattle.contest.intake.program_search import FoundProgram
from seabattle.contest.intake.runnable import BotCommand, on_path
from seabattle.contest.intake.source_code import main_class
from seabattle.contest.intake.workshop import Workshop
from seabattle.notation.files import decode

_SOURCE_FOLDERS = ("src", "source", "sources")
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def prepare(
    found: FoundProgram, folder: Path, files: Sequence[Path], workshop: Workshop
) -> tuple[Path, BotCommand]:
    """Build the program, and return the folder where the bot runs and the command that runs it.

    `folder` is our own copy of the entry, and `files` are the author's files in it.
    """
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
        "{main}": [_argument(found.main, home)],
        "{sources}": [_argument(path, home) for path in found.sources],
        "{includes}": sorted({f"-I{os.path.relpath(path.parent, home)}" for path in headers}),
        "{class}": [main_class(found.main, language)] if "{class}" in language.run else [],
    }

    def commands(templates: Sequence[str]) -> list[BotCommand]:
        filled = (
            [word for each in template.split() for word in values.get(each, [each])]
            for template in _installed(templates, language)
        )
        return [workshop.resolve(words, home) for words in filled]

    if language.builds:
        workshop.build(commands(language.builds), home)
    return home, commands([language.run])[0]


def _installed(templates: Sequence[str], language: Toolchain) -> list[str]:
    """Return the commands whose tool is installed. Refuse the entry if there are none."""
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
    """Return the folder that holds all the sources, or the one above their `src` folder."""
    parts = Path(os.path.commonpath([path.parent for path in sources])).relative_to(folder).parts
    return folder.joinpath(*takewhile(lambda part: part.lower() not in _SOURCE_FOLDERS, parts))


def _argument(path: Path, home: Path) -> str:
    """Write a file's path for a command line, so that it cannot be taken for an option."""
    name = str(path.relative_to(home))
    return f"./{name}" if name.startswith(("-", "@")) else name


def _recode(path: Path, language: Toolchain) -> None:
    """Rewrite a source in UTF-8 if its compiler cannot read the encoding that it is in."""
    data = path.read_bytes()
    if not path.is_symlink() and (language.needs_utf8 or data.startswith(_UTF16_MARKS)):
        path.write_bytes(decode(data).lstrip("\ufeff").encode())
