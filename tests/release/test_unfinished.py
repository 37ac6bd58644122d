"""Games and a tournament that the release left half played go on to their ends."""

import shutil

import pytest

from seabattle.games.saved_game import load
from seabattle.rules.cells import CELLS, cells_in
from tests.contest.bots import needs_sh
from tests.release import surface
from tests.samples import sql

UNFINISHED = {1: "solo", 2: "hvc", 3: "hvc", 4: "hvh", 5: "hvh", 6: "cvc"}


@pytest.fixture(autouse=True)
def save_file(db, tmp_path):
    surface.lay_out(tmp_path)
    script = (surface.DATA / "unfinished.sql").read_text()
    sql(db, script.replace("FOLDER", str((tmp_path / "class").resolve())))


@pytest.mark.parametrize(("game", "mode"), UNFINISHED.items())
def test_a_game_is_played_out(sb, store, game, mode):
    before = sb("export", game, "--reveal").json_lines
    state = sb("resume", game, "--json").json
    assert (state["mode"], state["winner"]) == (mode, None)
    sb("play", "--plain", stdin="\n".join(["all", "auto", "auto", *map(str, CELLS[-12:])]))
    if (left := load(store).game).turn:
        decks = cells_in(left.board(left.turn.other).decks)
        assert sb("play", "--plain", stdin="\n".join(map(str, decks))).status == 0
    assert sb("show", "--json").json["reason"] == "fleet_sunk"
    assert sb("export").json_lines[: len(before)] == before
    assert sb("verify").status == 0


@needs_sh
def test_the_tournament_plays_only_the_games_that_are_missing(sb, tmp_path):
    before = sb("export", "--all", "--reveal").json_lines
    result = sb("tournament", tmp_path / "class", "--time-limit", 60, "--jobs", 1, "--json").json
    assert [game["id"] for game in result["games"]] == [7, 8, 9, 10, 11, 12]
    table = [(row["name"], row["games"], row["wins"]) for row in result["standings"]]
    assert table == [("sharp", 4, 4), ("blunt", 4, 2), ("crasher", 4, 0)]
    events = [line for line in before if "seq" in line]
    after = [line for line in sb("export", "--all", "--reveal").json_lines if "seq" in line]
    assert after[: len(events)] == events
    assert sb("verify").status == 0


@pytest.mark.slow
@needs_sh
def test_the_tournament_takes_in_the_zips_beside_it_only_with_update(sb, tmp_path):
    folder = tmp_path / "class"
    shutil.make_archive(folder / "late", "zip", folder / "crasher")
    assert len(sb("standings", "--json").json["standings"]) == 3
    refused = sb("tournament", folder, "--time-limit", 60)
    assert "late is new" in refused.err
    before = sb("standings", "--json").json["games"]
    updated = sb("tournament", folder, "--update", "--json").json
    assert (len(before), len(updated["games"])) == (3, 12)
    assert [game for game in updated["games"] if "late" not in game["players"]][:3] == before


@needs_sh
def test_the_tournament_resumes_once_a_link_out_of_an_entry_is_replaced_by_its_file(sb, tmp_path):
    program = tmp_path / "class" / "sharp" / "Client.exe"
    program.symlink_to(program.rename(tmp_path / "class" / ".latest"))
    resume = ["tournament", tmp_path / "class", "--time-limit", 60, "--jobs", 1, "--json"]
    assert sb(*resume).error == "bad_bot"
    (tmp_path / "class" / ".latest").replace(program)
    assert len(sb(*resume).json["games"]) == 6


def test_the_tournament_travels_in_an_export(sb, tmp_path):
    file, other = tmp_path / "export.jsonl", ("--db", tmp_path / "other.db")
    sb("export", "--all", "--reveal", "--output", file)
    assert sb("import", file, *other).status == 0
    assert sb("standings", *other, "--json").json == sb("standings", "--json").json
