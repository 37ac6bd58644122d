"""The host's own seat: none in a class, and seat 1 of a single game unless it was given away."""

import json
import re

import pytest

from seabattle.games.starting import Options
from seabattle.hosting.hosted_saves import HostedSaves
from seabattle.hosting.register import HostRole
from seabattle.hosting.rounds import host_games
from seabattle.store.database import Store
from tests.hosting.hosts import Caller, Host, damage
from tests.samples import FLEET, FLEET2

LOOKS = [
    *("show", "show fleet", "replay --boards", "list", "stats", "resume 1", "review", "links"),
    *("export --reveal", "export --all --reveal", "play --plain", "resume 1 --player 1"),
]
MOVES = ["fire J8", "place --auto", "hint", "surrender"]


def hosted_class(sb, host, *options):
    """Add two games for a class, and give the callers of each game's two seats."""
    games = sb("host", "--add", "--json", "--games", 2, *options).json_lines
    return [[Caller(link) for link in game["links"].values()] for game in games]


def seats(sb):
    return [game["seat"] for game in sb("list", "--json").json_lines][::-1]


@pytest.mark.slow
@pytest.mark.parametrize("role", [HostRole.WATCHES, HostRole.SERVES])
def test_no_command_shows_a_fleet_to_a_host_who_gave_both_links_away(sb, db, role):
    told = []
    for fleet in (FLEET, FLEET2):
        db.unlink(missing_ok=True)
        with Host(Store(db)) as host:
            one, two, _watcher = host.game(role)
            one.place(fleet)
            two.place(fleet)
        looks = LOOKS if role is HostRole.WATCHES else LOOKS[:-1]
        said = str([sb(*line.split(), stdin="fleet\nJ8\nhint\n") for line in looks])
        assert "(you)" not in said
        assert sb("show", "--json").json["events"] == 23
        told.append(re.sub(r"http\S+|[0-9a-f-]{36}|[\d-]{10}[ T][\d:.]+", "", said))
    assert told[0] == told[1]


def test_the_host_of_a_class_makes_no_move_and_takes_no_seat(host, sb):
    (one, two), _other = hosted_class(sb, host)
    one.place(FLEET)
    two.place(FLEET2)
    assert {sb(*line.split(), "--json").error for line in MOVES} == {"watching"}
    for line in ("show", "replay", *MOVES):
        assert sb(*line.split(), "--player", 1, "--json").error == "not_your_seat"
    assert {sb("join", each.link, "--json").error for each in (one, two)} == {"not_your_seat"}
    assert sb("join", sb("links", "--json").json["watch"], "--json").json["seat"] is None
    assert one.get().json()["version"] == 23


def test_a_class_and_its_rematches_are_not_the_hosts_games_even_after_an_import(
    host, sb, guest, tmp_path
):
    (one, two), _other = hosted_class(sb, host)
    two.post("surrender")
    assert sb("rematch", "--json").error == "watching"
    one.post("rematch")
    assert sb("rematch", "--json").json["id"] == 3
    two.post("surrender", round=2)
    sb("export", "--all", "--output", tmp_path / "all.jsonl")
    guest("import", tmp_path / "all.jsonl")
    for run in (sb, guest):
        assert set(seats(run)) == {None}
        assert run("stats", "--json").json["games"] == 0
        assert "You win" not in run("show", "--game", 1).out
    guest("new", "--db", empty := tmp_path / "empty.db")
    assert (
        sb("train", "--json", "--seed", 1).out
        == sb("train", "--json", "--seed", 1, "--db", empty).out
    )


def test_a_class_is_only_served_when_it_goes_on_at_a_terminal(host_briefly, terminal, monkeypatch):
    monkeypatch.setattr("seabattle.cli.two_machines.play_interactively", None)
    host_briefly("--games", 2)
    assert "Send this link to player 1" in host_briefly("--game", 2).out


@pytest.mark.parametrize(("stream", "seq"), [("seats", 1), ("hosting", 2), ("hosting", 3)])
def test_a_damaged_note_gives_the_host_of_a_class_no_seat(host, sb, db, stream, seq):
    for one, _two in hosted_class(sb, host):
        one.place(FLEET)
    damage(db, stream, seq, data="{")
    assert seats(sb) == [None, None]


def test_in_a_class_a_link_is_replaced_only_in_a_game_that_is_named(host, sb, request):
    (_one, first), (_other, second) = hosted_class(sb, host)
    refused = sb("links", "--replace", 2, "--json")
    assert (refused.error, "1, 2" in json.loads(refused.err)["message"]) == ("which_game", True)
    request.getfixturevalue("terminal")
    assert sb("links", "--replace", 2, stdin="\n").status == 1
    assert (first.get().status_code, second.get().status_code) == (200, 200)
    assert "Which game" in sb("links", "--replace", 2, stdin="2\n").err
    assert (first.get().status_code, second.get().status_code) == (200, 404)


def test_a_host_who_only_serves_plays_from_another_terminal(host, sb):
    two = Caller(sb("host", "--add", "--json").json["links"]["2"])
    assert sb("show", "--json").json["seat"] == 1
    sb("place", "--auto")
    assert "S" in str(sb("show", "--json").json["boards"]["1"])
    two.post("surrender")
    assert sb("stats", "--json").json["wins"] == 1


def test_a_fleet_that_came_by_link_one_is_shown_when_the_host_asks_or_moves(host, sb, store):
    one, two, _watcher = host.game(HostRole.SERVES)
    session = HostedSaves(store).open()
    one.place(FLEET)
    two.place(FLEET2)
    session.refresh()
    assert session.snapshot.view.boards[1].ships is None
    assert sb("show", "--player", 1, "--json").json["seat"] == 1
    assert (sb("place", "--auto").status, seats(sb)) == (1, [None])
    assert (sb("fire", "B1").status, seats(sb)) == (0, [1])
    two.post("surrender")
    one.post("rematch")
    one.post("place", round=2, auto=True)
    assert seats(sb) == [1, 1]


def test_a_game_added_to_a_class_counts_only_if_the_host_moves_in_it(host, sb, store):
    host_games(store, Options(), HostRole.WATCHES, 2)
    host.game(HostRole.SERVES)[1].post("surrender")
    host.game(HostRole.SERVES)
    sb("surrender")
    stats = sb("stats", "--json").json
    assert (stats["games"], stats["wins"]) == (1, 0)
