"""Entries as students hand them in."""

import os
import shutil
import stat
import sys
import zipfile
from pathlib import Path

import pytest

from seabattle.contest.errors import BadBotError
from seabattle.contest.intake import folders
from seabattle.contest.intake import workshop as workshops
from seabattle.contest.intake.classes import load_class, open_class
from seabattle.contest.intake.loading import load_bot
from seabattle.contest.intake.program_search import find_program
from seabattle.contest.intake.sources import own_files
from seabattle.contest.intake.workshop import Workshop
from seabattle.contest.practice.trials import Script, run_trial
from seabattle.contest.referee.refereeing import Referee
from seabattle.contest.terms import Terms
from tests.contest.bots import (
    GRID,
    PATIENT,
    WATER,
    has_sandbox,
    make_bot,
    needs_sandbox,
    needs_sh,
    snapshot,
)
from tests.samples import FLEET

pytestmark = needs_sh

SHELL = f"#!/bin/sh\nprintf '{GRID}' > Craft.txt\n"
PYTHON = f'open("Craft.txt", "w").write("{GRID}")  # and command.txt\n'
C_PLACE = (
    "#include <stdio.h>\n"
    f'void place(void) {{ FILE *f = fopen("Craft.txt", "w"); fputs("{GRID}", f); fclose(f); }}\n'
)
C_MAIN = '#include "fleet.h"\nint main() { place(); }\n'
JAVA = f"""package school; // Морской бой
public class Game {{
static class Ship {{}}
public static void main(String[] words) throws Exception {{
    java.nio.file.Files.write(java.nio.file.Paths.get("Craft.txt"), Grid.TEXT.getBytes());
}} }}
class Grid {{ static String TEXT = "{GRID}"; }}
"""
CSHARP = f"""class Program {{ // Морской бой
static void Main() {{ System.IO.File.WriteAllText("Craft.txt", "{GRID}"); }} }}
"""
GO = f"""package main
import "os"
func main() {{ os.WriteFile("Craft.txt", []byte("{GRID}"), 0o644) }}
"""
RUST = 'mod fleet; fn main() { std::fs::write("Craft.txt", fleet::GRID).unwrap(); }'
RUST_MODULE = f'pub const GRID: &str = "{GRID}";'
PASCAL_GRID = GRID.replace("\\n", "'#10'")
PASCAL = """program Sea; uses Fleet; var f: text;
begin assign(f, 'Craft.txt'); rewrite(f); write(f, Grid); close(f) end.
"""
PASCAL_UNIT = f"unit Fleet;\ninterface const Grid = '{PASCAL_GRID}'; implementation end.\n"


class WindowsMember(zipfile.ZipInfo):
    """A member that is named as a Russian Windows does it: in cp866, with no flag to say so."""

    def _encodeFilenameFlags(self):  # noqa: N802
        return self.filename.encode("cp866"), 0


def folder_of(path, files):
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def zip_of(path, files, member=zipfile.ZipInfo):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            info = member(name) if isinstance(name, str) else name
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return path


