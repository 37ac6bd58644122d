"""Quick, seeded checks of what `hard` learns. scripts/ai/bench_memory.py measures how much."""

import json
import math
from dataclasses import replace
from functools import cache
from random import Random
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seabattle import (
    Cell,
    Chart,
    Fleet,
    PastGame,
    Rules,
    SeaBattleError,
    computer,
    odds,
)
from seabattle.ai.beliefs import NOTHING, images, read_shares
from seabattle.ai.berths import (
    BERTH_OVER,
    by_cell,
    halves,
    members,
    of_lengths,
    rim,
    within,
)
from seabattle.ai.estimates import given_hits, shares_by_room
from seabattle.ai.hiding import fleet_in, scatter, water_beside
from seabattle.ai.puzzle import could_hit, puzzle_of
from seabattle.ai.sparring import clear
from seabattle.ai.stored_memory import from_record, to_record
from seabattle.ai.styles import generate
from seabattle.coach.exploit import berths_of
from seabattle.rules.cells import around
from seabattle.rules.placement import completion
from seabattle.rules.ruleset import RUSSIAN
from tests.ai.charts import charts_of
from tests.ai.test_rule_sets import each_rule_set
from tests.samples import FLEET, FLEET2

RELEASED = (
    '[1,[[0.75,[["water",true,-0.65,{}],["depth",true,0,{"1":0.35,"2":4.4,"4":3.1,"5":0.43}],["'
    'row",true,0,{"3":0.73,"4":0.64}],["parallel",true,0.01,{}],["water",false,0.05,{}],["way",'
    'false,0,{"1":0.27}],["row",false,0,{"2":21.0,"3":0.38,"4":0.25}]]]],[[[53,55,57,59,150,206'
    ",208,402,404,600],[53,55,57,59,150,206,208,402,404,600]],0.55,0.25,[0.96,0.971]]]"
)
"""What version 1.1 stored after two games against `FLEET`."""


def seen(fleets):
    return [PastGame(Chart(rules=fleet.rules), fleet) for fleet in fleets]


@cache
def fleets(style, count=12):
    return [generate(style, 1, number) for number in range(count)]


def shots(targets, past):
    players = (computer("hard", seed, past=past) for seed in range(len(targets)))
    return fmean(len(clear(f, p.aim).shots) for f, p in zip(targets, players, strict=True))


def expected_on(cells, past):
    """Return how many decks `hard` expects on these cells before its first shot."""
    chances = by_cell(read_shares(puzzle_of(Chart()), computer(past=past).memory, bold=True))
    return sum(chances[cell] for cell in members(cells))


def turned(fleet, position):
    berths = [BERTH_OVER[ship.mask] for ship in fleet.ships]
    return fleet_in(members(images(berths, 10)[position]))


def test_a_few_fleets_give_away_singles_that_seek_open_water():
    assert shots(fleets("open")[6:10], seen(fleets("open")[:6])) < 54


def boldness(past):
    return computer(past=past).memory.boldness


def test_it_is_bold_only_against_fleets_that_have_given_shots_away():
    assert boldness(seen(fleets("open")[:4])) == 1
    assert boldness(seen(fleets("hard"))) < 0.1
    assert 0 < boldness(seen(fleets("centre")[:1])) < boldness(seen(fleets("centre"))) == 1


def test_a_habit_that_hides_one_single_where_it_would_not_look_buys_no_boldness():
    def baited(fleet):
        *long, _, _, _, _ = berths_of(fleet)
        water = water_beside(long, RUSSIAN)
        cells = sorted(members(water), key=lambda at: (around(1 << at) & water).bit_count())
        for cell in cells:  # Three singles in corners of the water.
            if len(long) < 9 and water_beside(long, RUSSIAN) >> cell & 1:
                long.append(cell)
        return fleet_in(
            [*long, next(c for c in cells[::-1] if water_beside(long, RUSSIAN) >> c & 1)]
        )

    assert boldness(seen(map(baited, fleets("hard")))) < 0.1


def test_a_fleet_used_again_is_sunk_at_once_however_it_is_turned():
    past = seen(turned(FLEET2, position) for position in (0, 3, 5))
    assert shots([turned(FLEET2, position) for position in (1, 2, 6)], past) < 25


def test_the_ships_that_stay_are_found_first_when_only_the_singles_move():
    long = FLEET2.ships[:6]
    rng = Random(1)
    past = seen(Fleet([*long, *completion(long, rng)]) for _ in range(10))
    first = clear(FLEET2, computer("hard", 1, past=past).aim).shots[:18]
    assert all(cell in first for ship in long for cell in ship.cells)


def test_it_learns_which_way_round_the_board_is_used():
    left = halves(6)[0]
    ships = [(length, within(left)) for length in RUSSIAN.ships]
    past = seen(fleet_in(scatter(Random(seed), ships, RUSSIAN)) for seed in range(5))
    assert expected_on(left, past) > 18


def test_it_learns_from_charts_that_were_never_finished():
    def on_rim(past):
        return expected_on(rim(), past)

    charts = [Chart(sunk=sum(ship.mask for ship in each.ships[1:5])) for each in fleets("centre")]
    assert on_rim(map(PastGame, charts[:5])) < on_rim([]) - 3


