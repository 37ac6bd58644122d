"""The checkout's own virtual environment, made on first use with nothing but Python.

Run by itself, it prepares `.venv` with the extras named, as in `environment.py test lint`.
"""

# This file must parse on an old Python, to be able to say that it is too old.
from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
_STAMP = VENV / "installed.txt"
_OLDEST_PYTHON = (3, 11)


def prepare(*extras: str) -> None:
    """Install the project in `.venv`, unless it is there with these extras and up to date."""
    if sys.version_info < _OLDEST_PYTHON:
        sys.exit(f"sb needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    recipe = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    wanted = {hashlib.sha256(recipe).hexdigest(), *extras}
    installed = set(_STAMP.read_text().split()) if _STAMP.exists() and PYTHON.exists() else set()
    if wanted <= installed:
        return
    print("Installing what is needed into .venv...", file=sys.stderr, flush=True)
    if not PYTHON.exists() or _python("-c", "import pip", quiet=True):
        _create()
    project = f"{ROOT}[{','.join(extras)}]" if extras else str(ROOT)
    if _python("-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", project):
        sys.exit("The dependencies could not be installed. Check the network, and try again.")
    # Python may be set not to cache compiled files, which would slow down every command.
    _python("-m", "compileall", "-q", str(ROOT / "seabattle"))
    _STAMP.write_text(
        "\n".join(wanted | (installed if wanted - set(extras) <= installed else set()))
    )


def run(*arguments: str, folder: Path | None = None) -> int:
    """Run the environment's Python on this terminal, and give its exit status."""
    process = subprocess.Popen([str(PYTHON), *arguments], cwd=folder)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the child's to answer.
    return process.wait()


def _create() -> None:
    try:
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"{VENV} could not be made ({error}). Debian and Ubuntu need python3-venv.")


def _python(*arguments: str, quiet: bool = False) -> int:
    output = subprocess.DEVNULL if quiet else sys.stderr
    return subprocess.call(
        [str(PYTHON), *arguments], stdin=subprocess.DEVNULL, stdout=output, stderr=output
    )


if __name__ == "__main__":
    prepare(*sys.argv[1:])
