"""Quick, seeded checks. The strength itself is measured by scripts/ai/strength.py."""

from collections import Counter
from functools import cache
from random import Random
from statistics import fmean

import pytest

from seabattle import BadLevelError, Cell, Chart, Fleet, IllegalMoveError, Level, Ship, computer
from seabattle.ai.beliefs import NOTHING, habit_odds
from seabattle.ai.berths import rim
from seabattle.ai.estimates import shares_by_room
from seabattle.ai.puzzle import could_hit, puzzle_of
from seabattle.ai.quick_shooter import shots_to_sink
from seabattle.ai.safe_shooting import merits_of
from seabattle.ai.shooting import good_cells
from seabattle.ai.sparring import BOLD, Task, clear, play, shots_needed
from seabattle.ai.styles import generate
from seabattle.coach.advice import advise
from seabattle.rules.cells import BOARD, around, beside, cells_in
from tests.ai.charts import charts_of, marked
from tests.samples import FLEET, FLEET2


@cache
def games(level, style="uniform", count=8):
    return [play(Task(level, style, 1, number)) for number in range(count)]


def mean_shots(*arguments):
    return fmean(len(game.shots) for game in games(*arguments))


def shots_and_charts(level):
    for game in games(level):
        yield from zip(game.shots, charts_of(game.fleet, game.shots), strict=True)


@pytest.mark.slow
@pytest.mark.parametrize("level", Level)
def test_a_wounded_ship_is_finished_along_its_line(level):
    for cell, chart in shots_and_charts(level):
        assert not chart.hits or cell.mask & beside(chart.hits)
    wounded = marked(hits="D5 E5")
    assert {str(computer(level, seed).aim(wounded)) for seed in range(20)} <= {"C5", "F5"}


@pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])
def test_no_shot_goes_where_no_ship_can_be(level):
    for cell, chart in shots_and_charts(level):
        assert not cell.mask & around(chart.sunk)
        assert could_hit(chart, cell)


@pytest.mark.slow
def test_the_levels_are_ordered():
    assert 66 < mean_shots("easy", "uniform", 30) < 79
    assert max(mean_shots(level, "uniform", 30) for level in ("normal", "hard")) < 59


def test_hard_hides_better():
    def lasting(level):
        fleets = [computer(level, seed).place() for seed in range(20)]
        return fmean(shots_to_sink(fleet, Random(game)) for game, fleet in enumerate(fleets * 3))

    assert lasting("hard") > lasting("normal") + 3


@pytest.mark.slow
def test_reading_the_style_pays():
    assert mean_shots("hard", "centre") < mean_shots("hard") - 2


def test_only_a_bold_game_punishes_singles_on_the_rim():
    fleet = Fleet.parse("A1-D1 F1-H1 J1-J3 J5-J6 J8-J9 G10-H10 A4 A7 A10 D10")
    assert shots_needed(fleet, BOLD, 4).value < 40 < shots_needed(fleet, "hard", 4).value


def test_the_safe_plan_puts_singles_on_the_shore_as_often_as_chance_does():
    on_shore, expected = 0, 0
    for seed in range(100):
        ships = computer("hard", seed).place().ships
        water = BOARD & ~around(sum(ship.mask for ship in ships[:6]))
        shore = water & (around(BOARD & ~water) | rim())
        on_shore += sum(bool(ship.mask & shore) for ship in ships[6:])
        expected += 4 * shore.bit_count() / water.bit_count()
    assert on_shore == pytest.approx(expected, abs=40)


def test_the_safe_ending_may_fire_at_any_cell():
    chart = Chart(sunk=sum(ship.mask for ship in FLEET.ships[:-1]))
    assert good_cells(chart) == chart.unknown
    chosen = {computer("hard", seed).aim(chart) for seed in range(300)}
    assert len(chosen) > 0.9 * chart.unknown.bit_count()


def test_the_mood_counts_for_more_once_the_sunk_ships_are_crowded():
    def leeway_after(ships):
        chart = Chart(sunk=sum(Ship.parse(each).mask for each in ships.split()))
        puzzle, cells = puzzle_of(chart), [cell.index for cell in cells_in(chart.unknown)]
        return merits_of(cells, chart, puzzle, shares_by_room(puzzle)).leeway

    assert leeway_after("A1-D1 F1-H1 J1-J3") > leeway_after("A1-A4 D6-F6 H1-H3") + 5


