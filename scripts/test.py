"""Run the tests from a clone. Arguments are passed to pytest.

With no arguments, the tests that are marked as slow are left out, which halves the time. Set
`SB_TEST_ALL=1` to run them too, as CI does.
"""

import os
import sys

import environment

if __name__ == "__main__":
    environment.prepare("test")
    # Many tests wait for a bot, a clock or a screen, so even two cores keep four workers busy.
    usual = ["--numprocesses", "4", "--dist", "worksteal"]
    if not os.environ.get("SB_TEST_ALL"):
        usual += ["-m", "not slow"]
        print("The slow tests are left out. Set SB_TEST_ALL=1 to run them too.", flush=True)
    sys.exit(environment.run("-m", "pytest", *(sys.argv[1:] or usual), folder=environment.ROOT))
