"""`sb host`, and the other commands in the host's own save file."""

import asyncio
import json
import re
import socket
from types import SimpleNamespace

import pytest

from seabattle.games.session import Placement
from seabattle.hosting.hosted_saves import HostedSaves
from seabattle.hosting.register import load_register
from seabattle.hosting.server import addresses
from seabattle.store.database import Store
from tests.hosting.hosts import Caller, Host, timeless
from tests.samples import FLEET, FLEET2

LOOPBACK = ("--bind", "127.0.0.1")


@pytest.mark.slow
def test_a_host_that_is_killed_has_lost_nothing_and_keeps_its_links(start_sb, sb, fleets):
    first = start_sb("host", "--json", *LOOPBACK, "--port", 0, "--games", 2, *fleets[:2])
    served = [json.loads(first.stdout.readline()) for _game in range(2)]
    assert [list(game) for game in served] == [["game", "links", "watch"]] * 2
    two = Caller(served[1]["links"]["2"])
    acknowledged = two.post("place", auto=True, confirm=True).json()
    assert sb("host", *LOOPBACK, "--json").error == "port_taken"
    added = sb("host", "--add", "--json", "--rules", "quick").json
    assert Caller(added["watch"]).get().json()["rules"]["size"] == 7
    first.kill()
    assert first.communicate() == ("", "")

    again = start_sb("host", "--json", *LOOPBACK, "--game", 1)
    assert json.loads(again.stdout.readline()) == served[0]
    assert timeless(two.get(after=12).json()) == timeless(acknowledged)


@pytest.mark.slow
def test_a_host_that_plays_and_leaves_tells_the_guest_the_end_first(start_sb, db):
    url = ("--url", "https://example.org/sb/")
    host = start_sb("host", "--plain", *LOOPBACK, "--port", 0, *url)
    *_others, link = (
        next(line for line in host.stdout if "/g/" in line).strip() for _n in range(3)
    )
    assert link.startswith("https://example.org/sb/g/")
    port = load_register(Store(db)).port
    stream = Caller(link.replace("https://example.org/sb", f"http://127.0.0.1:{port}")).stream()
    next(stream)
    _out, err = host.communicate("surrender\n", 60)
    assert list(stream)[-1]["winner"] == 2
    assert "“sb host --game 1 --bind 127.0.0.1 --url https://example.org/sb”" in err


@pytest.mark.parametrize(
    "options", ["--seed 1", "--fleet2 f", "--game 1 --size 7", "--url ftp://a", "--add --port 1"]
)
def test_options_that_do_not_suit_a_host_are_refused(sb, options):
    assert sb("host", *LOOPBACK, *options.split()).status == 2


def test_run_again_in_a_script_the_host_names_the_unfinished_games(host_briefly, sb):
    assert host_briefly("--json").err == ""
    again = host_briefly("--json")
    assert again.json["game"] == 2
    assert "1 hosted game is unfinished: 1." in again.err
    assert "“sb host --game 1 --bind 127.0.0.1”" in again.err
    assert "unfinished: 1, 2." in host_briefly().err
    sb("surrender", "--game", 1)
    sb("exclude", 2)
    sb("surrender", "--game", 3)
    assert host_briefly("--json").err == ""


def test_run_again_on_a_terminal_the_host_offers_to_go_on(host_briefly, sb, terminal):
    first = host_briefly("--no-play")
    again = host_briefly("--no-play", stdin="\n")
    assert ("Go on with game 1" in again.err, again.out) == (True, first.out)
    assert "“sb resume 1”" in host_briefly("--games", 2, stdin="н\n").err
    sb("new")
    class_again = host_briefly("--games", 2, stdin="y\n")
    assert re.findall(r"Game (\d)", class_again.out) == ["2", "3"]
    assert [game["current"] for game in sb("list", "--json").json_lines] == [0, 0, 1, 0]


def test_the_server_does_not_run_on_the_systems_default_loop(store, monkeypatch):
    monkeypatch.setattr(asyncio.events, "new_event_loop", None)
    with Host(store) as host:
        assert host.game()[0].get().status_code == 200


def test_an_ordinary_game_cannot_be_hosted(sb):
    sb("new", "--mode", "hvh")
    assert sb("host", *LOOPBACK, "--game", 1, "--json").error == "not_hosted"
    assert sb("links", "--json").error == "not_hosted"


