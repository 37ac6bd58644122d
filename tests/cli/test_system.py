"""Streams that fail, signals, files that the user names, and the shell."""

import errno
import json
import os
import signal
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from seabattle.store import database

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files and signals")
BUFFERED = {"PYTHONUNBUFFERED": ""}


def shots(sb):
    return sb("show", "--json").json["shots"]["1"]


@pytest.mark.parametrize(
    ("cause", "message"), [(errno.ENOSPC, True), (errno.EPIPE, False), (errno.EINVAL, False)]
)
@pytest.mark.parametrize(
    ("command", "status"),
    [("fire B1", 3), ("new", 3), ("show", 1), ("export --reveal", 1), ("resume 1", 1)],
)
def test_the_status_of_a_failed_write_says_whether_anything_was_saved(
    sb, monkeypatch, cause, message, command, status
):
    def fail(_text):
        raise OSError(cause, os.strerror(cause))

    sb("new", "--mode=solo")
    with monkeypatch.context() as patch:
        patch.setattr(sys.stdout, "write", fail)
        patch.setattr(sys, "stdout", sys.stdout)  # Typer wraps both streams after a closed pipe.
        patch.setattr(sys, "stderr", sys.stderr)
        failed = sb(*command.split(), "--json")
    assert failed.status == status
    assert failed.error == "system" if message else failed.err == ""


@posix
def test_a_closed_pipe_ends_the_command_quietly(sb, start_sb):
    sb("new", "--mode=solo")
    reader, writer = os.pipe()
    os.close(reader)
    fire = start_sb("fire", "B1", stdout=writer, env=BUFFERED)
    os.close(writer)
    assert (fire.communicate()[1], fire.returncode, shots(sb)) == ("", 3, 1)


@posix
def test_a_closed_stdout_is_a_failed_write(sb, sb_process):
    sb("new", "--mode=solo")
    fire = sb_process("fire", "B1", "--json", preexec_fn=partial(os.close, 1), env=BUFFERED)
    assert (fire.status, fire.error, shots(sb)) == (3, "system", 1)


@posix
def test_a_closed_stderr_is_not_missed(sb, sb_process):
    sb("new")
    verify = sb_process("verify", "--json", preexec_fn=partial(os.close, 2))
    assert (verify.status, verify.json["ok"]) == (0, True)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_the_status_holds_when_neither_stream_can_be_written(sb, start_sb):
    sb("new", "--mode=solo")
    with Path("/dev/full").open("w") as full:
        assert start_sb("fire", "B1", stdout=full, stderr=full, env=BUFFERED).wait() == 3


INTERRUPTING = """
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
class Interrupting:
    def find_spec(self, name, *rest):
        if name == sys.argv[1]:
            signal.raise_signal(signal.SIGINT)
sys.meta_path.insert(0, Interrupting())
from seabattle.cli import main
main()
"""


@pytest.mark.parametrize("module", ["seabattle.errors", "typer"])
def test_ctrl_c_at_start_up_is_quiet(module):
    done = subprocess.run([sys.executable, "-c", INTERRUPTING, module], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


@posix
def test_ctrl_c_ends_the_wait_for_a_lock(sb, db, monkeypatch):
    sb("new")
    monkeypatch.setattr(database, "PATIENCE", 3600)
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    with closing(sqlite3.connect(db, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        signal.setitimer(signal.ITIMER_REAL, 0.3)
        assert sb("fire", "B1").status == 130
    signal.signal(signal.SIGALRM, before)


@posix
def test_an_output_file_keeps_its_mode_and_its_link(sb, tmp_path):
    (tmp_path / "private").touch(0o600)
    (tmp_path / "link").symlink_to("private")
    assert sb("export", "--all", "--output", tmp_path / "link").status == 0
    assert stat.S_IMODE((tmp_path / "private").stat().st_mode) == 0o600
    assert json.loads((tmp_path / "private").read_text())["format"] == "seabattle"
    assert sb("export", "--all", "--output", tmp_path / ("n" * 255)).status == 0


@posix
@pytest.mark.parametrize("name", ["read-only", "loop", "loop/inside"])
def test_an_output_file_that_cannot_be_written_is_left_alone(sb, tmp_path, name):
    (tmp_path / "read-only").touch(0o444)
    (tmp_path / "loop").symlink_to("loop")
    assert sb("export", "--all", "--output", tmp_path / name, "--json").error == "bad_file"
    assert (tmp_path / "read-only").read_text() == ""


ENDED = """
import signal, sys
from pathlib import Path
from seabattle.cli.output_files import replacing
with replacing(Path(sys.argv[1])):
    signal.raise_signal(signal.SIGTERM)
"""


@posix
def test_sigterm_leaves_no_partial_file(tmp_path):
    done = subprocess.run([sys.executable, "-c", ENDED, tmp_path / "out"])
    assert (done.returncode, list(tmp_path.iterdir())) == (-signal.SIGTERM, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_completion_for_powershell_only_adds_to_the_profile(sb, tmp_path, monkeypatch, encoding):
    profile, commands = tmp_path / "Профиль.ps1", []
    profile.write_text("# Моё\n", encoding)

    def powershell(command, **_options):
        commands.append(" ".join(command))
        return subprocess.CompletedProcess(command, 0, str(profile).encode())

    monkeypatch.setattr("shellingham.detect_shell", lambda: ("powershell", ""))
    monkeypatch.setattr(subprocess, "run", powershell)
    assert [sb("--install-completion").status for _ in range(2)] == [0, 0]
    assert not any("ExecutionPolicy" in command for command in commands)
    text = profile.read_text(encoding)
    assert (text[:5], text.count("Register-ArgumentCompleter")) == ("# Моё", 1)
