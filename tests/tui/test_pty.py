"""The real program on a real terminal device: odd bytes, signals and a terminal that goes away."""

import os
import re
import select
import signal
import sqlite3
import sys
import time
from contextlib import closing, suppress

import pytest

from seabattle.games.saved_game import load
from seabattle.rules.events import Mode, Player
from tests.samples import battle

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pty")

MOUSE_ON, MOUSE_OFF = b"\x1b[?1003h", b"\x1b[?1003l"
WIPE, LEAVE = b"\x1b[2J", b"\x1b[?1049l"
PATIENCE = 60


class Terminal:
    def __init__(self, start_sb, **options):
        self.ours, theirs = os.openpty()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        env = {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"}
        self.process = start_sb("play", env=env, process_group=0, **streams | options)
        os.close(theirs)
        self.output = b""

    def send(self, data):
        self.output = b""
        os.write(self.ours, data)

    def sees(self, wanted):
        deadline = time.monotonic() + PATIENCE
        while wanted not in self.output and wanted not in self.words:
            assert time.monotonic() < deadline, self.words[-2000:]
            if select.select([self.ours], [], [], 0.1)[0]:
                self.output += os.read(self.ours, 1 << 16)

    @property
    def words(self):
        return re.sub(rb"\x1b\[[0-?]*[ -/]*[@-~]", b"", self.output)

    def status(self):
        with suppress(OSError):
            while select.select([self.ours], [], [], PATIENCE)[0]:
                self.output += (data := os.read(self.ours, 1 << 16))
                if not data:
                    break
        return self.process.wait(PATIENCE)


@pytest.fixture
def game(store):
    return battle(Mode.SOLO).save(store)


@pytest.fixture
def terminal(game, start_sb):
    opened = Terminal(start_sb)
    opened.sees(b"Target: E5")
    yield opened
    with suppress(OSError):
        os.close(opened.ours)


@pytest.mark.slow
def test_a_pasted_cell_is_fired_at_whatever_noise_came_before(store, game, terminal):
    for row, noise in ((4, b"\xe1"), (3, b"\x1b[M \xa0\x30"), (2, b"\x1b[<32;NaN;NaNM")):
        terminal.send(noise + b"\x1b[A")
        terminal.sees(b"Target: E%d" % row)
    terminal.send(b"\x1b[200~c3\x1b[201~\r")
    terminal.sees(b"MISS")
    assert [str(event.cell) for event in load(store).events[game.version :]] == ["C3"]
    terminal.send(b"\x11")
    assert terminal.status() == 0
    assert WIPE in terminal.output.rpartition(LEAVE)[0][-200:]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["SIGHUP", "SIGINT", "SIGTERM"])
def test_a_signal_gives_the_terminal_back(terminal, name):
    terminal.process.send_signal(getattr(signal, name))
    assert terminal.status() == 128 + getattr(signal, name)
    assert terminal.output.rindex(MOUSE_OFF) > terminal.output.rindex(MOUSE_ON)
    assert b"Traceback" not in terminal.output


@pytest.mark.slow
def test_the_game_ends_with_its_terminal_though_no_signal_comes(terminal):
    os.close(terminal.ours)
    assert terminal.process.wait(PATIENCE) == 128 + signal.SIGHUP


@pytest.mark.slow
def test_ctrl_z_suspends_and_the_game_goes_on_afterwards(terminal):
    terminal.send(b"\x1a")
    terminal.sees(LEAVE)
    assert os.WIFSTOPPED(os.waitpid(terminal.process.pid, os.WUNTRACED)[1])
    terminal.process.send_signal(signal.SIGCONT)
    terminal.sees(b"Target: E5")
    terminal.send(b"c3")
    terminal.sees(b"Target: C3")


@pytest.mark.slow
def test_a_deleted_save_file_is_not_called_saved(store, terminal):
    store.path.unlink()
    terminal.sees(b"The save file")
    terminal.send(b"\x11")
    assert terminal.status() == 0
    assert b"The save file" in terminal.output.rpartition(LEAVE)[2]


@pytest.mark.slow
def test_ctrl_c_does_not_wait_for_a_locked_save_file(store, terminal):
    with closing(sqlite3.connect(store.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        terminal.send(b"c3\r")
        terminal.sees(b"One moment")
        terminal.send(b"\x03")
        terminal.sees(LEAVE)
        assert terminal.status() == 0
    assert load(store).game.board(Player.TWO).shots_taken == 0
