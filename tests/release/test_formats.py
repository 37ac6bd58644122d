"""What a release saved opens, whole, in every later one. The files in `format-1` never change."""

import json
from pathlib import Path

import pytest

from seabattle.rules.events import Mode, Reason
from seabattle.store.codec import EVENT_TYPES
from tests.samples import sql

FORMATS = sorted((Path(__file__).parent.parent / "data").glob("format-*"))


def json_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
def folder(request):
    return request.param


@pytest.fixture(params=["save file", "export"])
def opened(request, sb, db, folder):
    if request.param == "export":
        assert sb("import", folder / "export.jsonl").status == 0
    else:
        sql(db, (folder / "games.sql").read_text())


def test_every_game_replays_to_the_same_state_and_events(sb, folder, opened):
    assert sb("verify").status == 0
    for state in json_lines(folder / "states.jsonl"):
        assert sb("show", "--json", "--game", state["id"]).json.items() >= state.items()
    now = sb("export", "--all", "--reveal").json_lines[1:]
    for line, old in zip(now, json_lines(folder / "export.jsonl")[1:], strict=True):
        assert line.items() >= old.items()


@pytest.mark.slow
def test_every_game_is_told_in_both_languages_and_can_go_on(sb, folder, opened):
    moves = {"placing": ["place", "--auto"], "battle": ["fire", "J1"], "over": ["review"]}
    for state in json_lines(folder / "states.jsonl"):
        for lang in ("en", "ru"):
            protocol = sb("replay", state["id"], "--lang", lang).out
            assert len(protocol.splitlines()) == state["events"]
        move = ["step"] if state["mode"] == "cvc" else moves[state["phase"]]
        assert sb(*move, "--game", state["id"]).status == 0


def test_the_save_file_keeps_its_current_game(sb, db, folder):
    sql(db, (folder / "games.sql").read_text())
    assert sb("show", "--json").json["id"] == 3


def test_the_samples_hold_every_mode_event_type_and_ending():
    lines = [line for folder in FORMATS for line in json_lines(folder / "export.jsonl")[1:]]
    assert {(line["type"], line["version"]) for line in lines} >= set(EVENT_TYPES)
    assert {line["mode"] for line in lines if "mode" in line} == set(Mode)
    assert {line["reason"] for line in lines if line["type"] == "game_ended"} == set(Reason)
