"""Install `sb` into a clean environment, and use it from outside the checkout.

wheel    a wheel built from the sdist
git      the last commit, by its git URL
lowest   run the tests on the lowest declared version of each dependency
"""

import argparse
import contextlib
import json
import os
import re
import select
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent.parent
BIN = "Scripts" if os.name == "nt" else "bin"


def call(*command: object, stdin: str = "") -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, input=stdin, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        sys.exit(f"Failed: {' '.join(words)}\n{done.stdout}{done.stderr}")
    return done.stdout


def expect(what: str, holds: object) -> None:
    if not holds:
        sys.exit(f"Failed: {what}")
    print(f"ok: {what}")


def built_wheel(folder: Path) -> list[str]:
    call(sys.executable, "-m", "build", "--outdir", folder / "dist", ROOT)  # Through the sdist.
    return [str(path) for path in folder.glob("dist/*.whl")]


def lowest_versions(_folder: Path) -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = project["dependencies"] + project["optional-dependencies"]["test"]
    return [str(ROOT), *(re.sub(r">=([^,]+),.*", r"==\1", each) for each in declared)]


SOURCES: dict[str, Callable[[Path], list[str]]] = {
    "wheel": built_wheel,
    "git": lambda _folder: [f"git+{ROOT.as_uri()}"],
    "lowest": lowest_versions,
}


def use_full_screen(sb: Path) -> bool:
    """Open a game on a pseudo-terminal, type a shot, and leave."""
    ours, theirs = os.openpty()
    size = {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}
    call(sb, "new", "--mode", "solo")
    process = subprocess.Popen(
        [sb, "play"], stdin=theirs, stdout=theirs, stderr=theirs, env=os.environ | size
    )
    os.close(theirs)
    seen = b""
    for awaited, keys in ((b"Your turn", b"b1\r"), (b"You: B1", b"\x11"), (b"is saved", b"")):
        while awaited not in re.sub(rb"\x1b\[[0-9;]*m", b"", seen):
            if not select.select([ours], [], [], 60)[0]:
                process.kill()
                return False
            seen += os.read(ours, 65536)
        os.write(ours, keys)
    status = process.wait(60)
    os.close(ours)
    return status == 0 and json.loads(call(sb, "show", "--json"))["shots"]["1"] == 1


def use_hosting(sb: Path) -> bool:
    """Serve a game on loopback, fetch its page, and place a fleet from a second save file."""
    command = [str(sb), "host", "--json", "--bind", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as host:
        try:
            assert host.stdout
            link = json.loads(host.stdout.readline())["links"]["2"]
            with build_opener(ProxyHandler({})).open(link, timeout=60) as page:
                has_board = b"class Board" in page.read()
            call(sb, "join", link, "--json", "--db", "guest.db")
            placed = json.loads(call(sb, "place", "--auto", "--json", "--db", "guest.db"))
        finally:
            host.terminate()
    return has_board and placed["unplaced"]["2"] == []


def use(programs: Path) -> None:
    sb = programs / "sb"
    every_cell = "".join(f"{column}{row}\n" for row in range(1, 11) for column in "ABCDEFGHIJ")
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    expect("the version", call(sb, "--version").split() == ["sb", version])
    expect("a whole game", " wins" in call(sb, "play", "--mode", "hvc", stdin=every_cell))
    expect("a review", json.loads(call(sb, "review", "--json")))
    expect("Russian", "мимо" in call(programs / "seabattle", "replay", "--lang", "ru"))
    call(sb, "replay", "--html", "game.html")
    expect("a page to share", "class Stepper" in Path("game.html").read_text("utf-8"))
    expect("a hosted game", use_hosting(sb))
    if os.name != "nt":
        expect("the full screen", use_full_screen(sb))
    for folder in ("1", "2"):
        call(sb, "bot", "build", Path("server", folder))
    match = json.loads(call(sb, "match", "server", "--games", 1, "--time-limit", 10, "--json"))
    expect("a match of two built bots", match["games"][0]["reason"] == "fleet_sunk")
    expect("a sound save file", json.loads(call(sb, "verify", "--json"))["games"] >= 2)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("source", choices=SOURCES)
    parser.add_argument("--python", default=sys.executable, help="the interpreter to install for")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, contextlib.chdir(name):
        folder = Path(name)
        os.environ.update(SB_DB=str(folder / "games.db"), SB_LANG="en", PYTHONUTF8="1")
        if not shutil.which("bwrap"):
            os.environ["SB_SANDBOX"] = "0"  # The only bots here are our own.
        programs = folder / "venv" / BIN
        call(options.python, "-m", "venv", programs.parent)
        call(programs / "python", "-m", "pip", "install", *SOURCES[options.source](folder))
        use(programs)
        if options.source == "lowest":
            print(call(programs / "python", "-m", "pytest", "-q", ROOT / "tests").splitlines()[-1])


if __name__ == "__main__":
    main()
