"""A host that runs in this process, on loopback, and guests with save files of their own."""

from contextlib import nullcontext
from functools import partial
from types import SimpleNamespace

import pytest

from seabattle.hosting import wire
from seabattle.hosting.server import serving
from tests.hosting.hosts import Clock, Host, Proxy


@pytest.fixture
def host(store):
    with Host(store) as running:
        yield running


@pytest.fixture
def guest(sb, tmp_path):
    """Run `sb` on the guest's machine."""
    return partial(sb, "--db", tmp_path / "guest" / "games.db")


@pytest.fixture
def proxy(host):
    """A proxy between a guest and the host, through which a test can change what the host says."""
    with Proxy(host.base) as running:
        yield running


@pytest.fixture
def terminal(monkeypatch):
    """Make the hosting commands believe that a person is at a terminal."""
    monkeypatch.setattr("seabattle.cli.two_machines.is_interactive", lambda: True)


@pytest.fixture
def host_briefly(sb, monkeypatch):
    """Run `sb host` on loopback in this process, with a server that stops at once."""
    stopped = SimpleNamespace(is_alive=lambda: False, see_guests_off=lambda on_waiting: [])
    monkeypatch.setattr(serving, "serving", lambda store, listener: nullcontext(stopped))
    return partial(sb, "host", "--bind", "127.0.0.1", "--port", 0)


@pytest.fixture
def impatient(monkeypatch):
    """Make a guest give up on a silent host sooner than usual."""
    monkeypatch.setattr("seabattle.hosting.guest.client.PATIENCE", 0.6)


@pytest.fixture
def clock(store, monkeypatch):
    monkeypatch.setattr("seabattle.hosting.attendance.now", (made := Clock(store)).now)
    return made


@pytest.fixture
def quick_heartbeat(monkeypatch):
    """Make a stream tell of presence sooner than usual. The guest's patience stays as it is."""
    monkeypatch.setattr(
        "seabattle.hosting.server.routes.wire", quick := SimpleNamespace(**vars(wire))
    )
    quick.HEARTBEAT = 0.05