def link_member(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


@pytest.fixture(scope="module")
def workshop():
    with Workshop() as shared:
        yield shared


@pytest.fixture
def places(runner):
    def trial(bot, **terms):
        referee = Referee(Terms(time_limit=60, **terms))
        return run_trial(referee, runner, bot, Script(last_move=0)).decks == FLEET.mask

    return trial


def refusal(path, workshop):
    with pytest.raises(BadBotError) as raised:
        load_bot(path, workshop)
    return str(raised.value)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tool", "language", "files"),
    [
        ("sh", "Python", {"бот/main.py": "import fleet", "бот/fleet.py": PYTHON}),
        ("node", "JavaScript", {"a.js": f'require("fs").writeFileSync("Craft.txt", "{GRID}")'}),
        ("ruby", "Ruby", {"-sea.rb": f'File.write("Craft.txt", "{GRID}")'}),
        ("gcc", "C", {"src/a.c": C_MAIN, "src/b.c": C_PLACE, "inc/fleet.h": "void place(void);"}),
        ("g++", "C++", {"Sea/Sea.cpp": C_MAIN.encode("utf-16"), "Sea/fleet.h": C_PLACE}),
        ("fpc", "Pascal", {"SEA.PAS": PASCAL, "fleet.pas": PASCAL_UNIT}),
        ("mcs", "C#", {"Sea/Program.cs": CSHARP.encode("cp1251"), "Sea/obj/A.cs": "junk"}),
        ("go", "Go", {"main.go": GO, "go.mod": "module sea\ngo 1.99.1\n"}),
        ("rustc", "Rust", {"src/main.rs": RUST, "src/fleet.rs": RUST_MODULE}),
        ("javac", "Java", {"src/school/Game.java": JAVA.encode("cp1251")}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_language_is_built_outside_the_entry_and_runs(tmp_path, places, tool, language, files):
    if not shutil.which(tool):
        pytest.skip(f"there is no {tool}")
    entry = folder_of(tmp_path / "entry", files)
    before = snapshot(entry)
    with Workshop(sandbox=has_sandbox()) as workshop:
        bot = load_bot(entry, workshop)
        assert (bot.language, bot.has_sources) == (language, True)
        assert places(bot, sandbox=workshop.sandbox)
        if tool == "javac":
            classes = {
                path.relative_to(bot.source / "classes").as_posix(): path.read_bytes()
                for path in bot.source.rglob("*.class")
            }
            main = {"META-INF/MANIFEST.MF": "Main-Class: school.Game\n"}
            jar = load_bot(zip_of(tmp_path / "jar/sea.jar", classes | main).parent, workshop)
            assert (jar.language, jar.has_sources, places(jar)) == ("Java", False, True)
    assert snapshot(entry) == before
    assert not bot.source.exists()


def test_a_zip_from_windows_or_a_mac_is_an_entry(tmp_path, workshop, places):
    files = {"Морской бой\\бот.py": PYTHON, "__MACOSX/Морской бой/._бот.py": "\0"}
    windows = load_bot(zip_of(tmp_path / "Иванов.ZIP", files, WindowsMember), workshop)
    mac = load_bot(zip_of(tmp_path / "site/x.zip", {"Морской бой/бот.py": PYTHON}).parent, workshop)
    assert (windows.title, mac.title) == ("Иванов", "site")
    assert windows.program == mac.program == "Морской бой/бот.py"
    assert places(windows)


@pytest.mark.parametrize(
    ("files", "program"),
    [
        ({"x/Debug/Client.exe": SHELL, "x/main.cpp": C_MAIN}, "x/Debug/Client.exe"),
        ({"Debug/Client.exe": SHELL, "x64/Release/client.EXE": SHELL}, "x64/Release/client.EXE"),
        ({"Client.exe": b"MZ", "bot.py": PYTHON}, "bot.py"),
        ({"Release/Sea.exe": SHELL}, "Release/Sea.exe"),
        ({"a/b/bot.toml": 'command = ["sh", "run"]', "a/b/run": SHELL}, "sh run"),
        ({"bot.toml": 'name = "Вася"', "src/sea.py": PYTHON}, "src/sea.py"),
        ({"bot.toml": 'build = ["sh", "-ec", "cp a Client.exe; chmod +x *"]', "a": SHELL}, None),
    ],
    ids=range(7),
)
def test_the_program_is_found_wherever_it_lies(tmp_path, workshop, places, files, program):
    for entry in (folder_of(tmp_path / "entry", files), zip_of(tmp_path / "entry.zip", files)):
        bot = load_bot(entry, workshop)
        assert (bot.program, places(bot)) == (program or "Client.exe", True)


GUARD = '\nif __name__ == "__main__": pass'


@pytest.mark.parametrize(
    ("files", "main"),
    [
        ({"sea.py": "import ai", "ai.py": PYTHON, "plot.py": "print()"}, "sea.py"),
        ({"main.py": "from ai import x", "ai.py": PYTHON + GUARD}, "main.py"),
        ({"bot.py": PYTHON + GUARD, "show.py": "import bot", "test_bot.py": PYTHON}, "bot.py"),
        ({"run.py": "import sea.ai", "sea/__init__.py": "", "sea/ai.py": PYTHON}, "run.py"),
        ({"test.py": PYTHON, "env/pyvenv.cfg": "", "env/bin/x.py": PYTHON}, "test.py"),
        ({"a.js": "require('./b')", "b.js": "command.txt", "node_modules/c.js": ""}, "a.js"),
        ({"a.cpp": "int main() {} // ", "b.cpp": "/*\nint main() {}\n*/"}, "a.cpp"),
        ({"a.cpp": 'int main() { f("command.txt"); }', "weights.py": ""}, "a.cpp"),
    ],
    ids=range(8),
)
def test_modules_tests_and_tools_are_not_taken_for_the_program(tmp_path, files, main):
    folder = folder_of(tmp_path, files)
    assert find_program(folder, own_files(folder)).main == folder / main


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"bot.py": PYTHON, "bot_new.py": PYTHON}, "could be meant: bot.py, bot_new.py"),
        ({"v1/Client.exe": SHELL, "v2/Client.exe": SHELL}, "v1/Client.exe, v2/Client.exe"),
        ({"a/bot.toml": "", "b/bot.toml": ""}, "a/bot.toml, b/bot.toml"),
        ({"a/bot.toml": "", "a/a.py": PYTHON, "b/b.py": PYTHON}, "a/bot.toml, b/b.py"),
        ({"Program.cs": "", "bin/Client.exe": b"MZ"}, "Windows program"),
        ({"Program.kt": ""}, "how to run Kotlin"),
        ({"work.zip": ""}, "work.zip: This is no zip"),
        ({"lib.jar": "junk"}, "Main-Class"),
        ({"bot.toml": 'build = ["sh", "-c", "echo ok; echo a.c:3: error: no; exit 2"]'}, "a.c:3"),
        ({"bot.toml": 'build = "make"'}, "list of words"),
        ({"bot.toml": "a" + ".a" * 20_000 + " = 1"}, "dots"),
    ],
    ids=range(11),
)
def test_a_refusal_names_its_cause(tmp_path, workshop, files, said):
    assert said in refusal(folder_of(tmp_path, files), workshop)


