import csv
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random
from uuid import uuid4

import pytest

from seabattle.ai.styles import generate
from seabattle.contest.referee.rulings import reason_name
from seabattle.contest.results.forms import results_json
from seabattle.contest.results.outcomes import outcome_of
from seabattle.contest.results.standings import standings
from seabattle.contest.results.standings_table import (
    cross_table_lines,
    standings_csv,
    standings_lines,
)
from seabattle.contest.results.words import forfeit_lines, outcome_lines
from seabattle.contest.tournaments.plans import Entrant
from seabattle.games.draft import Draft
from seabattle.games.saved_game import Saved
from seabattle.rules.cells import CELLS, cells_in
from seabattle.rules.commands import Confirm, Fire, Place, Remark
from seabattle.rules.decide import advance
from seabattle.rules.events import Forfeited, GameStarted, Mode, PlayedOn, Player, Reason
from seabattle.text.columns import width

NOON = datetime(2025, 9, 1, 12, tzinfo=UTC)
FLEETS = [generate("sequential", 1, number) for number in range(4)]


def named(*names):
    return [Entrant(f"folder{at}", str(at), name) for at, name in enumerate(names)]


def game(number, fleets, shots, second=0.0, *, plays_on=True):
    """Play a game in which each side fires at its cells in order. The loser may play on."""
    draft, cells = Draft(GameStarted(uuid4(), Mode.CONTEST)), list(map(iter, shots))
    for player, fleet in zip(Player, fleets, strict=True):
        draft.play(Place(player, fleet.ships))
        draft.play(Confirm(player))
    while player := draft.game.turn:
        shot = Fire(player, next(cells[player - 1]))
        if plays_on and advance(draft.game, shot)[0].ending:
            rest, decks = list(cells[player.other - 1]), fleets[player - 1].mask
            last = max(at for at, cell in enumerate(rest) if cell.mask & decks)
            draft.play(Remark(PlayedOn(player.other, tuple(rest[: last + 1]))))
        draft.play(shot)
    at = NOON + timedelta(seconds=second)
    return outcome_of(Saved(number, tuple(replace(r, at=at) for r in draft.records), draft.game))


def sheet(*arguments):
    return list(csv.DictReader(standings_csv(*arguments).decode("utf-8-sig").splitlines()))


def after_misses(count, fleet):
    """List cells that sink the fleet, with a miss after each hit until `count` misses are made."""
    decks, water = cells_in(fleet.mask), [cell for cell in CELLS if not cell.mask & fleet.mask]
    order = [cell for pair in zip(decks[:-1], water, strict=False) for cell in pair][: 2 * count]
    return order + water[19:count] + [cell for cell in decks if cell not in order]


def test_shooting_counts_the_lost_games_that_mean_shots_leaves_out():
    """One bot needs 50 shots every time. The other needs 30 once, and never finishes otherwise."""
    fleets, steady = FLEETS[:2], after_misses(30, FLEETS[1])
    water_first = sorted(CELLS, key=lambda cell: bool(cell.mask & fleets[0].mask))
    tries = [after_misses(10, fleets[0]), *[water_first] * 3]
    outcomes = [game(at, fleets, (steady, shots)) for at, shots in enumerate(tries)]
    strong, weak = standings(named("steady", "erratic"), outcomes)
    assert (strong.wins, strong.mean_shots, weak.mean_shots) == (3, 50, 30)
    assert (strong.shooting.value, weak.shooting.value) == (50, (30 + 3 * 100) / 4)

    old = [game(at, fleets, (steady, shots), plays_on=False) for at, shots in enumerate(tries)]
    rows = standings(named("steady", "erratic"), old)
    assert [row.shooting for row in rows] == [None, None]
    assert "Shoots could not be measured" in standings_lines(rows)[-1]
    resumed = standings(named("steady", "erratic"), [*old, outcomes[1]])
    assert [row.shooting.value for row in resumed] == [50, 100]


@pytest.mark.slow
def test_hiding_depends_on_the_fleets_and_not_on_how_soon_the_games_end():
    def table(style, order):
        rng, outcomes = Random(1), []
        for number in range(20):
            own, other = generate(style, 1, number), generate("sequential", 2, number)
            shots = (order(other), rng.sample(CELLS, 100))
            outcomes.append(game(number, (own, other), shots))
        return sorted(standings(named("bot", "random"), outcomes), key=lambda row: row.index)

    quick, its_victim = table("packed", lambda fleet: after_misses(10, fleet))
    slow, _ = table("packed", lambda fleet: CELLS)
    exposed, _ = table("spread", lambda fleet: CELLS)
    assert quick.hiding == slow.hiding
    assert quick.hiding.value > exposed.hiding.value + 10
    assert (quick.shooting.value, its_victim.shooting.value) == pytest.approx((30, 96), abs=12)


