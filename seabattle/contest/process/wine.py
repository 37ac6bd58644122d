"""Running a Windows program under Wine, quickly enough for a launch to each shot.

Wine needs a prefix, which is a folder with a registry and a drive C:, and a server. Making a prefix
takes seconds, so one is made for the user's cache. A bot gets a copy of its small parts, with a
link to the large `windows` folder. The bot's own server is started before its first launch, and
stays for its game.
"""

import os
import shutil
import subprocess
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from seabattle.contest.errors import RefereeError
from seabattle.contest.process.caching import made_once
from seabattle.contest.process.launching import Order

WINE_NAMES = ("wine", "wine64")

_PATIENCE_SECONDS = 300
_NOT_TO_INSTALL = "mscoree,mshtml,winemenubuilder.exe"
# These would be started for each launch, or would open a window and wait for a click.
_NOT_TO_START = f"{_NOT_TO_INSTALL},services.exe,explorer.exe,winedbg.exe"
_MINGW_LIBRARIES = ("lib/gcc/x86_64-w64-mingw32/*/libstdc++-6.dll", "x86_64-w64-mingw32/lib/*.dll")
_START_SERVER = (
    'cd / && rm -rf "$WINEPREFIX" && cp -a "$1" "$WINEPREFIX" '
    '&& ln -s "$2" "$WINEPREFIX/drive_c/windows" && exec "$3" "$4" > /dev/null 2>&1'
)
# It leaves the bot's folder first, since a `cmd.exe` there would be run off the clock.
_BOOT = 'cd / && exec "$1" cmd /c exit'


def under_wine(order: Order) -> Order:
    """Give an order whose program is Wine a prefix and a server of its own."""
    wine = Path(order.command[0])
    cached = _cached_prefix(wine)
    prefix = "/tmp/.wine" if order.confinement else f"{order.folder}.wine"
    order = order.showing(cached)
    # With no sandbox to end it, a server that we have lost must leave by itself in the end.
    staying = "-p" if order.confinement else "-p600"

    def step(script: str, *arguments: object) -> Order:
        command = ("/bin/sh", "-c", script, "sh", *map(str, arguments))
        variables = _variables(prefix, _NOT_TO_START)
        return replace(order, command=command, limit=_PATIENCE_SECONDS, variables=variables)

    start = step(_START_SERVER, cached / "prefix", cached / "windows", _server_of(wine), staying)
    return replace(
        order,
        variables=_variables(prefix, f"{_NOT_TO_START},wineboot.exe"),
        preparation=(replace(start, starts_service=True), step(_BOOT, wine)),
    )


def runs_32_bit_programs(wine: Path) -> bool:
    """Tell whether this Wine has its 32-bit half, which is often a package of its own."""
    windows = _cached_prefix(wine) / "windows"
    return (windows / "syswow64" / "ntdll.dll").exists() or not (windows / "syswow64").exists()


def _server_of(wine: Path) -> Path:
    beside = wine.with_name("wineserver")
    return beside if beside.exists() else wine.resolve().with_name("wineserver")


def _variables(prefix: str, disabled: str) -> dict[str, str]:
    # A program that was built by MinGW is often handed in without the libraries that it needs.
    libraries = {path.parent for each in _MINGW_LIBRARIES for path in Path("/usr").glob(each)}
    return {
        "WINEPREFIX": prefix,
        "WINEDLLOVERRIDES": f"{disabled}=",
        "WINEDEBUG": "-all,err+module",  # The only messages are those that name a missing DLL.
        "WINEPATH": ";".join(map(str, sorted(libraries))),
        # Debian's Wine fails to start whenever Linux happens to put its heap at an address that
        # Windows needs. With this setting, glibc takes its memory from elsewhere and has no heap.
        "GLIBC_TUNABLES": "glibc.malloc.hugetlb=2",
        "HOME": prefix,
        "TMPDIR": prefix,
        "FONTCONFIG_FILE": f"{prefix}/fonts.conf",
        "USER": "bot",
        "LC_ALL": "C.UTF-8",
        "DISPLAY": "",
        "WAYLAND_DISPLAY": "",
    }


@cache
def _cached_prefix(wine: Path) -> Path:
    """Return the folder that holds `prefix` and `windows` for this Wine. It is made if need be."""
    try:
        # Debian's Wine also says here whether its 32-bit half is missing.
        said = _run([wine, "--version"], {})
        return made_once("wine", f"{wine.resolve()} {said!r}", partial(_make_prefix, wine))
    except (OSError, subprocess.SubprocessError) as error:
        raise RefereeError(
            "Wine's files cannot be made in your cache folder ({cause}). No bot is to blame. See "
            "that Wine works and that there is 1 GB of room, or name another folder in "
            "XDG_CACHE_HOME.",
            cause=error,
        ) from None


def _make_prefix(wine: Path, folder: Path) -> None:
    prefix = folder / "prefix"
    prefix.mkdir()
    (prefix / "fonts.conf").write_text("<fontconfig/>")  # Each launch would read every font.
    with TemporaryDirectory() as temporary:
        variables = _variables(str(prefix), _NOT_TO_INSTALL) | {"TMPDIR": temporary}
        _run([wine, "wineboot", "--init"], variables)
        _run([_server_of(wine), "--wait"], variables)  # It saves the registry as it leaves.
    (prefix / "drive_c" / "windows").rename(folder / "windows")
    (prefix / ".update-timestamp").write_text("disable\n")
    (prefix / "wineserver").unlink(missing_ok=True)  # It names the folder of the server's socket.
    for programs in (prefix / "drive_c").glob("Program Files*"):
        shutil.rmtree(programs)
    for link in list(filter(Path.is_symlink, (prefix / "drive_c").rglob("*"))):
        link.unlink()  # "Documents" and the like lead to the home folder.
        link.mkdir()


def _run(command: list[Path | str], variables: dict[str, str]) -> bytes:
    """Run one of Wine's own programs with none of the user's settings, and return its output."""
    return subprocess.run(
        command,
        env={"PATH": os.pathsep.join(os.get_exec_path()), **variables},
        cwd="/",
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        timeout=_PATIENCE_SECONDS,
        check=True,
    ).stdout
