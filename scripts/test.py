"""Run the tests from a clone. Arguments are passed to pytest."""

import sys

import environment

if __name__ == "__main__":
    environment.prepare("test")
    arguments = sys.argv[1:] or ["--numprocesses", "auto", "--maxprocesses", "4"]
    sys.exit(environment.run("-m", "pytest", *arguments, folder=environment.ROOT))
