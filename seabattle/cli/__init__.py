"""The `sb` command: the one place that wires things together and turns errors into exit codes.

Every command module is loaded on every run, so each imports what is slow (the store, Rich, Textual,
numpy) inside the function that needs it.
"""

import sys


def main() -> None:
    from seabattle.cli.running import run

    sys.exit(run(sys.argv[1:]))
