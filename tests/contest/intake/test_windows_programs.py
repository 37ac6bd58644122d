"""Windows programs on Linux. Wine's prefix is slow to make, so one test does all that needs it."""

import shutil
import struct
import subprocess
from pathlib import Path

import pytest

from seabattle.contest.errors import BadBotError
from seabattle.contest.intake import runnable
from seabattle.contest.intake.loading import load_bot
from seabattle.contest.intake.runnable import order_for
from seabattle.contest.intake.windows_programs import WindowsKind, windows_kind
from seabattle.contest.intake.workshop import Workshop
from seabattle.contest.process import usage
from seabattle.contest.process.runner import Runner
from seabattle.contest.referee.refereeing import Referee
from seabattle.contest.terms import Terms
from seabattle.rules.events import Forfeited, Player, Reason, Warned
from tests.contest.bots import GRID, has_sandbox, is_alive, needs_linux, only
from tests.contest.intake.test_intake import CSHARP, PYTHON, folder_of, refusal

pytestmark = needs_linux

MINGW = "x86_64-w64-mingw32-gcc"
# It fires once and then crashes. It gives up at once if the other bot's file is on its drive C:.
SOURCE = rf"""#include <Windows.h>
#include <stdio.h>
int *volatile nowhere;
void aim(void) {{ *nowhere = 1; }}
int main() {{
    FILE *f;
    if (fopen("Craft.txt", "r")) aim();
    if (fopen("C:\\mark", "r") || !fopen("C:\\mark", "w")) return 1;
    fopen_s(&f, "Craft.txt", "w"); fputs("{GRID}", f); fclose(f);
    fopen_s(&f, "command.txt", "w"); fputs("9,9", f); fclose(f);
    return system("pause");
}}
"""


def needs(*tools):
    return pytest.mark.skipif(not all(map(shutil.which, tools)), reason=f"it needs {tools}")


def header(processor=0x8664, *, dotnet=False):
    """Make the beginning of a Windows program."""
    form, table = (0x10B, 184) if processor == 0x14C else (0x20B, 200)
    data = bytearray(b"MZ" + bytes(400))
    struct.pack_into("<I4sH18xH", data, 0x3C, 64, b"PE\0\0", processor, form)
    struct.pack_into("<I112xI", data, table - 4, 16, dotnet)
    return bytes(data)


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"Client.exe": header()}, "package wine."),
        ({"Client.exe": header(0x14C)}, "package wine32."),
        ({"Client.exe": header(0x14C, dotnet=True)}, "package mono-complete."),
        ({"a.exe": header(), "a.dll": "", "a.runtimeconfig.json": ""}, "package dotnet-runtime."),
        ({"Client.exe": header(0xAA64)}, "not for an x86 processor"),
        ({"Client.exe": header(), "a.c": "int main() {}"}, "package gcc. (Another way"),
    ],
    ids=range(6),
)
def test_what_a_program_lacks_is_named(tmp_path, monkeypatch, files, said):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(runnable, "_runs_windows_programs", lambda: False)
    with Workshop() as workshop:
        assert said in refusal(folder_of(tmp_path, files), workshop)


def test_a_header_that_is_cut_or_damaged_is_read_or_refused(tmp_path):
    whole, program, kinds = header(), tmp_path / "Client.exe", set()
    for at in range(0, len(whole), 4):
        for data in (whole[:at], whole[:at] + b"\xff" + whole[at + 1 :]):
            program.write_bytes(data)
            try:
                kinds.add(windows_kind(program))
            except BadBotError:
                kinds.add(None)
    assert kinds == {WindowsKind.NATIVE_64, WindowsKind.DOTNET_FRAMEWORK, None}


def test_sources_that_run_here_come_before_a_windows_program(tmp_path):
    with Workshop() as workshop:
        bot = load_bot(folder_of(tmp_path, {"Client.exe": header(), "bot.py": PYTHON}), workshop)
    assert (bot.program, bot.note) == ("bot.py", None)


@pytest.mark.slow
@needs("mcs", "mono")
@pytest.mark.parametrize("source", ["Client.pas", "plot.py", None])
def test_a_dotnet_program_plays_in_place_of_sources_that_cannot(tmp_path, runner, source):
    entry = folder_of(tmp_path / "entry", {source or "notes.txt": "begin var a := 1; end."})
    (tmp_path / "a.cs").write_text(CSHARP, "utf-8")
    subprocess.run(["mcs", tmp_path / "a.cs", f"-out:{entry}/Client.exe"], check=True)
    with Workshop(sandbox=has_sandbox()) as workshop:
        bot = load_bot(entry, workshop)
        referee = Referee(Terms(60, sandbox=workshop.sandbox))
        with referee.seated(runner, bot, Player.ONE) as side:
            assert side.place()
    assert (bot.program, Path(bot.command[0]).name) == ("Client.exe", "mono")
    assert bot.note.fill().startswith("Client.exe is run, since") if source else not bot.note


@pytest.mark.slow
@needs("wine", "gcc", MINGW, "addr2line")
def test_wine_plays_a_program_and_sources_that_were_written_for_windows(tmp_path):
    sources = folder_of(tmp_path / "sources", {"main.c": SOURCE})
    with Workshop(sandbox=has_sandbox()) as workshop:
        built = load_bot(sources, workshop)
        program = (built.source / "Client.exe").read_bytes()
        both = folder_of(tmp_path / "both", {"main.c": SOURCE, "x64/Release/Sea.exe": program})
        came = load_bot(both, workshop)
        assert built.note.fill().startswith("Its sources were built for Windows")
        assert came.note.fill().startswith("x64/Release/Sea.exe is run, since")
        assert "windows.h" in came.note.fill()

        lacking = {"Client.exe": program.replace(b"msvcrt.dll\0", b"nosuch.dll\0")}
        assert "library nosuch.dll" in refusal(folder_of(tmp_path / "dll", lacking), workshop)

        # A heap at a random address would now and then keep Wine from starting.
        variables = order_for(came.command, came.source, Terms()).variables
        assert b"[heap]" not in subprocess.check_output(["cat", "/proc/self/maps"], env=variables)

        for sandbox in {False, workshop.sandbox}:
            with Runner() as runner:
                draft = Referee(Terms(60, sandbox=sandbox)).play(runner, [built, came], Player.ONE)
                kept = list(usage.descendants(f"/proc/{runner._supervisor.pid}"))
                names = [Path(each, "comm").read_text() for each in kept]
            events = [record.event for record in draft.records]
            forfeit = only(Forfeited, events)
            assert (forfeit.reason, forfeit.move) == (Reason.CRASH, 2)
            assert forfeit.output.endswith("at aim (main.c:4)\n")
            assert {each.warning for each in events if isinstance(each, Warned)} == set()
            assert sum(name.startswith("wineserver") for name in names) == 2
            assert not any(".exe" in name for name in names)
            assert not any(is_alive(int(Path(each).name)) for each in kept)
