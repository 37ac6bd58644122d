"""Malformed, huge, slow and too frequent requests are refused, and the games go on."""

import socket
from contextlib import ExitStack, suppress

import pytest

from seabattle.hosting.hosted_saves import HostedSaves
from seabattle.hosting.server import limits
from tests.hosting.hosts import HTTP, Caller, until

BODIES = [
    b"{",
    b"[]",
    b"\xff\xfe\xfd",
    b"[" * 4000,
    b'{"cell": 5}',
    b'{"cell": null}',
    b'{"ships": [1]}',
    b'{"ships": "A1"}',
    b'{"auto": 1}',
    b'{"\\ud800": 1}',
]


def connect(host, data):
    connection = socket.create_connection(("127.0.0.1", host.port), 60)
    connection.sendall(data)
    return connection


def test_malformed_requests_are_refused_and_change_nothing(host):
    one, _two, _watcher = host.game()
    for route in ("fire", "place", "name"):
        for body in BODIES:
            reply = HTTP.post(f"{one.link}/{route}?round=1&after=1", content=body)
            assert (reply.status_code, reply.json()["error"]) == (400, "bad_request"), body
    for query in ("", "round=1", "after=1", "round=1&after=-1", "round=1&after=" + "9" * 5000):
        assert HTTP.post(f"{one.link}/surrender?{query}").status_code == 400
    assert one.post("surrender", after=2).json()["error"] == "conflict"
    assert one.post("fire", cell="Z99").json()["error"] == "bad_cell"
    assert {one.post("name", name=name).json()["error"] for name in (" ", "n" * 256)} == {
        "bad_name"
    }
    assert one.get("fire").status_code == 405
    other = HTTP.get(f"{one.link}/state", headers={"Sb-Protocol": "2"})
    assert other.json()["error"] == "other_version"
    assert one.get().json()["version"] == 1


@pytest.mark.parametrize(
    ("rest", "status"),
    [
        (b"Content-Length: 999999999999\r\n\r\n", b"413"),
        (b"Transfer-Encoding: chunked\r\n\r\n1388\r\n" + b" " * 5000 + b"\r\n", b"413"),
        (b"Content-Length: 5\r\n\r\n{", b"408"),
        (b"Long: " + b"a" * 17_000, b"400"),
        (b"Never: ends", b""),
    ],
    ids=["declared", "chunked", "slow body", "long head", "slow head"],
)
def test_a_huge_or_slow_request_is_refused_without_its_end(host, monkeypatch, rest, status):
    one, _two, _watcher = host.game()
    monkeypatch.setattr(limits, "PATIENCE", 0.5 if status in (b"408", b"") else 60)
    head = f"POST /g/{one.secret}/surrender?round=1&after=1 HTTP/1.1\r\nHost: h\r\n".encode()
    with connect(host, head + rest) as connection:
        assert connection.recv(12)[9:] == status


def test_idle_connections_give_way_to_a_move(host, monkeypatch):
    one, _two, _watcher = host.battle()
    monkeypatch.setattr(limits, "IDLE_CONNECTIONS", 5)
    monkeypatch.setattr(limits, "PATIENCE", 600)
    with ExitStack() as stack:
        idle = [stack.enter_context(connect(host, b"")) for _n in range(10)]
        assert one.post("fire", cell="A1").status_code == 200
        assert idle[0].recv(1) == b""


def test_a_connection_is_closed_when_idle_after_a_reply_but_not_while_it_streams(host):
    one, two, _watcher = host.game()
    stream = one.stream()
    next(stream)
    with connect(host, f"GET /g/{two.secret}/state HTTP/1.1\r\nHost: h\r\n\r\n".encode()) as idle:
        assert idle.recv(12)[9:] == b"200"
        idle.sendall(b"GET")  # A request that has begun is one that uvicorn would wait for.
        with suppress(ConnectionResetError):
            until(lambda: not idle.recv(2**16))
    two.post("surrender")
    assert next(stream)["winner"] == 1


def test_a_connection_past_the_systems_limit_is_closed_and_the_games_go_on(host, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CONNECTIONS", 1)
    monkeypatch.setattr(limits, "PATIENCE", 600)
    stream = host.game()[1].stream()
    next(stream)
    with connect(host, b"") as one_more:
        assert one_more.recv(1) == b""
    HostedSaves(host.store).open().surrender()
    assert next(stream)["winner"] == 2


def test_a_link_used_too_often_and_guesses_hold_up_no_other(host, monkeypatch):
    monkeypatch.setattr(limits, "RATE", 0)
    monkeypatch.setattr(limits, "BURST", 3)
    monkeypatch.setattr(limits, "WORK_PER_REQUEST", 60)
    host.stop()
    one, two, _watcher = host.start().game()
    assert [two.get().status_code for _n in range(5)] == [200] * 3 + [429] * 2
    assert [Caller(f"{one.link}0").get().status_code for _n in range(4)][-1] == 429
    assert one.post("place", after=1, auto=True).status_code == 200


def test_a_costly_request_counts_for_more(host, monkeypatch):
    monkeypatch.setattr(limits, "WORK_PER_REQUEST", 1e-9)
    one, _two, _watcher = host.game()
    shuffles = [one.post("place", after=1, auto=True, dry_run=True) for _n in range(10)]
    assert shuffles[-1].status_code == 429


def test_a_link_has_only_so_many_streams_at_a_time(host, monkeypatch):
    monkeypatch.setattr(limits, "SEAT_STREAMS", 1)
    one, _two, _watcher = host.game()
    first = one.stream()
    next(first)
    assert one.get("events").status_code == 429
    first.close()

    def opens():
        with HTTP.stream("GET", f"{one.link}/events") as reply:
            return reply.status_code == 200

    until(opens)


def test_no_link_can_make_the_save_file_grow_for_ever(host, monkeypatch):
    for name, most in {"MOST_EVENTS": 15, "MOST_NAMES": 1, "MOST_ROUNDS": 1}.items():
        monkeypatch.setattr(f"seabattle.hosting.rounds.{name}", most)
    one, _two, _watcher = host.game()
    shuffles = [one.post("place", clear=True, auto=True).status_code for _n in range(3)]
    names = [one.post("name", name=name).status_code for name in "AB"]
    assert (shuffles, names) == ([200, 200, 409], [200, 409])
    assert one.post("place", confirm=True).status_code == one.post("surrender").status_code == 200
    assert one.post("rematch").json()["error"] == "too_many_moves"
