"""Where the save file lives unless the user names another."""

import os
import sys
from pathlib import Path

_FILE = Path("seabattle", "games.db")


def default_path() -> Path:
    """The usual place, unless that is empty and an earlier installation has saved elsewhere."""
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
