from dataclasses import replace
from random import Random

import pytest

from seabattle.contest.intake.loading import load_bot
from seabattle.contest.intake.workshop import Workshop
from seabattle.contest.practice.mistakes import swaps_x_and_y
from seabattle.contest.practice.trials import Script, run_trial
from seabattle.contest.process.runner import Runner
from seabattle.contest.referee.refereeing import Referee
from seabattle.contest.terms import Terms
from seabattle.errors import Phrase
from seabattle.rules.cells import BOARD, Cell, beside, cells_in
from seabattle.rules.chart import Chart, Result
from seabattle.rules.events import Player, Shot
from seabattle.rules.fleet import Fleet
from seabattle.rules.placement import uniform_ships
from tests.contest.bots import (
    DECKS,
    FIRE,
    PATIENT,
    PLACE,
    WATER,
    make_bot,
    needs_sh,
)
from tests.samples import FLEET

pytestmark = [needs_sh, pytest.mark.usefixtures("no_waiting")]

EVERY_CELL = DECKS + WATER


@pytest.fixture(autouse=True)
def short_games(monkeypatch):
    """Give the partner the fleet that these bots sink in 20 shots, and allow them only 30."""
    monkeypatch.setattr("seabattle.contest.practice.trials.uniform_fleet", lambda rng: FLEET)
    monkeypatch.setattr("seabattle.contest.referee.program.MOST_SHOTS", 30)


def check(sb, folder, *options, **bot):
    make_bot(folder / "bot", **{"shots": EVERY_CELL} | bot)
    return sb("bot", "check", folder / "bot", *PATIENT, *options)


def test_a_good_bot_is_shown_step_by_step_and_nothing_is_saved(sb, tmp_path, db):
    outcome = check(sb, tmp_path, move=f"echo thinking $n; {FIRE}", shoots_at_once=True)
    assert outcome.status == 0
    assert outcome.out.count(" sunk\n") == 10
    for said in ("| thinking 2", "slowest", "also shoots", "same fleet", "Passed"):
        assert said in outcome.out
    assert not db.exists()


def test_a_bot_that_would_forfeit_is_told_why(sb, tmp_path):
    outcome = check(sb, tmp_path, move="echo oops; echo 3 4 > command.txt")
    assert outcome.status == 1
    for said in ("move 1", "bad shot", "“3 4”", "| oops", "Failed"):
        assert said in outcome.out


def test_the_table_of_a_class_quotes_the_exception_and_not_its_stack(sb, tmp_path):
    place = "echo 'IOException: no'; echo ' at Main'; exit 1"
    make_bot(tmp_path / "class" / "anna", place=place, toml='name = "boris"')
    table = sb("bot", "check", tmp_path / "class", "--all", *PATIENT).out
    assert table.splitlines()[1].startswith("anna “boris” ")
    assert "; IOException: no.\n" in table


def test_a_bot_with_no_fleet_fails(sb, tmp_path):
    outcome = check(sb, tmp_path, "--json", place="true")
    assert (outcome.status, outcome.json["forfeit"]["reason"]) == (1, "bad_fleet")


@pytest.mark.parametrize(
    ("options", "reason"), [((), "too_many_shots"), (("--strict",), "repeated_shot")]
)
def test_a_bot_that_repeats_for_ever_fails(sb, tmp_path, options, reason):
    outcome = check(sb, tmp_path, "--json", *options, shots=["4,4"])
    assert (outcome.status, outcome.json["forfeit"]["reason"]) == (1, reason)


def test_a_bot_that_can_only_start_fails(sb, tmp_path):
    outcome = check(sb, tmp_path, move=f"[ $n = 1 ] && grep -q , result.txt || {FIRE}")
    assert outcome.status == 1
    assert "which the opponent started" in outcome.out


