"""The first code that `Client.exe` runs. It sets the deadline and loads the rest of the client.

This file uses only syntax that an old Python can read, so that such a Python can find a newer one.
"""

import gc
import os
import sys
import time
from zipimport import zipimporter

DEADLINE = 0.2
"""Seconds from the launch until thinking stops. The contest allows 0.5 until the exit."""

_NEW_ENOUGH = range(11, 20)
_UNSEEN_START = 0.04
"""Seconds allowed for starting Python, on systems that do not say when a process was launched."""


def start(level: str) -> None:
    """Make one move at this level, and end the process."""
    deadline = time.monotonic() - age() + DEADLINE
    if sys.version_info[1] < _NEW_ENOUGH[0]:
        sys.exit(_hand_over())
    _speed_up_imports()
    from seabattle.contest.client.one_launch import launch

    launch(sys.argv[0], level, lambda: time.monotonic() >= deadline)
    os._exit(0)  # This skips Python's tidying up, which takes time and does nothing for us.


def age() -> float:
    """Return the seconds since the server launched this process."""
    if sys.platform == "linux":
        try:
            with open("/proc/self/stat", "rb") as file:  # noqa: PTH123 - pathlib is not loaded yet
                ticks = int(file.read().rpartition(b")")[2].split()[19])
            seconds = time.clock_gettime(time.CLOCK_BOOTTIME) - ticks / os.sysconf("SC_CLK_TCK")
        except (OSError, ValueError, IndexError, AttributeError):
            seconds = -1
        if 0 <= seconds < 5:  # Some containers give false times in that file.
            return seconds
    return time.process_time() + _UNSEEN_START


def _hand_over() -> "int | str":
    """Let a newer Python make the move. Return the value to pass to `sys.exit`."""
    import shutil
    import subprocess

    for minor in _NEW_ENOUGH:
        python = shutil.which("python3." + str(minor))
        if python and subprocess.call([python, "-IS", "-X", "utf8", sys.argv[0]]) == 0:
            return 0
    return "Client.exe needs Python 3.11 or newer, and found only " + sys.version.split()[0]


def _speed_up_imports() -> None:
    """Make imports faster, since loading code takes most of a launch."""
    gc.disable()  # The process ends too soon to gather much garbage.
    sys.path_hooks.insert(0, _Importer)
    sys.path_importer_cache.clear()


class _Importer(zipimporter):
    """A zip importer that works a module's file name out from the module's name.

    The standard one loads, or even compiles, each module a second time to learn that name.
    """

    def get_filename(self, fullname: str) -> str:
        stem = self.archive + os.sep + self.prefix + fullname.rpartition(".")[2]
        return stem + (os.sep + "__init__.py" if self.is_package(fullname) else ".py")
