"""The trainer of the safe plan for shooting, and its fast copy of that plan."""

import shutil
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import pytest

from scripts.ai.training import plans
from scripts.ai.training.fast_games import merits_after, play
from scripts.ai.training.train import uniform_fleets
from scripts.ai.training.worst_fleets import Pool
from seabattle import Fleet
from seabattle.ai import safe_weights
from seabattle.ai.beliefs import NOTHING, read_shares
from seabattle.ai.puzzle import puzzle_of
from seabattle.ai.safe_shooting import merits_of
from seabattle.ai.sparring import Task
from seabattle.ai.sparring import play as play_in_python
from seabattle.coach.exploit import berths_of
from tests.ai.charts import charts_of

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("cc"), reason="no C compiler")]


@pytest.mark.parametrize("style", ["uniform", "hard", "spread"])
def test_the_trainers_copy_gives_the_merits_that_the_package_does(style):
    game, plan = play_in_python(Task("hard", style, 1, 0)), plans.present_plan()
    shots = [cell.index for cell in game.shots]
    for number, chart in enumerate(charts_of(game.fleet, game.shots)):
        copied, puzzle = merits_after(plan, berths_of(game.fleet), shots[:number]), puzzle_of(chart)
        own = merits_of(list(copied), chart, puzzle, read_shares(puzzle, NOTHING, bold=False))
        assert shots[number] in copied
        assert copied == pytest.approx(own.of_cell, abs=0.01)


def test_the_file_of_weights_is_read_and_written_without_change():
    written = Path(safe_weights.__file__).read_text("utf-8")
    assert plans.source_of(plans.present_plan()) == written


def test_steps_against_the_slope_teach_a_plan_that_knows_nothing():
    plan, critic, rng = np.zeros_like(plans.present_plan()), plans.new_critic(), Random(1)
    fleets = list(islice(uniform_fleets(rng), 300))
    before = play(plan, fleets, rng).lengths.mean()
    for _step in range(8):
        plan -= 0.05 * play(plan, fleets, rng, critic).slope
    assert play(plan, fleets, rng).lengths.mean() < before - 1


def test_the_hider_finds_where_a_foreseeable_plan_comes_last():
    plan, rng = plans.present_plan(), Random(1)
    plan[:, 14, 0] -= 30  # Now the rim always comes last.
    start = berths_of(Fleet.parse("A1-D1 F1-H1 J1-J3 J5-J6 J8-J9 G10-H10 C4 E4 C7 F7"))
    before = play(plan, [start] * 300, rng).lengths.mean()
    pool = Pool([start], level=before)
    for _search in range(6):
        pool.explore(plan, pool.worst()[0], rng, trial=64)
    assert play(plan, pool.worst()[:1] * 300, rng).lengths.mean() > before + 5
