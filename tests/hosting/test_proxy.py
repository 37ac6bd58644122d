"""The manual's nginx recipe, in a real nginx on loopback."""

import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from seabattle.hosting.hosted_saves import HostedSaves
from seabattle.hosting.links import Link
from seabattle.store.database import Store
from tests.hosting.hosts import HTTP, until

MANUAL = Path(__file__).parents[2] / "docs" / "network.md"
NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")

pytestmark = pytest.mark.skipif(not (NGINX and shutil.which("openssl")), reason="it needs nginx")


@pytest.fixture
def nginx(host, tmp_path):
    """Run nginx with the manual's own block, and give the address that `--url` would take."""
    certificate = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=sb "
    certificate += "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    subprocess.run(["openssl", *certificate.split()], cwd=tmp_path, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = re.search("```nginx(.*?)```", MANUAL.read_text("utf-8"), re.S)[1]
    ours = {"443": f"127.0.0.1:{port}", ":8471": f":{host.port}", "/etc/ssl/example.org": tmp_path}
    server = re.sub("|".join(ours), lambda found: str(ours[found[0]]), server)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log error.log info; events {}"
        f"http {{ access_log access.log; {folders} {server} }}"
    )
    with subprocess.Popen(
        [NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"]
    ) as running:
        try:
            until((tmp_path / "nginx.pid").exists)
            yield f"https://127.0.0.1:{port}/sb"
        finally:
            running.kill()


def test_a_game_through_the_recipe_streams_waits_and_logs_no_secret(
    host, nginx, guest, tmp_path, monkeypatch
):
    one, two, _watcher = host.battle()
    link = two.link.replace(host.base, nginx)
    assert "<html" in HTTP.get(link).text
    assert guest("join", link, "--json").error == "bad_certificate"
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path / "absent"))
    assert "SSL_CERT_DIR names" in guest("join", link).err
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    assert "SSL_CERT_DIR is set" in guest("join", link).err
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "fullchain.pem"))
    session = HostedSaves(Store(tmp_path / "guest" / "games.db")).join(Link.parse(link))
    host.stop()
    assert guest("show", "--json").error == "host_away"
    host.start()
    one.post("fire", cell="B1")
    assert [entry.seq for entry in until(session.refresh)] == [24]
    assert guest("surrender").status == 0
    assert two.secret not in "".join(path.read_text() for path in tmp_path.glob("*.log"))