COMMANDS = [
    *("show", "replay --boards", "list", "review", "stats", "verify", "hint", "resume 1"),
    *("export", "export --reveal", "export --all --reveal", "export --all --finished"),
    *("resume 1 --player 2", "fire J8", "fire J7"),
    *(
        f"{name} --player 2"
        for name in ("show", "replay", "surrender", "fire A1", "hint", "place J9")
    ),
]


@pytest.mark.slow
def test_no_command_of_the_hosts_sees_or_moves_for_the_guest(sb, db):
    told = []
    for fleet in (FLEET, FLEET2):
        db.unlink(missing_ok=True)
        with Host(Store(db)) as host:
            one, two, _watcher = host.game()
            one.place(FLEET)
            two.place(fleet)
        said = [sb(*line.split(), *more) for line in COMMANDS for more in ([], ["--json"])]
        assert {outcome.error for outcome in said[-11::2]} == {"not_your_seat"}
        assert sb("play", "--player", 2).status == 1
        told.append(re.sub(r"[0-9a-f-]{36}|[\d-]{10}[ T][\d:.]+", "", str(said)))
    assert told[0] == told[1]


def test_the_guests_link_gives_no_seat_in_the_hosts_own_save_file(host, sb):
    one, two, _watcher = host.game()
    assert sb("join", two.link, "--json").error == "not_your_seat"
    assert sb("join", one.link, "--name", "Bob", "--json").json["seats"][0]["name"] == "Bob"


def test_the_hosts_move_is_not_refused_because_the_guest_has_placed_meanwhile(host, store):
    _one, two, _watcher = host.game()
    session = HostedSaves(store).open()
    two.place(FLEET2)
    session.place(Placement(auto=True))
    assert session.snapshot.view.turn == 1


def test_rematch_of_a_local_game_has_the_same_players_and_the_other_one_first(sb):
    sb("new", "--mode", "hvh", "--name", "Ann", "--rules", "quick")
    assert sb("rematch", "--json").error == "unfinished"
    sb("surrender")
    game = sb("rematch", "--json").json
    assert (game["seats"][0]["name"], game["rules"]["size"], game["turn"]) == ("Ann", 7, 2)


def test_with_no_address_the_host_asks_for_every_interface(monkeypatch):
    monkeypatch.setattr("socket.create_server", lambda address, **options: (address, options))
    for both in (True, False):
        monkeypatch.setattr("socket.has_dualstack_ipv6", lambda both=both: both)
        family = socket.AF_INET6 if both else socket.AF_INET
        assert addresses.listen(None, 1) == (("", 1), {"family": family, "dualstack_ipv6": both})


def interfaces(monkeypatch, **named):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])
        for name, ips in named.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)


@pytest.mark.parametrize(
    "name", ["bridge100", "bridge102", "vnic0", "mpqemubr0", "Hyper-V Virtual Ethernet Adapter"]
)
def test_a_virtual_machines_adapter_does_not_win_the_link(monkeypatch, name):
    interfaces(monkeypatch, **{name: ["192.168.64.1"]}, en0=["10.0.0.7"], bridge0=["10.1.0.1"])
    hosts = ["10.0.0.7", "10.1.0.1", "192.168.64.1"]
    assert addresses.bases("::", 80) == [f"http://{each}:80" for each in hosts]


def test_links_name_the_likeliest_of_this_machines_own_addresses_first(monkeypatch):
    interfaces(
        monkeypatch,
        lo=["127.0.0.1", ("::1", 0, 0)],
        docker0=["172.17.0.1"],
        tun0=["10.8.0.2"],
        wlan0=[("fe80::1", 0, 3), ("fd00::5", 0, 0), "192.168.1.5"],
    )
    hosts = ["192.168.1.5", "10.8.0.2", "[fd00::5]", "172.17.0.1"]
    assert addresses.bases("::", 80) == [f"http://{each}:80" for each in hosts]
    assert "http://[fd00::5]:80" not in addresses.bases("0.0.0.0", 80)
    assert addresses.bases("10.8.0.2", 80) == ["http://10.8.0.2:80"]
    interfaces(monkeypatch, lo=["127.0.0.1"])
    assert addresses.bases("::", 80) == ["http://127.0.0.1:80"]
