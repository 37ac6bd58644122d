"""Try the Windows paths from Linux, under Wine. It shows behaviour; Wine's timing means nothing.

It needs `wine`, and either `micromamba`, to fetch conda-forge's Windows Python, or --python.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scripts.check_install import ROOT, call, expect
from seabattle.contest.starters.writing import StarterLanguage
from tests.contest.packing import packed

EXAMPLE = StarterLanguage.PYTHON.source.parent
PYTHON_VERSION = "3.12"
COPIES = "prefix/drive_c/users/**/Temp/sb-bot-*"
PATIENT = ("--time-limit", 30)

# This bot's detached child starts a grandchild and exits. `taskkill` would miss that orphan.
HUNG_BOT = """
import subprocess, sys, time
from subprocess import DETACHED_PROCESS
ORPHAN = "import sys, time; open(sys.argv[1], 'w').close(); time.sleep(600)"
CHILD = "import subprocess, sys; subprocess.Popen([sys.executable, '-c', *sys.argv[1:]])"
mark = sys.argv[1]
subprocess.run([sys.executable, "-c", CHILD, ORPHAN, mark], creationflags=DETACHED_PROCESS)
print("hanging", flush=True)
time.sleep(600)
"""


@dataclass(frozen=True)
class Wine:
    work: Path
    python: Path

    def environment(self, **extra: str) -> dict[str, str]:
        ours = {
            "WINEPREFIX": str(self.work / "prefix"),
            "WINEDEBUG": "-all",
            "SB_SANDBOX": "0",  # Windows has none, and the bots here are our own.
            # numpy needs Python's own C library, and Wine 8 crashes on Python's WMI queries.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;wbemprox,mscoree,mshtml,winedbg.exe=",
            "WINEPATH": windows_path(self.python),
            "PYTHONPATH": windows_path(self.work / "packages"),
            "SB_DB": windows_path(self.work / "run" / "games.db"),
            "LC_CTYPE": "C.UTF-8",  # For Cyrillic file names; it names no language to sb.
        }
        kept = ("PATH", "HOME", "USER", "TMPDIR", "XDG_RUNTIME_DIR")
        return {name: os.environ[name] for name in kept if name in os.environ} | ours | extra

    def start(self, *command: object, **extra: str) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            ["wine", *map(str, command)],
            env=self.environment(**extra),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )

    def run(self, *command: object, **extra: str) -> bytes:
        process = self.start(*command, **extra)
        out, err = process.communicate(timeout=900)
        if process.returncode:
            sys.exit(f"Failed: {command}\n{(out + err).decode(errors='replace')}")
        return out

    def sb_command(self, *arguments: object) -> list[object]:
        words = [windows_path(each) if isinstance(each, Path) else each for each in arguments]
        return [self.python / "python.exe", "-P", "-m", "seabattle", *words]

    def sb(self, *arguments: object, **extra: str) -> bytes:
        return self.run(*self.sb_command(*arguments), **extra)

    def sb_json(self, *arguments: object) -> Any:
        return json.loads(self.sb(*arguments, "--json"))


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def prepare(work: Path, python: Path | None) -> Wine:
    wine = Wine(work, python or work / "python")
    if not (wine.python / "python.exe").exists():
        create = ("create", "--yes", "--platform", "win-64", "--channel", "conda-forge")
        call("micromamba", *create, "--prefix", wine.python, f"python={PYTHON_VERSION}")
    version = next(wine.python.glob("python3?*.dll")).stem.removeprefix("python")
    for folder in (work / "packages", work / "run", *work.glob(COPIES)):
        shutil.rmtree(folder, ignore_errors=True)
    install = ("install", "--platform", "win_amd64", "--only-binary=:all:", "--no-compile")
    target = ("--python-version", version, "--target", work / "packages")
    # pip judges “only on Windows” by the system that it runs on, so colorama has to be named.
    call(sys.executable, "-m", "pip", *install, *target, ROOT, "colorama")
    call(sys.executable, "-m", "pip", *install, *target, "extractcode-libarchive")
    (work / "run").mkdir()
    (work / "prefix").mkdir(exist_ok=True)
    return wine


def main_commands(wine: Wine) -> None:
    expect("sb new", b"A B C D E F G H I J" in wine.sb("new", "--mode", "hvc"))
    expect("sb fire", b"B1" in wine.sb("fire", "B1"))
    expect("sb show", b"A B C D E F G H I J" in wine.sb("show"))
    expect("sb surrender", b"What a shame" in wine.sb("surrender"))
    expect("sb replay", b"wins by surrender" in wine.sb("replay", 1))
    expect("sb review, with numpy", wine.sb_json("review", 1))
    expect("Russian redirected in cp1252", b"Igrok" in wine.sb("replay", 1, "--lang", "ru"))
    # Wine takes Windows' language and code page from this, and sb is not to see it.
    russian = "import os; del os.environ['LC_ALL']; from seabattle.cli import main; main()"
    out = wine.run(wine.python / "python.exe", "-Pc", russian, "replay", 1, LC_ALL="ru_RU.UTF-8")
    expect("a Russian Windows gets Russian, redirected in cp1251", "Игрок".encode("cp1251") in out)


def real_client(wine: Wine) -> None:
    server = wine.work / "run" / "папка сервера"
    wine.sb("bot", "build", server / "1")
    call(sys.executable, "-m", "seabattle", "bot", "build", server / "built", "--for", "windows")
    (server / "2").mkdir()
    shutil.copy(server / "built" / "Client.exe", server / "2")
    [game] = wine.sb_json("match", server, *PATIENT)["games"]
    expect("a Client.exe built on Windows plays one built here", game["reason"] == "fleet_sunk")
    expect("neither is warned", game["warnings"] == [{}, {}])


def entry_without_python(wine: Wine) -> None:
    run = wine.work / "run"
    bare, given, own, below = (run / name for name in ("bare", "given", "своя", "below"))
    # This has the form of python.org's embeddable package, which no package registry serves.
    embeddable = run / "embeddable"
    embeddable.mkdir()
    for path in (
        wine.python / "python.exe",
        *wine.python.glob("*.dll"),
        *wine.python.glob("DLLs/*.pyd"),
    ):
        shutil.copy(path, embeddable)
    name = next(wine.python.glob("python3?*.dll")).stem
    shutil.make_archive(str(embeddable / name), "zip", wine.python / "Lib")
    (embeddable / f"{name}._pth").write_text(f"{name}.zip\n.\n")
    runtime = shutil.make_archive(str(embeddable), "zip", embeddable)

    build = (sys.executable, "-m", "seabattle", "bot", "build", "--for", "windows")
    call(*build, bare)
    call(*build, given, "--runtime", runtime)
    wine.sb("bot", "build", own)
    wine.sb("bot", "build", below, "--python", "my python/python.exe")
    (below / "my python").symlink_to(wine.python)
    with wine.start(bare / "Client.exe", WINEPATH="") as process:
        expect("with no Python on the PATH, a bare entry cannot start", process.wait() != 0)
    for folder in (given, own, below):
        shots = []
        for answer in ("1", "2", "0\n1\n5,5"):
            with wine.start(folder / "Client.exe", WINEPATH="") as process:
                is_clean = process.communicate() == (b"", b"") and process.returncode == 0
            shots += [(folder / "command.txt").read_text()] if is_clean else []
            (folder / "result.txt").write_text(answer)
        expect(f"and the entry “{folder.name}” fires three shots", len(set(shots)) == 3)


def archives(wine: Wine) -> None:
    folder = wine.work / "run" / "архивы"
    for kind in (".zip", ".7z", ".rar", ".tar.gz"):
        packed(folder / f"Вася{kind}", {"бой/бот.py": ""})  # type: ignore[no-untyped-call]
    command = wine.sb_command("bot", "check", folder, "--all", "--json", *PATIENT)
    entries = json.loads(wine.start(*command).communicate()[0])["entries"]
    programs = [entry.get("program") or entry["message"] for entry in entries]
    expect(f"every kind of archive is read: {programs}", programs == ["бой/бот.py"] * 4)


def hung_bot(wine: Wine) -> None:
    server = wine.work / "run" / "hung"
    mark = server / "orphan-was-born"
    shutil.copytree(EXAMPLE, server / "1")
    (server / "2").mkdir()
    (server / "2" / "bot.py").write_text(HUNG_BOT)
    command = json.dumps(["python", "bot.py", windows_path(mark)], ensure_ascii=False)
    (server / "2" / "bot.toml").write_text(f"command = {command}", "utf-8")
    [game] = wine.sb_json("match", server, "--time-limit", 10)["games"]
    expect("a hung bot forfeits", (game["winner"], game["reason"]) == (1, "timeout"))
    expect("its output is kept", "hanging" in game["forfeits"][0]["output"])
    expect("its orphan ran, and was killed", mark.exists() and not is_running(mark.name))

    mark.unlink()
    with wine.start(*wine.sb_command("match", server, "--time-limit", 600)) as referee:
        was_seen = happens(lambda: mark.exists() and is_running(mark.name))
        referee.kill()
    expect("a killed referee leaves none", was_seen and happens(lambda: not is_running(mark.name)))


def tournament(wine: Wine) -> None:
    folder, sheet = wine.work / "run" / "класс", wine.work / "run" / "таблица.csv"
    shutil.copytree(EXAMPLE, folder / "example")
    (folder / "Вася").mkdir()
    (folder / "Вася" / "bot.toml").write_text('command = ["python", "-c", "1 / 0"]')
    results = wine.sb_json("tournament", folder, "--jobs", 2, "--csv", sheet, *PATIENT)
    expect("a tournament", [row["wins"] for row in results["standings"]] == [2, 0])
    expect("its CSV", "2,Вася,2,0,2" in sheet.read_text("utf-8-sig"))
    expect("no copy is left", happens(lambda: not list(wine.work.glob(COPIES))))


def is_running(word: str) -> bool:
    """Tell whether a process has this word in its command line."""
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            if word.encode() in path.read_bytes():
                return True
    return False


def happens(condition: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.2)
    return condition()


PARTS = {
    part.__name__: part
    for part in (main_commands, hung_bot, tournament, archives, real_client, entry_without_python)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--work", type=Path, help="a folder to keep Wine's set-up in, for next time"
    )
    parser.add_argument("--python", type=Path, help="the folder of a Windows Python")
    parser.add_argument("--only", action="append", choices=PARTS, help="run only this part")
    options = parser.parse_args()
    with ExitStack() as stack:
        parent = options.work or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        work = parent.resolve() / "sb-wine"
        work.mkdir(parents=True, exist_ok=True)
        wine = prepare(work, options.python and options.python.resolve())
        # Wine's own services would hold our pipes open, so they are started apart, and kept.
        for command in (["wineserver", "--persistent"], ["wine", "winecfg", "-v", "win10"]):
            quiet = subprocess.DEVNULL
            subprocess.call(command, env=wine.environment(), stdout=quiet, stderr=quiet)
        stack.callback(subprocess.call, ["wineserver", "--kill"], env=wine.environment())
        for name in options.only or PARTS:
            PARTS[name](wine)


if __name__ == "__main__":
    main()
