"""An entrant's tools: logs, rerun and bench; and the terms that last from game to game."""

import subprocess

import pytest

from seabattle.ai.styles import generate
from seabattle.contest.referee.used_fleets import placing_seconds
from seabattle.rules.cells import CELLS
from seabattle.rules.events import Forfeited, Player, Reason
from tests.contest.bots import (
    DECKS,
    FIRE,
    PATIENT,
    PLACE,
    PLACE_BY_THE_CLOCK,
    WATER,
    make_bot,
    needs_sh,
)

pytestmark = needs_sh

# It cannot read a report of three shots, which comes before its third move.
FRAGILE = {
    "shots": WATER[:5] + DECKS,
    "move": f'echo move $n; [ "$(sed -n 2p result.txt)" != 3 ] || exit 9; {FIRE}',
}
RIVAL = {"shots": [WATER[9], *DECKS[:2], WATER[10]]}


def forfeits(draft):
    events = [record.event for record in draft.records]
    return [(e.player, e.reason, e.detail) for e in events if isinstance(e, Forfeited)]


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_the_logs_lead_to_the_files_of_the_launch_that_failed(games, store, tmp_path):
    [draft] = games(1, FRAGILE, RIVAL, logs=tmp_path / "logs")
    (tmp_path / "logs" / "game-1").mkdir()
    logs = games.referee.file_logs(draft.save(store))
    assert logs == tmp_path / "logs" / "game-1.2"
    assert names(logs / "1" / "move-000") == ["Craft.txt", "count"]
    assert names(logs / "1" / "move-002") == ["command.txt", "count", "result.txt"]
    assert (logs / "1/move-002/command.txt").read_text().strip() == WATER[1]
    assert (logs / "1/move-003.log").read_text() == "move 3\n"
    assert (logs / "1/end/count").read_text() == "3\n"
    assert not (logs / "2/failed").exists()
    again = subprocess.run(["./Client.exe"], cwd=logs / "1/failed", capture_output=True)
    assert (again.returncode, again.stdout) == (9, b"move 3\n")


def test_the_logs_copy_nothing_from_outside_the_bots_folder(games, tmp_path):
    (tmp_path / "marks").write_text("the marks")
    move = f"{FIRE}; ln -sf {tmp_path}/marks result.txt; ln -sf {tmp_path} up; mkfifo p$n"
    games(1, {"move": move}, logs=tmp_path / "logs")
    kept = list((tmp_path / "logs").rglob("*"))
    assert not any(path.is_symlink() or path.is_fifo() for path in kept)
    assert all(path.read_text() != "the marks" for path in kept if path.is_file())


def test_a_rerun_repeats_the_crash_and_then_shows_it_mended(sb, games, store, tmp_path):
    games(1, FRAGILE, RIVAL)[0].save(store)
    command = ("bot", "rerun", 1, tmp_path / "1", "--player", 1, *PATIENT)
    outcome = sb(*command, "--keep", tmp_path / "kept", "--json")
    assert (outcome.status, outcome.json["forfeit"]["move"]) == (1, 3)
    assert outcome.json["differs_at"] is None
    again = subprocess.run(outcome.json["command"], cwd=tmp_path / "kept", capture_output=True)
    assert (again.returncode, again.stdout) == (9, b"move 3\n")
    assert sb(*command, "--keep", tmp_path / "kept", "--json").error == "file_exists"
    assert sb(*command, "--keep", tmp_path / "1" / "kept", "--json").error == "bad_file"

    make_bot(tmp_path / "1", shots=WATER[:1] + DECKS)
    mended = sb(*command)
    assert (mended.status, mended.out.count(" sunk\n")) == (0, 10)
    for said in ("no forfeit", "In the saved game: The bot forfeits at move 3", "From move 2 on"):
        assert said in mended.out
    assert len(sb("list", "--all", "--json").json_lines) == 1


