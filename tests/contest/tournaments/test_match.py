import shutil
import signal

import pytest

from seabattle.contest.intake import folders
from tests.contest.bots import (
    FIRE,
    PATIENT,
    PLACE,
    WATER,
    is_alive,
    make_bot,
    needs_linux,
    needs_sh,
    pids_in,
    snapshot,
    wait_until,
)

pytestmark = needs_sh


@pytest.fixture
def server(tmp_path):
    folder = tmp_path / "папка сервера"
    make_bot(folder / "1")
    make_bot(folder / "2", toml='name = "Вася"')
    return folder


def results(outcome):
    assert outcome.status == 0, outcome.err
    return [(game["winner"], game["reason"]) for game in outcome.json["games"]]


@pytest.mark.slow
def test_starts_alternate_and_the_games_are_saved_apart_from_a_persons(sb, server, scratch):
    sb("new", "--mode", "hvh")
    before = snapshot(server)
    outcome = sb("match", server, "--games", 3, "--json", *PATIENT)
    assert results(outcome) == [(1, "fleet_sunk"), (2, "fleet_sunk"), (1, "fleet_sunk")]
    assert [game["id"] for game in outcome.json["games"]] == [2, 3, 4]
    assert outcome.json["standings"][0]["warnings"] == {"same_fleet": 2}
    assert "Вася (2) wins: the whole enemy fleet is sunk" in sb("replay", 3).out
    assert [game["id"] for game in sb("list", "--json").json_lines] == [1]
    assert sb("show", "--json").json["id"] == 1
    assert snapshot(server) == before
    assert list(scratch.iterdir()) == []


def test_a_forfeit_is_shown_in_full_and_is_no_error(sb, server):
    make_bot(
        server / "2", shots=WATER, move=f"[ $n = 1 ] && {FIRE} || (printf 'oh\\033[2J'; exit 7)"
    )
    make_bot(server / "1", shots=WATER)
    outcome = sb("match", server, *PATIENT)
    assert outcome.status == 0
    for said in ("Game 1", "Вася (2) forfeits at move 2", " ms: crash", "status 7", "| oh\\x1b[2J"):
        assert said in outcome.out
    assert "status 7" in sb("replay", 1).out


def test_two_bots_of_one_name_are_told_apart(sb, server):
    shutil.copy(server / "2" / "bot.toml", server / "1")
    assert "Вася (1) wins in 20 shots" in sb("match", server, *PATIENT).out
    assert "Вася (1) vs Вася (2) " in sb("list", "--all").out


@pytest.mark.slow
def test_two_folders_are_named_by_them_until_the_stronger_is_clear(sb, tmp_path):
    old = make_bot(tmp_path / "v1", place="exit 1", toml='name = "Вася"')
    new = make_bot(tmp_path / "v2", toml='name = "Вася"')
    report = sb("match", old, new, "--sprt", "--jobs", 2, "--json", *PATIENT).json
    assert (report["verdict"], report["games"][0]["players"]) == (2, ["v1", "v2"])
    assert [(game["id"], game["first"]) for game in report["games"]] == [
        (number, 2 - number % 2) for number in range(1, 21)
    ]
    assert sb("verify", "--json").json["games"] == 20
    assert "cannot tell" in sb("match", old, new, "--sprt", "--games", 1, *PATIENT).out
    assert sb("match", old, old, "--json", *PATIENT).json["games"][0]["players"] == [
        "v1 (1)",
        "v1 (2)",
    ]


def test_a_bot_can_keep_its_files_from_game_to_game(sb, tmp_path):
    bot = make_bot(tmp_path / "bot", place="echo once >> seen; cat seen; rm count; exit 1")
    report = sb("match", bot, bot, "--games", 2, "--keep-state", "--json", *PATIENT).json
    assert [game["forfeits"][0]["output"].count("once") for game in report["games"]] == [1, 2]
    assert sb("match", bot, bot, "--keep-state", "--jobs", 2).status == 2


def write_program(content, mode=0o755):
    def spoil(folder):
        (folder / "Client.exe").write_bytes(content)
        (folder / "Client.exe").chmod(mode)

    return spoil


