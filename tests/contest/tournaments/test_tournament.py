import csv
import io
import shutil
import signal
from collections import Counter

import pytest

from tests.contest.bots import (
    DECKS,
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
def pupils(tmp_path):
    """Аня never misses, =1+1 misses twice, and the third crashes."""
    folder = tmp_path / "7 «Б»"
    make_bot(folder / "Аня")
    make_bot(folder / "formula", shots=WATER[:2] + DECKS, toml='name = "=1+1"')
    make_bot(folder / "crasher", place="echo broken; exit 1")
    (folder / ".git").mkdir()
    (folder / "notes.txt").write_text("")
    return folder


@pytest.mark.slow
def test_the_table_and_its_json(sb, pupils):
    outcome = sb("tournament", pupils, "--jobs", 2, "--json", *PATIENT)
    assert (outcome.status, outcome.err) == (0, "")
    games, rows = outcome.json["games"], outcome.json["standings"]
    assert [(row["name"], row["wins"]) for row in rows] == [("Аня", 4), ("=1+1", 2), ("crasher", 0)]
    assert [row["mean_shots"] for row in rows] == [20, None, None]
    assert rows[2]["forfeits"] == {"crash": 4}
    assert rows[0]["wins_over"] == {"=1+1": 2, "crasher": 2}
    assert all(row["elo_low"] < row["elo"] < row["elo_high"] for row in rows)
    assert Counter(game["players"][game["winner"] - 1] for game in games) == {"Аня": 4, "=1+1": 2}
    assert len({(*game["players"], game["first"]) for game in games}) == 6

    again = sb("tournament", pupils, *PATIENT)
    assert "has been played" in again.err
    assert again.out.count("| broken") == 1
    for said in ("crasher: crash 4", "2:0", "Elo", "same fleet", "=1+1 (formula)", "no sandbox"):
        assert said in again.out
    assert "notes.txt" in again.err
    assert "=1+1 (formula)" in sb("replay", games[0]["id"]).out
    assert len(sb("list", "--all", "--json").json_lines) == 6


@pytest.mark.slow
def test_a_folder_stays_beside_a_bots_own_name_wherever_its_game_is_shown(sb, tmp_path):
    name, page, export = "The Admiral of the Fleet", tmp_path / "game.html", tmp_path / "game.jsonl"
    make_bot(tmp_path / "class" / "al (2)", toml=f'name = "{name}"')
    make_bot(tmp_path / "class" / "bo", shots=WATER[:1] + DECKS)
    sb("tournament", tmp_path / "class", "--games", 1, *PATIENT)
    assert "… (al (2)) vs bo " in sb("list", "--all").out
    assert "… (al (2)) " in sb("review", 1).out
    sb("export", 1, "--output", export)
    sb("replay", export, "--html", page)
    assert f"{name} (al (2))" in page.read_text("utf-8")
    assert sb("list", "--all", "--json").json["seats"] == [
        {"name": name, "level": None, "folder": "al (2)"},
        {"name": "bo", "level": None, "folder": "bo"},
    ]


@pytest.mark.slow
def test_copies_and_luck_are_named_in_every_form(sb, pupils, tmp_path):
    shutil.rmtree(pupils / "crasher")
    shutil.copytree(pupils / "formula", pupils / "twin")
    told = sb("tournament", pupils, "--jobs", 1, "--csv", tmp_path / "t.csv", *PATIENT).out
    assert "=1+1 (twin): it has the same program or sources as =1+1 (formula)" in told
    assert "Аня, 4 games: improbable luck, 20 shots" in told
    assert "1 in 1 000 000 (games: 2, 3, 5, 6)" in told
    best, *twins = sb("standings", "--json").json["standings"]
    assert best["luck"]["games"] == best["warning_games"]["same_fleet"] == [2, 3, 5, 6]
    assert (best["wins"], best["forfeits"], best["same_as"]) == (4, {}, [])
    assert {row["folder"]: row["same_as"] for row in twins} == {
        "formula": ["twin"],
        "twin": ["formula"],
    }
    table = list(csv.DictReader(io.StringIO((tmp_path / "t.csv").read_text("utf-8-sig"))))
    assert list(table[0])[20:24] == ["Folder", "Shooting", "Hiding", "Warnings"]
    assert "improbable_luck" in table[0]["Warnings"]
    assert "same_program" in table[1]["Warnings"]


def test_a_fleet_used_before_the_tournament_was_resumed_is_a_forfeit_too(sb, pupils):
    shutil.rmtree(pupils / "crasher")
    sb("tournament", pupils, "--games", 1, "--fresh-fleets", *PATIENT)
    games = sb("tournament", pupils, "--update", "--games", 2, "--json").json["games"]
    details = [[forfeit["detail"] for forfeit in game["forfeits"]] for game in games]
    assert details == [[], ["same_fleet", "same_fleet"]]


@pytest.mark.parametrize(
    ("language", "separator", "mean"), [("en", ",", "20.0"), ("ru", ";", "20,0")]
)
def test_the_csv_suits_excel(sb, pupils, tmp_path, language, separator, mean):
    sb(
        "tournament",
        pupils,
        "--games",
        1,
        "--csv",
        tmp_path / "t.csv",
        "--lang",
        language,
        *PATIENT,
    )
    data = (tmp_path / "t.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator))
    assert rows[1][:6] == ["1", "Аня", "2", "2", "0", mean]
    assert rows[2][1] == "'=1+1"
    assert not any(field.startswith("=") for row in rows for field in row)


def test_the_csv_never_replaces_the_save_file(sb, pupils, db):
    sb("new")
    assert sb("tournament", pupils, "--games", 1, "--csv", db, *PATIENT).status == 1
    assert len(sb("list", "--all", "--json").json_lines) == 1


@pytest.mark.parametrize("place", ["nowhere/table.csv", "Аня/table.csv", "."])
def test_a_bad_place_for_the_csv_is_refused_before_any_game(sb, pupils, place):
    before = snapshot(pupils)
    assert sb("tournament", pupils, "--csv", pupils / place, "--json").error == "bad_file"
    assert (sb("list", "--all", "--json").out, snapshot(pupils)) == ("", before)


@pytest.mark.parametrize(
    "options",
    [
        ["--csv", "out", "--html", "out"],
        ["--csv", "out", "--html", "here/OUT"],
        ["--csv", "out", "--html", "link"],
        ["--csv", "old", "--html", "hard link"],
        ["--csv", "out", "--logs", "out"],
        ["--html", "out", "--logs", "link/games"],
        ["--html", "link", "--db", "out"],
        ["--csv", "out-journal", "--db", "out"],
        ["--logs", "out", "--db", "out"],
    ],
    ids=" ".join,
)
def test_outputs_that_would_replace_each_other_are_refused_before_any_work(
    sb, pupils, tmp_path, monkeypatch, options
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "here").symlink_to(tmp_path)
    (tmp_path / "link").symlink_to("out")
    (tmp_path / "old").write_text("")
    (tmp_path / "hard link").hardlink_to(tmp_path / "old")
    before = set(tmp_path.iterdir())
    refused = sb("tournament", pupils, *options)
    assert (refused.status, "lead to the same place" in refused.err) == (1, True)
    assert set(tmp_path.iterdir()) == before


def test_standings_refuses_one_file_for_both_forms_but_not_one_device(sb, pupils, tmp_path):
    devices, out = ("--csv", "/dev/null", "--html", "/dev/null"), tmp_path / "out"
    assert sb("tournament", pupils, "--games", 1, *devices, *PATIENT).status == 0
    assert sb("standings", "--csv", out, "--html", out, "--json").error == "bad_file"
    assert not out.exists()


@pytest.mark.slow
def test_a_changed_field_is_named_and_refused_until_fresh(sb, pupils):
    command = ("tournament", pupils, "--games", 1, *PATIENT)
    sb(*command)
    (pupils / "Аня" / "Craft.txt").write_text("Protocol files are no part of a bot.")
    assert sb(*command).status == 0
    (pupils / "Аня" / "weights.txt").write_text("1")
    (pupils / "crasher").rename(pupils / "late")
    refused = sb(*command, "--games", 2, "--strict")
    assert refused.status == 1
    for said in ("Аня has changed", "crasher has left", "late is new", "--games was 1", "--strict"):
        assert said in refused.err
    assert [game["id"] for game in sb(*command, "--fresh", "--json").json["games"]] == [4, 5, 6]


def test_a_bot_that_is_changed_during_the_tournament_stops_it(sb, pupils):
    make_bot(pupils / "crasher", place=f": > '{pupils}/Аня/improvement'")
    refused = sb("tournament", pupils, "--jobs", 1, *PATIENT)
    assert (refused.status, "Аня has changed" in refused.err) == (1, True)


def test_every_bot_that_cannot_run_is_named_before_any_game(sb, pupils):
    (pupils / "empty").mkdir()
    (pupils / "Аня" / "Client.exe").chmod(0o644)
    refused = sb("tournament", pupils)
    assert refused.status == 1
    assert "empty: There is no Client.exe" in refused.err
    assert "Аня: Client.exe is not marked" in refused.err
    assert sb("list", "--all", "--json").out == ""


def test_our_levels_can_enter_and_equal_names_are_told_apart(sb, pupils):
    shutil.rmtree(pupils / "Аня")
    shutil.rmtree(pupils / "formula")
    assert sb("tournament", pupils, "--json").error == "too_few_entrants"
    make_bot(pupils / "crasher", move="exit 1", toml='name = "sb-easy"')
    rows = sb("tournament", pupils, "--level", "easy", "--json", *PATIENT).json["standings"]
    assert [(row["name"], row["wins"]) for row in rows] == [
        ("sb-easy (sb/easy)", 2),
        ("sb-easy (crasher)", 0),
    ]


@pytest.mark.slow
@needs_linux
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_stopped_tournament_resumes_to_exactly_its_games(sb, start_sb, pupils, tmp_path, stop):
    pids, go = tmp_path / "pids", tmp_path / "go"
    make_bot(
        pupils / "Аня",
        place=f"[ -f {go} ] || {{ echo $$ >> {pids}; sleep 60; }}; {PLACE}",
        move=FIRE,
    )
    command = ("tournament", pupils, "--jobs", 2, *PATIENT)
    referee = start_sb(*command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    wait_until(lambda: len(pids_in(pids)) == 2 and sb("list", "--all", "--json").out)
    referee.send_signal(signal.Signals[stop])
    _, err = referee.communicate(timeout=60)
    assert ("Games saved: 1 of 6" in err) == (stop == "SIGINT")
    assert not any(map(is_alive, pids_in(pids)))

    go.touch()
    final = sb(*command, "--json").json
    assert sorted(game["id"] for game in final["games"]) == [1, 2, 3, 4, 5, 6]
    assert [row["wins"] for row in final["standings"]] == [4, 2, 0]
    assert len(sb("list", "--all", "--json").json_lines) == 6
