"""A joined game behaves as a local one does, and comes home when it is over."""

import socket
import stat
import sys

import pytest

from seabattle.errors import SeaBattleError
from seabattle.hosting.hosted_saves import HostedSaves
from seabattle.hosting.links import Link
from seabattle.rules.cells import Cell
from seabattle.store.database import Store
from tests.hosting.hosts import ships, until
from tests.samples import FLEET, FLEET2, decks, water


@pytest.fixture
def saves(tmp_path):
    return HostedSaves(Store(tmp_path / "guest" / "games.db"))


@pytest.mark.slow
def test_a_whole_game_one_move_a_command(host, sb, guest, tmp_path):
    guest("new", "--seed", 1)
    local = guest("export", "--reveal").out
    _one, two, _watcher = host.game(names=("Bob", None))
    joined = guest("join", two.link, "--name", "Ann", "--json").json
    assert (joined["id"], joined["seat"], joined["seats"][1]["name"]) == (2, 2, "Ann")
    assert guest("place", "A1", "A2", "--json").error == "bad_fleet"
    assert sb("place", "A1-A4").status == guest("place", *ships(FLEET2)).status == 0
    assert guest("show", "--json").json["unplaced"]["1"] == [3, 3, 2, 2, 2, 1, 1, 1, 1]
    assert guest("fire", "A1", "--json").error == "still_placing"
    sb("place", *ships(FLEET)[1:])
    assert guest("fire", "A1", "--json").error == "not_your_turn"
    assert guest("show", "--player", 1, "--json").error == "not_your_seat"
    sb("fire", water(FLEET2)[0])
    hinted = guest("hint", "--json").json["advice"]["cell"]
    assert sb("replay", "--json").json_lines[-1]["cell"] == hinted
    assert guest("review", "--json").status == guest("export", "--reveal").status == 1
    assert guest("verify").status == 0
    assert guest("stats", "--json").json["damaged"] == []
    for cell in decks(FLEET):
        assert guest("fire", cell, "--json").json_lines[0]["cell"] == cell
    host.stop()

    assert "You win!" in guest("show").out
    theirs = [line | {"game": 2} for line in sb("export").json_lines[1:]]
    assert guest("export").json_lines[1:] == theirs
    assert (guest("stats", "--json").json["wins"], sb("stats", "--json").json["wins"]) == (1, 0)
    assert guest("stats", "--name", "Ann", "--json").json["games"] == 1
    assert guest("verify").status == 0
    assert guest("export", 1, "--reveal").out == local


@pytest.mark.parametrize(
    "command", ["list", "stats", "review", "show", "export --all", "fire A1", "new", "verify"]
)
def test_the_next_command_brings_home_a_game_that_the_other_has_ended(host, guest, command):
    one, two, _watcher = host.battle()
    guest("join", two.link)
    one.post("surrender")
    assert guest(*command.split()).status == (1 if command == "fire A1" else 0)
    host.stop()
    assert guest("show", "--game", 1, "--json").json["winner"] == 2


def test_while_the_host_is_away_commands_say_so_and_the_list_works(host, guest, impatient):
    _one, two, _watcher = host.battle()
    guest("join", two.link)
    host.stop()
    for command in ("show", "surrender", "replay", "hint"):
        refused = guest(command, "--json")
        assert (refused.error, two.secret in refused.err) == ("host_away", False)
    assert guest("list", "--json").json["phase"] == "battle"
    assert guest("new").status == guest("resume", 1).status == 0


def test_a_session_waits_for_its_host_and_catches_up_by_itself(host, sb, saves):
    _one, two, _watcher = host.battle()
    session = saves.join(Link.parse(two.link))
    host.stop()
    until(lambda: not session.refresh() and session.away)
    sb("fire", water(FLEET2)[0])
    host.start()
    assert [entry.seq for entry in until(session.refresh)] == [24]
    assert [entry.seq for entry in session.fire(Cell(0, 0))] == [25]
    sb("surrender")
    sb("rematch")
    until(lambda: session.refresh() is not None and session.snapshot.presence.rematch_offered)
    assert session.snapshot.view.ending.winner == 2
    assert (session.rematch().snapshot.id, saves.current_id()) == (2, 2)


def test_a_move_whose_answer_is_lost_is_sent_again_and_played_once(host, guest, proxy, sb):
    one, _two, _watcher = host.battle()
    guest("join", proxy.link(one))
    lost = []
    proxy.change = lambda path, news: lost.append(1) if "fire" in path and not lost else news
    assert [line["seq"] for line in guest("fire", "C1", "--json").json_lines] == [24]
    assert (lost, sb("show", "--json").json["events"]) == ([1], 24)


