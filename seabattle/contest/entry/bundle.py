"""Making `Client.exe`: a launcher that finds a Python, followed by a zip archive of the client."""

import ast
import io
import marshal
import shlex
import sys
from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from importlib import resources
from importlib.util import MAGIC_NUMBER, source_hash
from pathlib import Path, PurePosixPath, PureWindowsPath
from zipfile import ZipFile, ZipInfo

import seabattle
from seabattle.contest.client import start
from seabattle.contest.client.journal import PYTHON_FILE
from seabattle.contest.errors import BuildError
from seabattle.contest.file_protocol import PROGRAM_FILE
from seabattle.contest.intake.bots import Bot
from seabattle.contest.intake.digests import Digests
from seabattle.rules.levels import Level


class System(StrEnum):
    """A system that an entry can be built for. Linux and macOS get the same entry."""

    WINDOWS = "windows"
    LINUX = "linux"
    MACOS = "macos"

    @classmethod
    def here(cls) -> "System":
        return {"win32": cls.WINDOWS, "darwin": cls.MACOS}.get(sys.platform, cls.LINUX)


FLAGS = ("-IS", "-X", "utf8")
"""These options make Python ignore the packages and the settings of the organiser's machine."""

_SCRIPT = """\
#!/bin/sh
# A Sea Battle client. After these lines comes a zip archive of its code, which Python runs.
case $0 in */*) here=${{0%/*}} ;; *) here=. ;; esac
[ -f "$here/{memo}" ] && IFS= read -r last <"$here/{memo}" || last=
for python in {named}"$here/python/bin/python3" "$last" "${{SB_PYTHON-}}" {usual}; do
    case $python in */*) ;; ?*) python=$(command -v "$python") ;; esac
    [ -f "$python" ] && [ -x "$python" ] && exec "$python" {flags} "$0"
done
echo "Client.exe needs Python 3.11 or newer, and found none." >&2
exit 127
"""
_LONGEST_LINE = 260  # distlib's launcher reads no more bytes than this.
_USUAL_NAMES = ("python3", *(f"python3.{minor}" for minor in range(11, 20)), "python")


def launcher(system: System, python: str | None = None) -> bytes:
    """Return the launcher for a system: a Windows program, or else a shell script.

    `python` is a name on the PATH, an absolute path, or a path from the entry's folder.
    """
    if python is not None and (not python.isprintable() or not python.strip() or '"' in python):
        raise BuildError("“{text}” cannot be the name of a Python.", text=python)
    return _executable(python or "python.exe") if system is System.WINDOWS else _script(python)


def _script(python: str | None) -> bytes:
    named = ""
    if python:
        is_inside = "/" in python and not python.startswith("/")
        named = ('"$here"/' if is_inside else "") + shlex.quote(python) + " "
    usual, flags = " ".join(_USUAL_NAMES), " ".join(FLAGS)
    return _SCRIPT.format(memo=PYTHON_FILE, named=named, usual=usual, flags=flags).encode()


def _executable(python: str) -> bytes:
    """Return distlib's Windows launcher, followed by the `#!` line that it runs.

    Given a bare name, Windows looks beside the launcher first and on the PATH last.
    """
    path = PureWindowsPath(python if python.lower().endswith(".exe") else f"{python}.exe")
    command = f'"{path}"'
    if not path.anchor and ("/" in python or "\\" in python):
        command = f"<launcher_dir>\\{command}"
    line = f"#!{command} {' '.join(FLAGS)}\n".encode()
    if len(line) > _LONGEST_LINE:
        raise BuildError("The path of that Python is too long for Client.exe. Name a shorter one.")
    return resources.files("distlib").joinpath("t64.exe").read_bytes() + line


_ROOT = Path(seabattle.__file__).parent.parent
_UNCHECKED_HASH = (1).to_bytes(4, "little")  # PEP 552: use this file without reading its source.
_READERS = ("seabattle/notation/", "seabattle/rules/written_")
"""These modules are left out. They read a user's files, which the client never does."""


def client_sources(level: Level) -> dict[str, bytes]:
    """Return the source of every module that the client can import, by its path in the archive."""
    main = f'from {start.__name__} import start\n\nstart("{level}")\n'.encode()
    # The real `seabattle/__init__.py` offers the library's names, which the client does not need.
    sources = {"__main__.py": main, "seabattle/__init__.py": b""}
    waiting = [main]
    while waiting:
        for name in _imported_files(waiting.pop()):
            if name not in sources and not name.startswith(_READERS):
                sources[name] = (_ROOT / name).read_bytes()
                waiting.append(sources[name])
    return dict(sorted(sources.items()))


@cache
def _imported_files(source: bytes) -> frozenset[str]:
    """Return the files of our own package that the source's import statements can load."""
    modules = []
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names):
                modules += [alias.name for alias in names]
            case ast.ImportFrom(module, names):
                modules += [f"{module}.{alias.name}" for alias in names]
    paths = [PurePosixPath(*name.split(".")) for name in modules if name.startswith("seabattle.")]
    parts = [part for path in paths for part in (path, *path.parents[:-1])]
    files = [name for part in parts for name in (f"{part}.py", f"{part}/__init__.py")]
    return frozenset(name for name in files if (_ROOT / name).is_file())


def archive(files: Mapping[str, bytes]) -> bytes:
    """Pack the files into a zip archive, with a compiled copy of each module.

    Another version of Python cannot use the compiled copies, and reads the sources instead.
    Nothing is compressed, since the archive is opened at every move and not every Python has zlib.
    """
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as bundle:
        for name, content in files.items():
            bundle.writestr(ZipInfo(name), content)
            if name.endswith(".py"):
                bundle.writestr(ZipInfo(name + "c"), compiled(name, content))
    return buffer.getvalue()


@cache
def compiled(name: str, source: bytes) -> bytes:
    """Return a module's `.pyc` file. It is cached, since a tournament packs all three levels."""
    code = marshal.dumps(compile(source, name, "exec", dont_inherit=True))
    return MAGIC_NUMBER + _UNCHECKED_HASH + source_hash(source) + code


def house_bot(level: Level) -> Bot:
    """Make a bot of our own client. It is launched and timed like any other, by this Python."""
    command = (sys.executable, *FLAGS, Path(PROGRAM_FILE))
    program = archive(client_sources(level))
    digests = Digests(level.value)
    return Bot(f"sb-{level}", program, command, digests, language="Python", has_sources=True)
