"""The single commands, as a user or a script calls them."""

import json
from datetime import UTC, datetime

import pytest
from freezegun import freeze_time

from tests.samples import CROWDING, FLEET, FLEET2, decks, water

HEADER = "   A B C D E F G H I J"


def history(sb, *options):
    return sb("replay", "--json", *options).json_lines


def moves_of(sb):
    return [{k: v for k, v in e.items() if k not in ("at", "game", "uuid")} for e in history(sb)]


def test_a_new_game_is_ready_for_a_shot(sb):
    game = sb("new", "--json").json
    expected = {"id": 1, "mode": "hvc", "phase": "battle", "turn": 1, "winner": None}
    assert game.items() >= expected.items()
    assert "".join(game["boards"]["1"]).count("S") == 20
    assert game["boards"]["2"] == ["." * 10] * 10
    assert sb("show", "--json").json == game


def test_fire_shows_the_result_the_answer_and_both_boards(sb, fleets):
    sb("new", *fleets)
    lines = sb("fire", "b", "1").out.splitlines()
    assert lines[:2] == ["Game 1: Player 1 vs Computer (hard)", "Player 1 fires at B1: miss"]
    assert lines[2].startswith("Computer fires at ")
    assert f"{HEADER:36}{HEADER}" in lines
    assert any(line.endswith("1  . o . . . . . . . .") for line in lines)
    assert max(map(len, lines)) <= 80


def test_fire_prints_exactly_the_events_that_it_appended(sb, fleets):
    sb("new", *fleets)
    before = len(history(sb))
    events = sb("fire", "B1", "--json").json_lines
    assert events == history(sb)[before:]
    assert events[0].items() >= {"type": "shot", "player": 1, "cell": "B1", "turn": 2}.items()
    assert events[-1].items() >= {"player": 2, "result": "miss", "turn": 1}.items()


def test_a_repeated_shot_costs_nothing(sb):
    sb("new")
    sb("fire", "B1")
    before = history(sb)
    refused = sb("fire", "B1", "--json")
    assert (refused.status, refused.out, refused.error) == (1, "", "already_shot")
    assert history(sb) == before
    assert sb("show", "--json").json["turn"] == 1


def test_sinking_the_fleet_wins(sb, fleets):
    sb("new", *fleets)
    assert "You win!" in [sb("fire", cell).out for cell in decks(FLEET2)][-1]
    assert history(sb)[-1].items() >= {"winner": 1, "reason": "fleet_sunk"}.items()
    assert sb("fire", "B1", "--json").error == "game_over"


def test_surrender_reveals_the_ships(sb, fleets):
    sb("new", *fleets)
    out = sb("surrender").out
    assert "What a shame…" in out
    assert "10 S S S . . . S S S S" in out
    assert [event["type"] for event in history(sb)[-2:]] == ["surrendered", "game_ended"]


def test_solo_prints_the_classic_marks_and_json_the_full_set(sb, fleets):
    sb("new", "--mode", "solo", *fleets[2:])
    assert "1  . . x . . . . . . ." in sb("fire", "C1").out
    assert sb("show", "--json").json["boards"]["2"][:2] == [".-#-......", ".---......"]


def test_two_people_each_fire_on_their_own_turn(sb, fleets, monkeypatch):
    sb("new", "--mode", "hvh", *fleets)
    assert sb("fire", "B1", "--player", 2, "--json").error == "not_your_turn"
    assert sb("--player", 1, "fire", "B1").status == 0
    monkeypatch.setenv("SB_PLAYER", "2")
    assert sb("fire", "D6", "--json").json["result"] == "sunk"
    assert sb("surrender", "--player", 1, "--json").json_lines[-1]["winner"] == 2


@pytest.mark.slow
def test_computers_play_to_the_end_or_by_steps_with_the_same_result(sb):
    options = ["--mode", "cvc", "--level", "easy", "--level2", "normal", "--seed", 5]
    assert sb("new", *options, "--json").json["phase"] == "over"
    at_once = moves_of(sb)
    assert sb("new", *options, "--paused", "--json").json["shots"] == {"1": 0, "2": 0}
    assert [len(sb("step", *count, "--json").json_lines) for count in ([], [7])] == [1, 7]
    sb("step", 1000)
    assert moves_of(sb) == at_once


def test_a_seed_repeats_the_game_and_no_seed_does_not(sb):
    def game(*options):
        sb("new", "--first", "random", *options)
        for cell in ("A1", "E5", "J10"):
            sb("fire", cell)
        sb("surrender")
        return moves_of(sb)[1:]

    assert game("--seed", 0) == game("--seed", 0) != game("--seed", 1)
    assert game() != game()


def test_the_computer_fires_at_once_when_it_starts(sb):
    game = sb("new", "--first", 2, "--json").json
    assert game["turn"] == 1
    assert game["shots"]["2"] >= 1


def test_automatic_placement_after_a_manual_ship_makes_ten(sb):
    sb("new", "--manual", "--first", 2)
    assert sb("place", "G10-J10", "--json").json["phase"] == "placing"
    game = sb("place", "--auto", "--json").json
    ships = [e["ship"] for e in history(sb) if e["type"] == "ship_placed" and e["player"] == 1]
    assert (len(ships), ships[0], game["phase"], game["turn"]) == (10, "G10-J10", "battle", 1)


def test_a_refused_last_ship_does_not_start_the_battle(sb):
    sb("new", "--manual")
    sb("place", *FLEET.ships[:9])
    refused = sb("place", "I6")
    assert refused.status == 1
    assert "H6 and I6 touch" in refused.err
    assert sb("fire", "A1", "--json").error == "still_placing"
    assert sb("place", "J6", "--json").json["phase"] == "battle"


