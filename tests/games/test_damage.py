"""One damaged game or note is named, and never blocks the others."""

import json

import pytest

from seabattle.games.own_games import note_seat
from seabattle.rules.events import Mode, Player
from seabattle.store.notes import Note
from tests.samples import battle, sql

ROW = "WHERE game = 2 AND seq = 24"
DAMAGE = {
    "a false result": f"UPDATE events SET data = replace(data, 'hit', 'miss') {ROW}",
    "broken JSON": f"UPDATE events SET data = '{{' {ROW}",
    "the wrong JSON": f"UPDATE events SET data = '[]' {ROW}",
    "bytes that are not text": f"UPDATE events SET data = CAST(x'ff00fe' AS TEXT) {ROW}",
    "a blob": f"UPDATE events SET at = x'00' {ROW}",
    "an unknown type": f"UPDATE events SET type = 'torpedo' {ROW}",
    "a lost event": f"DELETE FROM events {ROW}",
    "no events": "DELETE FROM events WHERE game = 2",
}


@pytest.fixture
def three_games(sb, fleets, prepared):
    def build():
        for _ in range(3):
            sb("new", "--mode", "hvh", *fleets)
            sb("fire", "A1")
            sb("surrender")

    return prepared(build)


def test_a_sound_file_passes(sb, three_games):
    assert sb("verify", "--json").json.items() >= {"ok": True, "games": 3, "damaged": []}.items()


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_game_is_named_and_the_others_work(sb, db, three_games, damage):
    sql(db, f"DROP TRIGGER events_no_update; DROP TRIGGER events_no_delete; {DAMAGE[damage]}")
    verdict = sb("verify", "--json")
    assert (verdict.status, [game["id"] for game in verdict.json["damaged"]]) == (1, [2])
    assert "Game 2 is damaged" in sb("verify").out
    assert sb("show", "--game", 2).status == 1
    assert ["damaged" in game for game in sb("list", "--json").json_lines] == [False, True, False]
    assert sb("stats", "--json", "--review", 0).json.items() >= {"games": 2, "damaged": [2]}.items()
    rescued = sb("export", "--all", "--reveal")
    assert (rescued.status, {line["game"] for line in rescued.json_lines[1:]}) == (1, {1, 3})
    assert [sb(*command).status for command in (["show"], ["list"], ["new"])] == [0, 0, 0]


def test_a_lost_trigger_is_a_fault(sb, db, three_games):
    sql(db, "DROP TRIGGER events_no_delete")
    assert "events_no_delete" in sb("verify").out


def test_a_damaged_page_is_a_fault(sb, db, three_games):
    data = db.read_bytes()
    db.write_bytes(data[:-4096] + b"\xff" * 4096)
    verdict = sb("verify", "--json")
    assert verdict.status == 1
    assert verdict.json["faults"]


def test_verify_does_not_pass_a_file_that_is_not_there(sb, db):
    assert (sb("verify", "--json").error, db.exists()) == ("no_file", False)


def test_a_damaged_current_game_does_not_keep_anyone_from_playing(sb, db, three_games):
    sb("resume", 2)
    sql(db, f"DROP TRIGGER events_no_delete; {DAMAGE['a lost event']}")
    played = sb("play")
    assert "Game 2 is damaged" in played.err
    assert "Game 4: " in played.out


NOTE_DAMAGE = {
    "broken JSON": "data = '{'",
    "the wrong JSON": "data = '[]'",
    "a wrong field": """data = '{"game": 7}'""",
    "bytes that are not text": "data = CAST(x'ff00fe' AS TEXT)",
    "a wrong time": "at = x'00'",
    "an unknown type": "type = 'torpedo'",
}


def damage_note(db, stream, seq, damage):
    change = f"UPDATE notes SET {NOTE_DAMAGE[damage]} WHERE stream = '{stream}' AND seq = {seq}"
    sql(db, f"DROP TRIGGER notes_no_update; {change}")


@pytest.mark.parametrize("damage", NOTE_DAMAGE)
def test_a_damaged_exclusion_costs_that_exclusion_alone(sb, db, store, three_games, damage):
    with store.writing() as log:
        note_seat(log, log.uuid(3), Player.TWO)
    battle(Mode.HVC, ["G10"]).save(store)
    sb("surrender")
    sb("exclude", 1)
    sb("exclude", 2)
    damage_note(db, "exclusions", 1, damage)
    named = "note 1 of “exclusions”"

    listed = sb("list", "--json")
    assert [game["id"] for game in listed.json_lines] == [4, 3, 1]
    assert named in json.loads(listed.err)["message"]
    stats = sb("stats", "--review", 0)
    assert (stats.status, named in stats.err, named in sb("verify").out) == (0, True, True)
    rescued = sb("export", "--all", "--reveal")
    header, *events = rescued.json_lines
    assert (rescued.status, named in rescued.err) == (1, True)
    assert {line["game"] for line in events} == {1, 2, 3, 4}
    assert (len(header["excluded"]), header["seats"][0]["player"]) == (1, 2)
    assert "remembers 1 game" in sb("new").out


@pytest.mark.parametrize("stream", ["hosting", "accuracy", "seats", "joined/1", "new-game-form"])
def test_the_rescue_writes_every_game_whichever_note_is_damaged(sb, db, three_games, stream):
    sql(db, f"INSERT INTO notes VALUES ('{stream}', 1, 'x', 1, '2027-01-01T00:00:00Z', '{{')")
    assert f"note 1 of “{stream}”" in sb("verify").out
    rescued = sb("export", "--all", "--reveal")
    assert {line["game"] for line in rescued.json_lines[1:]} == {1, 2, 3}


def test_a_joined_game_whose_seat_is_lost_is_not_turned_into_a_loss(sb, db, store, three_games):
    with store.writing() as log:
        log.notes.append("joined/3", [Note("game_joined", {})])
        note_seat(log, log.uuid(3), Player.TWO)
    assert sb("stats", "--json", "--review", 0).json.items() >= {"games": 3, "wins": 1}.items()
    damage_note(db, "seats", 1, "broken JSON")
    assert sb("stats", "--json", "--review", 0).json.items() >= {"games": 2, "wins": 0}.items()