def write_command(words):
    return lambda folder: (folder / "bot.toml").write_text(f"command = {words}")


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (shutil.rmtree, "subfolders 1 and 2"),
        (lambda folder: (folder / "Client.exe").unlink(), "no Client.exe"),
        (lambda folder: (folder / "Client.exe").rename(folder / "bot.toml.txt"), "Rename"),
        (write_program(b"#!/bin/sh\n", 0o644), "chmod +x"),
        (write_program(b""), "not a program"),
        (write_program(b"print('hello')\n"), "not a program"),
        (write_program(b"\x7fELF" + bytes(100)), "not a program"),
        (write_program(b"#!/bin/sh\r\n"), "line ends"),
        (write_program(b"#!/no/such/shell\n"), "/no/such/shell"),
        (write_program(b"#!/usr/bin/env no-such-language\n"), "no-such-language"),
        (write_command(["no-such-language", "x"]), "no-such-language"),
        (write_command(["python3", "bot.py"]), "bot.py"),
        (write_command(["./bot"]), "./bot"),
        (write_command("5"), "bot.toml"),
    ],
    ids=range(14),
)
def test_a_bot_that_cannot_run_is_an_error_before_any_game(sb, server, spoil, said):
    spoil(server / "2")
    outcome = sb("match", server)
    assert (outcome.status, outcome.out) == (1, "")
    assert said in outcome.err
    assert str(server / "2") in outcome.err
    assert sb("list", "--all", "--json").out == ""


def test_a_huge_folder_is_refused(sb, server, monkeypatch):
    monkeypatch.setattr(folders, "MOST_FILES", 1)
    assert "only what the bot needs" in sb("match", server).err


@pytest.mark.parametrize("toml", ["", 'command = ["Client.exe"]'])
def test_a_client_in_the_working_folder_or_on_the_path_is_never_run(
    sb, server, tmp_path, monkeypatch, toml
):
    decoy = make_bot(tmp_path / "decoy", place=f": > {tmp_path}/ran")
    monkeypatch.chdir(decoy)
    monkeypatch.setenv("PATH", f".:{decoy}", prepend=":")
    (server / "1" / "bot.toml").write_text(toml)
    assert results(sb("match", server, "--json", *PATIENT)) == [(1, "fleet_sunk")]
    (server / "1" / "Client.exe").unlink()
    assert sb("match", server, "--json").error == "bad_bot"
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("command", [["./bot"], ["bot"], ["sh", "bot"], ["sh", "{folder}/bot"]])
def test_a_command_runs_the_copy(sb, server, command):
    folder = make_bot(server / "1", place=f'cd "$(dirname "$0")"; {PLACE}')
    (folder / "Client.exe").rename(folder / "bot")
    write_command([word.format(folder=folder) for word in command])(folder)
    before = snapshot(folder)
    assert results(sb("match", server, "--json", *PATIENT)) == [(1, "fleet_sunk")]
    assert snapshot(folder) == before


@pytest.mark.parametrize("value", ["nan", "inf", "0", "-1"])
def test_a_senseless_time_limit_is_a_usage_error(sb, server, value):
    assert sb("match", server, "--time-limit", value).status == 2


@pytest.mark.slow
@needs_linux
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_nothing_outlives_a_stopped_referee(sb, start_sb, server, tmp_path, scratch, stop):
    pids = tmp_path / "pids"
    make_bot(server / "1", move=f"setsid sleep 60 & echo $! $$ > {pids}; sleep 60")
    referee = start_sb(
        "match", server, *PATIENT, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    wait_until(lambda: pids_in(pids))
    referee.send_signal(signal.Signals[stop])
    _, err = referee.communicate(timeout=60)  # The supervisor holds this pipe until it is done.
    assert err == ""
    assert [is_alive(pid) for pid in pids_in(pids)] == [False, False]
    assert list(scratch.iterdir()) == []
    assert sb("list", "--all", "--json").out == ""


def test_a_level_is_either_side_unless_a_folder_has_its_name(sb, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make_bot(tmp_path / "mine", place="true")
    make_bot(tmp_path / "easy")

    def names(*sides):
        return [row["name"] for row in sb("match", *sides, "--json", *PATIENT).json["standings"]]

    assert names("mine", "hard") == names("Hard", "mine") == ["sb-hard", "mine"]
    assert names("mine", "easy") == ["easy", "mine"]
