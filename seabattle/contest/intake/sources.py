"""An entry's source files, their language, and the digests that show two entries to be copies."""

import hashlib
import re
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from seabattle.contest.intake.digests import file_hash
from seabattle.contest.intake.folders import contents
from seabattle.contest.intake.languages import HEADERS, JAR, SHELL, language_of, language_run_by
from seabattle.contest.intake.runnable import interpreter_of

COMPILED = (".exe", ".out", ".jar", ".class", ".dll", ".pyz")

# Tools and libraries leave these files and folders in a project. No program in them is the bot.
_NOT_THE_AUTHORS = re.compile(
    r"\..*|__MACOSX|__pycache__|__history|backup|CMakeFiles|gradle|node_modules|obj|site-packages"
)


def own_files(folder: Path) -> list[Path]:
    """Return the author's own files, leaving out those of tools, libraries and environments."""
    paths = contents(folder)
    environments = {path.parent for path in paths if path.name == "pyvenv.cfg"} - {folder}
    return [
        path
        for path in paths
        if not any(map(_NOT_THE_AUTHORS.fullmatch, path.relative_to(folder).parts))
        and environments.isdisjoint(path.parents)
        and path.is_file()
    ]


def sources_among(files: Sequence[Path]) -> list[Path]:
    """Pick out the source files by their suffixes, and the scripts by their first lines.

    Shell scripts beside a compiled program only build or start it, and are not its sources.
    """
    sources = [
        path
        for path in files
        if language_of(path) or path.suffix.lower() in HEADERS or _is_script(path)
    ]
    is_only_shell = all(_language_name(path) == SHELL.name for path in sources)
    return [] if is_only_shell and any(map(_is_compiled, files)) else sources


def main_language(sources: Sequence[Path], files: Sequence[Path]) -> str | None:
    """Name the language in which most of the source is written. A jar with no sources is Java."""
    sizes: Counter[str] = Counter()
    for path in sources:
        if name := _language_name(path):
            sizes[name] += path.stat().st_size
    if len(sizes) > 1:
        del sizes[SHELL.name]
    if sizes:
        return sizes.most_common(1)[0][0]
    return JAR.name if any(path.suffix.lower() == JAR.suffixes for path in files) else None


def _language_name(path: Path) -> str:
    interpreter = Path(interpreter_of(path) or "").name
    language = language_of(path) or language_run_by(interpreter)
    return language.name if language else interpreter


def lexer_name(path: Path) -> str:
    """Name the lexer in Pygments for a source file."""
    from pygments.lexers import find_lexer_class_for_filename

    language = language_of(path) or language_run_by(Path(interpreter_of(path) or "").name)
    if not language:
        return "cpp" if path.suffix.lower() in HEADERS else "text"
    if language.lexer != "text":
        return language.lexer
    lexer = find_lexer_class_for_filename(f"source{language.suffixes.split()[0]}")
    return str(lexer.aliases[0]) if lexer else "text"


class Likeness(NamedTuple):
    """What the copies of an entry are recognised by."""

    digests: frozenset[str] = frozenset()
    """Two bots that share one of these have the same program or the same sources."""
    sources: tuple[Path, ...] = ()


def likeness(sources: Sequence[Path], files: Sequence[Path], main: Path | None) -> Likeness:
    """Make one digest of the sources and one of the compiled program, to recognise copies by.

    The sources' names and white space do not count. Where `main` is not the whole program, as when
    a script starts it or in .NET, all the compiled `files` count.
    """
    texts = {b"".join(path.read_bytes().removeprefix(BOM_UTF8).split()) for path in sources}
    compiled = list(filter(_is_compiled, files))
    if main and main in compiled and main.with_suffix(".dll") not in compiled:
        compiled = [main]
    groups = ({hashlib.sha256(text).digest() for text in texts}, set(map(file_hash, compiled)))
    digests = (hashlib.sha256(b"".join(sorted(each))).hexdigest() for each in groups if each)
    return Likeness(frozenset(digests), tuple(sources))


def _is_script(path: Path) -> bool:
    is_named_so = path.suffix.lower() in ("", ".exe")
    return is_named_so and bool(interpreter_of(path)) and not _is_compiled(path)


def _is_compiled(path: Path) -> bool:
    """Say whether a file is a binary program. Our own `Client.exe` is, for the archive in it."""
    if path.suffix.lower() not in ("", *COMPILED):
        return False
    with path.open("rb") as file:
        head = file.read(2**16)
    return b"\0" in head and (bool(path.suffix) or head.startswith(b"\x7fELF"))