@pytest.mark.parametrize(
    ("seconds", "warning"),
    [((0.1, 0.9, 5), None), ((0.1, 1.1, 5), (1, [1, 2])), ((0.1, 0.5, 0.9), None)],
)
def test_a_fleet_made_twice_in_one_second_is_not_blamed(seconds, warning):
    pairs = [(FLEETS[0], FLEETS[1]), (FLEETS[0], FLEETS[2]), (FLEETS[1], FLEETS[3])]
    outcomes = [game(at + 1, pair, (CELLS, CELLS), seconds[at]) for at, pair in enumerate(pairs)]
    found = {row.index: row.findings for row in standings(named("clock", "other"), outcomes)}
    assert [(each.count, each.games) for each in found[0]] == ([warning] if warning else [])
    assert found[1] == []


def test_copies_name_each_other():
    entrants = [
        Entrant(key, key, key, likeness)
        for key, likeness in {"a": ("exe", "src"), "b": ("src",), "c": ("other",), "d": ()}.items()
    ]
    copies = [[c.key for f in row.findings for c in f.copies] for row in standings(entrants, [])]
    assert copies == [["b"], ["a"], [], []]


@pytest.mark.parametrize(
    ("key", "name", "label"),
    [
        ("ivanov", "Admiral", "Admiral (ivanov)"),
        ("ivanov", "sb-hard", "sb-hard (ivanov)"),
        ("ivanov", "Admiral (ivanov)", "Admiral (ivanov)"),
        ("ivanov", "Admiral (petrov)", "Admiral (petrov) (ivanov)"),
        ("ivanov.zip", "ivanov", "ivanov"),
        ("Ann Lee_48212_assignsubmission_file", "Ann Lee", "Ann Lee"),
        ("Ann Lee_48212_assignsubmission_file", None, "Ann Lee (48212)"),
        ("Al_4_assignsubmission_file",) * 3,
        ("sb/hard", "sb-hard", "sb-hard"),
    ],
)
def test_a_folder_stands_beside_a_name_that_a_bot_gave_itself(key, name, label):
    assert Entrant(key, "", name).label == label


def test_thirty_long_and_hostile_names_fit_the_screen_with_their_folders():
    rows = standings(
        named(*(f"\x1b[31m Константин Константинопольский {n}" for n in range(30))), []
    )
    lines = standings_lines(rows) + cross_table_lines(rows)
    assert all(line.isprintable() and width(line) <= 80 for line in lines)
    assert sum(line.count("0:0") for line in lines) == 30 * 29
    assert all("(folder" in line for line in lines if "x1b" in line)


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("+7", "'+7"),
        (" @x", "' @x"),
        ("-1", "'-1"),
        ("\t=1", "\\t=1"),
        ("a;=1", "a;'=1"),
        ("a-b", "a-b"),
    ],
)
def test_no_name_or_folder_is_a_formula(name, cell):
    rows = standings([Entrant(name, "1", name), Entrant("z", "2")], [])
    played, _other, skipped = sheet(rows, [Entrant(name, "", note=(name, name))])
    assert played["Name"] == played["Folder"] == played["Student"] == cell
    assert skipped["Name"] == skipped["Student"] == skipped["Cause or note"] == cell


def test_a_bot_over_its_limits_is_shown_in_every_form():
    played = game(1, FLEETS[:2], (CELLS, CELLS))
    forfeit = Forfeited(Player.ONE, Reason.OVER_LIMIT, 0, 700, "memory", "1024", cpu_ms=345)
    outcome = replace(played, one=replace(played.one, forfeit=forfeit))
    entrants = named("greedy", "modest")
    rows = sorted(standings(entrants, [outcome]), key=lambda row: row.index)
    name = reason_name(Reason.OVER_LIMIT)
    assert f"  greedy (folder0): {name} 1" in standings_lines(rows)
    assert outcome_lines(outcome, entrants)[1].endswith(f"after 700 ms: {name}")
    assert "345" in forfeit_lines(replace(forfeit, reason=Reason.TIMEOUT, detail=None), "slow")[1]
    assert sheet(rows)[0][f"Forfeits: {name}"] == "1"
    report = results_json([outcome], rows)
    assert report["standings"][0]["forfeits"] == {"over_limit": 1}
    assert report["games"][0]["forfeits"][0]["cpu_ms"] == 345


def test_a_short_match_is_a_tie_with_no_interval_and_a_long_one_is_not():
    won = game(1, FLEETS[:2], (after_misses(0, FLEETS[1]), CELLS))
    lost = game(2, FLEETS[:2], (CELLS, after_misses(0, FLEETS[0])))
    short = standings(named("a", "b"), [won] * 2)
    first, second = results_json([], short)["standings"]
    assert (first["tied_with"], second["tied_with"], second["games_needed"]) == (["b"], ["a"], None)
    assert first["elo_high"] - first["elo_low"] > 800
    assert [sheet(short)[0][key] for key in ("Elo from", "Elo to", "Tied places")] == [
        "",
        "",
        "1..2",
    ]
    assert not {"95%", "Shots"} & set(" ".join(standings_lines(short)).split())

    enough = standings(named("a", "b"), [won] * (first["games_needed"] - 1) + [lost])
    assert [(row.tied_with, row.games_needed) for row in enough] == [([], None)] * 2
    assert "95%" in standings_lines(enough)[0]
