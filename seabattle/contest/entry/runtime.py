"""The Python that a Windows entry carries, so that it runs where none is installed.

A runtime is a mapping from file names to contents. Its files go beside `Client.exe`, which is the
first place where Windows looks for `python.exe`.
"""

import io
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from seabattle.contest.entry.bundle import System, compiled
from seabattle.contest.errors import BuildError
from seabattle.contest.intake.archives import unpack
from seabattle.notation.files import naming_file

_INTERPRETER = re.compile(r"python3(1[1-9]|[2-9][0-9])\.dll", re.I)
_PACKAGES = "collections compression encodings importlib json pathlib re string"
"""The packages of the standard library that the client can import. Plain modules are all taken."""


def chosen_runtime(system: System, python: str | None, archive: Path | None) -> dict[str, bytes]:
    """Return the runtime that an entry is to carry, which is empty if it carries none.

    An entry that is built on Windows for Windows takes this Python, unless it names another.
    """
    if archive:
        return _runtime_from(archive)
    return _own_runtime() if system is System.here() is System.WINDOWS and not python else {}


def _runtime_from(archive: Path) -> dict[str, bytes]:
    """Read a runtime from an archive, such as python.org's embeddable package."""
    with TemporaryDirectory() as unpacked:
        with naming_file(archive):
            unpack(archive, Path(unpacked))
        programs = sorted(Path(unpacked).rglob("python.exe"), key=lambda path: len(path.parts))
        top = programs[0].parent if programs else Path(unpacked)
        paths = (
            path for path in sorted(top.rglob("*")) if path.is_file() and not path.is_symlink()
        )
        files = {path.relative_to(top).as_posix(): path.read_bytes() for path in paths}
    return _require_whole(files, archive)


def _own_runtime() -> dict[str, bytes]:
    """Make a small runtime of the Windows Python that runs `sb`.

    It has the form of an embeddable package, but no extension module, as the client needs none.
    """
    home, name = Path(sys.base_prefix), "python{}{}".format(*sys.version_info)
    paths = [*home.glob("python.exe"), *home.glob("*.dll"), *home.glob("LICENSE*.txt")]
    files = {path.name: path.read_bytes() for path in paths}
    if library := _packed_library(home / "Lib"):
        # The second file makes Python look in the first alone, whatever else is installed.
        files |= {f"{name}.zip": library, f"{name}._pth": f"{name}.zip\n".encode()}
    return _require_whole(files, home)


def _packed_library(folder: Path) -> bytes | None:
    """Compile the standard library into a zip archive. Return None if it is not in this folder."""
    paths = [*folder.glob("*.py")]
    paths += [path for name in _PACKAGES.split() for path in (folder / name).rglob("*.py")]
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as library:
        for path in sorted(paths):
            name = path.relative_to(folder).as_posix()
            library.writestr(ZipInfo(f"{name}c"), compiled(name, path.read_bytes()))
    return buffer.getvalue() if paths else None


def _require_whole(files: dict[str, bytes], source: Path) -> dict[str, bytes]:
    """Refuse files that lack the program, an interpreter that is new enough, or its library."""
    names = {name.lower() for name in files}
    libraries = {f"{name[:-4]}.zip" for name in names if _INTERPRETER.fullmatch(name)}
    if "python.exe" not in names or not libraries or names.isdisjoint({*libraries, "lib/os.py"}):
        raise BuildError(
            "{path} holds no whole Python 3.11 or newer for Windows. Give --runtime the "
            "“embeddable package” from python.org.",
            path=source,
        )
    return files