def test_the_advice_is_the_shot_of_hard_and_every_cell_as_good_could_hit():
    game = games("hard")[0]
    for seed, chart in enumerate(list(charts_of(game.fleet, game.shots))[::3]):
        advice = advise(chart, seed)
        cell, alike = advice.cell, advice.alike
        assert cell == computer("hard", seed).aim(chart)
        assert cell in alike
        assert all(could_hit(chart, each) for each in alike)


def belief_in(puzzle):
    odds = habit_odds(puzzle, NOTHING, bold=True)
    return {habit: each / sum(odds.values()) for habit, each in odds.items()}


@pytest.mark.parametrize("style", ["centre", "rim", "parallel"])
def test_a_habit_is_recognised_once_the_long_ships_are_sunk(style):
    found = Counter()
    for number in range(10):
        long_ships = sum(ship.mask for ship in generate(style, 1, number).ships[:6])
        beliefs = belief_in(puzzle_of(Chart(sunk=long_ships)))
        found[style] += sum(belief for each, belief in beliefs.items() if each.name == style) / 10
    before = belief_in(puzzle_of(Chart()))
    assert found[style] > 3 * sum(belief for each, belief in before.items() if each.name == style)


@pytest.mark.parametrize("level", Level)
def test_every_game_against_one_fleet_is_different(level):
    played = {clear(FLEET, computer(level).aim).shots for _ in range(3)}
    assert len(played) == 3
    assert len({computer(level).place() for _ in range(5)}) == 5


@pytest.mark.slow
def test_hard_has_parted_from_all_its_other_games_within_a_dozen_shots():
    beginnings = set()
    for seed in range(40):
        chart, shots = Chart(), []
        for _ in range(12):
            shots.append(computer("hard", seed).aim(chart))
            chart = chart.after(shots[-1], FLEET2.answer(chart, shots[-1]))
        beginnings.add(tuple(shots))
    assert len(beginnings) == 40


@pytest.mark.slow
def test_no_opening_is_a_favourite():
    openings = Counter(computer("hard", seed).aim(Chart()) for seed in range(200))
    assert max(openings.values()) <= 20


@pytest.mark.parametrize("level", Level)
def test_a_shot_depends_on_the_seed_and_the_chart_alone(level):
    player = computer(level, seed=7)
    shots = clear(FLEET, player.aim).shots
    charts = list(charts_of(FLEET, shots))
    assert [computer(level, seed=7).aim(chart) for chart in charts[::-7]] == list(shots[::-7])
    assert player.place() == computer(level, seed=7).place()


@pytest.mark.parametrize("level", Level)
def test_a_player_out_of_time_still_sinks_the_fleet(level):
    shots = clear(FLEET, lambda chart: computer(level, 1).aim(chart, stop=lambda: True)).shots
    assert len(shots) < 90


@pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])
def test_a_chart_that_only_one_fleet_fits_is_cleared_without_a_miss(level):
    chart, player = Chart(misses=BOARD & ~FLEET.mask), computer(level, 1)
    for _ in range(20):
        cell = player.aim(chart)
        chart = chart.after(cell, FLEET.answer(chart, cell))
    assert chart.sunk == FLEET.mask
    with pytest.raises(IllegalMoveError, match="nothing left"):
        player.aim(chart)


def test_several_ships_may_be_wounded_at_once():
    chart = marked(hits="A1 A3 C2 G1")
    for level in Level:
        assert computer(level, 1).aim(chart) in map(Cell.parse, ("A2", "B1"))


def test_hard_leaves_more_open_water_than_chance_does():
    def open_water(level):
        fleets = [computer(level, seed).place() for seed in range(30)]
        return fmean(100 - around(sum(s.mask for s in f.ships[:6])).bit_count() for f in fleets)

    assert open_water("hard") > open_water("normal") + 12


def test_an_unknown_level_is_named_and_a_player_does_not_show_its_seed():
    with pytest.raises(BadLevelError, match="easy, normal, hard"):
        computer("expert")
    assert "12345" not in repr(computer("hard", 12345))
