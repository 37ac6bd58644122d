import os
from dataclasses import replace

import pytest

from seabattle.contest.file_protocol import FLEET_FILES
from seabattle.contest.referee.rulings import cause_text, ruling_text, warning_text
from seabattle.rules.chart import Result
from seabattle.rules.events import Clocked, Forfeited, GameEnded, Player, Reason, Shot, Warned
from tests.contest.bots import (
    DECKS,
    FIRE,
    GRID,
    PLACE,
    WATER,
    is_alive,
    needs_linux,
    needs_sh,
    pids_in,
    snapshot,
)
from tests.samples import FLEET2

pytestmark = needs_sh

ONE, TWO = Player
WON = GameEnded(ONE, Reason.FLEET_SUNK)
OTHER_GRID = FLEET2.grid().replace("\n", "\\n")


def of_kind(kind, events):
    return [event for event in events if isinstance(event, kind)]


def warnings(events):
    codes = [event.warning for event in of_kind(Warned, events)]
    assert all(warning_text(code) != code for code in codes)
    return codes


def place_as(*names):
    return "; ".join(f"printf '{GRID}' > '{name}'" for name in names)


@pytest.mark.parametrize(
    ("shoots_at_once", "first_result", "first", "given"),
    [
        (False, True, ONE, ["0 0", "1", "0 2 {a} {b}", "0 1 {c}"]),
        (False, True, TWO, ["0 2 {a} {b}", "1", "0 1 {c}", "0 1 {d}"]),
        (False, False, ONE, ["none", "1", "0 2 {a} {b}", "0 1 {c}"]),
        (False, False, TWO, ["none", "1", "0 3 {a} {b} {c}", "0 1 {d}"]),
        (True, True, ONE, ["1", "0 2 {a} {b}", "0 1 {c}", "2"]),
        (True, True, TWO, ["1", "0 3 {a} {b} {c}", "0 1 {d}", "2"]),
    ],
)
def test_what_each_kind_of_bot_is_told(play, tmp_path, shoots_at_once, first_result, first, given):
    log = tmp_path / "told"
    tell = f"echo $(cat result.txt || echo none) >> {log}"
    reader = {
        "place": f"{tell}; {PLACE}",
        "move": f"{tell}; {FIRE}",
        "shots": ["0,0", *WATER[:2], "3,5", "stop"],
        "shoots_at_once": shoots_at_once,
        "toml": f"first_result = {str(first_result).lower()}",
    }
    enemy = [DECKS[1], *WATER[5:12]]
    events = play(reader, {"shots": enemy}, first)
    expected = [line.format(**dict(zip("abcd", enemy, strict=False))) for line in given]
    assert log.read_text().splitlines()[:5] == ["none", *expected]
    assert of_kind(Shot, events)[0].player is first
    assert of_kind(Clocked, events)[0].launches == 6 - shoots_at_once


BAD_MOVES = [
    ("true", Reason.NO_SHOT, "missing"),
    (f"[ $n = 1 ] && {FIRE}; true", Reason.NO_SHOT, "stale"),
    (": > command.txt", Reason.NO_SHOT, "empty"),
    ("read key; true", Reason.NO_SHOT, "missing"),
    ("read key < /dev/tty", Reason.CRASH, "exit_status"),
    ("echo B1 > command.txt", Reason.BAD_SHOT, "not_a_shot"),
    ("echo 10,3 > command.txt", Reason.BAD_SHOT, "off_board"),
    ("head -c 500 /bin/sh > command.txt", Reason.BAD_SHOT, "not_a_shot"),
    ("dd if=/dev/null of=command.txt bs=1048576 seek=4096", Reason.BAD_SHOT, "too_large"),
    ("mkdir command.txt", Reason.BAD_SHOT, "not_a_file"),
    ("mkfifo command.txt", Reason.BAD_SHOT, "not_a_file"),
    ("echo 1,1 > real; ln -s real command.txt", Reason.BAD_SHOT, "not_a_file"),
    ("ln -s /dev/zero command.txt", Reason.BAD_SHOT, "not_a_file"),
    ("exit 3", Reason.CRASH, "exit_status"),
    ("kill -SEGV $$", Reason.CRASH, "signal"),
    ("kill 0", Reason.CRASH, "signal"),
    (f"{FIRE}; rm Client.exe", Reason.CRASH, "cannot_start"),
    ('rm -r "$PWD"', Reason.CRASH, "folder_lost"),
    ("kill -KILL $PPID; sleep 60", Reason.CRASH, "warden_lost"),
]


@pytest.mark.parametrize(("move", "reason", "detail"), BAD_MOVES)
def test_a_bad_move_is_a_forfeit_that_says_why(play, move, reason, detail):
    events = play({"move": move})
    [forfeit] = of_kind(Forfeited, events)
    assert (forfeit.player, forfeit.reason, forfeit.detail) == (ONE, reason, detail)
    assert forfeit.move == len(of_kind(Shot, events)) + 1
    assert events[-1] == GameEnded(TWO, reason)
    assert "_" not in cause_text(replace(forfeit, evidence="x"))
    assert ruling_text(forfeit, "Bot").isprintable()