@pytest.mark.parametrize(
    ("needs", "setting", "suits", "status"),
    [
        ("-f", "true", "written", 0),
        ("-f", "false", "written", 1),
        ("! -f", "true", "left_out", 1),
        ("! -f", "false", "left_out", 0),
    ],
)
def test_it_says_which_setting_suits_the_bot(sb, tmp_path, needs, setting, suits, status):
    move = f"[ $n != 1 ] || [ {needs} result.txt ] && {FIRE}"
    outcome = check(sb, tmp_path, "--json", move=move, toml=f"first_result = {setting}")
    assert (outcome.json["first_result"], outcome.status) == (suits, status)


def test_counting_from_one_is_named_and_first_result_is_not_blamed(sb, tmp_path):
    # As if by chance, it goes off the board only with a result.txt before its first shot.
    move = f"[ -f result.txt ] || shot=3,3; {FIRE}"
    outcome = check(sb, tmp_path, move=move, shots=["10,1", "5,5", "6,6", "7,7"])
    assert "count from 1" in outcome.out
    assert "first_result" not in outcome.out
    assert "count from 1" not in check(sb, tmp_path, shots=["0,4", "10,1"]).out


def test_first_result_is_advised_when_it_is_the_cause(sb, tmp_path):
    outcome = check(sb, tmp_path, move=f"[ $n != 1 ] || [ ! -f result.txt ] && {FIRE}")
    assert "put first_result = false" in outcome.out


def test_state_from_a_run_at_home_is_named(sb, tmp_path):
    (tmp_path / "bot").mkdir()
    (tmp_path / "bot" / "count").write_text("57\n")
    (tmp_path / "bot" / "weights").write_text("1\n")
    report = check(sb, tmp_path, "--json", place=f"[ -f weights ] && {PLACE}").json
    assert (report["mistakes"], report["leftovers"]) == (["leftover_state"], ["count"])
    (tmp_path / "bot" / "count").unlink()
    assert check(sb, tmp_path, "--json", place="true").json["mistakes"] == []


def shots_of(seed, *, swapped):
    """Play a random bot that finishes off what it hits, and may note y,x when it fires at x,y."""
    rng = Random(seed)
    fleet, chart, marked, hits, shots = Fleet(uniform_ships(rng)), Chart(), 0, 0, []
    while chart.sunk != fleet.mask and BOARD & ~marked and len(shots) < 200:
        cell = rng.choice(cells_in(beside(hits) & ~marked) or cells_in(BOARD & ~marked))
        result = Result.MISS if cell.mask & chart.shot else fleet.answer(chart, cell)
        chart = chart if cell.mask & chart.shot else chart.after(cell, result)
        noted = Cell(cell.y, cell.x) if swapped else cell
        marked |= noted.mask
        hits |= noted.mask if result is Result.HIT else 0
        shots.append(Shot(Player.ONE, cell, result, None))
    return shots


@pytest.mark.slow
def test_swapped_x_and_y_are_seen_in_the_shots():
    assert sum(swaps_x_and_y(shots_of(seed, swapped=True)) for seed in range(40)) >= 30
    assert not any(swaps_x_and_y(shots_of(seed, swapped=False)) for seed in range(40))


def test_our_entry_passes_when_only_our_own_python_is_new_enough(sb, tmp_path, monkeypatch):
    sb("bot", "build", tmp_path / "entry", "--level", "easy")
    (tmp_path / "python3").write_text("#!/bin/sh\necho SyntaxError; exit 1")
    (tmp_path / "python3").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with Runner() as runner:
        bot, referee = load_bot(tmp_path / "entry", Workshop()), Referee(Terms(time_limit=60))
        assert len(run_trial(referee, runner, bot, Script(last_move=2)).shots) == 2


def test_it_says_why_the_program_that_came_with_the_sources_plays(sb, tmp_path, monkeypatch):
    def noted(path, workshop):
        return replace(load_bot(path, workshop), note=Phrase("The sources do not build."))

    monkeypatch.setattr("seabattle.cli.bot_writing.load_bot", noted)
    entry = make_bot(tmp_path / "bot", place="true")
    assert sb("bot", "check", entry, *PATIENT).out.splitlines()[1] == "The sources do not build."
    assert sb("bot", "check", entry, "--json", *PATIENT).json["note"] == "The sources do not build."
