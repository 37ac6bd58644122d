"""Play from a clone: go on with the current game, or start one against the computer.

Arguments are passed to `sb play`.
"""

import shutil
import sys

import environment

if __name__ == "__main__":
    environment.prepare()
    status = environment.run("-m", "seabattle", "play", "--no-menu", *sys.argv[1:])
    if not shutil.which("sb"):  # The game's parting words name this command, in either language.
        print(f"sb = {environment.PYTHON.with_name('sb')}", file=sys.stderr)
    sys.exit(status)
