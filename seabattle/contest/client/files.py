"""Reading and writing the files in the client's folder. Neither ever raises an error."""

# Loading pathlib would add a tenth to every launch.
# ruff: noqa: PTH113, PTH118, PTH123

import os
import sys

from seabattle.contest import file_protocol as protocol

JOURNAL_FILE = "Client.log"
PAST_FILE = "Client.past"
"""The journals of the last games, newest first."""
MEMORY_FILE = "Client.memory"
"""The present game's seed, and the record of what was learnt for it."""
PYTHON_FILE = "Client.python"
"""Where the launcher script finds the Python that served last, which spares it the search."""


def read(folder: str, name: str) -> str | None:
    path = os.path.join(folder, name)
    if not os.path.isfile(path):
        return None
    try:
        with open(path, "rb") as file:
            data = file.read(protocol.SIZE_LIMIT)
    except OSError:
        return None
    return data.decode("ascii", "ignore")


def write(folder: str, name: str, data: bytes) -> None:
    """A failure must not keep the other files unwritten.

    The file is not emptied first. So the journal's old lines are overwritten with the same bytes,
    and no kill can lose them; and no file system makes us wait for the disk.
    """
    path = os.path.join(folder, name)
    try:
        with open(path, "r+b" if os.path.isfile(path) else "wb") as file:
            file.write(data)
            file.truncate()
    except OSError as error:
        print(error, file=sys.stderr, flush=True)
