"""The `sb` command: it reads the options, makes one call, and prints the result.

`command_table` lists the commands. Each group of `sb --help` has one module, which `app` imports
only when one of its commands is run.
"""

import gc
import signal
import sys


def main() -> None:
    # Most of a command's time goes on imports, which make many objects and next to no garbage.
    gc.set_threshold(100_000)
    try:
        from seabattle.cli.app import run

        status = run(sys.argv[1:])
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # It is too late to stop anything.
    except BaseException as error:
        # Python 3.11 wraps a Ctrl+C that comes while a class is being made.
        if not isinstance(error.__cause__ or error, KeyboardInterrupt):
            raise
        status = 130
    gc.freeze()  # Otherwise leaving would search all those objects for garbage.
    sys.exit(status)
