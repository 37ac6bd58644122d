"""What an entry was written in, and digests by which two copies of one program are recognised."""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from seabattle.contest.digests import file_hash
from seabattle.contest.folders import contents
from seabattle.contest.intake.languages import HEADERS, JAR, language_of, language_run_by
from seabattle.contest.runnable import interpreter_of

# What tools and libraries leave in a project. They have programs of their own, and no bot.
_NOT_THE_AUTHORS = re.compile(
    r"\..*|__MACOSX|__pycache__|__history|backup|CMakeFiles|gradle|node_modules|obj|site-packages"
)


def own_files(folder: Path) -> list[Path]:
    """The files among which the program and its sources are looked for."""
    paths = contents(folder)
    environments = {path.parent for path in paths if path.name == "pyvenv.cfg"} - {folder}
    return [
        path
        for path in paths
        if not any(map(_NOT_THE_AUTHORS.fullmatch, path.relative_to(folder).parts))
        and environments.isdisjoint(path.parents)
        and path.is_file()
    ]


def sources_among(files: Iterable[Path]) -> list[Path]:
    """Source files, by their suffixes, and scripts, by their first lines."""
    return [
        path
        for path in files
        if language_of(path) or path.suffix.lower() in HEADERS or _is_script(path)
    ]


def main_language(sources: Sequence[Path], programs: Sequence[Path]) -> str | None:
    """The language in which most of the sources are written; failing that, what a jar suggests."""
    sizes: Counter[str] = Counter()
    for path in sources:
        interpreter = Path(interpreter_of(path) or "").name
        language = language_of(path) or language_run_by(interpreter)
        if name := language.name if language else interpreter:
            sizes[name] += path.stat().st_size
    if len(sizes) > 1:  # A script that builds or starts the bot says nothing about it.
        del sizes["Shell"]
    if sizes:
        return sizes.most_common(1)[0][0]
    return JAR.name if any(path.suffix.lower() == JAR.suffixes for path in programs) else None


def likeness(sources: Sequence[Path], programs: Sequence[Path]) -> frozenset[str]:
    """A digest of the sources, whatever their names and white space, and one of compiled files."""
    texts = {b"".join(path.read_bytes().removeprefix(b"\xef\xbb\xbf").split()) for path in sources}
    compiled = [path for path in programs if path not in sources]
    # The Client.exe of a .NET program only starts Client.dll, and is the same for everybody.
    compiled += filter(os.path.isfile, [path.with_suffix(".dll") for path in compiled])
    groups = ({hashlib.sha256(text).digest() for text in texts}, set(map(file_hash, compiled)))
    return frozenset(hashlib.sha256(b"".join(sorted(each))).hexdigest() for each in groups if each)


def _is_script(path: Path) -> bool:
    if path.suffix.lower() not in ("", ".exe") or not interpreter_of(path):
        return False
    with path.open("rb") as file:
        return b"\0" not in file.read(2**16)  # Our own Client.exe has an archive after its script.
