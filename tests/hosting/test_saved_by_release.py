"""What version 1.1 saved of hosted and joined games opens whole, even with a damaged note.

In the host's file, game 1 is Bob's own, with the guest's link replaced once. Games 2 to 4 are a
class, game 5 is the rematch of game 2, and game 6 was added later. The guest has joined game 1.
"""

import json
import re
from pathlib import Path

import pytest

from seabattle.store.database import Store
from tests.hosting.hosts import Caller, Host, damage
from tests.samples import sql

DATA = Path(__file__).parents[1] / "data" / "release-2-hosting"
LINKS = json.loads((DATA / "links.json").read_text("utf-8"))
SEATS = [1, None, None, None, None, 1]
REPLACEMENT = 18
"""The number of the host's note that replaced the guest's link."""


def states(side):
    return list(map(json.loads, (DATA / f"{side}-states.jsonl").read_text("utf-8").splitlines()))


def at(host, link):
    """Give the same link with the address of the test's own host."""
    return re.sub("http://[^/]+", host.base, link)


def restore(side, db, move=str):
    """Make the save file and its folder of secrets, with `move` applied to each secret."""
    (folder := db.with_name(f"{db.name}.links")).mkdir(parents=True)
    sql(db, (DATA / f"{side}.sql").read_text("utf-8"))
    for name, secret in LINKS[f"{side}.db.links"].items():
        (folder / name).write_text(move(secret))


def seats(sb):
    return [game["seat"] for game in sb("list", "--json").json_lines][::-1]


@pytest.fixture
def host(db):
    restore("host", db)
    with Host(Store(db)) as running:
        yield running


@pytest.fixture
def guest_db(host, tmp_path):
    restore("guest", path := tmp_path / "guest" / "games.db", lambda link: at(host, link))
    return path


def test_the_hosts_own_games_open_as_they_did_and_the_class_as_a_watcher_sees_it(host, sb):
    for before, seat in zip(states("host"), SEATS, strict=True):
        now = sb("show", "--game", before["id"], "--json").json
        if not seat and before["phase"] != "over":
            before["boards"]["1"] = [row.replace("S", ".") for row in before["boards"]["1"]]
        assert {key: now[key] for key in before} == before | {"seat": seat}
    assert sb("stats", "--json").json["games"] == 0
    assert sb("verify").status == 0


def test_the_class_is_nobodys_after_an_export_and_an_import(host, sb, guest, tmp_path):
    sb("export", "--all", "--output", tmp_path / "all.jsonl")
    assert guest("import", tmp_path / "all.jsonl", "--json").json["added"] == [1]
    assert (seats(guest), guest("stats", "--json").json["games"]) == ([None], 0)


def test_the_games_go_on_by_their_old_links(host, sb, guest, guest_db):
    for printed in LINKS["printed"]:
        shown = sb("links", printed["game"], "--json").json
        assert shown == json.loads(re.sub("http://[^/]+", host.base, json.dumps(printed)))
    assert Caller(at(host, LINKS["replaced"])).get().json()["error"] == "bad_link"
    pupil = Caller(at(host, LINKS["printed"][1]["links"]["2"]))
    assert pupil.post("place", round=2, auto=True, confirm=True).json()["action"] == "fire"
    (before,) = states("guest")
    assert before.items() <= guest("show", "--json").json.items()
    assert guest("fire", "A2").status == sb("surrender", "--game", 1).status == 0
    assert guest("stats", "--json").json["wins"] == 1


def test_their_players_were_last_seen_at_their_last_moves_and_get_a_fair_chance(host, sb):
    moves = [line for line in sb("replay", 1, "--json").json_lines if line.get("player") == 2]
    assert sb("show", "--game", 1, "--json").json["presence"]["2"] == {
        "connected": False,
        "last_seen": moves[-1]["at"][:19] + ".000000Z",
    }
    assert sb("abandon", "--game", 1, "--json").error == "not_abandoned"
    assert sb("abandon", "--game", 3, "--json").json_lines[0]["player"] is None


@pytest.mark.parametrize("seq", [1, 2, 3, 6, 7, 8, 19, 20])
def test_a_damaged_note_of_the_host_is_named_and_costs_no_game(db, sb, seq):
    restore("host", db)
    damage(db, "hosting", seq, data="{")
    listed = sb("list", "--json")
    assert f"note {seq} of" in listed.err
    # Without its first note, a single game's fleet is shown only when it is asked for.
    expected = {2: [None, *SEATS[1:]], 20: [*SEATS[:-1], None]}.get(seq, SEATS)
    assert [game["seat"] for game in listed.json_lines][::-1] == expected
    assert sb("show", "--game", 1, "--player", 1, "--json").json["seat"] == 1
    assert f"note {seq} of" in sb("verify").out
    assert {line["game"] for line in sb("export", "--all", "--reveal").json_lines[1:]} == {2}
    with Host(Store(db)) as host:
        told = [Caller(at(host, game["links"]["2"])).get().json() for game in LINKS["printed"]]
    assert [news["round"] for news in told] == [1, 2, 1, 1, 1]


@pytest.mark.parametrize("fault", [{"data": "{"}, {"data": "{}"}, {"type": "?"}, {}])
def test_a_damaged_replacement_does_not_bring_the_old_link_back(db, sb, fault):
    restore("host", db)
    damage(db, "hosting", REPLACEMENT, **fault)
    with Host(Store(db)) as host:
        assert Caller(at(host, LINKS["replaced"])).get().json()["error"] == "bad_link"
        renewed = sb("links", 1, "--json")
        assert "no longer work" in renewed.err
        assert Caller(renewed.json["links"]["2"]).get().json()["seat"] == 2
    assert seats(sb) == SEATS


@pytest.mark.parametrize("copy", [1, 2])
def test_a_replacement_made_today_survives_the_loss_of_one_note(host, db, sb, copy):
    old = sb("links", 3, "--json").json["links"]
    new = sb("links", 3, "--replace", 2, "--json").json["links"]
    host.stop()
    damage(db, "hosting", 24 + copy, data="{", type="?")
    host.start()
    assert [Caller(link).get().status_code for link in (*old.values(), new["2"])] == [200, 404, 200]


@pytest.mark.parametrize(
    ("seq", "data"),
    [(2, "{"), (4, "{"), (7, "{}"), (5, '{"after": 13, "events": [{}], "players": {}}')],
)
def test_a_damaged_note_of_what_the_guest_saw_is_made_up_for(host, guest, guest_db, seq, data):
    damage(guest_db, "joined/1", seq, data=data)
    assert f"note {seq} of" in guest("verify").out
    assert states("guest")[0].items() <= guest("show", "--json").json.items()
    host.stop()
    assert guest("list", "--json").json["events"] == 26


def test_a_damaged_note_of_the_joining_costs_only_the_link(host, guest, guest_db):
    damage(guest_db, "joined/1", 1, data="{")
    listed = guest("list", "--json")
    assert (listed.json["seat"], listed.json["events"], "note 1 of" in listed.err) == (2, 26, True)
    assert guest("show", "--json").error == "bad_link"
    guest("join", at(host, LINKS["printed"][0]["links"]["2"]))
    assert guest("fire", "A2").status == 0
