"""One damaged game is named, and never blocks the others."""

import pytest

from tests.samples import sql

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
def three_games(sb, fleets):
    for _ in range(3):
        sb("new", "--mode", "hvh", *fleets)
        sb("fire", "A1")
        sb("surrender")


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
    assert sb("stats", "--json").json.items() >= {"games": 2, "damaged": [2]}.items()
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
