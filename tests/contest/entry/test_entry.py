"""`sb bot build` writes an entry that runs anywhere, and harms nothing in its folder."""

import ast
import shutil
import subprocess
import sys
import sysconfig
import time
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile

import pytest

from seabattle.contest.entry.bundle import System, client_sources
from seabattle.contest.faults import parse_fleet, parse_shot
from seabattle.contest.file_protocol import FLEET_FILES
from seabattle.rules.levels import Level
from tests.contest.bots import PATIENT, WATER, make_bot, needs_linux, needs_sh, snapshot
from tests.contest.packing import packed


@pytest.fixture
def entry(sb, tmp_path):
    assert sb("bot", "build", tmp_path / "entry").status == 0
    return tmp_path / "entry"


def python_in(folder, name="python3", mark=None):
    """Put a Python of this name into the folder. When it is run, it creates the file `mark`."""
    folder.mkdir(parents=True, exist_ok=True)
    leave_mark = f": > '{mark}'" if mark else ""
    (folder / name).write_text(f'#!/bin/sh\n{leave_mark}\nexec "{sys.executable}" "$@"\n')
    (folder / name).chmod(0o755)
    return folder


def launch(program, path):
    done = subprocess.run([program], cwd="/", env={"PATH": str(path)}, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert len({parse_fleet((program.parent / name).read_text()) for name in FLEET_FILES}) == 1
    return parse_shot((program.parent / "command.txt").read_text())


@needs_sh
def test_client_exe_alone_plays_in_its_own_folder_from_anywhere(entry, tmp_path):
    home = tmp_path / "чужая папка"
    home.mkdir()
    program, path = Path(shutil.copy(entry / "Client.exe", home)), python_in(tmp_path / "bin")
    first = launch(program, path)
    (home / "result.txt").write_text("1")
    second = launch(program, path)
    assert abs(first.x - second.x) + abs(first.y - second.y) == 1


@needs_sh
def test_it_plays_when_its_compiled_files_are_for_another_python(entry, tmp_path):
    program = entry / "Client.exe"
    program.write_bytes(program.read_bytes().replace(MAGIC_NUMBER, b"\0\0\r\n"))
    assert launch(program, python_in(tmp_path / "bin", "python3.13"))


@needs_sh
@pytest.mark.parametrize(
    ("place", "options"), [("python/bin", []), ("a b", ["--python", "a b/python3"])]
)
def test_a_python_inside_the_folder_comes_first(sb, tmp_path, place, options):
    sb("bot", "build", tmp_path / "entry", *options)
    python_in(tmp_path / "entry" / place, mark=tmp_path / "used")
    launch(tmp_path / "entry" / "Client.exe", python_in(tmp_path / "bin"))
    assert (tmp_path / "used").exists()


@needs_sh
def test_it_says_so_when_there_is_no_python(entry):
    (entry / "Client.python").write_text("/usr\n")
    done = subprocess.run([entry / "Client.exe"], env={"PATH": "/none"}, capture_output=True)
    assert (done.returncode, b"needs Python 3.11" in done.stderr) == (127, True)


@pytest.mark.slow
@needs_sh
def test_it_wins_a_refereed_game_with_no_warning(sb, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(python_in(tmp_path / "bin")), prepend=":")
    sb("bot", "build", tmp_path / "2", "--level", "hard")
    make_bot(tmp_path / "1", shots=WATER)
    [game] = sb("match", tmp_path, "--json", *PATIENT).json["games"]
    assert (game["winner"], game["reason"], game["warnings"][1]) == (2, "fleet_sunk", {})


def test_the_bundle_holds_only_the_client_and_needs_only_the_standard_library():
    sources = client_sources(Level.HARD)
    assert {name.split("/")[1] for name in sources if name.count("/") > 1} == {
        "ai",
        "contest",
        "rules",
    }
    assert "seabattle/contest/referee/refereeing.py" not in sources
    imported = set()
    for node in (node for source in sources.values() for node in ast.walk(ast.parse(source))):
        if isinstance(node, ast.Import):
            imported |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            imported.add(node.module)
    assert {name.split(".")[0] for name in imported} - sys.stdlib_module_names == {"seabattle"}


def test_the_note_and_the_sources_go_with_it(entry):
    assert "Python 3.11" in (entry / "README.txt").read_text("utf-8")
    assert 'start("hard")' in (entry / "source" / "__main__.py").read_text()
    assert (entry / "source" / "seabattle" / "ai" / "players.py").is_file()


@pytest.mark.parametrize(
    ("options", "line"),
    [
        ([], b'#!"python.exe" '),
        (["--python", "py"], b'#!"py.exe" '),
        (["--python", "my python/python.exe"], b'#!<launcher_dir>\\"my python\\python.exe" '),
        (["--python", "C:/Py/python.exe"], b'#!"C:\\Py\\python.exe" '),
    ],
)
def test_a_windows_entry_is_an_executable_with_the_archive_behind_it(sb, tmp_path, options, line):
    assert (
        sb("bot", "build", tmp_path, "--for", "windows", "--json", *options).json["for"]
        == "windows"
    )
    data = (tmp_path / "Client.exe").read_bytes()
    assert data.startswith(b"MZ")
    assert line in data
    with ZipFile(tmp_path / "Client.exe") as archive:
        assert "__main__.py" in archive.namelist()


def test_a_python_whose_path_the_windows_launcher_would_cut_is_refused(sb, tmp_path):
    outcome = sb("bot", "build", tmp_path, "--for", "windows", "--python", "C:/" + "п" * 130)
    assert (outcome.status, "too long" in outcome.err) == (1, True)


def test_it_can_be_built_again_over_itself(sb, entry):
    (entry / "mine.txt").write_text("mine")
    assert sb("bot", "build", entry, "--level", "easy", "--for", "windows").status == 0
    assert sb("bot", "build", entry, "--level", "normal").status == 0
    assert 'start("normal")' in (entry / "source" / "__main__.py").read_text()
    assert (entry / "mine.txt").read_text() == "mine"


def test_a_build_of_an_earlier_release_is_replaced_with_all_its_files(sb, tmp_path):
    old = ["seabattle/contest/client/start.py", "seabattle/gone/old.py", "__main__.py"]
    with ZipFile(tmp_path / "Client.exe", "w") as archive:
        for name in old:
            archive.writestr(name, "# old")
            (tmp_path / "source" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "source" / name).write_text("# old")
    assert sb("bot", "build", tmp_path).status == 0
    assert not (tmp_path / "source/seabattle/gone").exists()
    assert (tmp_path / "source" / old[0]).read_text() != "# old"


@pytest.mark.parametrize("name", ["Client.exe", "README.txt", "source/seabattle/ai/players.py"])
def test_it_never_writes_over_someones_work(sb, entry, name):
    (entry / name).write_text("my own")
    before = snapshot(entry)
    refused = sb("bot", "build", entry, "--level", "easy")
    assert (refused.status, str(entry / name) in refused.err) == (1, True)
    assert snapshot(entry) == before


def test_a_file_is_no_folder_to_build_in(sb, tmp_path):
    (tmp_path / "file").write_text("mine")
    assert sb("bot", "build", tmp_path / "file", "--json").error == "file_exists"


@needs_linux
def test_the_clock_counts_from_the_launch_and_not_from_pythons_start():
    code = "from seabattle.contest.client.start import age; print(age())"
    began = time.monotonic()
    command = ["sh", "-c", 'sleep 0.3; exec "$0" -c "$1"', sys.executable, code]
    age = float(subprocess.run(command, capture_output=True, check=True).stdout)
    assert age >= 0.3 or time.monotonic() - began > 5


def test_no_dataclass_of_the_client_lacks_a_docstring():
    """Without one, `dataclasses` writes a docstring itself, which costs a fifth of a launch."""
    bare = [
        node.name
        for source in client_sources(Level.HARD).values()
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.ClassDef) and node.decorator_list and not ast.get_docstring(node)
    ]
    assert bare == []


