"""What a program sees in the sandbox: its own folder, and the installed programs that it needs.

The sandbox is bubblewrap. It has no network, no other processes, an empty `/tmp`, and none of the
organiser's files or variables. This module works out bubblewrap's options.
"""

import os
import re
import shutil
import site
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import seabattle
from seabattle.contest.errors import NoSandboxError
from seabattle.contest.process.launching import Confinement, SandboxLostError

_SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")
_SYSTEM = (
    *("bin", "sbin", "lib", "lib32", "lib64", "nix/store", "gnu/store"),
    *("usr/share", "usr/local/share"),
    *("etc/alternatives", "etc/ld.so.cache", "etc/localtime", "etc/crypto-policies"),
    *("etc/fpc*", "etc/java*", "etc/mono", "etc/perl", "etc/php*", "etc/python*"),
)
# An installation is shown by these parts, since its folder may also hold other things.
_PARTS = (
    *("bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "conf", "jre"),
    *("pyvenv.cfg", "*-linux-*", "*-mingw32", "share/wine", "etc/mono"),
)
_INTERPRETER = re.compile(r"(python|pypy|node|ruby|perl|php|lua|java|mono|bash)[\d.]*")
_ASKING_FOR_ITS_FILE = {
    "python": ("-c", "import sys; print(sys.executable)"),
    "node": ("-p", "process.execPath"),
    "ruby": ("-e", "puts RbConfig.ruby"),
    "perl": ("-e", "print $^X"),
    "php": ("-r", "echo PHP_BINARY;"),
}
_MOST_LINKS = 40

_private: set[Path] = set()


def keep_private(paths: Iterable[Path]) -> None:
    """Hide these paths in every later sandbox, even if they lie among the installed programs."""
    _private.update(Path(os.path.realpath(path)) for path in paths)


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
    from seabattle.contest.process.confined import OpenSandbox

    try:
        with tempfile.TemporaryDirectory() as folder:
            OpenSandbox(confinement(Path(folder).resolve(), (), 1), folder).close()
    except SandboxLostError as error:
        raise NoSandboxError(
            "There is no sandbox here, since bubblewrap cannot start ({cause}). The package "
            "bubblewrap must be version 0.5 or later, and user namespaces must be allowed: on "
            "Ubuntu 24.04, enable the AppArmor profile bwrap-userns-restrict.",
            cause=error,
        ) from None


def confinement(folder: Path, tools: Iterable[Path], memory_megabytes: int) -> Confinement:
    """Describe a sandbox in which `folder` can be written, and the programs in `tools` can run."""
    tools = list(filter(is_installed, tools))
    shown = _always_shown().union(*(_installation_of(real_program(tool)) for tool in tools))
    # As the sandbox's root, a bot has no more rights, but cannot hide its files in /proc from us.
    options = ["--unshare-all", "--unshare-user", "--uid", "0", "--gid", "0", "--cap-drop", "ALL"]
    options += ["--as-pid-1", "--die-with-parent", "--proc", "/proc", "--dev", "/dev"]
    options += ["--tmpfs", "/tmp", *_mounts(shown)]
    # `--clearenv` is the newest of these options. It is why we need bubblewrap 0.5 or later.
    options += ["--bind", str(folder), str(folder), "--chdir", str(folder), "--clearenv"]
    variables = {
        "PATH": _search_path(tools),
        "HOME": "/tmp",
        "LANG": "C.UTF-8",
        "SB_PYTHON": sys.executable,
        "PYTHONUSERBASE": site.getuserbase(),
    }
    for name, value in variables.items():
        options += ["--setenv", name, value]
    return Confinement(tuple(options), memory_megabytes)


def is_installed(path: Path) -> bool:
    """Tell whether the sandbox may show this program to a bot that names it.

    It must be part of the system, be on the PATH, or be an interpreter in a `bin` folder. So a
    bot cannot get at a rival's file, or the organiser's, by naming it as its program.
    """
    path = Path(os.path.normpath(path))
    if _is_on_path(path) or any(map(path.is_relative_to, _always_shown())):
        return True
    is_interpreter = path.parent.name == "bin" and _INTERPRETER.fullmatch(path.name)
    return bool(is_interpreter) and os.access(path, os.X_OK) and not _is_private(path.parent)


def real_program(tool: Path) -> Path:
    """Find the program that a version manager's shim stands for. Any other stands for itself.

    A shim chooses a version by the organiser's own files, which the sandbox hides. So a program on
    the PATH that may be one is run once, outside the sandbox, and asked for its file.
    """
    name = tool.name.rstrip("0123456789.")
    if name in ("rustc", "cargo") and _is_on_path(tool):  # rustup's shims look like programs.
        root = _ask(tool.with_name("rustc"), "--print", "sysroot")[0].strip()
        return Path(root, "bin", name) if root else tool
    if not _is_on_path(tool) or not _may_be_a_shim(tool):
        return tool
    if name in _ASKING_FOR_ITS_FILE:
        answer = _ask(tool, *_ASKING_FOR_ITS_FILE[name])[0].strip()
        return Path(answer or (sys.executable if name == "python" else tool))
    if name in ("java", "javac"):
        settings = _ask(tool.with_name("java"), "-XshowSettings:properties", "-version")[1]
        if home := re.search("java.home = (.+)", settings):
            return Path(home[1], "bin", name)
    return tool


def read_start(path: Path, size: int = 256) -> bytes | None:
    """Read the first bytes of a plain file, or return None if that cannot be done."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(size)
    return None


def _is_on_path(program: Path) -> bool:
    return program.is_absolute() and program.parent in map(Path, os.get_exec_path())


def _is_private(path: Path) -> bool:
    return any(map(Path(os.path.realpath(path)).is_relative_to, _private))


def _may_be_a_shim(tool: Path) -> bool:
    """Tell whether a program is a script, or a link to a program of quite another name."""
    return read_start(tool, 2) == b"#!" or not tool.resolve().name.startswith(tool.name[:3])


@cache
def _ask(tool: Path, *arguments: str) -> tuple[str, str]:
    """Run one of the organiser's programs, and return its two outputs: empty ones if it fails."""
    with suppress(OSError, subprocess.SubprocessError):
        done = subprocess.run(
            [tool, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            cwd="/",
            timeout=60,
            check=True,
        )
        return os.fsdecode(done.stdout), os.fsdecode(done.stderr)
    return "", ""


def _search_path(tools: Sequence[Path]) -> str:
    """Make the sandbox's PATH, on which each tool is found as it is on the organiser's."""
    folders = [
        str(real_program(tool).parent)
        for folder in os.get_exec_path()
        for tool in tools
        if tool.parent == Path(folder)
    ]
    return ":".join(dict.fromkeys([*folders, str(Path(sys.executable).parent), *_SYSTEM_PATH]))


@cache
def _always_shown() -> frozenset[Path]:
    """List the system's programs and libraries, and our own Python with its packages."""
    prefixes = map(Path, ("/usr", "/usr/local", sys.prefix, sys.base_prefix))
    return frozenset(
        [
            *(path for pattern in _SYSTEM for path in Path("/").glob(pattern)),
            *(path for prefix in prefixes for path in _parts_of(prefix)),
            *_installation_of(Path(sys.executable)),
            *Path(site.getuserbase()).glob("lib/python*/site-packages"),
            Path(seabattle.__file__).parent,
        ]
    )


def _installation_of(program: Path) -> Iterator[Path]:
    """List a program's file, and the installations that it and the links to it are part of."""
    yield program
    links, real = _route(program)
    for step in (*links, real):
        prefix = step.parent.parent
        # A `bin` in the home folder holds the organiser's own scripts, and is no installation.
        if step.parent.name == "bin" and prefix not in (Path.home(), Path.home() / ".local"):
            yield from _parts_of(prefix)
            if (prefix / "pkg" / "tool").is_dir():  # Go keeps its library in folders of its own.
                yield prefix
            settings = os.fsdecode(read_start(prefix / "pyvenv.cfg", 4096) or b"")
            if base := re.search(r"^home *= *(/.*)/bin$", settings, re.M):
                yield from _parts_of(Path(base[1]))


def _parts_of(prefix: Path) -> list[Path]:
    return [path for pattern in _PARTS for path in prefix.glob(pattern)]


def _mounts(shown: Iterable[Path]) -> list[str]:
    """Make the options that show these paths read-only, with every link on the way to them."""
    routes = [_route(path) for path in shown]
    bound = {real for _, real in routes}
    options = []
    for path in sorted(bound):
        if bound.isdisjoint(path.parents):
            options += ["--ro-bind-try", str(path), str(path)]
    for link in sorted({link for links, _ in routes for link in links}):
        if bound.isdisjoint(link.parents):
            options += ["--symlink", str(link.readlink()), str(link)]
    for path in sorted(_private):
        if not bound.isdisjoint(path.parents) and _private.isdisjoint(path.parents):
            if path.is_dir():
                options += ["--tmpfs", str(path), "--remount-ro", str(path)]
            elif path.exists():
                options += ["--ro-bind", os.devnull, str(path)]
    return options


def _route(path: Path) -> tuple[list[Path], Path]:
    """Follow an absolute path, and return the links that it goes through and where it ends."""
    links, here, ahead = list[Path](), Path("/"), list(path.parts)
    while ahead:
        step = Path(os.path.normpath(here / ahead.pop(0)))
        if os.path.islink(step) and len(links) < _MOST_LINKS:  # noqa: PTH114
            links.append(step)
            ahead[:0] = step.readlink().parts
        else:
            here = step
    return links, here