def test_water_that_was_searched_in_vain_teaches_too():
    searched = halves(3)[0]
    past = [PastGame(Chart(misses=searched))] * 8
    assert expected_on(searched, past) < 0.7 * expected_on(searched, [])


def test_an_opponent_with_no_habit_is_given_none():
    habit, _recent = computer(past=seen(fleets("sequential"))).memory.habits
    assert not any(liking.factors for liking in habit.likings)
    assert all(abs(liking.slope) < 0.1 for liking in habit.likings)


def test_this_game_outweighs_a_habit_that_was_dropped():
    past, target = seen(fleets("centre")), fleets("rim")[0]
    chart = Chart(sunk=sum(ship.mask for ship in target.ships[:3]))
    shares = read_shares(puzzle_of(chart), computer(past=past).memory, bold=True)
    pairs = [berth for berth in members(within(rim()) & of_lengths((2,))) if berth in shares]
    assert sum(shares[berth] for berth in pairs) > 1


def test_only_the_last_games_under_the_same_rules_count():
    recent = seen(fleets("sequential", 16))
    other = seen([generate("rim", 1, 0, Rules.named("quick"))])
    player = computer("hard", 1, past=[*seen(fleets("rim")), *recent, *other])
    assert player.past == tuple(recent)
    assert computer("normal", 1, past=recent) == computer("normal", 1)


@each_rule_set
def test_it_remembers_under_any_rules_and_never_wastes_a_shot(rules):
    fleet, past = generate("rim", 1, 0, rules), []
    for seed in range(3):
        player = computer("hard", seed, past=past, rules=rules)
        fired = clear(fleet, player.aim).shots
        past.append(PastGame(Chart(rules=rules), fleet, player.place(), fired))
    assert all(map(could_hit, charts_of(fleet, fired), fired))
    assert len(fired) <= sum(rules.ships) + 2


def test_hits_on_ships_that_may_touch_are_shared_out_nearly_as_counting_would():
    rules = Rules(size=7, ships=(4, 3, 2), touching=True)
    hits = sum(Cell.parse(name).mask for name in ("C3", "D3", "D4"))
    chart = Chart(Cell.parse("B3").mask, hits, rules=rules)
    puzzle, exact = puzzle_of(chart), odds(chart)
    found = by_cell(given_hits(puzzle, shares_by_room(puzzle)))
    certain = found[Cell.parse("C3").index]
    for cell in rules.cells:
        assert found[cell.index] / certain == pytest.approx(exact.at(cell), abs=0.08)


@pytest.mark.parametrize(
    "arguments",
    [
        {"chart": None},
        {"chart": Chart(), "fleet": str(FLEET)},
        {"chart": Chart(), "shots": ["A1"]},
        {"chart": Chart(rules=Rules.named("quick")), "own": FLEET},
        {"chart": Chart(sunk=0b111111)},
    ],
)
def test_a_past_game_that_makes_no_sense_is_refused_at_once(arguments):
    with pytest.raises(SeaBattleError):
        PastGame(**arguments)


def test_a_past_of_anything_but_games_is_refused_at_once():
    with pytest.raises(SeaBattleError, match="PastGame"):
        computer(past=[FLEET])


def test_a_record_of_version_1_1_is_read_whole_and_played_boldly():
    memory = from_record(RELEASED, RUSSIAN)
    assert json.loads(to_record(memory)) == [2, *json.loads(RELEASED)[1:], 1]
    player = replace(computer("hard", 1), memory=memory)
    assert len(clear(FLEET, player.aim).shots) < 25


def test_a_record_plays_as_the_memory_that_it_was_made_from():
    player = computer("hard", 1, past=seen(fleets("centre")))
    resumed = replace(player, past=(), memory=from_record(to_record(player.memory), RUSSIAN))
    assert clear(FLEET, resumed.aim).shots == clear(FLEET, player.aim).shots


@pytest.mark.parametrize(
    "record",
    ["", "null", "[1]", "[" * 40_000, "[2,[],[[],0,0,[0,0]]]", "[3,[],[[],0,0,[0,0]],0]"],
    ids=len,
)
def test_what_is_no_record_is_no_memory(record):
    assert from_record(record, RUSSIAN) is NOTHING


@settings(max_examples=60)
@given(
    st.data(),
    st.sampled_from([0, 1, -6, 6, 1e-4, 1e308, 10**400, 999, "x", None, [], {}, math.nan]),
)
def test_no_value_in_a_record_can_stop_the_game(data, value):
    record = json.loads(to_record(computer(past=seen([FLEET, FLEET, FLEET2])).memory))
    part = record
    while True:
        key = data.draw(st.sampled_from(list(part) if type(part) is dict else range(len(part))))
        if not (isinstance(part[key], list | dict) and part[key] and data.draw(st.integers(0, 5))):
            break
        part = part[key]
    part[key] = value
    player = replace(computer("hard", 1), memory=from_record(json.dumps(record), RUSSIAN))
    chart = Chart(sunk=FLEET.ships[0].mask)
    assert could_hit(chart, player.aim(chart))
