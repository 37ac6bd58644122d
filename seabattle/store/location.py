"""Where the save file lives, and making a new one."""

import os
import sys
from contextlib import suppress
from pathlib import Path

_FILE = Path("seabattle", "games.db")


def default_path() -> Path:
    """Give the path of the save file for a user who names none.

    It is the system's usual place for data, unless that is empty and an earlier installation has
    saved somewhere else.
    """
    from platformdirs import user_data_path

    usual = user_data_path() / _FILE
    if os.path.exists(usual):  # noqa: PTH110 - `Path.exists` fails in a folder that is closed to us
        return usual
    earlier = filter(os.path.isfile, (folder / _FILE for folder in _earlier_folders()))
    return max(earlier, key=os.path.getmtime, default=usual)


def _earlier_folders() -> list[Path]:
    system: str = sys.platform
    if system == "darwin":  # platformdirs heeds XDG_DATA_HOME here only since its version 4.6.
        named = os.environ.get("XDG_DATA_HOME")
        return [Path.home() / "Library/Application Support", *([Path(named)] if named else [])]
    if system == "win32" and (local := os.environ.get("LOCALAPPDATA")):
        # Each version of the Microsoft Store's Python is given a private copy of that folder.
        return list(Path(local).glob("Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local"))
    return []


def make_private_file(path: Path) -> None:
    """Make an empty file that only its owner can read, since it will hold the hidden fleets.

    SQLite gives a journal the mode of its database. A file that exists is not opened, because
    closing it again would drop the locks that this process has on it.
    """
    with suppress(FileExistsError):
        Path(os.path.realpath(path)).touch(0o600, exist_ok=False)