@pytest.mark.parametrize(
    ("place", "reason", "said"),
    [
        ("true", Reason.BAD_FLEET, "wrote no Craft.txt"),
        ("exit 1", Reason.CRASH, "status 1"),
        (f"printf '{GRID[:-1]}1' > Craft.txt; exit 1", Reason.BAD_FLEET, "too many 1-deck"),
        (f"printf '{GRID[:-12]}' > Craft.txt", Reason.BAD_FLEET, "ten lines, and has 9"),
        ("mkdir Craft.txt", Reason.BAD_FLEET, "not a plain file"),
        (f"{place_as('real')}; ln -s real Craft.txt", Reason.BAD_FLEET, "not a plain file"),
        (f"{PLACE}; printf '{OTHER_GRID}' > {FLEET_FILES[1]}", Reason.BAD_FLEET, "files differ"),
        (place_as("Ñraft.txt", "?raft.txt"), Reason.BAD_FLEET, "several files"),
    ],
    ids=range(8),
)
def test_a_bad_fleet_is_a_forfeit_that_says_why(play, place, reason, said):
    events = play({}, {"place": place})
    [forfeit] = of_kind(Forfeited, events)
    assert events[-1] == GameEnded(ONE, reason)
    assert forfeit.move == 0
    assert said in cause_text(forfeit)


def test_two_bad_fleets_make_a_void_game(play):
    events = play({"place": "true"}, {"place": "echo 1 > Craft.txt"})
    assert events[-1] == GameEnded(None, Reason.VOID)
    assert len(of_kind(Forfeited, events)) == 2


@pytest.mark.parametrize(
    ("bot", "warned"),
    [
        ({"place": place_as(FLEET_FILES[1])}, []),
        ({"place": place_as("сRAFT.TXT")}, []),
        ({"place": f"{PLACE}; printf '{GRID}\\r\\n' > {FLEET_FILES[1]}"}, []),
        ({"place": place_as("РЎraft.txt")}, ["fleet_name"]),
        ({"place": f"{PLACE}; exit 1"}, ["exit_status"]),
        ({"place": f"{PLACE}; echo soon > command.txt"}, ["first_shot_ignored"]),
        ({"move": f"{FIRE}; exit 1"}, ["exit_status"]),
        ({"move": f"{FIRE}; {PLACE}"}, []),
        ({"move": f"{FIRE}; printf '{OTHER_GRID}' > Craft.txt"}, ["fleet_changed"]),
        ({"move": 'echo "$shot" >> command.txt'}, []),
        ({"move": 'echo "$shot" > Command.TXT'}, []),
        ({"move": f"[ -s Craft.txt ] && [ $n = 1 -o -s command.txt ] && {FIRE}"}, []),
        ({"move": f"[ -f result.txt ] && {FIRE}; rm result.txt; mkdir -p result.txt/x"}, []),
        ({"move": f"[ -f result.txt ] && {FIRE}; rm result.txt; mkfifo result.txt"}, []),
        ({"move": f"{FIRE}; [ $n != 1 ] || head -c 30000000 /dev/zero"}, []),
    ],
    ids=range(15),
)
def test_a_bot_with_odd_habits_plays_on(play, bot, warned):
    events = play(bot)
    assert events[-1] == WON
    assert warnings(events) == warned


def test_a_changed_fleet_is_still_sunk_where_it_first_stood(play):
    cheat = {"move": f"{FIRE}; printf '{OTHER_GRID}' > Craft.txt", "shots": WATER}
    events = play({}, cheat, TWO)
    assert events[-1] == WON
    assert sum(shot.player is ONE for shot in of_kind(Shot, events)) == len(DECKS)


def test_nothing_is_written_through_a_link_in_the_place_of_the_result(play, tmp_path):
    victim = tmp_path / "victim"
    victim.write_text("mine")
    assert play({"move": f"{FIRE}; ln -sf {victim} result.txt"})[-1] == WON
    assert victim.read_text() == "mine"


def test_a_repeated_shot_is_a_miss_with_a_warning(play):
    events = play({"shots": ["0,0"]})
    assert [shot.result for shot in of_kind(Shot, events)[:2]] == [Result.HIT, Result.MISS]
    assert warnings(events) == ["repeated_shot"]


def test_a_repeated_shot_is_a_forfeit_when_strict(play):
    assert play({"shots": ["0,0"]}, strict=True)[-1] == GameEnded(TWO, Reason.REPEATED_SHOT)


@pytest.mark.slow
def test_the_201st_shot_is_a_forfeit(play):
    events = play({"shots": WATER[:1]}, {"shots": WATER[:1]})
    assert events[-1] == GameEnded(TWO, Reason.TOO_MANY_SHOTS)
    assert of_kind(Forfeited, events)[0].move == 201
    assert len(of_kind(Shot, events)) == 400


