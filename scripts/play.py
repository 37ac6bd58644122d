"""Play from a clone: go on with the current game, or start one against the computer.

Arguments are passed to `sb play`.
"""

import sys

import environment

if __name__ == "__main__":
    environment.prepare()
    sys.exit(environment.run("-m", "seabattle", "play", "--no-menu", *sys.argv[1:]))
