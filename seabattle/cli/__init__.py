"""The `sb` command: the one place that wires things together and turns errors into exit codes.

`commands` lists the commands, and `app` imports the module of the one that is run.
"""

import gc
import sys


def main() -> None:
    # Most of a command's time goes on imports, which make many objects and next to no garbage.
    gc.set_threshold(100_000)
    from seabattle.cli.running import run

    sys.exit(run(sys.argv[1:]))