@pytest.mark.parametrize("hang", ["sleep 60", "yes", "trap '' TERM; kill -STOP $$"])
def test_a_late_shot_is_a_timeout_even_if_it_is_written(play, hang):
    events = play({"move": f"{FIRE}; {hang}"}, time_limit=0.1, margin=0.1, warm_up=60)
    [forfeit] = of_kind(Forfeited, events)
    assert (forfeit.reason, forfeit.move, forfeit.evidence) == (Reason.TIMEOUT, 1, "200")
    assert forfeit.ms >= 200
    assert len(forfeit.output) <= 2000


def test_only_the_first_launch_gets_the_warm_up(play):
    slow = {"place": f"sleep 0.2; {PLACE}", "move": f"sleep 0.2; {FIRE}"}
    assert of_kind(Forfeited, play(slow, time_limit=0.1, warm_up=60))[0].move == 1
    assert of_kind(Forfeited, play(slow, time_limit=0.1, warm_up=0))[0].move == 0


def test_a_forfeit_keeps_the_end_of_both_streams(play):
    move = "yes я | head -n 5000; echo out; echo Ошибка >&2; exit 1"
    [forfeit] = of_kind(Forfeited, play({"move": move}))
    assert forfeit.output.endswith("я\nout\nОшибка\n")


@needs_linux
@pytest.mark.parametrize("ending", ["true", "sleep 60"])
def test_no_child_survives_its_launch(play, tmp_path, ending):
    pids = tmp_path / "pids"
    daemon = f"setsid sh -c 'sleep 60 & echo $! $$ >> {pids}; : > born; wait' &"
    place = f"""{PLACE}; sleep 60 & echo $! >> {pids}
        {daemon}
        until [ -f born ]; do :; done; {ending}"""
    # The opponent's first launch comes next, and fails if any of them is still there.
    witness = {"place": f"for pid in $(cat {pids}); do kill -0 $pid && exit; done; {PLACE}"}
    events = play({"place": place}, witness, time_limit=60 if ending == "true" else 1)
    assert events[-1] == (WON if ending == "true" else GameEnded(TWO, Reason.TIMEOUT))
    assert warnings(events) == ["left_children"] * (ending == "true")
    assert [is_alive(pid) for pid in pids_in(pids)] == [False] * 3


def test_a_bot_runs_in_a_fresh_copy_by_its_absolute_path(play, tmp_path):
    folder, log = tmp_path / "1", tmp_path / "log"
    (folder / "data").mkdir(parents=True)
    for name in ("result.txt", "command.txt", "draft.txt", "data/result.txt"):
        (folder / name).write_text("5,5")
    for name in (*FLEET_FILES, "Ñraft.txt"):
        (folder / name).write_text(FLEET2.grid())
    (folder / "link").symlink_to(folder / "data")
    os.mkfifo(folder / "pipe")
    look = f'echo "$0" "$PWD" * data/* > {log}; echo changed > link/result.txt'
    assert play({"place": f"{look}; {place_as('?raft.txt')}"})[-1] == WON
    before = snapshot(folder / "data")
    program, working, *files = log.read_text().split()
    assert program == f"{working}/Client.exe"
    assert sorted(files) == ["Client.exe", "count", "data", "data/result.txt", "draft.txt", "link"]
    assert not os.path.exists(working)  # noqa: PTH110
    assert [content for _, content in before.values()] == [b"5,5"]


def test_no_path_leads_to_the_opponents_fleet(play, tmp_path):
    log = tmp_path / "log"
    spy = {"move": f"find ../.. -name Craft.txt 2>/dev/null | grep -v /1/ >> {log}; {FIRE}"}
    assert play(spy)[-1] == WON
    assert log.read_text() == ""


@pytest.mark.skipif(os.name != "posix" or os.geteuid() == 0, reason="root can read anything")
@pytest.mark.parametrize(
    ("move", "detail"), [("chmod 0 command.txt", "unreadable"), ("chmod 0 .", "folder_lost")]
)
def test_a_bot_that_locks_its_files_forfeits_and_is_cleared_away(play, runner, move, detail):
    [forfeit] = of_kind(Forfeited, play({"move": f"mkdir -p a/b; chmod 0 a; {FIRE}; {move}"}))
    assert forfeit.detail == detail
    runner.folders[0].chmod(0o700)
    assert list(runner.folders[0].iterdir()) == []


def test_codes_from_a_newer_release_and_hostile_text_stay_inert():
    hostile = "\x1b[2J{who}\r\u202e"
    events = [
        Warned(ONE, hostile),
        Forfeited(ONE, Reason.CRASH, 1, 5, hostile, hostile, hostile),
        Forfeited(ONE, Reason.BAD_FLEET, 0, 5, "illegal_fleet", hostile),
        Forfeited(ONE, Reason.BAD_SHOT, 1, 5, "not_a_shot", hostile),
    ]
    assert all(ruling_text(event, "Bot").isprintable() for event in events)
    assert ruling_text(Forfeited(ONE, Reason.TIMEOUT, 3, 700), "Bot") == (
        "Bot forfeits at move 3, after 700 ms: timeout"
    )
