"""A host that runs in this process, on loopback, and guests with save files of their own."""

from functools import partial

import pytest

from tests.hosting.hosts import Host, Proxy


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
    """Stands between a guest and the host, and may change what the host says."""
    with Proxy(host.base) as running:
        yield running


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("seabattle.hosting.guest.client.PATIENCE", 0.6)
