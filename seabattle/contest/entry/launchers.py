"""The first part of `Client.exe`, which finds a Python and has it run the archive that follows."""

import shlex
import sys
from enum import StrEnum
from importlib.resources import files
from pathlib import PureWindowsPath

from seabattle.contest.client.journal import PYTHON_FILE
from seabattle.contest.errors import BuildError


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
    return files("distlib").joinpath("t64.exe").read_bytes() + line
