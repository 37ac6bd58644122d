"""The `sb` command: it reads the options, makes one call, and prints the result.

`command_table` lists the commands. Each group of `sb --help` has one module, which `app` imports
only when one of its commands is run.
"""

import atexit
import gc
import os
import signal
import sys


def main() -> None:
    # Most of a command's time goes on imports, which make many objects and next to no garbage.
    gc.set_threshold(200_000)
    status: int | None = None

    @atexit.register  # The first to be registered runs last, when all real cleaning up is done.
    def leave_quickly() -> None:
        """Spare Python from taking every module apart, in memory that is about to be freed."""
        if status is not None:
            os._exit(status)

    try:
        from seabattle.cli.app import run

        status = run(sys.argv[1:])
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # It is too late to stop anything.
    except BaseException as error:
        # Python 3.11 wraps a Ctrl+C that comes while a class is being made.
        if not isinstance(error.__cause__ or error, KeyboardInterrupt):
            raise
        status = 130
    sys.exit(status)