def test_a_missing_tool_is_named(tmp_path, workshop, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    said = refusal(folder_of(tmp_path, {"a.pas": PASCAL}), workshop)
    assert "Pascal, which needs fpc" in said
    assert "package fp-compiler" in said


@pytest.mark.skipif(not shutil.which("gcc"), reason="there is no gcc")
def test_headers_are_found_as_windows_finds_them(tmp_path, workshop, places):
    main = '#include <StdIO.h>\n#include "..\\\\Inc\\fleet.H"\nint main() { place(); }'
    entry = folder_of(tmp_path, {"src/a.c": main, "inc/Fleet.h": C_PLACE})
    assert places(load_bot(entry, workshop))


@pytest.mark.parametrize(
    "files",
    [{}, {"bot.toml": "command = ['env\\Scripts\\python.exe', 'src/bot.py']"}],
    ids=["found", "named"],
)
def test_python_gets_the_pure_packages_of_its_environment(tmp_path, workshop, places, files):
    packages = {
        "shipyard/__init__.py": PYTHON,
        "random.py": "raise SystemExit",
        "own.py": "raise SystemExit",
        "pygments/__init__.py": "raise SystemExit",
        "pygments/fast.pyd": "",
    }
    files = files | {f"env/Lib/site-packages/{name}": text for name, text in packages.items()}
    files |= {"env/pyvenv.cfg": "", "src/own.py": ""}
    entry = folder_of(tmp_path, files | {"src/bot.py": "import random, own, pygments, shipyard"})
    before = snapshot(entry)
    assert places(load_bot(entry, workshop))
    assert snapshot(entry) == before


@needs_sandbox
def test_a_package_that_python_lacks_is_named(tmp_path):
    with Workshop(sandbox=True) as workshop:
        said = refusal(folder_of(tmp_path, {"bot.py": "import shipyard"}), workshop)
    assert "the Python package shipyard" in said


@pytest.mark.skipif(not shutil.which("gcc"), reason="there is no gcc")
def test_a_failed_build_is_told_in_the_compilers_words(tmp_path, workshop):
    entry = folder_of(tmp_path, {"a.c": "int main() {\nreturn shots; }"})
    assert "a.c:2:" in (said := refusal(entry, workshop))
    assert "shots" in said


def test_a_build_has_a_time_limit(tmp_path, workshop, monkeypatch):
    monkeypatch.setattr(workshops, "BUILD_SECONDS", 0.1)
    entry = folder_of(tmp_path, {"bot.toml": 'build = ["sleep", "60"]'})
    assert "stopped after 0.1 s" in refusal(entry, workshop)


@pytest.mark.parametrize("name", ["../out", "a/../../out", "a\\..\\..\\out", "{}/out", "C:out"])
def test_an_archive_cannot_write_outside_its_folder(tmp_path, scratch, name):
    entry = zip_of(tmp_path / "a.zip", {"bot.py": PYTHON, name.format(tmp_path): "x"})
    with Workshop() as workshop:
        assert "outside its folder" in refusal(entry, workshop)
        assert list(tmp_path.rglob("out")) == []


@pytest.mark.parametrize("inner", ["door/out", link_member("door/out")])
def test_an_archive_cannot_write_through_its_own_link(tmp_path, workshop, inner):
    entry = zip_of(tmp_path / "a.zip", {link_member("door"): str(tmp_path), inner: "x"})
    assert "cannot be unpacked" in refusal(entry, workshop)
    assert not os.path.lexists(tmp_path / "out")


@pytest.mark.parametrize("files", [{"zeros": bytes(2**21)}, {"a/" * 60 + "b": ""}])
def test_an_archive_past_a_limit_is_not_unpacked(tmp_path, scratch, monkeypatch, files):
    monkeypatch.setattr(folders, "MOST_MEGABYTES", 1)
    monkeypatch.setattr(folders, "MOST_FILES", 50)
    with Workshop() as workshop:
        entry = zip_of(tmp_path / "a.zip", {"first": ""} | files)
        assert "at most 50 files and 1 MB" in refusal(entry, workshop)
        assert list(scratch.rglob("first")) == []


def test_an_archive_damaged_at_any_byte_is_read_or_refused(tmp_path, workshop):
    entry = zip_of(tmp_path / "a.zip", {"a.py": PYTHON})
    whole, refused = entry.read_bytes(), 0
    for at in range(len(whole)):
        entry.write_bytes(whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :])
        try:
            bot = load_bot(entry, workshop)
            assert (bot.source / "a.py").read_text() == PYTHON
        except BadBotError:
            refused += 1
    assert refused > len(whole) / 3