def test_a_refused_command_places_none_of_its_ships(sb):
    sb("new", "--manual")
    assert sb("place", CROWDING, "--json").error == "no_room"
    assert sb("show", "--json").json["boards"]["1"] == ["." * 10] * 10


def test_a_ship_can_be_moved_and_a_file_replaces_the_ships(sb, fleets):
    sb("new", "--manual")
    sb("place", "A10-D10", "J10")
    assert (
        sb("place", "--remove", "B10", "B10-E10", "--json").json["boards"]["1"][9] == ".SSSS....S"
    )
    board = sb("place", "--file", fleets[1], "--json").json["boards"]["1"]
    assert "\n".join(board) == FLEET.grid().replace("0", ".").replace("1", "S")


def test_a_russian_board_speaks_its_own_alphabet_but_json_stays_latin(sb, fleets):
    assert "   А Б В Г Д Е Ж З И К" in sb("new", "--letters", "ru", *fleets).out
    assert "fires at В1: sunk" in sb("fire", "в1").out
    assert "В1 has been shot" in sb("fire", "в1").err
    assert "C1 has been shot" in json.loads(sb("fire", "C1", "--json").err)["message"]
    assert sb("fire", "F1").status == 1
    assert sb("fire", "F1", "--json").json["cell"] == "F1"


def test_a_game_can_span_days_and_keeps_each_moves_time(sb, fleets):
    with freeze_time("2030-01-01 12:00:00"):
        sb("new", "--mode", "hvh", *fleets)
    with freeze_time("2030-03-08 12:30:15"):
        sb("fire", "B1")
    times = [datetime.fromisoformat(event["at"]) for event in history(sb)]
    assert times[0] == datetime(2030, 1, 1, 12, tzinfo=UTC)
    assert times[-1] == datetime(2030, 3, 8, 12, 30, 15, tzinfo=UTC)
    local = f"{times[-1].astimezone():%Y-%m-%d %H:%M:%S}"
    assert sb("replay").out.splitlines()[-1] == f" 24  {local}  Player 1 fires at B1: miss"


def test_replay_has_a_line_an_event_and_can_add_boards_or_stop(sb, fleets):
    sb("new", "--mode", "hvh", *fleets)
    for cell in ("A1", "B1", water(FLEET)[0]):
        sb("fire", cell)
    assert len(sb("replay", 1).out.splitlines()) == len(history(sb)) == 26
    assert [event["seq"] for event in history(sb, "--until", 3)] == [1, 2, 3]
    out = sb("replay", "--boards", "--until", 25).out
    assert [line[36:44] for line in out.splitlines() if line[:2] == "1 "] == [
        "1  x . .",
        "1  x o .",
    ]


def test_list_is_newest_first_and_resume_chooses_the_current_game(sb, monkeypatch):
    for mode in ("solo", "hvh", "hvc"):
        sb("new", "--mode", mode)
    assert [game["id"] for game in sb("list", "--json").json_lines] == [3, 2, 1]
    assert [game["id"] for game in sb("list", "--json", "--limit", 2).json_lines] == [3, 2]
    sb("resume", 1)
    assert sb("show", "--json").json["id"] == 1
    assert sb("list").out.splitlines()[-1].startswith(" * 1 ")
    monkeypatch.setenv("SB_GAME", "2")
    assert sb("fire", "A1", "--json").json["game"] == 2
    assert sb("show", "--game", 3, "--json").json["id"] == 3


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("fire K1", "bad_cell"),
        ("fire В1", "ambiguous_cell"),
        ("show --game 7", "no_game"),
        (f"replay {10**30}", "no_game"),
        ("resume 7", "no_game"),
        ("step", "not_cvc"),
        ("place A1", "not_placing"),
        ("show --player 2", "not_human"),
        ("new --fleet absent.txt", "bad_file"),
    ],
)
def test_a_refusal_is_a_line_on_stderr_and_appends_nothing(sb, db, command, code):
    sb("new")
    before = db.read_bytes()
    refused = sb(*command.split())
    assert (refused.status, refused.out, len(refused.err.splitlines())) == (1, "", 1)
    assert sb(*command.split(), "--json").error == code
    assert db.read_bytes() == before


@pytest.mark.parametrize(
    "command",
    [
        "fire",
        "place",
        "sink",
        "step 0",
        "show --player 3",
        "show --lang de",
        "show --db",
        "new --mode contest",
        "new --mode solo --manual",
        "new --mode solo --first 2",
        "new --paused",
        "new --name " + "x" * 256,
        "replay --watch",
    ],
)
def test_a_usage_error_exits_with_2(sb, command):
    sb("new")
    assert sb(*command.split()).status == 2
    assert len(sb("list", "--json").json_lines) == 1


def test_with_no_game_the_way_out_is_named(sb):
    assert "sb new" in sb("fire", "B1").err


def test_names_stay_text(sb):
    name = "[bold]\x1b[2J\n{x}\u202e\udc80"
    outs = [sb("new", "--name", name).out, sb("fire", "B1").out, sb("surrender").out]
    for out in [*outs, sb("replay").out]:
        assert r"[bold]\x1b[2J\n{x}\u202e\udc80" in out
        assert "\x1b" not in out
    assert r"[bold]\x1b[2J\n{x}" in sb("list").out  # The list cuts a long name short.
    shown = sb("show", "--json")
    assert shown.out.isascii()
    assert shown.json["seats"][0]["name"] == name
