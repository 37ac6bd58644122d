"""The sandbox: bubblewrap, set up to show a program its own folder and the installed programs.

It has no network, no other processes, an empty `/tmp`, and none of the organiser's variables.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from seabattle.contest.errors import NoSandboxError

_SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")
_SYSTEM = (
    *("bin", "sbin", "lib", "lib32", "lib64"),
    *("usr/share", "usr/local/share"),
    *("etc/alternatives", "etc/ld.so.cache", "etc/localtime"),
    *("etc/fpc*", "etc/java*", "etc/mono"),
)
# An installation is shown by these parts, since its folder may also hold other things.
_PARTS = ("bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "conf", "pyvenv.cfg")
_CROSS_TOOLS = "*-linux-*"

# The first process inside. It says that the sandbox is ready, and waits for the clock to start.
# Afterwards it says the program's status, and how many processes there are, itself included.
_FIRST_PROCESS = (
    'echo >&0; read go; "$@" </dev/null; set -- $? /proc/[0-9]*; echo $1 $(($# - 1)) >&0'
)


def require_sandbox() -> None:
    """Refuse, naming the remedy, unless a trial shows that the sandbox works here."""
    if sys.platform != "linux":
        raise NoSandboxError(
            "There is no sandbox here, since it needs Linux. A virtual machine can provide that."
        )
    if not shutil.which("bwrap"):
        raise NoSandboxError(
            "There is no sandbox here. Install the package bubblewrap, version 0.5 or later."
        )
    trial = subprocess.run(
        ["bwrap", *_walls(frozenset()), "--", "/bin/sh", "-c", ":"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    if trial.returncode:
        raise NoSandboxError(
            "There is no sandbox here, since bubblewrap cannot start ({cause}). The package "
            "bubblewrap must be version 0.5 or later, and user namespaces must be allowed: on "
            "Ubuntu 24.04, enable the AppArmor profile bwrap-userns-restrict.",
            cause=trial.stderr.decode(errors="replace").strip(),
        )


def in_sandbox(command: Sequence[str], folder: Path, tools: Iterable[Path]) -> tuple[str, ...]:
    """The command of a sandboxed `Order`. `tools` are the programs that it is known to need."""
    outside = frozenset(tool for tool in tools if _is_on_path(tool))
    own = ("--bind", str(folder), str(folder), "--chdir", str(folder))
    return ("bwrap", *_walls(outside), *own, "--", "/bin/sh", "-c", _FIRST_PROCESS, "sh", *command)


def is_installed(path: Path) -> bool:
    """Whether a sandbox can show this file."""
    path = Path(os.path.normpath(path))
    return _is_on_path(path) or any(map(path.is_relative_to, _always_shown()))


def _is_on_path(program: Path) -> bool:
    return program.is_absolute() and program.parent in map(Path, os.get_exec_path())


@cache
def _walls(tools: frozenset[Path]) -> tuple[str, ...]:
    shown = set(_always_shown())
    for tool in tools:
        real = tool.resolve()
        is_in_bin = real.parent.name == "bin" and real.parent.parent != Path.home()
        shown |= {tool, real, *(_installation(real.parent.parent) if is_in_bin else ())}
    words = ["--unshare-all", "--cap-drop", "ALL", "--as-pid-1"]
    words += ["--die-with-parent", "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]
    for path in sorted(path for path in shown if shown.isdisjoint(path.parents)):
        if path.is_symlink():
            words += ["--symlink", str(path.resolve()), str(path)]
        if not path.is_symlink() or shown.isdisjoint([path.resolve(), *path.resolve().parents]):
            words += ["--ro-bind-try", str(path.resolve()), str(path.resolve())]
    folders = [Path(sys.executable).parent, *sorted(tool.parent for tool in tools), *_SYSTEM_PATH]
    variables = {"PATH": ":".join(map(str, folders)), "HOME": "/tmp", "LANG": "C.UTF-8"}
    words.append("--clearenv")
    for name, value in variables.items():
        words += ["--setenv", name, value]
    return tuple(words)


@cache
def _always_shown() -> frozenset[Path]:
    python = (sys.prefix, sys.base_prefix, str(Path(sys.executable).resolve().parent.parent))
    prefixes = map(Path, ("/usr", "/usr/local", *python))
    system = [path for pattern in _SYSTEM for path in Path("/").glob(pattern)]
    return frozenset([*system, *(path for prefix in prefixes for path in _installation(prefix))])


def _installation(prefix: Path) -> list[Path]:
    return [path for pattern in (*_PARTS, _CROSS_TOOLS) for path in prefix.glob(pattern)]
