"""A ring: where one game at a time is played. It has a warden, and a corner for each bot's copy."""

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
from seabattle.contest.process import warden
from seabattle.contest.process.launching import Launch, Order
from seabattle.contest.process.removal import remove

_START = (
    "import sys; sys.path.append(sys.argv[1]); "
    f"from {warden.__name__} import serve; serve(sys.argv[2:])"
)
_NOT_FOR_BOTS = ("SB_DB", "OLDPWD")


class RingClosedError(Exception):
    """The contest has been stopped, and the game in this ring does not count."""


class WardenLostError(Exception):
    """The warden was killed during a launch."""


class Ring:
    """One thread plays in it. Any thread may call `stop`."""

    def __init__(self) -> None:
        self.corners = [Path(tempfile.mkdtemp(prefix="sb-bot-")).resolve() for _ in range(2)]
        self._lock = threading.Lock()
        self._stopped = False
        self._warden: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._release_warden()
        for corner in self.corners:
            remove(corner)

    def launch(self, order: Order) -> Launch | OSError:
        """Run a program to its end, or give the reason why it could not start."""
        self._engage_warden()
        self._send(order)
        pid = self._receive()
        if isinstance(pid, OSError):
            return pid
        try:
            outcome: Launch | OSError = self._receive()
        except WardenLostError:
            if sys.platform != "win32":  # On Windows the bot has died with the warden.
                from seabattle.contest.process.posix import kill_group

                kill_group(pid)
            raise
        return outcome

    def stop(self) -> None:
        """Have the running bot killed, and refuse further launches."""
        with self._lock, suppress(OSError):
            self._stopped = True
            if self._warden and self._warden.stdin:
                self._warden.stdin.close()

    def _engage_warden(self) -> None:
        with self._lock:
            if self._stopped:
                raise RingClosedError
            if self._warden:
                return
            self._warden = _start_warden(self.corners)
        try:
            self._receive()
        except WardenLostError:
            raise ChildProcessError(f"{sys.executable}: {warden.__name__}") from None

    def _send(self, order: Order) -> None:
        # If the pipe is closed or broken, `_receive` will find out why.
        with self._lock, suppress(OSError, ValueError):
            assert self._warden
            assert self._warden.stdin
            self._warden.stdin.write(pickle.dumps(order))
            self._warden.stdin.flush()

    def _receive(self) -> Any:
        assert self._warden
        assert self._warden.stdout
        try:
            return pickle.load(self._warden.stdout)
        except (EOFError, pickle.UnpicklingError):
            self._release_warden()
            raise (RingClosedError if self._stopped else WardenLostError) from None

    def _release_warden(self) -> None:
        with self._lock:
            process, self._warden = self._warden, None
        if process:
            with suppress(OSError), process:  # Leaving the block closes its pipes and waits for it.
                pass
            process.wait()


def _start_warden(corners: list[Path]) -> "subprocess.Popen[bytes]":
    # It is kept off the terminal, so Ctrl-C reaches only the referee, and no key reaches a bot.
    apart: dict[str, Any] = {"start_new_session": True}
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NO_WINDOW}
    flags = "-ISB" if sys.dont_write_bytecode else "-IS"
    root = Path(seabattle.__file__).parent.parent
    return subprocess.Popen(
        [sys.executable, flags, "-X", f"utf8={sys.flags.utf8_mode}", "-c", _START, root, *corners],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=corners[0].anchor,
        env={name: value for name, value in os.environ.items() if name not in _NOT_FOR_BOTS},
        **apart,
    )