EMBEDDABLE = {"python.exe": "MZ", "python312.dll": "MZ", "python312.zip": "PK", "a/b-1.pyd": ""}


def test_a_windows_entry_says_that_it_needs_python_unless_it_is_given_one(sb, tmp_path):
    entry = tmp_path / "entry"
    runtime = packed(tmp_path / "python.zip", {f"top/{n}": data for n, data in EMBEDDABLE.items()})
    assert "needs Python 3.11" in sb("bot", "build", entry, "--for", "windows").out
    built = sb("bot", "build", entry, "--runtime", runtime, "--json").json
    assert (built["for"], built["needs_python"]) == ("windows", False)
    assert {name: (entry / name).read_text() for name in EMBEDDABLE} == EMBEDDABLE
    assert "Nothing needs to be installed" in (entry / "README.txt").read_text("utf-8")
    (entry / "python312.zip").write_text("my own")
    assert sb("bot", "build", entry, "--runtime", runtime, "--json").error == "file_exists"
    assert sb("bot", "build", entry, "--for", "linux", "--json").json["needs_python"]
    left = {path.name for path in entry.iterdir()}
    assert left == {"Client.exe", "README.txt", "source", "python312.zip"}


@pytest.mark.parametrize("lacking", ["python.exe", "python312.dll", "python312.zip"])
def test_a_runtime_that_is_old_or_not_whole_is_refused(sb, tmp_path, lacking):
    files = {
        name: "" for name in (*EMBEDDABLE, "python310.dll", "python310.zip") if name != lacking
    }
    runtime = packed(tmp_path / "python.zip", files)
    refused = sb("bot", "build", tmp_path / "entry", "--runtime", runtime, "--json")
    assert (refused.error, (tmp_path / "entry").exists()) == ("cannot_build", False)


@pytest.mark.slow
@needs_linux
def test_built_on_windows_it_carries_all_the_library_that_it_needs(sb, tmp_path, monkeypatch):
    home, entry, version = tmp_path / "home", tmp_path / "entry", "{}{}".format(*sys.version_info)
    home.mkdir()
    (home / "Lib").symlink_to(sysconfig.get_path("stdlib"))
    for name in ("python.exe", f"python{version}.dll"):
        (home / name).write_text("MZ")
    monkeypatch.setattr(sys, "base_prefix", str(home))
    monkeypatch.setattr(System, "here", lambda: System.WINDOWS)
    assert "carries its own Python" in sb("bot", "build", entry).out
    # This Python stands in for the Windows one, with only that library and its own extensions.
    path = [str(entry / f"python{version}.zip"), sysconfig.get_config_var("DESTSHARED")]
    path.append(str(entry / "Client.exe"))
    modules = [
        name[:-3].replace("/", ".") for name in client_sources(Level.HARD) if "__" not in name
    ]
    code = f"import sys; sys.path[:] = {path}; import {', '.join(modules)}, traceback"
    subprocess.run([sys.executable, "-ISc", code], check=True)