def test_the_same_link_leads_to_the_rematch_and_a_new_one_to_the_same_game(host, guest, sb):
    one, two, _watcher = host.battle()
    guest("join", two.link)
    one.post("surrender")
    one.post("rematch")
    new = sb("links", "--replace", 2, "--json").json["links"]["2"]
    assert guest("show", "--json").error == "bad_link"
    for _time in range(2):
        assert guest("join", "-", "--json", stdin=f"<{new}/>\r\n".encode("utf-16")).json["id"] == 2
    assert [game["phase"] for game in guest("list", "--json").json_lines] == ["placing", "over"]
    guest("surrender")
    assert guest("rematch", "--json").json["id"] == sb("rematch", "--game", 2, "--json").json["id"]


def test_a_watcher_sees_no_fleet_makes_no_move_and_wins_nothing(host, guest):
    _one, two, watcher = host.battle()
    assert "S" not in str(guest("join", watcher.link, "--json").json["boards"])
    assert guest("fire", "A1", "--json").error == "watching"
    two.post("surrender")
    assert guest("stats", "--json").json["games"] == 0
    assert guest("show", "--json").json["winner"] == 1


def test_watching_ones_own_game_keeps_the_seat(host, guest):
    _one, two, watcher = host.battle()
    guest("join", two.link)
    assert guest("join", watcher.link, "--json").json["seat"] == 2


@pytest.mark.slow
def test_the_prompt_loop_says_that_it_waits_and_then_makes_the_move(host, start_sb, tmp_path):
    one, _two, _watcher = host.battle()
    loop = start_sb("--db", tmp_path / "guest.db", "join", one.link, "--plain")
    assert any("your shot" in line for line in loop.stdout)
    host.stop()
    assert "Waiting for the host…\n" in loop.stdout
    print("name Bob", "C1", "surrender", sep="\n", file=loop.stdin, flush=True)
    host.start()
    assert "Bob fires at C1: sunk\n" in loop.stdout
    assert (loop.wait(60), one.get().json()["version"]) == (0, 27)


def test_a_listener_joins_in_the_prompt_loop_also_on_a_terminal(host, guest, monkeypatch):
    for module in ("two_machines", "prompt_loop"):
        monkeypatch.setattr(f"seabattle.cli.{module}.is_interactive", lambda: True)
    monkeypatch.setattr("seabattle.tui.application.play_full_screen", None)
    assert "your shot" in guest("--brief", "join", host.battle()[0].link, stdin="quit").out


def test_a_host_that_takes_the_call_and_says_nothing_is_away(guest, impatient):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        link = f"http://127.0.0.1:{silent.getsockname()[1]}/g/1234"
        assert guest("join", link, "--json").error == "host_away"


@pytest.mark.parametrize("name", ["absent.pem", "text.pem", "."])
def test_a_wrong_file_of_certificates_is_named(host, guest, monkeypatch, tmp_path, name):
    (tmp_path / "text.pem").write_text("This is no certificate.")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / name))
    link = host.game()[1].link
    refused = guest("join", link.replace("http:", "https:"), "--json")
    assert (refused.error, "SSL_CERT_FILE names" in refused.err) == ("bad_certificate", True)
    assert guest("join", link).status == 0


def test_a_finished_game_may_also_come_home_by_an_export(host, guest, sb, tmp_path):
    _one, two, _watcher = host.battle()
    guest("join", two.link)
    sb("surrender")
    host.stop()
    sb("export", "--output", tmp_path / "game.jsonl")
    assert guest("import", tmp_path / "game.jsonl", "--json").json["continued"] == [1]
    assert "You win!" in guest("show").out


def test_a_name_stays_text(host, guest):
    one, two, _watcher = host.game()
    one.post("name", name="\x1b[2J\ud800{x}\n")
    shown = guest("join", two.link).out + guest("replay").out + guest("list").out
    assert ("\x1b" in shown, r"\x1b[2J\ud800{x}" in shown) == (False, True)


def test_a_secret_is_in_no_output_and_in_no_file_that_others_can_read(host, guest, sb, tmp_path):
    callers = host.battle()
    guest("join", callers[1].link)
    guest("surrender")
    commands = [["show"], ["list"], ["replay", "--json"], ["export", "--all"]]
    said = "".join(run(*command).out for run in (sb, guest) for command in commands)
    assert not any(caller.secret in said for caller in callers)
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    holders = [
        path for path in files if any(c.secret.encode() in path.read_bytes() for c in callers)
    ]
    assert sorted(path.parent.name for path in holders) == ["games.db.links"] * 4
    if sys.platform != "win32":
        assert {stat.S_IMODE(path.stat().st_mode) for path in holders} == {0o600}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "ftp://a/g/1",
        "http://a/",
        "a/g/",
        "http://u@a/g/1",
        "a/g/1 2",
        "a:99999/g/1",
        "[:::]/g/1",
    ],
)
def test_what_is_no_whole_link_is_refused(text):
    with pytest.raises(SeaBattleError, match="not a whole link"):
        Link.parse(text)