@pytest.mark.parametrize("link", ["fleet.txt", "data/rival", "Client.exe", "bin/python3"])
def test_a_link_out_of_the_entry_is_refused(tmp_path, workshop, link):
    rival = make_bot(tmp_path / "rival") / "Client.exe"
    entry = folder_of(tmp_path / "entry", {"bin/bot.py": PYTHON, "data/a": ""})
    (entry / link).symlink_to(rival)
    assert f"{link} is a link that leads out" in refusal(entry, workshop)


def test_a_link_that_the_build_makes_is_refused_too(tmp_path, workshop):
    folder_of(tmp_path, {"marks": "5"})
    build = f'build = ["ln", "-s", "{tmp_path}/marks", "seen"]'
    entry = folder_of(tmp_path / "entry", {"bot.toml": build, "bot.py": PYTHON})
    assert "seen is a link" in refusal(entry, workshop)


def test_the_links_of_a_virtual_environment_do_no_harm(tmp_path, workshop, places):
    entry = folder_of(tmp_path, {"bot.py": PYTHON, "venv/pyvenv.cfg": "", "venv/bin/pip": ""})
    (entry / "venv/bin/python3.12").symlink_to("/home/student/python")
    assert places(load_bot(entry, workshop))


@pytest.mark.parametrize("words", [["py", "bot.py"], ["py", "-3", "bot.py"]])
def test_the_py_launcher_means_our_python_where_there_is_none(
    tmp_path, workshop, monkeypatch, words
):
    monkeypatch.setenv("PATH", str(tmp_path))
    entry = folder_of(tmp_path, {"bot.py": PYTHON, "bot.toml": f"command = {words}"})
    assert load_bot(entry, workshop).command == (sys.executable, "bot.py")


@pytest.mark.parametrize(("name", "file"), [("py", "py.exe"), ("npm", "npm.cmd")])
def test_windows_programs_that_cannot_be_opened_and_batch_files_are_found(
    tmp_path, workshop, monkeypatch, name, file
):
    tools = folder_of(tmp_path / "tools", {file: "@echo off", "npm": "#!/bin/sh"})
    (tools / file).chmod(0o755)
    entry = folder_of(tmp_path / "entry", {"bot.py": "", "bot.toml": f"command = ['{name}']"})
    real_open = Path.open

    def refusing_aliases(path, *arguments, **options):
        if path.name == "py.exe":
            raise OSError(22, "Invalid argument")
        return real_open(path, *arguments, **options)

    with monkeypatch.context() as windows:
        windows.setenv("PATH", str(tools))
        windows.setattr(Path, "open", refusing_aliases)
        windows.setattr(sys, "platform", "win32")
        assert load_bot(entry, workshop).command == (str(tools / file),)


