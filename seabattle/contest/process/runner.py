"""A runner launches the bots of one game at a time. It has a supervisor, and a folder for each."""

import os
import pickle
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import seabattle
from seabattle.contest.errors import RefereeError
from seabattle.contest.process import supervisor
from seabattle.contest.process.launching import Launch, Order, PreparationError, SandboxLostError
from seabattle.contest.process.removal import remove

_START = (
    "import sys; sys.path.append(sys.argv[1]); "
    f"from {supervisor.__name__} import serve; serve(sys.argv[2:])"
)
_NOT_FOR_BOTS = ("SB_DB", "OLDPWD")


class RunnerClosedError(Exception):
    """The contest has been stopped, and the game in this runner does not count."""


class SupervisorLostError(Exception):
    """The supervisor was killed during a launch."""


class Runner:
    """Launches programs through a supervisor. One thread uses it, but any may call `stop`."""

    def __init__(self) -> None:
        self.folders = [Path(tempfile.mkdtemp(prefix="sb-bot-")).resolve() for _ in range(2)]
        self._lock = threading.Lock()
        self._stopped = False
        self._supervisor: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._release_supervisor()
        for parent in self.folders:
            remove(parent)

    def launch(self, order: Order) -> Launch | OSError:
        """Run a program to its end, or give the reason why it could not start."""
        self.engage_supervisor()
        self._send(order)
        try:
            outcome = self._outcome()
        except SupervisorLostError:
            if not order.confinement:
                raise
            outcome = SandboxLostError(supervisor.__name__)  # No confined bot can have killed it.
        if isinstance(outcome, SandboxLostError):
            raise RefereeError(
                "The sandbox has failed ({cause}). No bot is to blame, and there is no result.",
                cause=outcome,
            )
        if isinstance(outcome, PreparationError):
            raise RefereeError(
                "Wine has failed ({cause}). No bot is to blame, and there is no result.",
                cause=outcome,
            )
        return outcome

    def _outcome(self) -> Launch | OSError | SandboxLostError | PreparationError:
        """Wait for the supervisor's last answer to an order. Those before it are process ids."""
        pid = 0
        try:
            while isinstance(answer := self._receive(), int):
                pid = answer
        except SupervisorLostError:
            if sys.platform != "win32":  # On Windows the bot has died with the supervisor.
                from seabattle.contest.process.posix import kill_group

                kill_group(pid)
            raise
        return answer  # type: ignore[no-any-return]

    def stop(self) -> None:
        """Have the running bot killed, and refuse further launches."""
        with self._lock, suppress(OSError):
            self._stopped = True
            if self._supervisor and self._supervisor.stdin:
                self._supervisor.stdin.close()

    def engage_supervisor(self) -> None:
        """Start the supervisor, unless it is running."""
        with self._lock:
            if self._stopped:
                raise RunnerClosedError
            if self._supervisor:
                return
            self._supervisor = _start_supervisor(self.folders)
        try:
            self._receive()
        except SupervisorLostError:
            raise ChildProcessError(f"{sys.executable}: {supervisor.__name__}") from None

    def _send(self, order: Order) -> None:
        # If the pipe is closed or broken, `_receive` will find out why.
        with self._lock, suppress(OSError, ValueError):
            assert self._supervisor
            assert self._supervisor.stdin
            self._supervisor.stdin.write(pickle.dumps(order))
            self._supervisor.stdin.flush()

    def _receive(self) -> Any:
        assert self._supervisor
        assert self._supervisor.stdout
        try:
            return pickle.load(self._supervisor.stdout)
        except (EOFError, pickle.UnpicklingError):
            self._release_supervisor()
            raise (RunnerClosedError if self._stopped else SupervisorLostError) from None

    def _release_supervisor(self) -> None:
        with self._lock:
            process, self._supervisor = self._supervisor, None
        if process:
            with suppress(OSError), process:  # Leaving the block closes its pipes and waits for it.
                pass
            process.wait()


def _start_supervisor(folders: list[Path]) -> "subprocess.Popen[bytes]":
    # It is kept off the terminal, so Ctrl-C reaches only the referee, and no key reaches a bot.
    apart: dict[str, Any] = {"start_new_session": True}
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NO_WINDOW}
    flags = "-ISB" if sys.dont_write_bytecode else "-IS"
    root = Path(seabattle.__file__).parent.parent
    return subprocess.Popen(
        [sys.executable, flags, "-X", f"utf8={sys.flags.utf8_mode}", "-c", _START, root, *folders],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=folders[0].anchor,
        env=_environment(),
        **apart,
    )


def _environment() -> dict[str, str]:
    """Make the environment of unconfined bots: ours, with our Python added to the PATH.

    It may be the only Python here that is new enough for a bot. On Windows it goes first, before
    the Store's advertisement of that name. Our own entry finds it in `SB_PYTHON`.
    """
    ours, usual = [str(Path(sys.executable).parent)], os.get_exec_path()
    path = os.pathsep.join(ours + usual if sys.platform == "win32" else usual + ours)
    kept = {name: value for name, value in os.environ.items() if name not in _NOT_FOR_BOTS}
    return kept | {"PATH": path, "SB_PYTHON": sys.executable}
