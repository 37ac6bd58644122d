"""Run the tests from a clone. Arguments are passed to pytest."""

import sys

import environment

if __name__ == "__main__":
    environment.prepare("test")
    # Many tests wait for a bot, a clock or a screen, so even two cores keep four workers busy.
    arguments = sys.argv[1:] or ["--numprocesses", "4", "--dist", "worksteal"]
    sys.exit(environment.run("-m", "pytest", *arguments, folder=environment.ROOT))