def test_copies_are_alike_whatever_their_names_and_white_space(tmp_path, workshop):
    wrapper = "#!/bin/sh\nexec python3 bot.py\n"
    entries = [
        {"bot.py": PYTHON},
        {"mine/sea.py": "\ufeff" + PYTHON.replace("\n", "\r\n\r\n"), "README.md": "Mine"},
        {"Client.exe": wrapper, "bot.py": PYTHON + "x = 1"},
        {"Client.exe": wrapper, "bot.py": PYTHON + "x = 2"},
        {"Client.exe": SHELL + "\0", "a.c": "one"},
        {"Release/Client.exe": SHELL + "\0", "Debug/Client.exe": "\0"},
        {"Client.exe": "#!/bin/sh\njava -jar a.jar", "a.jar": "\0one", "lib.jar": "\0"},
        {"Client.exe": "#!/bin/sh\njava -jar a.jar", "a.jar": "\0two", "lib.jar": "\0"},
        {"a.py": PYTHON + "y = 1", "tool.dll": "\0"},
        {"a.py": PYTHON + "y = 2", "tool.dll": "\0"},
    ]
    bots = [load_bot(zip_of(tmp_path / "a.zip", files), workshop) for files in entries]
    alike = [
        (a, b)
        for b in range(10)
        for a in range(b)
        if bots[a].likeness.digests & bots[b].likeness.digests
    ]
    assert alike == [(0, 1), (4, 5)]
    assert (bots[6].language, bots[6].has_sources) == ("Java", False)


@pytest.fixture
def handed_in(tmp_path):
    folder = tmp_path / "class"
    make_bot(folder / "good", shots=[f"{x},{y}" for x in range(10) for y in range(10)])
    make_bot(folder / "stuck", shots=WATER[:1], move="true")
    zip_of(folder / "two.zip", {"a.py": PYTHON, "b.py": PYTHON})
    return folder_of(folder, {"cut.zip": "PK", "x.pdf": "", "grade.sh": "", ".hidden/a": ""})


def test_nothing_in_a_class_is_passed_over_silently(handed_in, workshop):
    with open_class(handed_in) as handin:
        group = load_class(handin, workshop)
    told = [*group.bots, *group.broken, *group.passed_over]
    assert sorted(told) == sorted(path.name for path in handed_in.iterdir())
    with pytest.raises(BadBotError) as raised:
        group.require_sound()
    _, first, second, *others = str(raised.value).splitlines()
    assert "cut.zip: This is no zip" in first
    assert "two.zip: Several programs" in second
    assert [line.split(":")[0].strip() for line in others] == [
        str(handed_in / name) for name in ("grade.sh", "x.pdf")
    ]


@pytest.mark.slow
def test_a_class_is_checked_in_one_table(sb, handed_in):
    outcome = sb("bot", "check", handed_in, "--all", *PATIENT)
    rows = {line.split()[0]: line.split()[1:] for line in outcome.out.splitlines()[1:5]}
    assert rows["good"][:3] + rows["good"][4:] == ["Shell", "yes", "Client.exe", "passed"]
    assert rows["two.zip"] == ["Python", "yes", "-", "-", "cannot", "run"]
    assert rows["stuck"][4:] == ["failed:", "no", "shot"]
    assert (outcome.status, "Passed over x.pdf" in outcome.out) == (1, True)
    logs = ("--logs", handed_in / "logs")
    assert sb("bot", "check", handed_in, "--all", *logs, "--json").error == "bad_file"
    shutil.rmtree(handed_in / "good")
    entries = sb("bot", "check", handed_in, "--all", "--json", *PATIENT).json["entries"]
    assert [(each["folder"], each["ok"], each["error"]) for each in entries] == [
        ("cut.zip", False, "bad_bot"),
        ("stuck", False, None),
        ("two.zip", False, "bad_bot"),
    ]