def test_only_a_game_between_bots_can_be_rerun(sb, tmp_path):
    sb("new")
    outcome = sb("bot", "rerun", 1, make_bot(tmp_path / "bot"), "--player", 2, "--json")
    assert outcome.error == "not_contest"


@pytest.mark.slow
def test_a_contest_game_is_replayed_and_reviewed_with_x_and_y(sb, games, store):
    games(1, {"shots": ["1,6"], "move": f"[ $n = 1 ] && {FIRE}"}, {"move": "true"})[0].save(store)
    assert "B7 (1,6)" in sb("replay", 1).out
    assert "B7 (1,6)" in sb("review", 1).out


@pytest.mark.slow
def test_the_bench_measures_every_bot_on_the_same_fleets(sb, tmp_path):
    bot = make_bot(tmp_path / "bot", shots=[f"{cell.x},{cell.y}" for cell in CELLS])
    result = sb("bot", "bench", bot, "--games", 2, "--seed", 5, "--json", *PATIENT).json
    # It fires in order, so it needs as many shots as the number of the last deck's cell.
    one, two = (generate("uniform", 5, number).mask.bit_length() for number in range(2))
    assert result["shooting"] == pytest.approx(
        {"value": (one + two) / 2, "error": abs(one - two) / 2}
    )
    assert 20 <= result["hiding"]["value"] <= 100
    assert (list(result["levels"]), result["different_fleets"]) == (["easy", "normal", "hard"], 1)


@pytest.mark.slow
def test_a_bot_that_forfeits_has_no_shooting_figure(sb, tmp_path):
    bot = make_bot(tmp_path / "bot", move="exit 4", toml='name = "sb-hard"')
    outcome = sb("bot", "bench", bot, "--games", 1, *PATIENT)
    assert outcome.status == 1
    assert outcome.out.splitlines()[1].split()[:3] == ["sb-hard", "(bot)", "-"]
    assert "status 4" in outcome.out


@pytest.mark.parametrize("keep_state", [False, True])
def test_kept_state_lasts_but_the_protocols_files_do_not(games, tmp_path, keep_state):
    bot = {"place": f"echo * >> {tmp_path}/seen; {PLACE}", "move": f"{FIRE}; rm count; : > memory"}
    games(2, bot | {"move": f"{bot['move']}; echo x > command.txt"}, keep_state=keep_state)
    second = (tmp_path / "seen").read_text().splitlines()[1].split()
    assert sorted(second) == ["Client.exe", "count", *["memory"] * keep_state]
    assert names(tmp_path / "1") == ["Client.exe"]


def test_a_bot_that_destroys_its_kept_copy_gets_a_new_one(games):
    _, second = games(2, {"move": f"{FIRE}; rm Client.exe"}, keep_state=True)
    assert second.game.board(Player.ONE).decks


def test_a_prepared_fleet_is_a_forfeit_but_one_seeded_by_the_clock_is_not(games):
    first, second = games(2, {"place": PLACE_BY_THE_CLOCK, "move": "true"}, fresh_fleets=True)
    assert [reason for _, reason, _ in forfeits(first)] == [Reason.NO_SHOT]
    assert forfeits(second) == [(Player.TWO, Reason.BAD_FLEET, "same_fleet")]


@pytest.mark.parametrize(("place", "status"), [(PLACE, 1), (PLACE_BY_THE_CLOCK, 0)], ids=[0, 1])
def test_with_fresh_fleets_only_a_prepared_one_fails_the_check(sb, tmp_path, place, status):
    bot = make_bot(tmp_path / "bot", place=place, shots=DECKS + WATER, shoots_at_once=True)
    outcome = sb("bot", "check", bot, "--fresh-fleets", *PATIENT)
    assert (outcome.status, "used this fleet before" in outcome.out) == (status, bool(status))


def test_a_bots_second_game_begins_in_another_second(games):
    first, second = (placing_seconds(game.records, Player.TWO) for game in games(2, {"move": ":"}))
    assert first[-1] < second[0]
